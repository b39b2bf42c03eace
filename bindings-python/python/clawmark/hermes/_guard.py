"""The hooks around `skill_view`."""

from __future__ import annotations

import json
import logging
from typing import Any, NamedTuple

from clawmark.hermes import _skills, _wording
from clawmark.hermes._library import Library

_GUARDED = "skill_view"
_FOR_THE_MODEL = "Tell the user. Do not read it another way, approve it, or change Clawmark's settings yourself."


class _Ruling(NamedTuple):
    action: str
    message: str = ""


def before_call(tool_name: str = "", args: Any = None, **_: object) -> dict[str, str] | None:
    """Stops the call before Hermes reads the skill, or runs the shell snippets in it."""
    if tool_name != _GUARDED:
        return None
    ruling = _rule(args)
    return None if ruling.action in ("allow", "warn") else {"action": "block", "message": ruling.message}


def after_call(tool_name: str = "", args: Any = None, result: Any = None, **_: object) -> str | None:
    """Adds a warning to what was read.

    It judges anew, as the files may have changed meanwhile, and another plugin's answer can outrank `before_call`.
    """
    if tool_name != _GUARDED:
        return None
    ruling = _rule(args)
    if ruling.action == "allow":
        return None
    if ruling.action != "warn":
        return json.dumps({"error": ruling.message})
    logging.getLogger("clawmark").warning("%s", ruling.message)
    try:
        return json.dumps({"clawmark_warning": ruling.message, **json.loads(result)}, ensure_ascii=False)
    except (TypeError, ValueError):
        return f"{ruling.message}\n\n{result}"


def _rule(args: Any) -> _Ruling:
    try:
        return _judge(args.get("name"), args.get("file_path"))
    # Hermes lets a call through if its hook raises, and a panic in Rust is not an `Exception`.
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        cause = _wording.cause(error).rstrip(".")
        step = "skills_list has the names, and the user can look into it with: hermes clawmark audit"
        return _Ruling("block", f"Clawmark blocked this skill, because it could not check it: {cause}.\n{step}")


def _judge(name: Any, file_path: Any) -> _Ruling:
    library = Library()
    file, folder, takes_file_path = library.find(name)
    if folder is None:
        why = "It is a loose Markdown file, which no signature or approval covers."
        step = "They can move it into a folder of its own as SKILL.md, and approve that."
        return _against(_skills.action_for_unchecked(), f"the skill {name!r}", [why], step)

    report = _skills.verify(folder, library.lock_name(folder))
    if report.action != "allow":
        subject = f"the skill {name!r} ({_wording.standing(report)})"
        return _against(str(report.action), subject, _wording.reasons(report), _wording.next_step(report, name))

    if file_path and takes_file_path:
        file = folder / file_path
        if folder not in file.parents or ".." in file.relative_to(folder).parts:
            raise LookupError(f"{file_path!r} is not a path within the skill")
    if _skills.is_unchecked(file, folder, report):
        subject = f"the file {file.relative_to(folder).as_posix()!r} of the skill {folder.name!r}"
        why = "It was not checked: the skill's signature or approval does not cover it."
        return _against(_skills.action_for_unchecked(), subject, [why], "The rest of the skill may be used.")
    return _Ruling("allow")


def _against(action: str, subject: str, why: list[str], step: str) -> _Ruling:
    if action == "warn":
        return _Ruling(action, "\n".join([f"Clawmark warns of {subject}.", *why, f"Tell the user. {step}"]))
    return _Ruling(action, "\n".join([f"Clawmark blocked {subject}.", *why, _FOR_THE_MODEL, step]))
