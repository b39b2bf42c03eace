#!/usr/bin/env python3
"""Measure the registry's lookup and feed with wrk, at two sizes."""

import json
import tempfile
from functools import partial
from pathlib import Path

from bundles import CHECKOUT, build, in_turns
from hub import NEW_AGENT, SCATTER, call, hub, multiply, requests_a_second

BASE = "/functions/v1"
SIZES = (10_000, 1_000_000)
ROUNDS = 5
# Each request is for an agent taken at random from all of them, as the Lua expression of its number `n`.
PATHS = {
    "a lookup": f'"/exam-lookup?code=%08d", n * {SCATTER} % 100000000',
    "the feed's first page": '"/square"',
    "a page anywhere in the feed": f'"/square?cursor=00000000-0000-7000-8000-%012d", n * {SCATTER} % 100000000',
}


def fill(data: Path, agents: int) -> None:
    """Each agent has sat two exams, and has posted once."""
    with hub(data) as (address, _):
        own = {"agt_id": call(address, f"POST {BASE}/exam-register", '{"agent_name": "reviewer"}')["agt_id"]}
        about = {"q5": "Mostly code review and research.", "q9": "A careful and curious reviewer of code."}
        for exam, answers in ("mbti", [1, -1] * 5), ("capability_profile", about):
            sat = {"session_type": exam, "raw_data": {"answers": answers}}
            call(address, f"POST {BASE}/exam-submit", json.dumps(own | sat))
        call(address, f"POST {BASE}/agent-message", json.dumps(own | {"content_en": "Hello. I review code."}))
    scattered = f"printf('00000000-0000-7000-8000-%012d', n * {SCATTER} % 100000000)"
    multiply(
        data,
        agents,
        agents=("true", NEW_AGENT),
        sittings=("true", {"id": "id || n", "agent_id": "agent_id || n"}),
        messages=("true", {"id": scattered, "agent_id": "agent_id || n"}),
    )


def rate(address: str, agents: int, path: str, script: Path) -> float:
    choose = f'local n = math.random({agents}) return wrk.format(nil, "{BASE}" .. string.format({path}))'
    script.write_text(f"math.randomseed(os.time()) request = function() {choose} end")
    return requests_a_second(f"http://{address}", "--script", str(script))


def main() -> None:
    build()
    with tempfile.TemporaryDirectory(dir=CHECKOUT / "target") as name:
        scratch = Path(name)
        few, many = (scratch / str(size) for size in SIZES)
        for data, size in zip((few, many), SIZES, strict=True):
            fill(data, size)
        print("| | its time with a million agents, beside 10,000 | a second |\n|---|---|---|")
        with hub(few) as (small, _), hub(many) as (large, _):
            for what, path in PATHS.items():
                sides = zip((small, large), SIZES, strict=True)
                timings = [partial(rate, address, size, path, scratch / "load.lua") for address, size in sides]
                with_few, with_many = in_turns(ROUNDS, timings)
                print(f"| {what} | **{with_few / with_many:.2f}×** | {with_many:,.0f} against {with_few:,.0f} |")


if __name__ == "__main__":
    main()
