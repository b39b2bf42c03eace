"""Which of the nodes that a node knows would take an agent."""

import json


def ask(node, bundle):
    return node.read("/reachability", manifest=json.dumps(bundle.manifest))


def test_each_peer_is_in_one_of_four_states(start_node, pack):
    north, willing, strict, gone, silent = map(start_node, ["north", "willing", "strict", "gone", "silent"])
    silent.stop()  # Before north knows of it, since a node also asks its peers in the background.
    north.configure(allowed_peers=[peer.address for peer in (willing, strict, gone, silent)])
    strict.configure(policy={"max_memory_mb": 64})
    bundle = pack(memory_mb=128)
    ask(north, bundle)  # North hears the policy of `gone`, and never that of `silent`.
    gone.stop()

    answer = ask(north, bundle)

    detail = {peer["node_id"]: peer for peer in answer.pop("detail")}
    assert {name: (peer["state"], peer["dialable"], peer["codes"]) for name, peer in detail.items()} == {
        "north": ("reachable", True, []),
        "willing": ("reachable", True, []),
        "strict": ("rejecting", True, ["policy.memory"]),
        "gone": ("policy_ok_undialable", False, []),
        silent.address: ("unknown", False, []),
    }
    assert detail["strict"]["address"] == strict.address
    assert "64" in detail["strict"]["reasons"][0]
    counts = {"known_nodes": 5, "reachable": 2, "policy_ok_undialable": 1, "rejecting": 1}
    assert answer == {"agent_id": bundle.agent_id, **counts}


def test_the_runtime_counts_here_and_at_a_peer(start_node, pack):
    north, east = start_node("north"), start_node("east")
    north.configure(allowed_peers=[east.address], policy={"allowed_interpreters": ["absent"]})
    detail = ask(north, pack(interpreter="absent"))["detail"]
    assert [peer["codes"] for peer in detail] == [["run.no_runtime"], ["policy.interpreter"]]


def test_a_peer_that_answers_with_nonsense_is_unknown(node, pack, serve):
    node.configure(allowed_peers=[serve(lambda request: (200, b"<html>")).address])
    assert [peer["state"] for peer in ask(node, pack())["detail"]] == ["reachable", "unknown"]


def test_what_is_not_a_manifest_is_refused(node):
    assert node.get("/reachability", manifest="{").refusal == (400, "manifest.malformed")
