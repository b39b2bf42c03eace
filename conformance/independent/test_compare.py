"""The comparison notices each way in which an adapter can be wrong."""

import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent

# Each makes a faulty adapter out of the independent one.
FAULTS = {
    "wrong verdict": "verifier.bundle.signed = lambda *_: True",
    "missing code": "verifier.bundle.report = lambda codes: verifier.outcome.report(codes[:1])",
    "wrong archive code": "verifier.archive.ambiguous = verifier.archive.unreadable",
    "respelt number": "verifier.binding.write = lambda value: json.dumps(verifier.jsontext.native(value))",
    "missing operation": "del adapter.OPERATIONS['parse_binding']",
    "crash": "adapter.answer = lambda _: sys.exit(1)",
}


def compare(fault: str, *options: str) -> subprocess.CompletedProcess[str]:
    faulty_adapter = [sys.executable, "-c", f"import json, sys, adapter, verifier; {fault}; adapter.main()"]
    command = [sys.executable, "compare.py", *options, "--", *faulty_adapter]
    return subprocess.run(command, cwd=HERE, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS.keys())
def test_a_fault_is_found_in_a_case_that_fails_again_alone(fault: str) -> None:
    run = compare(fault, "--cases=600")
    assert run.returncode == 1
    only = next(word for word in run.stdout.split() if word.startswith("--only="))
    assert compare(fault, only).stdout.endswith("0 passed, 1 failed\n")
    assert compare("pass", only).stdout.endswith("1 passed, 0 failed\n")


def test_agreement_on_too_few_cases_fails() -> None:
    run = compare("pass", "--cases=5")
    assert run.returncode == 1
    assert "too few cases of" in run.stdout
    assert "distinct codes were reached" in run.stdout
