"""All that the plugin asks of Hermes itself, which has no types and is not a dependency of this package."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import Any


def skill_roots() -> list[Path]:
    """The active profile's own folder, then `skills.external_dirs`."""
    own, *external = import_module("agent.skill_utils").get_all_skills_dirs()
    # A server for several profiles can point `skill_view` elsewhere, and only this private function says where.
    in_use = getattr(import_module("tools.skills_tool"), "_skills_dir", None)
    return [root.absolute() for root in (in_use() if in_use else own, *external)]


def skill_folders(root: Path) -> list[Path]:
    return [file.parent for file in import_module("agent.skill_utils").iter_skill_index_files(root, "SKILL.md")]


def is_support_path(path: Path) -> bool:
    """Whether it is among a skill's references, scripts and the like, where Hermes looks for no skill."""
    return bool(import_module("agent.skill_utils").is_skill_support_path(path))


def declared_name(folder: Path) -> object:
    """The `name` in the front matter, if Hermes can read one."""
    parse = import_module("agent.skill_utils").parse_frontmatter
    try:
        return parse((folder / "SKILL.md").read_text(encoding="utf-8"))[0].get("name")
    except Exception:  # As Hermes does: one broken skill must not hide the others.
        return None


def plugin_skill(name: str) -> Path | None:
    """The instructions that a plugin has registered as `plugin:skill`."""
    file: Path | None = import_module("hermes_cli.plugins").get_plugin_manager().find_plugin_skill(name)
    return file and file.absolute()


def plugin_skills() -> dict[str, Path]:
    """The folder of each skill that a plugin has registered, by its `plugin:skill` name."""
    manager = import_module("hermes_cli.plugins").get_plugin_manager()
    plugins = [plugin["name"] for plugin in manager.list_plugins()]
    names = (f"{plugin}:{skill}" for plugin in plugins for skill in manager.list_plugin_skills(plugin))
    return {name: file.parent for name in names if (file := plugin_skill(name))}


def skill_sources() -> dict[str, Any]:
    """The arguments that tell an operation where Hermes loads skills from."""
    return {"skill_folders": map(str, skill_roots()), "plugin_skills": map(str, plugin_skills().values())}
