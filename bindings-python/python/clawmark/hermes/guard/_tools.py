"""Judges the model's calls of the tools that read files, write them or run code."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from . import _host, _lookup, _notices, _skills
from ._ruling import Ruling, failure, or_block, rule

Arguments = dict[str, Any]

_TEXT_THAT_RUNS = {"terminal": "command", "execute_code": "code", "process": "data"}
_PATCH_HEADER = re.compile(r"^\*\*\*\s*(?:Update|Add|Delete|Move)\s+File:(.+)", re.MULTILINE)

_judged: ContextVar[Arguments | None] = ContextVar("judged", default=None)


def around_call(
    tool_name: str,
    args: Arguments,
    next_call: Callable[[Arguments], Any],
    task_id: str = "",
    session_id: str = "",
    **_: object,
) -> Any:
    # With both of our plugins enabled, this is in the chain twice.
    if _judged.get() is args:
        return next_call(args)
    ruling = or_block(lambda: _judge_call(tool_name, args, task_id))
    if ruling.blocks:
        return _refuse(ruling, session_id)
    # This is asked first because an edit changes its skill, and may still quote what was approved until now.
    on_result = or_block(lambda: _judge_quotations(tool_name, args, task_id))

    judged, session = _judged.set(args), _skills.session.set(session_id or _skills.session.get())
    try:
        result = next_call(args)
    finally:
        _judged.reset(judged)
        _skills.session.reset(session)

    if tool_name == "search_files":
        on_result = or_block(lambda: _judge_matches(args, task_id, str(result)))
        if on_result.blocks:
            return _refuse(on_result, session_id)
    elif on_result.blocks:
        _notices.tell(on_result, session_id, repeat=False)
        return json.dumps({"success": not _as_object(result).get("error"), "result_withheld": on_result.message})
    if warning := next((each for each in (ruling, on_result) if each.action == "warn"), None):
        _notices.tell(warning, session_id)
        return json.dumps({"clawmark_warning": warning.message, **_as_object(result)}, ensure_ascii=False)
    return result


def refuse_call(**_: object) -> dict[str, str]:
    """The `pre_tool_call` hook for a Hermes that lacks the middleware."""
    ruling = failure("this version of Hermes has no middleware around tools and requests")
    _notices.tell(ruling)
    return {"action": "block", "message": ruling.message}


def _judge_call(tool: str, args: Arguments, task_id: str) -> Ruling:
    if tool in _TEXT_THAT_RUNS and (text := args.get(_TEXT_THAT_RUNS[tool])):
        start = _host.working_folder(task_id) if tool == "execute_code" else _host.terminal_folder(task_id)
        return _rule(command=str(text), cwd=start / Path(str(args.get("workdir") or ".")).expanduser())
    if tool == "read_file":
        return _rule(reads=_paths(args, task_id))
    if tool in ("write_file", "patch"):
        return _rule(writes=_paths(args, task_id))
    if tool == "skills_list":
        return _skills.gaps.get("lists", Ruling())
    return Ruling()


def _judge_quotations(tool: str, args: Arguments, task_id: str) -> Ruling:
    """A rejected skill may be edited, but the result has a diff or a preview of it, which must then be withheld."""
    if tool == "patch":
        return _rule(reads=_paths(args, task_id))
    if tool == "skill_manage":
        for edit in [args, *(args.get("operations") or [])]:
            for file, _ in _lookup.candidates(edit.get("name"), with_hidden=True):
                other = edit.get("file_path")
                ruling = _skills.judge(file, other if other and (file.parent / other).exists() else None)
                if ruling.action != "allow":
                    return ruling
    return Ruling()


def _judge_matches(args: Arguments, task_id: str, result: str) -> Ruling:
    """One rejected skill must not stop every search of the home folder, so a search that missed it passes."""
    searched = _host.meanings(str(args.get("path") or "."), task_id)
    ruling = _rule(reads=searched)

    def was_missed(skill: Path) -> bool:
        # Each match comes with its path, in which a plain name is not escaped.
        names = (skill.name, skill.resolve().name)
        is_named = any(name in result or not re.fullmatch(r"[\w .-]+", name, re.ASCII) for name in names)
        return not is_named and not any(path.resolve().is_relative_to(skill.resolve()) for path in searched)

    return Ruling() if ruling.rejected and all(map(was_missed, ruling.rejected)) else ruling


def _rule(**request: object) -> Ruling:
    return rule("call", **_lookup.scope(), **request)


def _paths(args: Arguments, task_id: str) -> list[Path]:
    headers = _PATCH_HEADER.findall(str(args.get("patch") or ""))
    in_patch = [path.strip() for header in headers for path in header.split("->")]
    return [meant for path in (args.get("path"), *in_patch) if path for meant in _host.meanings(str(path), task_id)]


def _refuse(ruling: Ruling, session_id: str) -> str:
    _notices.tell(ruling, session_id or _skills.session.get())
    return json.dumps({"error": ruling.message})


def _as_object(result: object) -> Arguments:
    try:
        return {**json.loads(str(result))}
    except (TypeError, ValueError):
        return {"result": str(result)}
