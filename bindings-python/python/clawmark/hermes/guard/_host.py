"""All that the guard asks of Hermes, or changes in it. Hermes has no types, and is not a dependency of ours."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any

Function = Callable[..., Any]


def get(name: str) -> Any:
    """The object that `module:attribute` names. The attribute may have dots."""
    module, _, attributes = name.partition(":")
    found = import_module(module)
    for attribute in filter(None, attributes.split(".")):
        found = getattr(found, attribute)
    return found


def has(name: str) -> bool:
    try:
        get(name)
    except (ImportError, AttributeError):
        return False
    return True


def has_middleware(*kinds: str) -> bool:
    name = "hermes_cli.middleware:VALID_MIDDLEWARE"
    return has(name) and set(kinds) <= set(get(name))


def replace(name: str, value: object) -> None:
    """Raises if Hermes has nothing of that name, since setting it would then have no effect."""
    original = get(name)
    owner, _, attribute = name.rpartition("." if "." in name.partition(":")[2] else ":")
    setattr(get(owner), attribute, value)
    if inspect.isfunction(original):
        # A module that imported the function by name has its own reference to it.
        for module in list(sys.modules.values()):
            if inspect.ismodule(module) and vars(module).get(attribute) is original:
                setattr(module, attribute, value)


def wrap(name: str, around: Function, parameters: Iterable[str] = ()) -> None:
    """Makes each call of a function a call of `around(function, ...)`. Raises if it lacks one of the `parameters`."""
    original = get(name)
    if missing := set(parameters) - set(inspect.signature(original).parameters):
        raise TypeError(f"{name} does not take {', '.join(sorted(missing))}")

    @wraps(original)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        return around(original, *args, **kwargs)

    replace(name, wrapper)


def skill_roots() -> list[Path]:
    """The active profile's own folder of skills, those that its settings add, and after 0.19 a trusted project's."""
    own, *added = get("agent.skill_utils:get_all_skills_dirs")()
    # A server for several profiles can point `skill_view` elsewhere, and only this private function says where.
    own = _optional("tools.skills_tool:_skills_dir") or own
    project = _optional("agent.skill_utils:get_project_skills_dirs") or []
    return [root.absolute() for root in (own, *added, *project)]


def plugin_skill(name: str) -> Path | None:
    """The instructions that a plugin has registered as `plugin:skill`."""
    file: Path | None = get("hermes_cli.plugins:get_plugin_manager")().find_plugin_skill(name)
    return file and file.absolute()


def plugin_skills() -> dict[str, Path]:
    """The instructions of each skill that a plugin has registered, by its `plugin:skill` name."""
    manager = get("hermes_cli.plugins:get_plugin_manager")()
    if hasattr(manager, "list_plugin_skill_metadata"):
        names = [skill["name"] for skill in inspect.unwrap(type(manager).list_plugin_skill_metadata)(manager)]
    else:
        plugins = [plugin["name"] for plugin in manager.list_plugins()]
        names = [f"{plugin}:{skill}" for plugin in plugins for skill in manager.list_plugin_skills(plugin)]
    return {name: file for name in names if (file := plugin_skill(name))}


def bundles() -> dict[str, Any]:
    """Every bundle by its slash command, read anew and with the rejected ones."""
    return dict(get("agent.skill_bundles:scan_bundles")())


def front_matter(file: Path) -> dict[str, Any]:
    parse = get("agent.skill_utils:parse_frontmatter")
    try:
        return dict(parse(file.read_text(encoding="utf-8"))[0])
    except Exception:  # As Hermes does: one broken skill must not hide the others.
        return {}


def working_folder(task_id: str) -> Path:
    """Where Hermes has recorded that a task is."""
    return Path(get("tools.file_tools:_resolve_path_for_task")(".", task_id or "default"))


def terminal_folder(task_id: str) -> Path:
    """Where the next command starts. The gateway records that for the chat, and not for the task."""
    return working_folder(_optional("tools.approval:get_current_session_key", "") or task_id)


def meanings(path: str, task_id: str) -> list[Path]:
    """Some file tools start a relative path from the task's folder, and some from wherever the last command ended."""
    shell = _optional("tools.terminal_tool:get_active_env", task_id or "default")
    folders = filter(None, [working_folder(task_id), getattr(shell, "cwd", None)])
    return list(dict.fromkeys(Path(folder, Path(path).expanduser()).absolute() for folder in folders))


def _optional(function: str, *args: object) -> Any:
    return get(function)(*args) if has(function) else None
