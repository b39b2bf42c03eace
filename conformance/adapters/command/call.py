"""One request to the command."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any


class Unsupported(Exception):
    """The command has no way to make this request."""


@dataclass(frozen=True)
class Call:
    program: Path
    arguments: Mapping[str, Any]
    folder: Path
    """A new folder, in which the command runs."""

    @property
    def data(self) -> Path:
        return self.folder / "data"

    def run(self, words: Sequence[str]) -> "subprocess.CompletedProcess[bytes]":
        """With no terminal and no variable but `HOME`, nothing except the request decides the result."""
        if any("\0" in word for word in words):
            raise Unsupported  # No command line can hold a zero byte.
        return subprocess.run(
            [str(self.program), *words, f"--data={self.data}", "--json"],
            cwd=self.folder,
            env={"HOME": os.environ["HOME"]},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
