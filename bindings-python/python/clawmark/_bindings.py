"""Agent versions and visual bindings (RFC-0007)."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, TypeAlias

from clawmark._bridge import Binary, Document, call_for
from clawmark._keys import Keys, PolicyLike, PrivateKey
from clawmark._types import (
    AgentVersion,
    BindingReport,
    Facts,
    LocalReport,
    PackageFile,
    PackageRef,
    Profile,
    ProjectReport,
    SignedReceipt,
    VersionReport,
)

FactsLike: TypeAlias = Facts | Mapping[str, Any] | Document


def new_version(
    package: PackageFile | PackageRef | Document,
    *,
    agent_id: str,
    owner: str,
    framework: str | None = None,
    name: str | None = None,
    bundle: Binary | None = None,
    key: PrivateKey | None = None,
    peers: Keys | None = None,
    policy: PolicyLike | None = None,
) -> VersionReport:
    """Makes an immutable agent version that binds a package.

    With `bundle` and its owner's `key`, the bundle is verified, and the version pins its code.
    """
    return call_for(
        VersionReport,
        "new_version",
        package=package,
        agent_id=agent_id,
        owner=owner,
        framework=framework,
        name=name,
        bundle=bundle,
        key=key,
        peers=peers,
        policy=policy,
    )


def read_version(version: AgentVersion | Document) -> VersionReport:
    """Judges whether an agent version is as it was made, and its pin signed."""
    return call_for(VersionReport, "read_version", version=version)


def new_binding(
    version: AgentVersion | Document,
    *,
    external_agent_id: str | None = None,
    adapter_id: str | None = None,
    adapter_version: str | None = None,
    lifecycle: str | None = None,
    compatibility: str | None = None,
    evidence_ref: str | None = None,
    lifetime: timedelta | None = None,
    now: datetime | None = None,
) -> BindingReport:
    """Makes the profile that an agent version stands for. Its evidence lasts seven days by default."""
    return call_for(
        BindingReport,
        "new_binding",
        version=version,
        external_agent_id=external_agent_id,
        adapter_id=adapter_id,
        adapter_version=adapter_version,
        lifecycle=lifecycle,
        compatibility=compatibility,
        evidence_ref=evidence_ref,
        lifetime=lifetime,
        now=now,
    )


def bind_package(
    package: PackageFile | PackageRef | Document,
    *,
    agent_id: str,
    agent_version_id: str,
    owner: str,
    framework: str | None = None,
    name: str | None = None,
    external_agent_id: str | None = None,
    adapter_id: str | None = None,
    adapter_version: str | None = None,
    lifecycle: str | None = None,
    compatibility: str | None = None,
    evidence_ref: str | None = None,
    lifetime: timedelta | None = None,
    now: datetime | None = None,
) -> BindingReport:
    """As `new_binding`, for a version whose id a destination has issued."""
    return call_for(
        BindingReport,
        "bind_package",
        package=package,
        agent_id=agent_id,
        agent_version_id=agent_version_id,
        owner=owner,
        framework=framework,
        name=name,
        external_agent_id=external_agent_id,
        adapter_id=adapter_id,
        adapter_version=adapter_version,
        lifecycle=lifecycle,
        compatibility=compatibility,
        evidence_ref=evidence_ref,
        lifetime=lifetime,
        now=now,
    )


def parse_binding(profile: Profile | Document) -> BindingReport:
    """Reads a profile: all of `check_binding` but the time and the package's lifecycle."""
    return call_for(BindingReport, "parse_binding", profile=profile)


def check_binding(profile: Profile | Document, *, now: datetime | None = None) -> BindingReport:
    """Judges whether a profile is well formed and current. The states in it are still its own claims."""
    return call_for(BindingReport, "check_binding", profile=profile, now=now)


def verify_binding(profile: Profile | Document, *, facts: FactsLike, now: datetime | None = None) -> BindingReport:
    """Checks a profile, and holds it against what a destination's registry says."""
    return call_for(BindingReport, "verify_binding", profile=profile, facts=facts, now=now)


def verify_local_binding(
    profile: Profile | Document,
    *,
    artifact: Binary,
    runtime_manifest: Document,
    version: AgentVersion | Document | None = None,
    bundle: Binary | None = None,
    owners: Keys | None = None,
    peers: Keys | None = None,
    policy: PolicyLike | None = None,
    now: datetime | None = None,
) -> LocalReport:
    """Checks a profile, and hashes the two files that you hold against it.

    With `version` the profile must agree with that, and with `bundle` and `owners` the version must pin its code.
    """
    return call_for(
        LocalReport,
        "verify_local_binding",
        profile=profile,
        artifact=artifact,
        runtime_manifest=runtime_manifest,
        version=version,
        bundle=bundle,
        owners=owners,
        peers=peers,
        policy=policy,
        now=now,
    )


def project_binding(
    profile: Profile | Document,
    *,
    receipt: SignedReceipt | Document | None = None,
    blocked: bool = False,
    destination_keys: Keys | None = None,
    destination: str | None = None,
    allow_unauthenticated: bool = False,
    now: datetime | None = None,
) -> ProjectReport:
    """Checks a profile, and sets its marketplace state from a listing receipt.

    A receipt needs `destination_keys`, since anyone can write one. With `allow_unauthenticated` it is taken
    without them, and is then at best well formed.
    """
    return call_for(
        ProjectReport,
        "project_binding",
        profile=profile,
        receipt=receipt,
        blocked=blocked,
        destination_keys=destination_keys,
        destination=destination,
        allow_unauthenticated=allow_unauthenticated,
        now=now,
    )
