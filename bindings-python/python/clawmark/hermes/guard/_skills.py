"""Hides rejected skills from Hermes's lists, and refuses to load them. Hermes has a hook for neither."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from . import _host, _lookup, _notices
from ._host import Function
from ._ruling import Ruling, failure, or_block, rule

T = TypeVar("T")

_LOCATE = "tools.skills_tool:_locate_skill"
_PLUGIN_LIST = "hermes_cli.plugins:PluginManager.list_plugin_skill_metadata"

session: ContextVar[str | None] = ContextVar("session", default=None)
"""The conversation whose tool call is running."""
gaps: dict[str, Ruling] = {}
"""Why "lists" or "loading" cannot be guarded in this version of Hermes."""
served: set[Path] = set()
"""The skills that this process has let Hermes load."""


def install() -> None:
    for part, guard in (("lists", _guard_lists), ("loading", _guard_loading)):
        try:
            guard()
        except Exception as error:
            gaps[part] = failure(f"this version of Hermes has changed how it handles skills ({error})")


def _guard_lists() -> None:
    # The index in the system prompt, `skills_list`, slash commands and category descriptions all come from this walk.
    _host.wrap("agent.skill_utils:iter_skill_index_files", _walk)
    if _host.has(_PLUGIN_LIST):
        _host.wrap(_PLUGIN_LIST, _list_plugin_skills)
    # Hermes's caches know nothing of approvals, so they are turned off. Nothing can be read or written below a file,
    # so the snapshot on disk is not used, and stays right for a Hermes without the guard.
    _host.replace("agent.prompt_builder:_skills_prompt_snapshot_path", lambda *_, **__: Path(__file__, "no-snapshot"))
    _host.replace("agent.prompt_builder:_SKILLS_PROMPT_CACHE_MAX", 0)
    _host.replace("tools.skills_tool:_SKILLS_CACHE_TTL_SECONDS", 0)
    _host.get("agent.prompt_builder:clear_skills_system_prompt_cache")()


def _guard_loading() -> None:
    # The model's tool, typed commands, preloading and scheduled jobs all load a skill through `skill_view`.
    _host.wrap("tools.skills_tool:skill_view", _view, ["name", "file_path", "preprocess"])
    _host.wrap("tools.skills_tool:_serve_plugin_skill", _serve_plugin_skill, ["skill_md"])
    if _host.has(_LOCATE):
        _host.wrap(_LOCATE, _locate)
    _host.wrap("agent.skill_bundles:get_skill_bundles", _list_bundles)


def _walk(walk: Function, *args: Any, **kwargs: Any) -> Iterator[Path]:
    return iter(_accepted(walk(*args, **kwargs), Path))


def _list_bundles(_cached: Function, *_: object, **__: object) -> dict[str, Any]:
    return dict(_accepted(_host.bundles().items(), lambda item: Path(item[1]["path"])))


def _list_plugin_skills(list_all: Function, manager: Any, *args: Any, **kwargs: Any) -> list[Any]:
    return _accepted(list_all(manager, *args, **kwargs), lambda skill: manager.find_plugin_skill(skill["name"]))


def _accepted(found: Iterable[T], file_of: Callable[[T], Path]) -> list[T]:
    """Clawmark is asked about exactly these files, so none can pass because it looked elsewhere than Hermes."""
    items = list(found)
    kept: list[T] = []

    def decide() -> Ruling:
        # A dangling link has no text to hide, and no ruling can be had for it.
        listed = [(item, file, _lookup.skill_of(file)) for item in items if (file := file_of(item)).exists()]
        ruling = rule("turn", skills=[skill for _, _, skill in listed]) if listed else Ruling()
        hidden = {path.resolve() for path in ruling.rejected} if ruling.blocks else set()
        if ruling.blocks and not hidden:
            return ruling
        for item, file, skill in listed:
            # A description inside an accepted skill may lie where the approval does not reach.
            is_uncovered = file.name != "SKILL.md" and skill.is_dir() and judge(file).blocks
            if not is_uncovered and not (hidden and skill.resolve() in hidden):
                kept.append(item)
        return ruling

    _notices.tell(or_block(decide), repeat=False)
    return kept


def judge(file: Path, other_file: object = None) -> Ruling:
    """The ruling on reading a skill's instructions, or another file of its folder."""

    def decide() -> Ruling:
        wanted = file.parent / str(other_file) if other_file else file
        return rule("call", skills=[_lookup.skill_of(file)], reads=[wanted.absolute()])

    return or_block(decide)


