#!/usr/bin/env python3
"""Time `clawmark export`, secret scan included, beside `tar czf` on the same workspace.

The workspace has the medium agent's files, where OpenClaw would keep them. Both are whole commands, and take turns.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from bundles import CLAWMARK, build, compared, in_turns, median_seconds, parser_of_agents, run

PLACES = {"code/skills": "skills", "state/memory": "memory", "instructions/system.md": "AGENTS.md"}


def main() -> None:
    arguments = parser_of_agents(__doc__).parse_args()
    build()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        workspace, out = scratch / "workspace", scratch / "out"
        run(CLAWMARK, "key", "new", "--data", scratch)
        run(sys.executable, arguments.make_agents, scratch, "unused")
        workspace.mkdir()
        for old, new in PLACES.items():
            (scratch / "medium" / old).rename(workspace / new)

        export = (CLAWMARK, "export", workspace, "--data", scratch, "--out", out)
        run(CLAWMARK, "key", "new", "--data", scratch, "--for", "memory")
        encrypted = (*export, "--encrypt-to", scratch / "keys/memory.txt")
        commands = [export, encrypted, ("tar", "czf", out, "-C", workspace, ".")]
        plain, private, tar = in_turns(15, [partial(median_seconds, 3, partial(run, *each), out) for each in commands])

    print("| | beside `tar czf` |\n|---|---|")
    print(f"| export | {compared(plain, tar)} |")
    print(f"| export, with encrypted memory | {compared(private, tar)} |")


if __name__ == "__main__":
    main()
