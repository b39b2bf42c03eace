#!/usr/bin/env python3
"""Time the guard as a hook: a turn beside `sha256sum` on the same files, and one skill beside starting Node."""

import json
import shutil
import subprocess
from functools import partial
from pathlib import Path

from audit import SIGNED_FILE_BYTES, SMALL_FILE_BYTES, Machine, main, ratio
from bundles import in_turns, median_seconds

ROUNDS = 31
SKILLS = 100


def seconds(machine: Machine, command: list[str], request: str = "") -> float:
    """The time of a command that must succeed and print nothing, as a hook does when it has no objection."""

    def run() -> None:
        environment = {"HOME": str(machine.home)}
        done = subprocess.run(command, input=request.encode(), env=environment, capture_output=True, check=True)
        if done.stdout:
            raise SystemExit(f"The guard objected: {done.stdout!r}")

    return median_seconds(1, run, machine.home / "nothing")


def measure(command: Path, scratch: Path) -> dict[str, str]:
    rows = {}
    for size, file_bytes in ("130 KB", SIGNED_FILE_BYTES), ("10 KB", SMALL_FILE_BYTES):
        machine = Machine(command, scratch / str(file_bytes), SKILLS, file_bytes, ".claude").approve()
        hook = partial(seconds, machine, [str(command), "guard", "--framework", "claude-code"])
        event = {"cwd": str(machine.home), "session_id": "bench"}
        turn = event | {"hook_event_name": "UserPromptSubmit", "prompt": "Hello."}
        tool = {"tool_name": "Read", "tool_input": {"file_path": str(machine.skills[0] / "SKILL.md")}}
        read = event | {"hook_event_name": "PreToolUse"} | tool
        node = partial(seconds, machine, [shutil.which("node") or "node", "--eval", "0"])
        times = in_turns(
            ROUNDS, [partial(hook, json.dumps(turn)), machine.sha256sum, partial(hook, json.dumps(read)), node]
        )
        rows[f"a turn with {SKILLS} skills of {size} (target: at most 0.5×)"] = ratio(*times[:2])
        rows[f"reading one skill of {size} (target: at most 0.33×)"] = ratio(*times[2:])
    return rows


if __name__ == "__main__":
    main(__doc__, measure)
