"""From a name to the files that it can mean, and from a file to the skill that answers for it."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

from . import _host


def scope() -> dict[str, Any]:
    """The part of a request that says where the running Hermes loads skills from."""
    bundle_folders = {Path(bundle["path"]).absolute().parent for bundle in _host.bundles().values()}
    folders = [folder for folder in (*_host.skill_roots(), *bundle_folders) if folder.is_dir()]
    plugin_files = [file for file in _host.plugin_skills().values() if file.exists()]
    return {"skill_folders": folders, "skills": [skill_of(file) for file in plugin_files]}


def skill_of(file: Path) -> Path:
    """The folder of the skill that holds a file, or the file itself if it is loose.

    Hermes takes any Markdown file for a skill, even one inside another skill, which then answers for it.
    """
    file = file.absolute()
    if (file.parent / "SKILL.md").exists():
        return file.parent
    roots = _host.skill_roots()
    within_roots = (folder for folder in file.parents if any(map(folder.is_relative_to, roots)))
    return next((folder for folder in within_roots if (folder / "SKILL.md").exists()), file)


def candidates(name: object, *, with_hidden: bool) -> list[tuple[Path, bool]]:
    """Each file that Hermes 0.19 considers for a name, and whether it is a whole skill that has other files to read."""
    if not isinstance(name, str) or not name.strip() or "\0" in name:
        return []
    paths = list(dict.fromkeys([name, name.replace(":", "/", 1)]))
    if any(_leaves_its_root(path) for path in paths):
        return []
    found: dict[Path, tuple[Path, bool]] = {}
    for root in _host.skill_roots():
        for file, is_whole in _candidates_in(root, name, paths, with_hidden):
            found.setdefault(file.resolve(), (file, is_whole))
    return list(found.values())


def named_files(name: str) -> list[Path]:
    """The skills and the bundle that a person may mean by a name, hidden ones included."""
    bundle = _host.bundles().get(f"/{name.lstrip('/').replace('_', '-')}")
    return [file for file, _ in candidates(name, with_hidden=True)] + ([Path(bundle["path"])] if bundle else [])


def _candidates_in(root: Path, name: str, paths: list[str], with_hidden: bool) -> Iterator[tuple[Path, bool]]:
    is_support = _host.get("agent.skill_utils:is_skill_support_path")
    walk = _host.get("agent.skill_utils:iter_skill_index_files")
    for path in (root / path for path in paths):
        if (path / "SKILL.md").exists() and not is_support(path):
            yield path / "SKILL.md", True
        elif (file := path.with_suffix(".md")).exists() and not is_support(file):
            yield file, False
    for file in (inspect.unwrap(walk) if with_hidden else walk)(root, "SKILL.md"):
        if name in (file.parent.name, _host.front_matter(file).get("name")):
            yield file, True
    for file in root.rglob(f"{name}.md"):
        if file.name != "SKILL.md" and not is_support(file):
            yield file, False


def _leaves_its_root(path: str) -> bool:
    # Windows's rules know both separators, and drives.
    parsed = PureWindowsPath(path.strip())
    return bool(parsed.anchor) or ".." in parsed.parts
