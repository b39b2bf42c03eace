"""The skills that Hermes has, and which file it reads for a name."""

from __future__ import annotations

from collections import Counter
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


class Library:
    """The skills as they are now."""

    def __init__(self) -> None:
        self.roots = _host.skill_roots()
        self._under = {root: _host.skill_folders(root) for root in self.roots}
        found = [folder for folders in self._under.values() for folder in folders]
        self.folders = list(dict.fromkeys([*found, *_host.plugin_skill_folders()]))
        self._known = set(self.folders)
        self._uses = Counter(name for folder in self.folders for name in set(self._names(folder)))

    def lock_name(self, folder: Path) -> str:
        """Its folder's name, or more of its path if another skill has that: one approval would replace the other."""
        own_uses = int(folder in self._known)
        return next((name for name in self._names(folder) if self._uses[name] <= own_uses), str(folder))

    def find(self, name: object) -> Target:
        """Follows `skill_view`, step for step. A name that leads to no file, or to several, is a `LookupError`."""
        if not isinstance(name, str) or not name.strip():
            raise LookupError("a skill's name is needed")
        if ":" in name and (file := _host.plugin_skill(name)):
            return Target(file, file.parent)
        paths = list(dict.fromkeys([name, name.replace(":", "/", 1)]))
        if any(_leaves_its_root(path) for path in paths):
            raise LookupError(f"{name!r} is not a name or a path within the skills folder")

        found: dict[Path, Target] = {}
        for root in self.roots:
            for target in self._candidates(root, name, paths):
                found.setdefault(target.file.resolve(), target)
        if not found:
            raise LookupError(f"Hermes has no skill called {name!r}")
        if len(found) > 1:
            paths = sorted(self._short(target.file.parent) for target in found.values())
            raise LookupError(f"{name!r} is ambiguous: it is found in {', '.join(paths[:10])}. Use category/name")
        return next(iter(found.values()))

    def _candidates(self, root: Path, name: str, paths: list[str]) -> Iterator[Target]:
        for path in (root / path for path in paths):
            if (path / "SKILL.md").exists() and not _host.is_support_path(path):
                yield _whole(path)
            elif (file := path.with_suffix(".md")).exists() and not _host.is_support_path(file):
                yield _single(file, root)
        for folder in self._under[root]:
            if folder.name == name or _host.declared_name(folder) == name:
                yield _whole(folder)
        for file in root.rglob(f"{name}.md"):
            if file.name != "SKILL.md" and not _host.is_support_path(file):
                yield _single(file, root)

    def _names(self, folder: Path) -> list[str]:
        return [folder.name, self._short(folder)]

    def _short(self, folder: Path) -> str:
        within = (folder.relative_to(root) for root in self.roots if root in folder.parents)
        return next(within, folder).as_posix()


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
