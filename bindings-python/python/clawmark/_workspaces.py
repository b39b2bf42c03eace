"""Moving an OpenClaw or Hermes agent to another machine."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from clawmark._bridge import Binary, Document, Path, call_for
from clawmark._keys import Keys, PolicyLike, PrivateKey
from clawmark._types import (
    AgentList,
    Checkpoint,
    Comparison,
    ExportReport,
    Framework,
    IfDifferent,
    RestoreReport,
    Workspace,
)


def find_workspace(framework: Framework | str | None = None) -> Workspace:
    """Where a framework keeps its default agent, even if it has none yet. Without `framework`, the only such agent."""
    return call_for(Workspace, "find_workspace", framework=framework)


def find_agents(framework: Framework | str | None = None, *, home: Path | None = None) -> AgentList:
    """Every agent and profile, with its workspace and its skills, as the frameworks' own settings place them.

    With `home`, it looks in that home folder and heeds no environment variable.
    """
    return call_for(AgentList, "find_agents", framework=framework, home=home)


def export_workspace(
    folder: Path,
    *,
    out: Path,
    key: PrivateKey,
    framework: Framework | str | None = None,
    name: str | None = None,
    include: Iterable[str] | None = None,
    exclude: Iterable[str] | None = None,
    allow_secrets_at: Iterable[str] | None = None,
    allow_secrets: bool = False,
    follow_links: bool = False,
    encrypt_to: Iterable[str] | Document | None = None,
    memory_passphrase: str | None = None,
    replace: bool = False,
    now: datetime | None = None,
    threads: int | None = None,
) -> ExportReport:
    """Signs an agent's persona, skills and memory into the file `out`. Credentials and chat logs stay behind.

    A likely secret rejects the export, unless `exclude` has a pattern for its file, or `allow_secrets_at` has its
    file, folder or `file:line`, which is remembered for as long as the line is unchanged. `include` adds paths.
    `encrypt_to`, which has age public keys, or `memory_passphrase` encrypts the memory. The first export keeps the
    agent's id in the folder's `.clawmark/agent.json`. Only its owner can read `out`.
    """
    return call_for(
        ExportReport,
        "export_workspace",
        folder=folder,
        out=out,
        key=key,
        framework=framework,
        name=name,
        include=include,
        exclude=exclude,
        allow_secrets_at=allow_secrets_at,
        allow_secrets=allow_secrets,
        follow_links=follow_links,
        encrypt_to=encrypt_to,
        memory_passphrase=memory_passphrase,
        replace=replace,
        now=now,
        threads=threads,
    )


def restore_workspace(
    data: Binary,
    *,
    into: Path,
    owners: Keys,
    peers: Keys | None = None,
    policy: PolicyLike | None = None,
    after: Checkpoint | Mapping[str, Any] | Document | None = None,
    refuse_early: bool = False,
    if_different: IfDifferent | str | None = None,
    dry_run: bool = False,
    memory_key: Document | None = None,
    memory_passphrase: str | None = None,
    without_memory: bool = False,
    in_place: bool = False,
    now: datetime | None = None,
    threads: int | None = None,
) -> RestoreReport:
    """As `verify_bundle`, and brings an exported agent into the folder `into`, in one step or not at all.

    A file that differs rejects the restore, unless `if_different` is `replace`, which keeps a backup, or `keep`.
    `memory_key` is an age key's file. `in_place` moves files in one by one, as a mount point needs.
    """
    return call_for(
        RestoreReport,
        "restore_workspace",
        data=data,
        into=into,
        owners=owners,
        peers=peers,
        policy=policy,
        after=after,
        refuse_early=refuse_early,
        if_different=if_different,
        dry_run=dry_run,
        memory_key=memory_key,
        memory_passphrase=memory_passphrase,
        without_memory=without_memory,
        in_place=in_place,
        now=now,
        threads=threads,
    )


def diff_bundles(
    before: Binary,
    after: Binary,
    *,
    memory_key: Document | None = None,
    memory_passphrase: str | None = None,
    threads: int | None = None,
) -> Comparison:
    """How two bundles differ, in what the owner signs and in what the agent has learned. One may be a folder."""
    return call_for(
        Comparison,
        "diff_bundles",
        before=before,
        after=after,
        memory_key=memory_key,
        memory_passphrase=memory_passphrase,
        threads=threads,
    )


def new_memory_key(path: Path) -> str:
    """Writes a new age key to a file that only its owner can read, and gives its public half, to encrypt to."""
    return call_for(str, "new_memory_key", path=path)
