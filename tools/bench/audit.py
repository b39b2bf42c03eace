#!/usr/bin/env python3
"""Time an audit of installed skills beside `sha256sum` on the same files, and at ten times the number of skills.

It needs OpenSSL's command, and GNU time for the memory.
"""

import argparse
import os
import random
import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from bundles import CLAWMARK, build, duration, holding, in_turns, median_seconds, peak_memory, run

ROUNDS = 15
FILES = ["SKILL.md", *(f"references/{number}.md" for number in range(9))]
SIGNED_SKILLS, SIGNED_FILE_BYTES = 100, 13_000
FEW, MANY, SMALL_FILE_BYTES = 500, 5_000, 1_000


class Machine:
    """A home folder of its own, with skills in one framework."""

    def __init__(self, command: Path, home: Path, skills: int, file_bytes: int, framework: str = ".hermes") -> None:
        self.home, self.cache = home, home / ".clawp2p/skills/signatures.cache"
        self.command = ["env", "-i", f"HOME={home}", str(command)]
        self.skills = [home / f"{framework}/skills/skill-{number}" for number in range(skills)]
        for skill in self.skills:
            (skill / "references").mkdir(parents=True)
            for name in FILES:
                (skill / name).write_text(
                    " ".join(random.choices(["note", "skill", "merge"], k=file_bytes))[:file_bytes]
                )

    def sign(self, curve: str) -> "Machine":
        key, public = self.home / "key.pem", self.home / "public.pem"
        run("openssl", "genpkey", "-algorithm", "EC", "-pkeyopt", f"ec_paramgen_curve:{curve}", "-out", key)
        run("openssl", "pkey", "-in", key, "-pubout", "-out", public)
        run(*self.command, "skill", "trust", public)
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            list(threads.map(lambda skill: run(*self.command, "skill", "sign", skill, "--key", key), self.skills))
        return self

    def approve(self) -> "Machine":
        run(*self.command, "skill", "approve", "--all")
        return self

    def audit(self, *options: str, is_first: bool = False) -> float:
        if is_first:
            self.cache.unlink(missing_ok=True)
        return median_seconds(1, partial(run, *self.command, "skill", "audit", *options), self.home / "nothing")

    def sha256sum(self) -> float:
        files = [skill / name for skill in self.skills for name in FILES]
        return median_seconds(1, partial(run, "env", "-i", shutil.which("sha256sum"), *files), self.home / "nothing")


def ratio(ours: float, peer: float) -> str:
    return f"**{ours / peer:.2f}×** ({duration(ours)} against {duration(peer)})"


def measure(command: Path, scratch: Path) -> dict[str, str]:
    rows = {}
    for curve in "P-256", "P-384":
        machine = Machine(command, scratch / curve, SIGNED_SKILLS, SIGNED_FILE_BYTES).sign(curve)
        audits = partial(machine.audit, is_first=True), machine.audit, partial(machine.audit, "--threads=1")
        first, again, on_one_thread, peer = in_turns(ROUNDS, [*audits, machine.sha256sum])
        rows[f"a first audit, {curve} (target: at most 1.5×)"] = ratio(first, peer)
        rows[f"a repeated audit, {curve} (target: at most 0.5×)"] = ratio(again, peer)
        rows[f"the same on one thread, {curve}"] = ratio(on_one_thread, peer)
    for kind, accept in ("signed", partial(Machine.sign, curve="P-256")), ("approved", Machine.approve):
        many, few = (accept(Machine(command, scratch / f"{kind}{n}", n, SMALL_FILE_BYTES)) for n in (MANY, FEW))
        growth = ratio(*in_turns(5, [many.audit, few.audit]))
        memory = peak_memory(*many.command, "skill", "audit", "--json")
        rows[f"{MANY:,} {kind} skills, beside {FEW} (target: at most 12×, in 64 MiB)"] = f"{growth}, in {memory}"
    return rows


def main(description: str | None, measure: Callable[[Path, Path], dict[str, str]]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--command", type=holding(""), help="build nothing, and time this `clawmark`")
    command = parser.parse_args().command
    if command is None:
        build()
    with tempfile.TemporaryDirectory() as scratch:
        rows = measure(command or CLAWMARK, Path(scratch))
    print("| | |\n|---|---|")
    for name, figure in rows.items():
        print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main(__doc__, measure)
