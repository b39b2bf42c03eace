"""The command's adapter passes on only what a command really said. Here the command is a shell script."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from runner.table import OPERATIONS

ADAPTER = Path(__file__).resolve().parents[1] / "adapters/command"
sys.path.insert(0, str(ADAPTER))

from forms import FORMS  # noqa: E402


def test_the_forms_name_only_parameters_of_their_operations():
    for name, forms in FORMS.items():
        for form in forms:
            assert form.spellings(name).keys() - {"threads"} <= OPERATIONS[name].parameters.keys(), name


@pytest.mark.parametrize(
    ("printed", "status", "kind"),
    [
        ({"verdict": "accepted"}, 0, "report"),
        ({"verdict": "rejected"}, 1, "report"),
        ({"error": {"message": "no"}}, 2, "argument_error"),
        ({"verdict": "accepted"}, 1, "error"),
        ({"verdict": "rejected"}, 0, "error"),
        ({"verdict": "rejected"}, 2, "error"),
        ({"error": {"message": "no"}}, 1, "error"),
        (None, 101, "error"),
    ],
)
def test_the_exit_status_must_agree_with_what_is_printed(printed, status, kind, tmp_path):
    command = tmp_path / "clawmark"
    command.write_text(f"#!/bin/sh\necho '{json.dumps(printed) if printed else ''}'\nexit {status}\n")
    command.chmod(0o755)
    request = json.dumps({"id": 1, "operation": "verify_bundle", "arguments": {"bundle": {"path": "a.claw"}}})
    answer = subprocess.check_output([sys.executable, ADAPTER / "command.py", command], input=request.encode())
    assert json.loads(answer).keys() == {"id", kind}