def judge_name(name: str) -> Ruling:
    """The first ruling that blocks something of this name."""
    return next((ruling for ruling in map(judge, _lookup.named_files(name)) if ruling.blocks), Ruling())


@dataclass
class _Load:
    """One call of `skill_view`."""

    file_path: object
    file: Path | None = None
    ruling: Ruling = field(default_factory=Ruling)

    def admits(self, file: Path, *, is_whole: bool) -> bool:
        self.file, self.file_path = file, self.file_path if is_whole else None
        self.ruling = judge(file, self.file_path)
        return not self.ruling.blocks


_load: ContextVar[_Load] = ContextVar("load")


def _view(view: Function, *args: Any, **kwargs: Any) -> str:
    call = inspect.signature(view).bind(*args, **kwargs)
    name, load = call.arguments["name"], _Load(call.arguments.get("file_path"))
    answer: dict[str, Any] = {}

    def decide() -> Ruling:
        # Hermes 0.19 resolves the name in the middle of `skill_view`, where we cannot step in, so we resolve it first.
        if not _host.has(_LOCATE) and not (isinstance(name, str) and _host.plugin_skill(name)):
            found = _lookup.candidates(name, with_hidden=True)
            if len(found) > 1:
                # A rejected skill must not put an accepted one out of reach by taking its name.
                found = _lookup.candidates(name, with_hidden=False)
            if len(found) != 1:
                # Hermes should fail too. If it does not, no inline shell may run.
                call.arguments["preprocess"] = False
            elif not load.admits(found[0][0], is_whole=found[0][1]):
                return load.ruling
        answer.update(json.loads(view(*call.args, **call.kwargs)))
        return _check_answer(name, load, answer)

    token = _load.set(load)
    try:
        ruling = or_block(decide)
    finally:
        _load.reset(token)
    _notices.tell(ruling, session.get())
    # A job that is refused one stray file still has its skill.
    is_stray_file = load.file_path and not ruling.rejected and not ruling.failed
    if (job := _notices.job.get()) is not None and ruling.action != "allow" and not is_stray_file:
        job.append(ruling)
    if ruling.blocks:
        return _refusal(ruling)
    warning = {"clawmark_warning": ruling.message} if ruling.action == "warn" else {}
    return json.dumps(warning | answer, ensure_ascii=False)


def _check_answer(name: object, load: _Load, answer: dict[str, Any]) -> Ruling:
    if load.ruling.blocks:
        return load.ruling
    if not answer.get("success"):
        # Hermes does not find a skill that we have hidden, and "not found" would mislead.
        return judge_name(name) if load.file is None and isinstance(name, str) else Ruling()
    folder = answer.get("skill_dir")
    if load.file is None or (folder and Path(folder).resolve() != load.file.parent.resolve()):
        return failure("Hermes loaded a skill from a place that the guard did not expect")
    # The files may have changed while Hermes read them.
    ruling = judge(load.file, load.file_path)
    if not ruling.blocks:
        served.add(load.file.parent.resolve())
    return ruling


def _locate(locate: Function, *args: Any, **kwargs: Any) -> Any:
    error, folder, file = locate(*args, **kwargs)
    load = _load.get(_Load(None))
    if error is None and not load.admits(file, is_whole=folder is not None):
        return _refusal(load.ruling), None, None
    return error, folder, file


def _serve_plugin_skill(serve: Function, *args: Any, **kwargs: Any) -> Any:
    arguments, load = inspect.signature(serve).bind(*args, **kwargs).arguments, _load.get(_Load(None))
    if load.admits(arguments["skill_md"], is_whole="file_path" in arguments):
        return serve(*args, **kwargs)
    return _refusal(load.ruling)


def _refusal(ruling: Ruling) -> str:
    return json.dumps({"success": False, "error": ruling.message})
