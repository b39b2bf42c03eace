"""Runs inside Hermes's own Python, offline. Each line in is a model's tool call, and each line out its result."""

import json
import sys
from types import SimpleNamespace


def stay_offline(event, _):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        raise OSError("these tests have no network")


def main(answers):
    from hermes_cli.config import load_config
    from hermes_cli.tools_config import _get_platform_tools
    from run_agent import AIAgent

    # The agent's own loop runs the hooks. No model is asked, so the address and the key are never used.
    toolsets = _get_platform_tools(load_config(), "cli") & {"clawmark", "file", "skills"}
    agent = AIAgent(
        base_url="http://model.invalid/v1", api_key="none", model="none", enabled_toolsets=[*toolsets], quiet_mode=True
    )
    print(json.dumps(sorted(agent.valid_tool_names)), file=answers, flush=True)
    for number, line in enumerate(sys.stdin):
        name, arguments = json.loads(line)
        function = SimpleNamespace(name=name, arguments=json.dumps(arguments))
        call, messages = SimpleNamespace(id=f"call-{number}", type="function", function=function), []
        agent._tool_guardrails.reset_for_turn()
        agent._execute_tool_calls(SimpleNamespace(content="", tool_calls=[call]), messages, "task")
        print(json.dumps(json.loads(messages[-1]["content"])), file=answers, flush=True)


if __name__ == "__main__":
    sys.addaudithook(stay_offline)
    sys.stdout = sys.stderr
    main(sys.__stdout__)
