"""The lists of keys in the user's data folder. They are read at each call, so that a revocation counts at once."""

from __future__ import annotations

from pathlib import Path

import clawmark

OWNERS, PEERS, DESTINATIONS = "trusted_keys.txt", "trusted_peers.txt", "trusted_destinations.txt"


def read(name: str) -> list[str]:
    """The lines of one list, with the revocations of all three. A list that is absent trusts nobody."""
    entries = {each: _entries(_path(each)) for each in (OWNERS, PEERS, DESTINATIONS)}
    revoked = [f"revoked {entry.key}" for each in entries.values() for entry in each if entry.standing == "revoked"]
    return [entry.key for entry in entries[name]] + revoked


def require(name: str, step: str) -> list[str]:
    """As `read`, for a list without which nothing could be accepted."""
    if _is_absent(file := _path(name)):
        raise ValueError(f"the user trusts nobody for this yet: there is no {file}. They can {step}.")
    return read(name)


def _path(name: str) -> Path:
    return Path(clawmark.skill_settings()).parent / name


def _entries(file: Path) -> list[clawmark.KeyEntry]:
    return [] if _is_absent(file) else list(clawmark.read_key_list(file).entries)


def _is_absent(path: Path) -> bool:
    """A list behind a dangling link is not absent. It may hold revocations, so reading it must fail."""
    try:
        path.lstat()
    except FileNotFoundError:
        return path.parent.is_dir() or _is_absent(path.parent)
    return False
