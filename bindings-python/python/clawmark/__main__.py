"""The `clawmark` command, which the native module implements."""

import signal
import sys

from clawmark import _native


def restore_default_signals() -> None:
    """Lets Ctrl-C reach the command. Python's handlers would run only after the native call had returned."""
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)


def main() -> int:
    restore_default_signals()
    return _native.main(["clawmark", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
