"""Who sees an agent's output, and who is given the operator's token."""

from pathlib import Path

import pytest
from nodekit import clawmark

TOKEN = "a-token-of-the-tests"


def output_seen(node, run_id, headers=None):
    """By the two routes that have it: the run's `stdout`, and the status of its logs."""
    return node.read(f"/agents/{run_id}", headers)["stdout"], node.get(f"/agents/{run_id}/logs", headers).status


def test_on_loopback_output_is_open_only_to_a_request_that_comes_from_there(node, pack):
    run_id = node.host(pack())["run_id"]
    assert output_seen(node, run_id, {"Host": "localhost"}) == ("hello\n", 200)

    from_afar = [
        {"Host": "claw.example.org"},
        {"Host": "localhost.example.org"},
        *({name: "192.0.2.1"} for name in ("X-Forwarded-For", "X-Real-IP", "Forwarded", "Via")),
    ]
    for headers in from_afar:
        assert output_seen(node, run_id, headers) == (None, 401), headers
        assert output_seen(node, run_id, headers | node.as_operator) == ("hello\n", 200)


def test_private_output_needs_the_token_everywhere(start_node, pack):
    node = start_node("north", "--private-output")
    run_id = node.host(pack())["run_id"]

    assert output_seen(node, run_id) == (None, 401)
    assert node.get(f"/agents/{run_id}/logs").refusal == (401, "service.unauthorized")
    assert output_seen(node, run_id, node.as_operator) == ("hello\n", 200)
    assert b"hello" not in node.get("/agents").body + node.get("/metrics").body + node.log_file.read_bytes()

    logs = ["logs", "--node", node.address]
    assert "--token-file" in clawmark(*logs, status=2).stderr
    assert clawmark(*logs, "--token-file", node.token_file).stdout == node.cli("logs").stdout == "hello\n"


@pytest.mark.parametrize(
    ("options", "env"),
    [(["--token-file", "token"], {}), ([], {"CLAWMARK_NODE_TOKEN": TOKEN})],
    ids=["file", "variable"],
)
def test_the_operator_can_choose_the_token(start_node, pack, options, env):
    Path("token").write_text(f"{TOKEN}\n")
    node = start_node("north", "--private-output", *options, env=env)
    run_id = node.host(pack())["run_id"]
    assert output_seen(node, run_id, {"Authorization": f"Bearer {TOKEN}"}) == ("hello\n", 200)
    assert output_seen(node, run_id, {"Authorization": f"Bearer {TOKEN[:-1]}"}) == (None, 401)
    assert not node.token_file.exists()


def test_a_short_token_is_refused(new_node):
    node = new_node()
    assert "16" in node.cli("node", *node.options, env={"CLAWMARK_NODE_TOKEN": "short"}, status=2).stderr


def test_the_data_folders_token_goes_to_no_other_node(node, serve):
    other = serve(lambda request: (200, {"agents": []}))
    node.cli("runs", "--node", other.address, env={"CLAWMARK_NODE_TOKEN": TOKEN})

    # Nor to whoever has the address in a lock that a dead node left.
    node.kill()
    (node.data / "node.lock").write_text(other.address)
    node.cli("runs", "--node", other.address)

    assert [request.headers["Authorization"] for request in other.requests] == [None, None]
