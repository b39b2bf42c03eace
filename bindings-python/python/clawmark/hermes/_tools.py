"""The agent's tools. The model names files, and only the user's settings say whom to trust."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import clawmark
from clawmark.hermes._tool_schemas import TOOLS
from clawmark.hermes.guard import _host


def register(ctx: Any) -> None:
    for tool in TOOLS:
        schema = {**tool, "description": f"{tool['description']} Paths must be absolute."}
        ctx.register_tool(name=tool["name"], toolset="clawmark", schema=schema, handler=partial(_run, tool["name"]))


def _run(tool: str, args: Mapping[str, Any], /, **_: object) -> str:
    """The report as JSON, or an `error` if there is no verdict."""
    try:
        paths = {name: _expand_home(value) for name, value in args.items()}
        roots = [str(root) for root in _host.skill_roots()]
        plugin_skills = [str(file.parent) for file in _host.plugin_skills().values()]
        return clawmark.run_tool(tool, arguments=json.dumps(paths), skill_folders=roots, plugin_skills=plugin_skills)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        return json.dumps({"error": f"No verdict: {error}"})


def _expand_home(value: object) -> object:
    return str(Path(value).expanduser()) if isinstance(value, str) and value.startswith("~") else value
