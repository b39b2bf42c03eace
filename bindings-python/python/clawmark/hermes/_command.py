"""`hermes clawmark`. Its exit status is 0 for accepted, 1 for rejected, and 2 for no verdict."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

import clawmark
from clawmark.hermes import _skills, _wording
from clawmark.hermes._library import Library

_ACCEPTED, _REJECTED, _NO_VERDICT = range(3)
_FAILURES = (OSError, ValueError, LookupError, RuntimeError)


def add_arguments(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    install = commands.add_parser("install", help="Verify a skill, and put that very copy among Hermes's skills")
    install.add_argument("folder", type=Path, help="The folder that holds SKILL.md")
    install.add_argument("--name", type=_folder_name, help="What to call it [default: the folder's name]")
    install.add_argument("--category", type=_folder_name, help="The folder to put it under")
    install.add_argument("--approve", action="store_true", help="You have read it: pin these files")
    install.add_argument("--replace", action="store_true", help="Replace a skill of that name, and keep a backup")
    install.set_defaults(clawmark_step=_install)

    approve = commands.add_parser("approve", help="Pin skills that Hermes has, as they are now")
    approve.add_argument("names", nargs="*", metavar="NAME", help="As Hermes calls it, or category/name")
    approve.add_argument("--all", action="store_true", help="Each skill that is neither verified nor approved")
    approve.add_argument("--changed", action="store_true", help="With --all, also those changed since their approval")
    approve.set_defaults(clawmark_step=_approve)

    trust = commands.add_parser("trust", help="Trust a signer")
    trust.add_argument("pem", type=Path, help="A public key or a root certificate")
    trust.set_defaults(clawmark_step=_trust)

    mode = commands.add_parser("mode", help="Say what happens to a skill that is rejected")
    mode.add_argument("mode", choices=["audit", "warn", "enforce"])
    mode.set_defaults(clawmark_step=_mode)

    audit = commands.add_parser("audit", help="Judge every skill that Hermes has")
    audit.add_argument("--json", action="store_true", help="Print each report in full")
    audit.set_defaults(clawmark_step=_audit)


def run(args: Namespace) -> NoReturn:
    """Exits, because Hermes ignores what a command returns."""
    try:
        status = args.clawmark_step(args)
    except _FAILURES as error:
        status = _complain(error)
    sys.exit(status)


def _folder_name(text: str) -> str:
    if not text or text.startswith(".") or not text.isprintable() or set(text) & set("/\\:"):
        raise ArgumentTypeError(f"{text!r} is not a plain folder name")
    return text


def _install(args: Namespace) -> int:
    library = Library()
    try:
        name = args.name or _folder_name(args.folder.resolve().name)
    except ArgumentTypeError as error:
        raise ValueError(f"{error}. Give one with --name.") from None
    out = library.roots[0] / (args.category or "") / name
    if args.category and (out.parent / "SKILL.md").exists():
        raise ValueError(f"{args.category!r} is a skill, not a category. Choose another.")
    if (out.exists() or out.is_symlink()) and not args.replace:
        raise ValueError(f"{out} is there already. Pass --replace, or another --name.")
    report = clawmark.install_skill(
        args.folder,
        out=out,
        settings=clawmark.skill_settings(),
        name=library.lock_name(out),
        replace=args.replace,
        approve=args.approve,
    )
    if report.action == "block":
        _say(f"Refused {name} ({_wording.standing(report)})", _wording.reasons(report))
        if _wording.is_approvable(report):
            _say("If you have read it and trust it, add --approve.")
        return _REJECTED
    left_out = [f"Left out: {path}" for path in (*report.tolerated, *report.ignored)]
    kept = [f"The old folder is kept in {report.backup}"] if report.backup else []
    _say(f"Installed {name} ({_wording.standing(report)}) in {out}", [*_wording.reasons(report), *left_out, *kept])
    return _ACCEPTED


def _approve(args: Namespace) -> int:
    if bool(args.names) == args.all or (args.changed and not args.all):
        raise ValueError("name the skills to approve, or pass --all, with or without --changed.")
    library = Library()
    folders = library.folders if args.all else [_folder_of(library, name) for name in args.names]
    statuses = []
    for folder in folders:
        try:
            statuses.append(_approve_one(folder, library.lock_name(folder), args))
        except OSError as error:
            statuses.append(_complain(error))
    if args.all:
        _say(f"Accepted: {statuses.count(_ACCEPTED)} of {len(statuses)}.")
    return max(statuses, default=_ACCEPTED)


def _folder_of(library: Library, name: str) -> Path:
    if (folder := library.find(name).folder) is None:
        raise ValueError(f"{name!r} is a loose Markdown file. Move it into a folder of its own as SKILL.md.")
    return folder


def _approve_one(folder: Path, name: str, args: Namespace) -> int:
    before = _skills.verify(folder, name)
    changes = [f"{change.change}: {change.path}" for change in before.since_approval]
    changes += [reason.message for reason in before.reasons if reason.code == clawmark.Code.SKILL_UNCHECKED_CODE]
    if args.all and before:
        return _ACCEPTED
    # A change is what an approval is there to catch, so it is never approved in passing.
    if args.all and changes and not args.changed:
        _say(f"Skipped {name}, which has changed since its signing or approval. Name it, or add --changed.", changes)
        return _REJECTED
    report = clawmark.approve_skill(folder, settings=clawmark.skill_settings(), name=name, installed=True)
    if not report:
        _say(f"Refused {name} ({report.status})", _wording.reasons(report))
        return _REJECTED
    _say(f"Approved {name} ({report.status})", changes)
    return _ACCEPTED


def _trust(args: Namespace) -> int:
    clawmark.trust_skill_signer(args.pem, settings=clawmark.skill_settings())
    _say(f"Added {args.pem} to the signers in {clawmark.skill_settings()}")
    return _ACCEPTED


def _mode(args: Namespace) -> int:
    clawmark.set_skill_mode(args.mode, settings=clawmark.skill_settings())
    _say(f"The mode is {args.mode}.")
    return _ACCEPTED


def _audit(args: Namespace) -> int:
    library = Library()
    reports, status = {}, _ACCEPTED
    for folder in library.folders:
        try:
            reports[folder] = _skills.verify(folder, library.lock_name(folder))
        except OSError as error:
            status = _complain(error)
    if args.json:
        print(json.dumps([{"folder": str(folder), **report.to_dict()} for folder, report in reports.items()], indent=2))
    else:
        _say(f"{'ACTION':8}{'STATUS':21}SKILL")
        for report in reports.values():
            _say(f"{report.action:8}{_wording.standing(report):21}{report.name}", _wording.reasons(report))
        _say(f"Accepted: {sum(map(bool, reports.values()))} of {len(library.folders)}.")
    return max(status, _ACCEPTED if all(reports.values()) else _REJECTED)


def _say(line: str, details: Iterable[str] = ()) -> None:
    print(*map(_wording.printable, [line, *details]), sep="\n  ")


def _complain(error: Exception) -> int:
    print(f"error: {_wording.cause(error)}", file=sys.stderr)
    return _NO_VERDICT
