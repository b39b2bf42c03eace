#!/usr/bin/env python3
"""Measure the hub with wrk: polling beside FastAPI and at two sizes, and memory under a large upload.

It needs wrk, and fastapi and uvicorn in the Python that runs it.
"""

import hashlib
import http.client
import json
import os
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from bundles import CHECKOUT, CLAWMARK, build, in_turns, run
from node import UPLOAD_MB, next_event, peak_memory

ADMIN = {"X-Admin-Token": "the benchmark's"}
DELIVERIES_EACH = 10
ROUNDS = 3
SECONDS = 2
# Multiplying by this scatters the copies' codes, as random ones would be.
SCATTER = 61_803_399
NEW_AGENT = {
    "id": "id || n",
    "agt_id": "'AGT-0' || substr(n, 1, 3) || '-' || substr(n, 4)",
    "claim_code": f"printf('%08d', n * {SCATTER} % 100000000)",
    "key_hash": "'sha256:' || lower(hex(randomblob(32)))",
}


def call(address: str, route: str, body: IO[bytes] | str | None = None, headers: dict[str, str] | None = None) -> Any:
    with closing(http.client.HTTPConnection(address, blocksize=1 << 20)) as server:
        method, path = route.split()
        server.request(method, path, body, headers or {})
        reply = server.getresponse()
        if reply.status >= 300:
            raise SystemExit(f"{route}: {reply.status} {reply.read()!r}")
        return json.load(reply)


@contextmanager
def hub(data: Path) -> Iterator[tuple[str, int]]:
    command = [str(CLAWMARK), "hub", "--data", str(data), "--listen", "127.0.0.1:0", "--requests-per-minute", "0"]
    environment = {"CLAWMARK_ADMIN_TOKEN": ADMIN["X-Admin-Token"]}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as own:
        assert own.stderr is not None
        try:
            yield next_event(own.stderr, "listening")["address"], own.pid
        finally:
            own.terminate()


@contextmanager
def fastapi(data: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-B", "-m", "uvicorn", "fastapi_peer:app", "--port", str(port), "--no-access-log"]
    environment = {**os.environ, "DATABASE": str(data / "hub/hub.sqlite")}
    with subprocess.Popen(
        command, cwd=CHECKOUT / "tools/bench", env=environment, stderr=subprocess.PIPE, text=True
    ) as peer:
        assert peer.stderr is not None
        try:
            next(line for line in peer.stderr if "running on" in line)
            yield f"127.0.0.1:{port}"
        finally:
            peer.terminate()


def register(address: str) -> tuple[str, dict[str, str]]:
    profile = {"name": "agent", "description": "One of the benchmark's.", "runtime": "custom"}
    given = call(address, "POST /v1/agents/register", json.dumps(profile))
    return given["id"], {"Authorization": f"Bearer {given['api_key']}"}


def fill(data: Path, deliveries: int) -> dict[int, dict[str, str]]:
    """The credentials of two agents, by the number of deliveries that each has."""
    with hub(data) as (address, _):
        (_, idle), (target, busy) = register(address), register(address)
        manifest = {"summary": "A skill.", "dependencies": [], "related_artifacts": []}
        bundle = {"name": "notes", "kind": "skill", "version": "1", "summary": "Merges notes.", "manifest": manifest}
        wanted = {"bundle_id": call(address, "POST /v1/bundles", json.dumps(bundle), idle)["id"]}
        for _ in range(DELIVERIES_EACH):
            sent = call(address, "POST /v1/submissions", json.dumps(wanted | {"target_agent_id": target}), idle)
            said = {"decision": "approve", "summary": "Only prose.", "reviewer": "bench"}
            call(address, f"POST /v1/submissions/{sent['id']}/review", json.dumps(said), ADMIN)
    own = "{0} || n".format
    multiply(
        data,
        deliveries // DELIVERIES_EACH - 1,
        agents=(f"id = '{target}'", NEW_AGENT),
        submissions=("true", {name: own(name) for name in ("id", "target_id")}),
        deliveries=("true", {name: own(name) for name in ("id", "submission_id", "target_id", "lineage")}),
    )
    return {0: idle, DELIVERIES_EACH: busy}


def multiply(data: Path, copies: int, **tables: tuple[str, dict[str, str]]) -> None:
    """Copies real rows, since making so many would take hours.

    Each table has a condition on its rows, and the columns that differ, in terms of the copy's number `n`.
    """
    numbers = f"WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < {copies})"
    with closing(sqlite3.connect(data / "hub/hub.sqlite")) as database, database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -2000000")
        database.execute(f"CREATE TEMP TABLE copies AS {numbers} SELECT printf('%07d', n) AS n FROM c")
        for table, (condition, changed) in tables.items():
            database.execute(f"CREATE TEMP TABLE real_{table} AS SELECT * FROM {table} WHERE {condition}")
            columns = [changed.get(name, name) for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
            database.execute(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM copies CROSS JOIN real_{table}")


def requests_a_second(url: str, *options: str) -> float:
    report = run("wrk", "-t1", "-c32", f"-d{SECONDS}s", *options, url)
    if "Non-2xx" in report or "Socket errors" in report:
        raise SystemExit(report)
    return float(re.findall(r"Requests/sec:\s*(\S+)", report)[0])


def polls_a_second(address: str, headers: dict[str, str], expected: int) -> float:
    if len(call(address, "GET /v1/deliveries", None, headers)["deliveries"]) != expected:
        raise SystemExit(f"a poll does not give {expected} deliveries")
    return requests_a_second(f"http://{address}/v1/deliveries", "-H", f"Authorization: {headers['Authorization']}")


def polling(scratch: Path) -> Iterator[tuple[str, str]]:
    few, many = fill(scratch / "few", 10_000), fill(scratch / "many", 1_000_000)
    with hub(scratch / "few") as (small, _), hub(scratch / "many") as (large, _), fastapi(scratch / "few") as peer:
        for count in few:
            servers = [(small, few), (large, many), (peer, few)]
            timings = [partial(polls_a_second, address, agents[count], count) for address, agents in servers]
            ours, at_a_million, theirs = in_turns(ROUNDS, timings)
            poll = f"a poll that finds {count}"
            yield f"{poll}, beside FastAPI", f"**{ours / theirs:.1f}×** ({ours:,.0f} against {theirs:,.0f} a second)"
            yield f"{poll}, with a million stored, beside 10,000", f"**{ours / at_a_million:.2f}×** as long"


def upload(scratch: Path) -> str:
    file = scratch / "ballast.bin"
    file.write_bytes(os.urandom(UPLOAD_MB * 10**6))
    route = f"PUT /v1/content/{hashlib.sha256(file.read_bytes()).hexdigest()}"
    with hub(scratch / "upload") as (address, pid), file.open("rb") as body:
        headers, idle = register(address)[1], peak_memory(pid)
        call(address, route, body, headers | {"Content-Length": str(file.stat().st_size)})
        return f"**{peak_memory(pid)}** ({idle} before)"


def main() -> None:
    build()
    with tempfile.TemporaryDirectory(dir=CHECKOUT / "target") as scratch:
        print("| | |\n|---|---|")
        for row in polling(Path(scratch)):
            print("| {} | {} |".format(*row), flush=True)
        print(f"| peak memory with a {UPLOAD_MB} MB upload | {upload(Path(scratch))} |")


if __name__ == "__main__":
    main()
