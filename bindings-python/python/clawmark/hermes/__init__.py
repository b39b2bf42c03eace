"""The Hermes Agent plugin: it guards skills, and adds `hermes clawmark` and tools for the agent.

Hermes imports this at every start, so nothing in the package loads a check until it is used.
"""

from __future__ import annotations

from typing import Any

import clawmark
from clawmark.hermes import _command, _tools, guard

__all__ = ["register"]


def register(ctx: Any) -> None:
    """What Hermes calls, with its `PluginContext`."""
    # The guard goes first, so that it stands even if Hermes refuses something after it.
    guard.register(ctx, _ask_in_process)
    ctx.register_cli_command(
        name="clawmark",
        help="Install, approve and audit skills",
        setup_fn=_command.add_arguments,
        handler_fn=_command.run,
    )
    _tools.register(ctx)


def _ask_in_process(request: dict[str, Any]) -> dict[str, Any]:
    ask = clawmark.guard_turn if request.pop("event") == "turn" else clawmark.guard_call
    ruling = ask(**request, settings=clawmark.skill_settings(), framework="hermes")
    rejected = [{"path": skill.path, "state": skill.state} for skill in ruling.rejected]
    return {"action": ruling.action, "message": ruling.message, "notice": ruling.notice, "rejected": rejected}
