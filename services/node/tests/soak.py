#!/usr/bin/env python3
"""Keeps two nodes under a paced, mixed load on loopback, with slow clients and a database that is locked now and then.

It fails if anything that was acknowledged is lost, or if memory, descriptors or threads are not flat.
Run it with `services` on the PYTHONPATH. The variable CLAWMARK names another program than the debug build.
"""

import argparse
import hashlib
import itertools
import os
import random
import sqlite3
import statistics
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from nodekit import Bundle, clients, follow, link, pack_agent
from nodekit.agents import counter, remember
from nodekit.bench import workbench

# How far the last quarter's median may be above the second's. The first is for warming up.
LEEWAY = {"MiB": 2, "descriptors": 4, "threads": 4}


def fail():
    sys.exit(3)


def talk():
    print(os.urandom(50_000).hex())


# Each agent, and the phases of its journey.
AGENTS = [
    (remember, ["completed"]),
    (counter(2), ["delivered", "completed"]),
    (fail, ["failed"]),
    (talk, ["completed"]),
]


@dataclass
class Acknowledged:
    run_id: str
    digest: bytes
    phases: list
    is_discarded: bool = False


class Load:
    def __init__(self, owner, north, east):
        self.owner, self.north, self.east = owner, north, east
        self.agents, self.dice = itertools.cycle(AGENTS), random.Random(1)
        self.acknowledged, self.replies = [], Counter()
        self.large_run = self.offer(
            pack_agent(owner, files={"state/ballast": random.Random(0).randbytes(8 << 20)}), ["completed"]
        )
        self.send()

    def count(self, reply, *allowed):
        """Whether it was served. Any request may meet the locked database."""
        assert reply.status in (*allowed, 503), reply
        assert reply.status != 503 or reply.headers["Retry-After"]
        self.replies[reply.status] += 1
        return reply.status != 503

    def offer(self, bundle, phases):
        while not self.count(reply := self.north.post(bundle), 202):
            time.sleep(1)
        self.acknowledged.append(Acknowledged(reply.json["run_id"], hashlib.sha256(bundle.data).digest(), phases))
        return reply.json["run_id"]

    def send(self):
        main, phases = next(self.agents)
        bundle = pack_agent(self.owner, main)
        self.offer(bundle, phases)
        self.last_bundle = bundle

    def read(self):
        route = f"/agents/{self.dice.choice(self.acknowledged).run_id}"
        path = self.dice.choice(["/status", "/metrics", "/agents?limit=20", route, f"{route}/logs"])
        self.count(self.north.get(path), 200)
        self.count(self.east.get(self.dice.choice(["/status", "/agents?limit=20"])), 200)

    def repeat_and_refuse(self):
        assert self.count(reply := self.north.post(self.last_bundle), 202) and reply.json["duplicate"]
        self.count(self.north.post(Bundle(os.urandom(2000))), 400)

    def fetch_and_discard(self):
        run = self.dice.choice(self.acknowledged[1:])
        route = f"/agents/{run.run_id}/bundle"
        signed = self.owner.sign("node.fetch", run.run_id, self.north)
        self.count(self.north.get(route, signed), 404 if run.is_discarded else 200)
        reply = self.north.request("DELETE", route, headers=self.north.as_operator)
        self.count(reply, 200, 409)
        run.is_discarded |= reply.status == 200

    def hang_up(self):
        upload = clients.begin_upload(self.north, 1 << 20)
        upload.sendall(bytes(100_000))
        clients.reset(upload)

    def lock_the_database(self):
        with closing(sqlite3.connect(self.north.database, isolation_level=None, timeout=60)) as database:
            database.execute("BEGIN IMMEDIATE")
            time.sleep(4)

    def activities(self):
        """Each, and the seconds from one start of it to the next."""
        slow = [partial(client, self.north) for client in clients.SLOW]
        slow.append(partial(clients.stop_reading, self.north, self.large_run))
        usual = {self.send: 1, self.read: 0.2, self.repeat_and_refuse: 2, self.fetch_and_discard: 5, self.hang_up: 2}
        return usual | {self.lock_the_database: 60} | dict.fromkeys(slow, 1)

    def assert_nothing_is_lost(self):
        """Even by killing the nodes."""
        nodes = [self.north, self.east]
        for node in nodes:
            node.kill()
            node.start()
        for run in self.acknowledged:
            assert [stop["phase"] for _, stop in follow(nodes, run.run_id)] == run.phases, run
            if not run.is_discarded:
                assert hashlib.sha256(self.north.fetch(run.run_id, which="received").data).digest() == run.digest
                assert self.north.fetch(run.run_id, which="left").history
        hops = sum(len(run.phases) - 1 for run in self.acknowledged)
        assert [count_runs(node) for node in nodes] == [len(self.acknowledged), hops], "a run was not acknowledged"
        assert len(self.north.shelf()) == 2 * sum(not run.is_discarded for run in self.acknowledged)


