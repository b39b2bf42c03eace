"""`hermes clawmark`, which is `clawmark skill` for the profile that Hermes is running."""

from __future__ import annotations

import sys
from argparse import REMAINDER, ArgumentParser, Namespace
from typing import NoReturn

from clawmark.hermes.guard import _host


def add_arguments(parser: ArgumentParser) -> None:
    # No argument can begin with a NUL, so argparse takes none for an option, and passes on even `--help`.
    parser.prefix_chars = "\0"
    parser.add_argument("clawmark_arguments", nargs=REMAINDER)


def run(args: Namespace) -> NoReturn:
    """Exits, because Hermes ignores what a command returns."""
    from clawmark import __main__, _native

    __main__.restore_default_signals()
    argv = ["clawmark", *args.clawmark_arguments]
    plugin_skills = [(name, file.parent) for name, file in _host.plugin_skills().items()]
    sys.exit(_native.hermes_main(argv, _host.skill_roots(), plugin_skills))
