"""The runner, as a user calls it, against adapters that are broken in one way each."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
# In the order in which they run. Only the first is to be accepted.
CASES = ["plain.claw", "code-changed.claw", "unknown-owner.claw"]


def adapter(fault):
    return f"{fault}={shlex.join([sys.executable, str(HERE / 'faulty_adapter.py'), fault])}"


def run(*arguments, **variables):
    # -S hides every installed package, so this also shows that the standard library is enough.
    command = [sys.executable, "-S", HERE.parent / "run.py", "--only", f"^claw: ({'|'.join(CASES)})", *arguments]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=False)


def scripted(answer):
    """An adapter whose every answer is a Python expression, which can use `request`."""
    loop = f"for request in map(json.loads, sys.stdin): print(json.dumps(dict({answer}, id=request['id'])), flush=True)"
    return "scripted=" + shlex.join([sys.executable, "-c", f"import json, os, sys\n{loop}"])


def summary(result):
    return result.returncode, result.stdout.splitlines()[-1]


def test_a_sound_adapter_passes():
    result = run(adapter("sound"))
    assert result.stdout == "       sound\nclaw   3/3\n\n3 passed, 0 failed\n"
    assert result.returncode == 0


@pytest.mark.parametrize(
    ("fault", "failed", "found"),
    [
        ("accepts-everything", 2, '"accepted"'),
        ("rejects-everything", 3, '["archive.unreadable"]'),
        ("wrong-code", 2, '["policy.disk"]'),
        ("wrong-id", 3, "the id 2 in answer to request 1"),
        ("error", 3, "an error: it broke"),
        ("refuses", 3, "an error: it is wrong"),
        ("unsupported", 3, "verify_bundle is unsupported"),
        ("empty", 3, "an answer of no known form"),
        ("garbage", 3, "garbage"),
        ("not-a-number", 3, "garbage (NaN is not JSON)"),
        ("crashes", 3, "no answer, and a crash with signal 9"),
        ("silent", 3, "no answer, and exit status 0"),
        ("crashes-on-rejections", 2, "no answer, and exit status 1; its log ends: it broke"),
    ],
)
def test_a_broken_adapter_fails(fault, failed, found):
    result = run(adapter(fault))
    assert summary(result) == (1, f"{3 - failed} passed, {failed} failed")
    assert f"found     {found}" in result.stdout


def test_a_hang_fails():
    result = run(adapter("hangs"), "--timeout", "0.2")
    assert summary(result) == (1, "0 passed, 3 failed")
    assert result.stdout.count("no answer within 0.2 s") == 3


def test_a_command_that_does_not_start_fails(tmp_path):
    assert summary(run(f"absent={shlex.quote(str(tmp_path / 'absent'))}")) == (1, "0 passed, 3 failed")


def test_an_adapter_is_restarted_after_it_fails():
    assert run(adapter("error-and-then-hangs")).stdout.count("an error: it broke") == 2


def test_only_a_partial_adapter_may_lack_an_operation():
    both = adapter("lacks-rejections"), adapter("sound")
    result = run(*both, "--partial", "lacks-rejections")
    assert summary(result) == (0, "4 passed, 0 failed")
    assert "1/3, 2 unsupported" in result.stdout
    assert summary(run(*both, "--partial", "sound")) == (1, "4 passed, 2 failed")


@pytest.mark.parametrize("others", [[], [adapter("sound")]])
def test_an_adapter_that_passes_nothing_fails_the_run(others):
    result = run(adapter("unsupported"), *others, "--partial", "unsupported")
    assert summary(result) == (1, f"{3 * len(others)} passed, 0 failed")
    assert "FAILED unsupported  passed no case" in result.stdout


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("{'argument_error': {'argument': 'destinationKeys', 'message': 'it needs keys'}}", 0),
        ("{'argument_error': {'argument': 'receipt', 'message': 'it needs keys'}}", 1),
        ("{'error': 'destination_keys: it needs keys'}", 1),
        ("{'report': {'verdict': 'rejected', 'reasons': []}}", 1),
        ("{'report': None}", 1),
        ("sys.exit('destination_keys: it needs keys')", 1),
    ],
)
def test_only_an_argument_error_meets_a_case_that_expects_one(answer, status):
    assert run(scripted(answer), "--only", "^argument-errors: a signed receipt").returncode == status


@pytest.mark.parametrize(("second", "status"), [("open(request['arguments']['pem']['path']).read()", 0), ("'b'", 1)])
def test_a_later_step_gets_an_earlier_result_and_is_judged_too(second, status):
    answer = f"{{'report': {{'pem': 'a', 'public_key': {second} if request['arguments'] else 'a'}}}}"
    assert run(scripted(answer), "--only", "^keys: a new key's two halves").returncode == status


def test_an_adapter_sees_nothing_of_the_users_setup(tmp_path):
    names = ["CLAWP2P_DATA_DIR", "OPENCLAW_HOME", "HERMES_HOME", "HOME", "MY_TOOLCHAIN"]
    answer = f"{{'error': json.dumps([os.environ.get(name) for name in {[*names, 'XDG_CACHE_HOME']}])}}"
    result = run(scripted(answer), "--json", XDG_CACHE_HOME="", **dict.fromkeys(names, str(tmp_path)))
    found = json.loads(result.stdout)["results"][0]["mismatches"][0]["found"]
    *removed, home, toolchain, cache = json.loads(found.removeprefix("an error: "))
    assert removed == [None] * 3
    assert "clawmark-conformance-" in home
    assert (toolchain, cache) == (str(tmp_path), str(tmp_path / ".cache"))


def test_a_partial_adapter_may_not_be_wrong():
    assert summary(run(adapter("wrong-code"), "--partial", "wrong-code")) == (1, "1 passed, 2 failed")


def test_identical_finds_one_differing_field():
    both = adapter("sound"), adapter("differs-in-one-field")
    assert summary(run(*both)) == (0, "6 passed, 0 failed")
    result = run(*both, "--identical", "sound,differs-in-one-field")
    assert summary(result) == (1, "3 passed, 3 failed")
    assert "/hopcount, as sound has it\n    expected  1\n    found     2\n" in result.stdout


def test_identical_follows_the_key_rule():
    both = adapter("spells-otherwise"), adapter("sound")
    assert summary(run(*both, "--identical", "spells-otherwise,sound")) == (0, "6 passed, 0 failed")


def test_an_adapter_that_changes_its_input_fails_and_the_next_gets_a_fresh_one():
    result = run(adapter("spoils-its-input"), adapter("sound"), "--identical", "spoils-its-input,sound")
    assert summary(result) == (1, "3 passed, 3 failed")
    assert "a change to bundle" in result.stdout and "FAILED sound" not in result.stdout


@pytest.mark.parametrize("fault", ["steers-in-a-report", "steers-in-an-error", "steers-in-its-log"])
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_an_adapter_cannot_steer_the_terminal(fault, form):
    result = run(adapter("sound"), adapter(fault), "--identical", f"sound,{fault}", *form)
    assert (result.returncode, result.stderr) == (1, "")
    assert "title" in result.stdout
    assert all(line.isascii() and line.isprintable() for line in result.stdout.split("\n"))
    assert "\n9 passed" not in result.stdout


def test_json_has_every_outcome():
    printed = json.loads(run(adapter("accepts-everything"), "--json").stdout)
    assert (printed["passed"], printed["failed"], printed["unsupported"]) == (1, 2, 0)
    assert [result["case"] for result in printed["results"]] == CASES
    assert {"subject": "verdict", "expected": '"rejected"', "found": '"accepted"'} in printed["results"][1][
        "mismatches"
    ]


@pytest.mark.parametrize(
    "mistake",
    [
        ["--only", "no such case"],
        ["--only", "("],
        ["--identical", "sound"],
        ["--identical", "sound,typo"],
        ["--partial", "typo"],
        ["--timeout", "0"],
        ["no-command"],
        [adapter("sound")],
    ],
)
def test_a_mistake_in_the_options_is_never_a_pass(mistake):
    result = run(adapter("sound"), *mistake)
    assert (result.returncode, result.stdout) == (2, "")