def count_runs(node):
    page = node.read("/agents", limit=1000)
    total = len(page["agents"])
    while page["next_cursor"]:
        page = node.read("/agents", limit=1000, cursor=page["next_cursor"])
        total += len(page["agents"])
    return total


def keep_up(activities, seconds):
    """Repeats each on a thread of its own. The first to fail ends them all."""
    over = threading.Event()

    def repeat(activity, period):
        try:
            pause = period
            while not over.wait(pause):
                began = time.monotonic()
                activity()
                pause = began + period - time.monotonic()
        finally:
            over.set()

    with ThreadPoolExecutor(len(activities)) as threads:
        running = [threads.submit(repeat, *pair) for pair in activities.items()]
        try:
            over.wait(seconds)
        finally:
            over.set()
    for thread in running:
        thread.result()


def sample(node):
    """Memory is its own, without the pages of its program's file, which come and go as the kernel pleases."""
    threads = len(list(node.proc("task").iterdir()))
    return {"MiB": node.kibibytes("RssAnon") / 1024, "descriptors": len(node.descriptors()), "threads": threads}


def medians(samples, parts):
    cuts = [len(samples) * part // parts for part in range(parts + 1)]
    return [statistics.median(samples[start:end]) for start, end in itertools.pairwise(cuts)]


def report(samples):
    """Prints each tenth's median, and returns what has grown."""
    grown = []
    print("| tenth |", " | ".join(map(str, range(1, 11))), "|\n" + "|---" * 11 + "|")
    for (node, taken), (unit, leeway) in itertools.product(samples.items(), LEEWAY.items()):
        values = [one[unit] for one in taken]
        print(f"| {node.name}, {unit} |", " | ".join(f"{value:.3g}" for value in medians(values, 10)), "|")
        _, warm, _, last = medians(values, 4)
        if last > warm + leeway:
            grown.append(f"{node.name} went from {warm:.3g} to {last:.3g} {unit}")
    return grown


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=int, nargs="?", default=600, help="how long, at least 20 (default: 600)")
    seconds = parser.parse_args().seconds
    if seconds < 20:
        parser.error("it takes at least 20 seconds")

    with workbench() as (owner, start_node):
        north, east = start_node("north"), start_node("east")
        link(north, east)
        load, samples = Load(owner, north, east), {north: [], east: []}

        def take_samples():
            for node, taken in samples.items():
                taken.append(sample(node))

        keep_up(load.activities() | {take_samples: 0.7}, seconds)
        grown = report(samples)
        load.assert_nothing_is_lost()
    print(f"\n{len(load.acknowledged)} runs were acknowledged, and none is lost.")
    print("Replies:", ", ".join(f"{count} of {status}" for status, count in sorted(load.replies.items())))
    sys.exit(f"not flat: {'; '.join(grown)}" if grown else 0)


if __name__ == "__main__":
    main()
