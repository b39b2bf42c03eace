"""Keeps rejected skills from Hermes's model. It holds no policy: Clawmark makes each ruling.

`clawmark protect` copies this package into a profile's `plugins`, so it imports only itself and the standard library.
"""

from __future__ import annotations

import sys
from typing import Any

from . import _host, _notices, _ruling, _skills, _tools, _turns

__all__ = ["register"]


def register(ctx: Any, ask: _ruling.Ask = _ruling.ask_command) -> None:
    """What Hermes calls, with its `PluginContext`."""
    # Hermes loads a copy of this package for each profile, and the pip package has one too. The functions that we wrap
    # belong to the whole process, so the first copy serves them all.
    first = sys.modules.setdefault("_clawmark_guard", sys.modules[__name__])
    first.attach(ctx, ask)


def attach(ctx: Any, ask: _ruling.Ask) -> None:
    """Another version of this package may call this, so its signature must not change."""
    if _ruling.use_unless_set(ask):
        _skills.install()
        _turns.install()
    ctx.register_hook("pre_llm_call", _turns.begin)
    ctx.register_hook("pre_gateway_dispatch", _turns.explain_typed_skill)
    ctx.register_hook("subagent_start", _notices.adopt_subagent)
    ctx.register_hook("transform_llm_output", _notices.add_to_reply)
    # Unlike a hook, middleware sees a call's final arguments, and no other plugin's answer outranks it.
    if _host.has_middleware("tool_execution", "llm_execution"):
        ctx.register_middleware("tool_execution", _tools.around_call)
        ctx.register_middleware("llm_execution", _turns.around_request)
    else:
        ctx.register_hook("pre_tool_call", _tools.refuse_call)
