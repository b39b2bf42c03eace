#!/usr/bin/env python3
"""Measure each operation of the core at a usual size and at ten times that. Fail if one grows faster than its job.

Each is put to a new process of the Rust conformance adapter. Memory is what that process's peak gains on an idle one's.
"""

import argparse
import json
import random
import re
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from bundles import CHECKOUT, CLAWMARK, build, duration, remove, run

ADAPTER = CHECKOUT / "target/dist/clawmark-adapter"
FIXTURES = CHECKOUT / "conformance/cases/fixtures"
NOW = "2026-08-28T00:00:00Z"
MIB = 1 << 20
# Ten times the job, and half as much again for caches that it no longer fits.
MOST_GROWTH = 15
TURNS = 4

Call = tuple[str, dict[str, Any]]


class Desk:
    """A folder with keys, in which a job lays out its inputs."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.dice = folder, random.Random(1)
        self.words = [self.dice.randbytes(self.dice.randint(1, 4)).hex() for _ in range(3000)]
        for purpose in [], ["--for", "skills"], ["--for", "memory"]:
            run(CLAWMARK, "key", "new", "--data", folder, *purpose)
        self.key, self.owners, self.out = folder / "keys/node.pem", folder / "trusted_keys.txt", folder / "out"

    def fill(self, place: str, files: int, size: int) -> Path:
        prose = " ".join(self.dice.choices(self.words, k=MIB // 6)).replace(" 0", "\n").encode()
        for number in range(files):
            file = self.folder / place / f"{number % 50}/{number}.md"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes((prose[number % 1000 :] * (size // len(prose) + 2))[:size])
        return self.folder / place

    def write(self, name: str, content: str | bytes) -> Path:
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self.folder / name

    def with_fields(self, file: Path, count: int, *inside: str) -> Path:
        document = place = json.loads(file.read_text())
        for name in inside:
            place = place.setdefault(name, {})
        place.update({f"x{number}": {"n": number} for number in range(count)})
        return self.write(file.name, json.dumps(document))

    def agent(self) -> Path:
        run(CLAWMARK, "init", self.folder / "agent", "--data", self.folder)
        return self.folder / "agent"


def request(call: Call) -> str:
    return json.dumps({"id": 0, "operation": call[0], "arguments": call[1]}, default=lambda path: {"path": str(path)})


def result_of(call: Call) -> Any:
    return json.loads(subprocess.check_output([ADAPTER], input=request(call) + "\n", text=True))["report"]


def bundle(desk: Desk, agent: Path) -> Iterator[Call]:
    file = desk.folder / "agent.claw"
    yield "pack_bundle", {"folder": agent, "out": desk.out, "key": desk.key}
    desk.out.rename(file)
    yield "verify_bundle", {"bundle": file, "owners": desk.owners}
    yield "inspect_bundle", {"bundle": file}
    yield "unpack_bundle", {"bundle": file, "owners": desk.owners, "out": desk.out}
    unpacked = desk.out.rename(desk.folder / "unpacked")
    yield "repack_bundle", {"folder": unpacked, "out": desk.out, "key": desk.key, "sender": "relay:7777"}


def files_in_a_bundle(desk: Desk, count: int) -> Iterator[Call]:
    agent = desk.agent()
    desk.fill("agent/state", count, 10_000)
    return bundle(desk, agent)


def megabytes_in_a_bundle(desk: Desk, count: int) -> Iterator[Call]:
    agent = desk.agent()
    desk.fill("agent/state", 4, count * MIB // 4)
    return bundle(desk, agent)


def fields_in_a_manifest(desk: Desk, count: int) -> Iterator[Call]:
    agent = desk.agent()
    desk.with_fields(agent / "manifest.json", count, "agent").replace(agent / "manifest.json")
    return bundle(desk, agent)


def bundles_in_a_batch(desk: Desk, count: int) -> Iterator[Call]:
    run(CLAWMARK, "pack", desk.agent(), "--data", desk.folder, "--out", file := desk.folder / "agent.claw")
    yield "verify_bundles", {"bundles": [file] * count, "owners": desk.owners}


def keys_in_a_list(desk: Desk, count: int) -> Iterator[Call]:
    run(CLAWMARK, "pack", desk.agent(), "--data", desk.folder, "--out", file := desk.folder / "agent.claw")
    keys = "".join(f"revoked ed25519:{desk.dice.randbytes(32).hex()}\n" for _ in range(count))
    yield "verify_bundle", {"bundle": file, "owners": desk.write("long.txt", keys + desk.owners.read_text())}


def workspace(desk: Desk, files: int, size: int) -> Iterator[Call]:
    home, file = desk.fill("home/memories", files, size).parent, desk.folder / "home.claw"
    desk.write("home/SOUL.md", "Be brief.")
    export = {"folder": home, "framework": "hermes", "out": desk.out, "key": desk.key}
    yield "export_workspace", export
    desk.out.rename(file)
    recipient = re.findall(r"age1\w+", desk.key.with_name("memory.txt").read_text())[0]
    yield "export_workspace", {**export, "encrypt_to": desk.write("recipients.txt", recipient)}
    yield "restore_workspace", {"bundle": file, "owners": desk.owners, "into": desk.out}
    yield "diff_bundles", {"before": file, "after": home}


def files_in_a_workspace(desk: Desk, count: int) -> Iterator[Call]:
    return workspace(desk, count, 10_000)


def megabytes_in_a_workspace(desk: Desk, count: int) -> Iterator[Call]:
    return workspace(desk, 4, count * MIB // 4)


def skill(desk: Desk, files: int, size: int) -> Iterator[Call]:
    folder, settings = desk.fill("skill", files, size), desk.folder / "skills"
    desk.write("skill/SKILL.md", "Count.")
    yield "sign_skill", {"folder": folder, "signing_key": desk.key.with_name("skills.pem")}
    yield "verify_skill", {"folder": folder, "settings": settings}
    yield "install_skill", {"folder": folder, "settings": settings, "out": desk.out}
    yield "approve_skill", {"folder": folder, "settings": settings}


def files_in_a_skill(desk: Desk, count: int) -> Iterator[Call]:
    return skill(desk, count, 5_000)


def megabytes_in_a_skill(desk: Desk, count: int) -> Iterator[Call]:
    return skill(desk, 4, count * MIB // 4)


def skills_in_a_lock_file(desk: Desk, count: int) -> Iterator[Call]:
    lock = json.loads((FIXTURES / "skills/skills.lock").read_text())
    lock["skills"] |= {f"copy-{number}": next(iter(lock["skills"].values())) for number in range(count)}
    yield "verify_skill", {"folder": FIXTURES / "skills/notes", "lock": desk.write("skills.lock", json.dumps(lock))}


def avatar(desk: Desk, accessors: int, size: int) -> Iterator[Call]:
    model = json.loads((FIXTURES / "triangle.gltf.json").read_text())
    model["accessors"] *= accessors
    model["buffers"][0]["byteLength"] = size
    text = json.dumps(model).encode()
    chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(size))]
    body = b"".join(struct.pack("<I4s", len(content), kind) + content for kind, content in chunks)
    file = desk.write("avatar.glb", struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
    yield "inspect_avatar", {"artifact": file}
    yield "new_package", {"artifact": file, "id": "crab", "version": "1.0.0", "license": "CC0-1.0", "out": desk.out}
    yield "verify_package", {"folder": desk.out.rename(desk.folder / "package")}


def megabytes_in_an_avatar(desk: Desk, count: int) -> Iterator[Call]:
    return avatar(desk, 1, count * MIB)


def accessors_in_an_avatar(desk: Desk, count: int) -> Iterator[Call]:
    return avatar(desk, count, 36)


def fields_in_a_profile(desk: Desk, count: int) -> Iterator[Call]:
    profile = {"profile": desk.with_fields(FIXTURES / "profile.json", count), "now": NOW}
    yield "verify_binding", {**profile, "facts": FIXTURES / "facts.json"}
    yield "project_binding", profile
    yield "new_handoff", {**profile, "destination": "arena.example"}


def fields_in_an_exchange_bundle(desk: Desk, count: int) -> Iterator[Call]:
    file = desk.with_fields(FIXTURES / "exchange/bundle.json", count, "manifest", "provenance")
    yield "sign_exchange_bundle", {"bundle": file, "key": desk.key}


def files_in_an_exchange_bundle(desk: Desk, count: int) -> Iterator[Call]:
    needs = {"summary": "Some notes.", "dependencies": [], "related_artifacts": [], "compatibility": []}
    draft = desk.write("draft", json.dumps({"name": "ab", "kind": "skill", "version": "1", **needs, "manifest": needs}))
    notes = desk.fill("notes", count, 50_000)
    yield (describe := ("new_exchange_bundle", {"folder": notes, "draft": draft}))

    made = result_of(describe)
    approved = {"bundle_digest": made["digest"], "action": "stage", "has_content": True, "approved_at": NOW, "now": NOW}
    names = dict.fromkeys(["submission_id", "publisher_agent_id", "target_agent_id", "reviewer", "destination"], "any")
    approval = result_of(("sign_approval", {**approved, **names, "key": desk.key}))
    sent = {name: desk.write(name, said["json"]) for name, said in [("bundle", made["bundle"]), ("approval", approval)]}
    receiver = {"agent_id": "any", "destination_keys": desk.owners, "now": NOW}
    yield "receive_delivery", {**sent, **receiver, "content": notes, "out": desk.out}


JOBS: dict[Callable[[Desk, int], Iterator[Call]], int] = {
    files_in_a_bundle: 500,
    megabytes_in_a_bundle: 20,
    fields_in_a_manifest: 1500,
    bundles_in_a_batch: 100,
    keys_in_a_list: 2000,
    files_in_a_workspace: 500,
    megabytes_in_a_workspace: 10,
    files_in_a_skill: 200,
    megabytes_in_a_skill: 10,
    skills_in_a_lock_file: 200,
    megabytes_in_an_avatar: 10,
    accessors_in_an_avatar: 2000,
    fields_in_a_profile: 900,
    fields_in_an_exchange_bundle: 2000,
    files_in_an_exchange_bundle: 20,
}


def measure(call: Call, out: Path, rounds: int = 3) -> tuple[float, float]:
    """The median seconds, and the MiB gained. What the last round wrote is left in `out`."""
    line, times = request(call), []
    with subprocess.Popen([ADAPTER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as adapter:

        def ask(line: str) -> str:
            assert adapter.stdin and adapter.stdout
            print(line, file=adapter.stdin, flush=True)
            return str(adapter.stdout.readline())

        def peak() -> float:
            return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{adapter.pid}/status").read_text())[0]) / 1024

        ask(request(("explain", {"code": "none"})))
        idle = peak()
        for _ in range(rounds):
            remove(out)
            started = time.perf_counter()
            answer = ask(line)
            times.append(time.perf_counter() - started)
            if json.loads(answer).get("report", {"reasons": True})["reasons"]:
                sys.exit(f"{call[0]} was not accepted: {answer[:1000]}")
        return statistics.median(times), peak() - idle


def best_in_turns(calls: Sequence[Call], desks: Sequence[Desk]) -> list[tuple[float, float]]:
    """The sizes take turns, so that a busy moment cannot pass for growth."""
    turns = [[measure(call, desk.out) for call, desk in zip(calls, desks, strict=True)] for _ in range(TURNS)]
    return [min(column) for column in zip(*turns, strict=True)]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    build()
    print("| job | operation | time | at ten times the size | memory, MiB |\n|---|---|---|---|---|")
    too_steep = []
    for job, usual in JOBS.items():
        scratch = Path(tempfile.mkdtemp())
        desks, title = [Desk(scratch / "usual"), Desk(scratch / "large")], job.__name__.replace("_", " ")
        for number, calls in enumerate(zip(job(desks[0], usual), job(desks[1], 10 * usual), strict=True)):
            (short, little), (long, much) = best_in_turns(calls, desks)
            name = calls[0][0] + ", encrypted" * ("encrypt_to" in calls[0][1])
            cells = [name, duration(short), f"{long / short:.1f}×", f"{little:.1f} to {much:.1f}"]
            print(f"| {'' if number else f'{usual:,} {title}'} |", " | ".join(cells), "|", flush=True)
            if long > MOST_GROWTH * short or much > MOST_GROWTH * max(little, 1):
                too_steep.append(f"{name} with {title}")
        shutil.rmtree(scratch)
    sys.exit(f"These grow faster than their job: {'; '.join(too_steep)}" if too_steep else 0)


if __name__ == "__main__":
    main()
