"""Who sees an agent's output, and who is given the operator's token."""

import os
import subprocess
import urllib.request
from pathlib import Path

import pytest
from nodekit import clawmark
from nodekit.agents import attempt, move_on
from testkit import codes, skip, wait_until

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


def test_a_proxy_that_hides_itself_is_known_by_its_user(node, pack):
    if os.geteuid() != 0:
        skip("root, to ask as another user")
    run_id = node.host(pack())["run_id"]
    curl = ["curl", "--silent", "--noproxy", "*", f"http://{node.address}/agents/{run_id}/logs"]

    assert b"hello" in subprocess.run(curl, capture_output=True).stdout
    assert b"service.unauthorized" in subprocess.run(curl, capture_output=True, user=65534).stdout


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


def seen_by_anyone(node, run_id):
    routes = ["/agents", f"/agents/{run_id}", f"/agents/{run_id}/logs", "/status", "/metrics"]
    return b"".join(node.get(route).body for route in routes)


def leave_a_link():
    Path("state/chosen").symlink_to("x")


def leave_a_bad_name():
    Path("state/chosen:1").touch()


def reach_out():
    attempt(urllib.request.urlopen, "http://chosen.invalid/")


def ask_for_a_stranger():
    Path("state/migrate_to.txt").write_text("http://chosen.invalid/")


@pytest.mark.parametrize(
    ("agent", "code"),
    [
        (leave_a_link, "run.special_file"),
        (leave_a_bad_name, "run.bad_name"),
        (reach_out, "run.egress"),
        (ask_for_a_stranger, "migration.not_allowed"),
    ],
)
def test_whoever_may_not_read_output_gets_codes_and_none_of_the_agents_text(new_node, pack, agent, code):
    node = new_node("north", "--private-output")
    node.configure(policy={"allowed_egress": ["127.0.0.1:9"]})
    run = node.start().host(pack(agent, network_egress=["127.0.0.1:9"]))
    assert codes(run["reasons"] + run["warnings"]) == [code]
    assert b"chosen" not in seen_by_anyone(node, run["run_id"])
    assert b"chosen" in node.get(f"/agents/{run['run_id']}", node.as_operator).body


@pytest.mark.parametrize("status", [400, 503])
def test_nor_do_they_get_what_a_peer_repeats_of_it(new_node, pack, serve, status):
    peer = serve(lambda request: (status, {"error": "bundle rejected", "reason": "state/chosen is not welcome"}))
    node = new_node("north", "--private-output")
    node.configure(allowed_peers=[peer.address])
    run_id = node.start().send(pack(move_on))
    wait_until(lambda: b"chosen" in node.get(f"/agents/{run_id}", node.as_operator).body, "the peer has answered")
    assert b"chosen" not in seen_by_anyone(node, run_id)


def test_the_password_of_a_refused_address_is_kept_nowhere(node, pack):
    def ask():
        Path("state/migrate_to.txt").write_text(f"https://kim:hush{os.environ['CLAWP2P_HOP']}@claw.invalid/")

    run = node.host(pack(ask))
    assert "https://***@claw.invalid/" in run["error"]
    stored = [file.read_bytes() for file in [node.log_file, *node.data.glob("agents/runs.sqlite*")]]
    assert not any(b"hush0" in content for content in [*stored, *node.fetch(run["run_id"]).files.values()])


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
