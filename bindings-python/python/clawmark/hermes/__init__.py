"""The Hermes Agent plugin: it guards skills, and adds `hermes clawmark` and tools for the agent.

Hermes imports this at every start, so nothing in the package loads a check, or Hermes, until it is used.
"""

from __future__ import annotations

from typing import Any

from clawmark.hermes import _command, _guard, _tools

__all__ = ["register"]


def register(ctx: Any) -> None:
    """What Hermes calls, with its `PluginContext`."""
    # The guard goes first, so that it stands even if Hermes refuses something after it.
    ctx.register_hook("pre_tool_call", _guard.before_call)
    ctx.register_hook("transform_tool_result", _guard.after_call)
    ctx.register_cli_command(
        name="clawmark",
        help="Install, approve and audit skills",
        setup_fn=_command.add_arguments,
        handler_fn=_command.run,
    )
    _tools.register(ctx)
