"""Judges every skill once in each turn, checks what is about to be sent, and fails a job that lost its skill."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from . import _host, _lookup, _notices, _skills
from ._ruling import Ruling, or_block, rule

Request = dict[str, Any]

_INDEX = re.compile(r"<available_skills>.*</available_skills>", re.DOTALL)


def install() -> None:
    # Without this, `_reason_to_stop` fails every job while any skill is rejected.
    with suppress(Exception):
        _host.wrap("cron.scheduler:run_job", _run_job)


@lru_cache(maxsize=256)
def _ruling_for(_turn_id: object) -> Ruling:
    return or_block(lambda: rule("turn", **_lookup.scope()))


def begin(session_id: str = "", turn_id: str = "", user_message: object = "", **_: object) -> None:
    """Says which skills are rejected: once in a conversation, and again when the person names one."""
    ruling = _ruling_for(turn_id or object())
    words = set(re.findall(r"[\w-]+", str(user_message)))
    _notices.tell(ruling, session_id, repeat=any(path.stem in words for path in ruling.rejected))
    for gap in _skills.gaps.values():
        _notices.tell(gap, session_id, repeat=False)


def explain_typed_skill(event: Any, **_: object) -> dict[str, str] | None:
    """The gateway would call a hidden skill an unknown command. As plain text it starts a turn, with a notice."""
    name = event.get_command()
    if not name or _host.get("hermes_cli.commands:resolve_command")(name):
        return None
    if _host.get("agent.skill_commands:resolve_skill_command_key")(name):
        return None
    ruling = _skills.judge_name(name.replace("_", "-"))
    if not ruling.rejected:
        return None
    return {"action": "rewrite", "text": f"{ruling.message}\n\nThe user typed: {event.text}"}


def around_request(
    request: Request, next_call: Callable[[Request], Any], turn_id: str = "", platform: str = "", **_: object
) -> Any:
    checked: Request = {}

    def decide() -> Ruling:
        ruling = _ruling_for(turn_id or object())
        prompts: list[str] = []

        def edit(prompt: str) -> str:
            prompts.append(prompt)
            return _INDEX.sub(lambda index: _clean_index(index[0], ruling), prompt)

        checked.update(_edit_system_prompt(request, edit))
        return _reason_to_stop(ruling, "\n".join(prompts), platform)

    stop = or_block(decide)
    if not stop.blocks:
        return next_call(checked)
    _notices.tell(stop, repeat=False)
    if (job := _notices.job.get()) is not None:
        job.append(stop)
    elif platform == "cron":
        # Any reply would be recorded as a success.
        return None
    return _reply(stop.notice)


def _reason_to_stop(ruling: Ruling, system_prompt: str, platform: str) -> Ruling:
    job = _notices.job.get()
    if lost := _skills.gaps.get("loading") or next((each for each in job or [] if each.blocks), None):
        return lost
    # After 0.19, Hermes can start a job or preload a skill while it is still loading its plugins.
    unseen = (path for path in ruling.rejected if path.resolve() not in _skills.served)
    if (platform == "cron" and job is None) or any(f"[Skill directory: {path}]" in system_prompt for path in unseen):
        return ruling
    return Ruling()


def _clean_index(index: str, ruling: Ruling) -> str:
    """A resumed conversation has the index from its start, which may be from before the guard or the rejection."""
    if ruling.failed or "lists" in _skills.gaps:
        return ""
    for path in ruling.rejected if ruling.blocks else ():
        file = path / "SKILL.md" if path.is_dir() else path
        fields = _host.front_matter(file)
        if file.name == "DESCRIPTION.md" and fields.get("description"):
            description = str(fields["description"]).strip().strip("'\"")
            index = index.replace(f"{file.parent.name}: {description}\n", f"{file.parent.name}:\n")
        elif description := _host.get("agent.skill_utils:extract_skill_description")(fields):
            entry = rf"(?m)^ *- {re.escape(str(fields.get('name', path.name)))}: (\[\w+\] )?{re.escape(description)}\n"
            index = re.sub(entry, "", index)
    return index


def _edit_system_prompt(part: Any, edit: Callable[[str], str]) -> Any:
    """Copies a request. Each provider has its own place for the system prompt, as text or as a list of parts."""
    if isinstance(part, str):
        return edit(part)
    if isinstance(part, list):
        return [_edit_system_prompt(each, edit) for each in part]
    if isinstance(part, dict) and part.get("role", "system") in ("system", "developer"):
        keys = part.keys() & {"system", "instructions", "messages", "content", "text"}
        return part | {key: _edit_system_prompt(part[key], edit) for key in keys}
    return part


def _reply(text: str) -> SimpleNamespace:
    """Middleware can end a turn only by answering for the model. This has the fields of each provider's answer."""
    message = SimpleNamespace(role="assistant", content=text, tool_calls=None)
    output = SimpleNamespace(type="output_text", text=text)
    return SimpleNamespace(
        choices=[SimpleNamespace(message=message, finish_reason="stop")],
        content=[SimpleNamespace(type="text", text=text)],
        stop_reason="end_turn",
        output=[SimpleNamespace(type="message", role="assistant", status="completed", content=[output])],
        status="completed",
        usage=None,
    )


def _run_job(run_job: _host.Function, *args: Any, **kwargs: Any) -> Any:
    """Hermes would run a job without a skill that it could not load, and record a success."""
    rulings: list[Ruling] = []
    token = _notices.job.set(rulings)
    try:
        outcome = run_job(*args, **kwargs)
    finally:
        _notices.job.reset(token)
    if not rulings:
        return outcome
    notices = "\n\n".join(dict.fromkeys(ruling.notice for ruling in rulings))
    if lost := next((ruling for ruling in rulings if ruling.blocks), None):
        return False, notices, "", _summary(lost)
    succeeded, report, reply, error = outcome
    is_silent = not reply.strip() or "[SILENT]" in reply
    return succeeded, f"{report}\n\n{notices}", reply if is_silent else f"{reply}\n\n{notices}", error


def _summary(ruling: Ruling) -> str:
    """Hermes delivers only the first 180 characters of a job's error."""
    if not ruling.rejected:
        return "Clawmark blocked a skill that it could not check. Run `clawmark status`."
    path, state = next(iter(ruling.rejected.items()))
    return f'Clawmark blocked the skill "{path.name[:80]}" ({state}). Run `clawmark review`.'
