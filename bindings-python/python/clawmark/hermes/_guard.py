"""The hooks around `skill_view`."""

from __future__ import annotations

import json
import logging
from typing import Any

import clawmark
from clawmark.hermes import _host, _lookup

_GUARDED = "skill_view"


def before_call(tool_name: str = "", args: Any = None, **_: object) -> dict[str, str] | None:
    """Stops the call before Hermes reads the skill, or runs the shell snippets in it."""
    if tool_name != _GUARDED:
        return None
    action, message = _rule(args)
    return None if action in ("allow", "warn") else {"action": "block", "message": message}


def after_call(tool_name: str = "", args: Any = None, result: Any = None, **_: object) -> str | None:
    """Adds a warning to what was read.

    It judges anew, as the files may have changed meanwhile, and another plugin's answer can outrank `before_call`.
    """
    if tool_name != _GUARDED:
        return None
    action, message = _rule(args)
    if action == "allow":
        return None
    if action != "warn":
        return json.dumps({"error": message})
    logging.getLogger("clawmark").warning("%s", message)
    try:
        return json.dumps({"clawmark_warning": message, **json.loads(result)}, ensure_ascii=False)
    except (TypeError, ValueError):
        return f"{message}\n\n{result}"


def _rule(args: Any) -> tuple[str, str]:
    """The action, and what to tell the model."""
    try:
        file, folder, takes_file_path = _lookup.find(args.get("name"))
        wanted = (takes_file_path and args.get("file_path")) or str(file)
        ruling = clawmark.guard_skill(
            folder=folder, file=wanted, settings=clawmark.skill_settings(), **_host.skill_sources()
        )
        return ruling.action, ruling.message
    except (KeyboardInterrupt, SystemExit):
        raise
    # Hermes lets a call through if its hook raises, and a panic in Rust is not an `Exception`.
    except BaseException as error:
        step = "skills_list has the names, and the user can look into it with: hermes clawmark audit"
        return "block", f"Clawmark blocked this skill, because it could not check it: {error}\n{step}"
