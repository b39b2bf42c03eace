"""Avatars and their packages."""

from __future__ import annotations

import binascii

from clawmark._bridge import Binary, Document, Path, call, call_for
from clawmark._types import AvatarReport, PackageFile, PackageReport


def inspect_avatar(artifact: Binary) -> AvatarReport:
    """Judges a GLB or VRM, and reads its hash, counts and rights."""
    return call_for(AvatarReport, "inspect_avatar", artifact=artifact)


def generate_avatar(seed: str) -> bytes:
    """A small GLB to try things with. The seed picks its colour."""
    return binascii.a2b_base64(call("generate_avatar", seed=seed))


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
    return call_for(
        PackageReport,
        "new_package",
        artifact=artifact,
        id=id,
        version=version,
        out=out,
        runtime_manifest=runtime_manifest,
        license=license,
        commercial_use=commercial_use,
        redistribution=redistribution,
    )


def verify_package(folder: Path) -> PackageReport:
    """Judges a package's folder."""
    return call_for(PackageReport, "verify_package", folder=folder)


def verify_package_files(
    package: PackageFile | Document, *, artifact: Binary, runtime_manifest: Document
) -> PackageReport:
    """Judges a package from its three parts."""
    return call_for(
        PackageReport, "verify_package_files", package=package, artifact=artifact, runtime_manifest=runtime_manifest
    )
