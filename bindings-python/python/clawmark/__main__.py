"""The `clawmark` command, which the native module implements."""

import signal
import sys
from pathlib import Path

from clawmark import _native


def restore_default_signals() -> None:
    """Lets Ctrl-C reach the command. Python's handlers would run only after the native call had returned."""
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)


def lasting_command() -> list[str]:
    """How a guard starts this command. Without `-I`, Python would run any `clawmark.py` in the agent's project."""
    script = Path(sys.argv[0]).absolute()
    is_installed_script = script.stem == "clawmark" and script.is_file()
    return [str(script)] if is_installed_script else [sys.executable, "-I", "-m", "clawmark"]


def main() -> int:
    restore_default_signals()
    return _native.main(["clawmark", *sys.argv[1:]], lasting_command())


if __name__ == "__main__":
    sys.exit(main())
