"""Counts to 20, five steps on each node."""

import os
from pathlib import Path

tally = Path("state/tally.txt")
first = int(tally.read_text()) + 1
last = min(first + 4, 20)
tally.write_text(f"{last}\n")
with Path("history.log").open("a") as history:
    print("counted", *range(first, last + 1), file=history)
if last < 20:
    Path("state/migrate_to.txt").write_text(os.environ["CLAWP2P_MIGRATE_TO"])
