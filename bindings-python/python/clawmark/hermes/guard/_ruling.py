"""Asks Clawmark for a ruling. Whatever goes wrong becomes a ruling that blocks."""

from __future__ import annotations

import json
import os
import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

Ask = Callable[[dict[str, Any]], Mapping[str, Any]]
"""Takes a request and returns a ruling, both as `clawmark guard` has them in JSON."""

_TIMEOUT_SECONDS = 15
_PAUSE_AFTER_TIMEOUT_SECONDS = 60

_ask: Ask | None = None
_paused_until = 0.0


@dataclass(frozen=True)
class Ruling:
    action: str = "allow"
    message: str = ""
    """For the model."""
    notice: str = ""
    """For the person."""
    rejected: Mapping[Path, str] = field(default_factory=dict)
    """The state of each rejected skill."""
    failed: bool = False
    """Whether this stands in for a ruling that could not be had."""

    @property
    def blocks(self) -> bool:
        return self.action not in ("allow", "warn")


def use_unless_set(ask: Ask) -> bool:
    """Returns whether `ask` is the first, and so the one in use."""
    global _ask
    is_first, _ask = _ask is None, _ask or ask
    return is_first


def rule(event: str, **request: object) -> Ruling:
    def ask() -> Ruling:
        answer = (_ask or ask_command)(json.loads(json.dumps({"event": event, **request}, default=os.fspath)))
        if answer["action"] not in ("allow", "warn", "block"):
            raise ValueError(f"{answer['action']!r} is not an action")
        rejected = {Path(skill["path"]): str(skill["state"]) for skill in answer["rejected"]}
        return Ruling(answer["action"], answer["message"], answer["notice"], rejected)

    return or_block(ask)


def or_block(decide: Callable[[], Ruling]) -> Ruling:
    """Hermes carries on when a plugin raises, so every decision is made through this."""
    try:
        return decide()
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Rust is not an `Exception`.
        return failure(str(error) or type(error).__name__)


def failure(reason: str) -> Ruling:
    text = (
        f"Clawmark blocked what it could not check: {reason.strip().rstrip('.')}.\n"
        "Run `clawmark status` to find the fault, or `clawmark unprotect` to remove the guard."
    )
    return Ruling("block", f"{text}\nTell the user, and leave both commands to them.", text, failed=True)


def ask_command(request: dict[str, Any]) -> Mapping[str, Any]:
    global _paused_until
    # One turn asks many times, and must not wait for a hung command each time.
    if time.monotonic() >= _paused_until:
        try:
            return _run(request)
        except subprocess.TimeoutExpired:
            _paused_until = time.monotonic() + _PAUSE_AFTER_TIMEOUT_SECONDS
    raise TimeoutError(f"its command gave no answer within {_TIMEOUT_SECONDS} seconds")


def _run(request: dict[str, Any]) -> Mapping[str, Any]:
    sent = json.dumps(request).encode()
    done = subprocess.run(_command(), input=sent, capture_output=True, timeout=_TIMEOUT_SECONDS, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.decode(errors="replace") or f"its command ended with status {done.returncode}")
    answer: Mapping[str, Any] = json.loads(done.stdout)
    return answer


@cache
def _command() -> list[str]:
    return list(json.loads(Path(__file__).with_name("guard.json").read_bytes())["command"])
