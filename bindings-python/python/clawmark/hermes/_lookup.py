"""Which file Hermes reads for a skill's name."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from clawmark.hermes import _host


class Target(NamedTuple):
    """What Hermes reads for a name."""

    file: Path
    folder: Path | None
    """The skill that holds the file. A loose Markdown file has none."""
    takes_file_path: bool = False
    """Whether Hermes reads another file of the folder when asked to."""


def find(name: object) -> Target:
    """Follows `skill_view`, step for step. A name that leads to no file, or to several, is a `LookupError`."""
    if not isinstance(name, str) or not name.strip():
        raise LookupError("a skill's name is needed")
    if ":" in name and (file := _host.plugin_skill(name)):
        return Target(file, file.parent)
    paths = list(dict.fromkeys([name, name.replace(":", "/", 1)]))
    if any(_leaves_its_root(path) for path in paths):
        raise LookupError(f"{name!r} is not a name or a path within the skills folder")

    found: dict[Path, Target] = {}
    for root in _host.skill_roots():
        for target in _candidates(root, name, paths):
            found.setdefault(target.file.resolve(), target)
    if not found:
        raise LookupError(f"Hermes has no skill called {name!r}")
    if len(found) > 1:
        files = sorted(str(target.file) for target in found.values())
        raise LookupError(f"{name!r} is ambiguous: it could be any of {files[:10]}. Use category/name")
    return next(iter(found.values()))


def _candidates(root: Path, name: str, paths: list[str]) -> Iterator[Target]:
    for path in (root / path for path in paths):
        if (path / "SKILL.md").exists() and not _host.is_support_path(path):
            yield _whole(path)
        elif (file := path.with_suffix(".md")).exists() and not _host.is_support_path(file):
            yield _single(file, root)
    for folder in _host.skill_folders(root):
        if folder.name == name or _host.declared_name(folder) == name:
            yield _whole(folder)
    for file in root.rglob(f"{name}.md"):
        if file.name != "SKILL.md" and not _host.is_support_path(file):
            yield _single(file, root)


def _whole(folder: Path) -> Target:
    return Target(folder / "SKILL.md", folder, takes_file_path=True)


def _single(file: Path, root: Path) -> Target:
    """Hermes takes any Markdown file for a skill, even one inside another skill, which then answers for it."""
    holders = (folder for folder in file.parents if folder.is_relative_to(root) and (folder / "SKILL.md").exists())
    return Target(file, next(holders, None))


def _leaves_its_root(path: str) -> bool:
    # Windows's rules know both separators, and drives.
    parsed = PureWindowsPath(path.strip())
    return bool(parsed.anchor) or ".." in parsed.parts
