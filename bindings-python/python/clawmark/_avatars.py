"""Avatars and their packages."""

from __future__ import annotations

import binascii

from clawmark._bridge import Binary, Document, Path, call, call_for
from clawmark._types import AvatarReport, PackageFile, PackageReport


def inspect_avatar(artifact: Binary) -> AvatarReport:
    """Judges a GLB or VRM, and reads its hash, counts and rights."""
    return call_for(AvatarReport, "inspect_avatar", locals())


def generate_avatar(seed: str) -> bytes:
    """A small GLB to try things with. The seed picks its colour."""
    return binascii.a2b_base64(call("generate_avatar", locals()))


def new_package(
    artifact: Binary,
    *,
    id: str,
    version: str,
    out: Path | None = None,
    runtime_manifest: Document | None = None,
    license: str | None = None,
    commercial_use: bool | None = None,
    redistribution: bool | None = None,
) -> PackageReport:
    """Makes a package from a model, and with `out` writes it as a new folder.

    Rights that are not declared here are those that the model's file states.
    """
    return call_for(PackageReport, "new_package", locals())


def verify_package(folder: Path) -> PackageReport:
    """Judges a package's folder."""
    return call_for(PackageReport, "verify_package", locals())


def verify_package_files(
    package: PackageFile | Document, *, artifact: Binary, runtime_manifest: Document
) -> PackageReport:
    """Judges a package from its three parts."""
    return call_for(PackageReport, "verify_package_files", locals())
