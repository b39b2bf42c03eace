"""Skills, and the settings that they are judged by."""

from __future__ import annotations

import pathlib
from datetime import datetime

from clawmark._bridge import Document, Path, call, call_for
from clawmark._types import SkillMode, SkillReport


def verify_skill(
    folder: Path,
    *,
    settings: Path | None = None,
    trust: Document | None = None,
    lock: Path | None = None,
    mode: SkillMode | str | None = None,
    allow_expired: bool | None = None,
    name: str | None = None,
    installed: bool = False,
    now: datetime | None = None,
) -> SkillReport:
    """Judges a skill's signature and files. It is accepted if it is `verified`, or if these files are approved.

    `settings` is a folder such as `skill_settings()`. `trust` adds PEM keys and root certificates to what that has;
    `lock`, `mode` and `allow_expired` replace it. `name` is the skill's in the lock file, if that is not its folder's.
    `installed` says that this is a copy in use: its bytecode is removed, and unchecked Python code is rejected.
    """
    return call_for(
        SkillReport,
        "verify_skill",
        folder=folder,
        settings=settings,
        trust=trust,
        lock=lock,
        mode=mode,
        allow_expired=allow_expired,
        name=name,
        installed=installed or None,
        now=now,
    )


def approve_skill(
    folder: Path,
    *,
    settings: Path | None = None,
    trust: Document | None = None,
    lock: Path | None = None,
    mode: SkillMode | str | None = None,
    allow_expired: bool | None = None,
    name: str | None = None,
    installed: bool = False,
    now: datetime | None = None,
) -> SkillReport:
    """As `verify_skill`, and pins the files in `lock` or `settings`, unless they are tampered with or revoked."""
    return call_for(
        SkillReport,
        "approve_skill",
        folder=folder,
        settings=settings,
        trust=trust,
        lock=lock,
        mode=mode,
        allow_expired=allow_expired,
        name=name,
        installed=installed or None,
        now=now,
    )


def install_skill(
    folder: Path,
    *,
    out: Path,
    replace: bool = False,
    approve: bool = False,
    settings: Path | None = None,
    trust: Document | None = None,
    lock: Path | None = None,
    mode: SkillMode | str | None = None,
    allow_expired: bool | None = None,
    name: str | None = None,
    installed: bool = False,
    now: datetime | None = None,
) -> SkillReport:
    """As `verify_skill`, and puts the bytes judged at `out` unless the action is `block`. `approve` pins them too.

    With `replace`, the skill or link at `out` is moved to the report's `backup`.
    """
    return call_for(
        SkillReport,
        "install_skill",
        folder=folder,
        out=out,
        replace=replace or None,
        approve=approve or None,
        settings=settings,
        trust=trust,
        lock=lock,
        mode=mode,
        allow_expired=allow_expired,
        name=name,
        installed=installed or None,
        now=now,
    )


def sign_skill(
    folder: Path,
    *,
    signing_key: Document,
    passphrase: str | None = None,
    certificates: Document | None = None,
    now: datetime | None = None,
) -> SkillReport:
    """Writes the folder's `skill.oms.sig` with a PEM ECDSA key. `certificates` has the key's own first."""
    return call_for(
        SkillReport,
        "sign_skill",
        folder=folder,
        signing_key=signing_key,
        passphrase=passphrase,
        certificates=certificates,
        now=now,
    )


def new_skill_key(path: Path, *, passphrase: str | None = None) -> str:
    """Writes a new P-256 key to a file that only its owner can read, and gives its public half as PEM."""
    return call_for(str, "new_skill_key", path=path, passphrase=passphrase)


def skill_settings() -> pathlib.Path:
    """The folder of settings that the command and the frameworks' plugins share. It need not exist."""
    return pathlib.Path(call("skill_settings"))


def trust_skill_signer(pem: Document, *, settings: Path) -> None:
    """Adds public keys, root certificates or revocations to a folder of settings."""
    call("trust_skill_signer", pem=pem, settings=settings)


def set_skill_mode(mode: SkillMode | str, *, settings: Path) -> None:
    """Says in a folder of settings what happens to a skill that is rejected."""
    call("set_skill_mode", mode=mode, settings=settings)
