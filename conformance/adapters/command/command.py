"""The command's conformance adapter: `command.py PATH_OF_CLAWMARK`. It runs the command line that a user would type."""

import json
import re
import shlex
import sys
import tempfile
from pathlib import Path
from typing import Any

from call import Call, Unsupported
from forms import FORMS, Form, Printed

ACCEPTED, REJECTED, NO_VERDICT = 0, 1, 2


def answer(operation: str, call: Call) -> dict[str, object]:
    form = choose_form(operation, call)
    call.data.mkdir()
    words = form.words.split()
    for name, spell in form.spellings(operation).items():
        if name in call.arguments:
            words += spell(call.arguments[name], call)
    ended = call.run(words)
    log = ended.stderr.decode(errors="replace").strip()

    def failure(problem: str) -> dict[str, object]:
        return {"error": f"exit status {ended.returncode} {problem}, from {shlex.join(words)}: {log}"}

    try:
        printed = read_output(ended.stdout.decode())
    except ValueError:
        return failure("without JSON")
    if "error" in printed:
        if ended.returncode != NO_VERDICT or "unexpected argument" in log:
            return failure("with an error")
        # The command's errors name files and options in prose, so there is no argument to pass on.
        return {"report": None} if form.fails_for_null else {"argument_error": {"message": printed["error"]["message"]}}
    if ended.returncode != (ACCEPTED if form.succeeded(printed) else REJECTED):
        return failure("disagrees with the report")
    return {"report": form.result(printed, call)}


def read_output(text: str) -> Printed:
    """The command prints a profile as it is, where the protocol has its text as `binding.json`."""
    if key := re.search(r'^ +"binding": (?=\{)', text, re.MULTILINE):
        _, end = json.JSONDecoder().raw_decode(text, key.end())
        text = text[: key.end()] + json.dumps({"json": text[key.end() : end]}) + text[end:]
    printed: Printed = json.loads(text)
    return printed


def choose_form(operation: str, call: Call) -> Form:
    """The first form that takes every argument."""
    for form in FORMS.get(operation, []):
        if call.arguments.keys() <= form.spellings(operation).keys():
            return form
    raise Unsupported


def with_paths(value: Any) -> Any:
    if isinstance(value, list):
        return [with_paths(item) for item in value]
    return Path(value["path"]) if isinstance(value, dict) else value


def main(program: Path) -> None:
    for line in sys.stdin.buffer:
        request = json.loads(line)
        arguments = {name: with_paths(value) for name, value in request["arguments"].items()}
        with tempfile.TemporaryDirectory(prefix="clawmark-command-") as folder:
            try:
                reply = answer(request["operation"], Call(program, arguments, Path(folder)))
            except Unsupported:
                reply = {"unsupported": True}
        print(json.dumps({"id": request["id"], **reply}), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
