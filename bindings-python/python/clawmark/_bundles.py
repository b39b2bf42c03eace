"""Signed `.claw` bundles."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from clawmark._bridge import Binary, Document, Path, call_for, call_on_each
from clawmark._keys import Keys, PolicyLike, PrivateKey
from clawmark._types import BatchReport, BundleReport, Checkpoint, Inspection, PackReport, PolicyCheckReport


def verify_bundle(
    data: Binary,
    *,
    owners: Keys,
    peers: Keys | None = None,
    policy: PolicyLike | None = None,
    after: Checkpoint | Mapping[str, Any] | Document | None = None,
    refuse_early: bool = False,
    threads: int | None = None,
) -> BundleReport:
    """Judges whether a bundle is intact, trusted and within policy. It writes nothing.

    `owners` may sign an agent's code, and `peers` may pass an agent on. With `after`, the checkpoint
    of an earlier hop, the bundle must also continue that hop. With `refuse_early`, the content of a
    bundle that no trusted key signed is not read, so its report says nothing of that, and `intact` is false.
    """
    return call_for(
        BundleReport,
        "verify_bundle",
        data=data,
        owners=owners,
        peers=peers,
        policy=policy,
        after=after,
        refuse_early=refuse_early,
        threads=threads,
    )


def verify_bundles(
    bundles: Iterable[Binary],
    *,
    owners: Keys,
    peers: Keys | None = None,
    policy: PolicyLike | None = None,
    refuse_early: bool = False,
    threads: int | None = None,
) -> BatchReport:
    """As `verify_bundle` for each, on every core unless `threads` says otherwise. Accepted only if each one is.

    An empty list raises `ValueError`, so that a search that found nothing cannot pass for an acceptance.
    """
    return call_on_each(
        BatchReport,
        "verify_bundles",
        "bundles",
        bundles,
        owners=owners,
        peers=peers,
        policy=policy,
        refuse_early=refuse_early,
        threads=threads,
    )


def unpack_bundle(
    data: Binary,
    *,
    out: Path,
    owners: Keys,
    peers: Keys | None = None,
    policy: PolicyLike | None = None,
    after: Checkpoint | Mapping[str, Any] | Document | None = None,
    refuse_early: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> BundleReport:
    """As `verify_bundle`, and fills the folder `out` only if the bundle is accepted.

    `replace` replaces only a link or a folder that was unpacked before, and moves it to the report's `backup`.
    """
    return call_for(
        BundleReport,
        "unpack_bundle",
        data=data,
        out=out,
        owners=owners,
        peers=peers,
        policy=policy,
        after=after,
        refuse_early=refuse_early,
        replace=replace,
        threads=threads,
    )


def inspect_bundle(data: Binary, *, threads: int | None = None) -> Inspection:
    """What a bundle holds, and whether it is intact. It has no verdict: anyone can make an intact bundle."""
    return call_for(Inspection, "inspect_bundle", data=data, threads=threads)


def check_policy(manifest: Document, *, policy: PolicyLike | None = None) -> PolicyCheckReport:
    """Judges whether a policy would admit the agent of a `manifest.json`. It is a forecast: no signature is checked."""
    return call_for(PolicyCheckReport, "check_policy", manifest=manifest, policy=policy)


def new_agent(folder: Path, *, name: str, owner: str, now: datetime | None = None) -> str:
    """Writes an agent that packs as it is into a new folder, and returns its id. `owner` is a public key."""
    return call_for(str, "new_agent", folder=folder, name=name, owner=owner, now=now)


def pack_bundle(
    folder: Path,
    *,
    out: Path,
    key: PrivateKey,
    replace: bool = False,
    allow_secrets_at: Iterable[str] | None = None,
    allow_secrets: bool = False,
    resign: bool = False,
    now: datetime | None = None,
    threads: int | None = None,
) -> PackReport:
    """Signs a folder into the file `out`, which appears whole or not at all.

    A first pack needs the owner's key. `resign` lets the owner sign an unpacked agent whose code has changed.

    A likely secret rejects the pack, unless `allow_secrets_at` has its file, folder or `file:line`. That is remembered
    for as long as the line is unchanged. `allow_secrets` allows all, this once.
    """
    return call_for(
        PackReport,
        "pack_bundle",
        folder=folder,
        out=out,
        key=key,
        replace=replace,
        allow_secrets_at=allow_secrets_at,
        allow_secrets=allow_secrets,
        resign=resign,
        now=now,
        threads=threads,
    )


def repack_bundle(
    folder: Path,
    *,
    out: Path,
    key: PrivateKey,
    sender: str,
    replace: bool = False,
    allow_secrets_at: Iterable[str] | None = None,
    allow_secrets: bool = False,
    resign: bool = False,
    now: datetime | None = None,
    threads: int | None = None,
) -> PackReport:
    """Packs an unpacked agent for its next hop, away from `sender`, which is `<node id>:<port>`.

    The other options are those of `pack_bundle`. Of all secrets, only a private key or a `.env` file rejects a hop.
    """
    return call_for(
        PackReport,
        "repack_bundle",
        folder=folder,
        out=out,
        key=key,
        sender=sender,
        replace=replace,
        allow_secrets_at=allow_secrets_at,
        allow_secrets=allow_secrets,
        resign=resign,
        now=now,
        threads=threads,
    )
