"""Tells the person, wherever they are: at a terminal, in a chat, or waiting for a scheduled job."""

from __future__ import annotations

import logging
import os
import sys
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache

from ._ruling import Ruling

job: ContextVar[list[Ruling] | None] = ContextVar("job", default=None)
"""Within a scheduled job, the rulings that blocked or warned of a skill that it tried to load."""


@dataclass
class Audience:
    """The reader of one conversation, or of the terminal."""

    known: set[object] = field(default_factory=set)
    waiting: list[str] = field(default_factory=list)
    parent: str | None = None

    def is_news(self, ruling: Ruling) -> bool:
        facts: set[object] = {(ruling.action, *skill) for skill in ruling.rejected.items()}
        news = (facts or {ruling.notice}) - self.known
        self.known |= news
        return bool(news)


_terminal = Audience()


@lru_cache(maxsize=4096)
def _audience(_session_id: str) -> Audience:
    return Audience()


def tell(ruling: Ruling, session_id: str | None = None, *, repeat: bool = True) -> None:
    """Without `repeat`, nobody hears twice of the same skills."""
    if ruling.action == "allow":
        return
    if _terminal.is_news(ruling) or repeat:
        logging.getLogger("clawmark").warning("%s", ruling.notice)
        # `hermes -z` throws away what is written to `sys.stderr`.
        is_silenced = getattr(sys.stderr, "name", None) == os.devnull
        with suppress(OSError, ValueError):
            print(ruling.notice, file=sys.__stderr__ if is_silenced else sys.stderr, flush=True)
    if session_id:
        audience = _audience(_audience(session_id).parent or session_id)
        if (audience.is_news(ruling) or repeat) and ruling.notice not in audience.waiting:
            audience.waiting.append(ruling.notice)


def adopt_subagent(parent_session_id: str = "", child_session_id: str = "", **_: object) -> None:
    """Only a model reads a sub-agent's reply, so its notices go to the conversation that started it."""
    _audience(child_session_id).parent = _audience(parent_session_id).parent or parent_session_id


def add_to_reply(response_text: str = "", session_id: str = "", platform: str = "", **_: object) -> str | None:
    audience = _audience(session_id)
    notices, audience.waiting = audience.waiting, []
    # A terminal has shown them, and a script may parse the reply. A job's notices are added when it ends.
    if not notices or platform in ("cli", "cron"):
        return None
    return "\n\n".join([response_text, *(notice for notice in notices if notice not in response_text)])
