"""A bundle is accepted exactly once, unless its owner asks for another run."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from nodekit import clawmark, follow, link
from nodekit.agents import counter


@pytest.fixture
def bundle(pack):
    return pack()


@pytest.fixture
def first(node, bundle):
    """The id of the bundle's first run, which has ended."""
    return node.host(bundle)["run_id"]


def is_taken_for(reply, run_id):
    return (reply.status, reply.json.get("run_id"), reply.json.get("duplicate")) == (202, run_id, True)


def run_ids(node):
    return [run["run_id"] for run in node.runs()]


def test_the_same_bundle_however_it_is_zipped_gets_the_same_run(node, bundle, first):
    rezipped = bundle.rezipped()
    assert rezipped.data != bundle.data
    assert is_taken_for(node.post(bundle), first)
    assert is_taken_for(node.post(rezipped), first)
    assert run_ids(node) == [first]
    assert node.fetch(first, which="received").data == bundle.data


def test_copies_that_race_get_one_run(node, bundle):
    with ThreadPoolExecutor(12) as pool:
        replies = [reply.json for reply in pool.map(node.post, [bundle, bundle.rezipped()] * 6)]

    (run_id,) = run_ids(node)
    assert [reply["run_id"] for reply in replies] == [run_id] * 12
    assert [reply["duplicate"] for reply in replies].count(False) == 1
    node.wait_for(run_id)
    assert node.fetch(run_id).history == ["start node=north hop=0", "exit code=0 node=north hop=0"]


def test_a_bundle_is_still_known_after_a_restart(node, bundle, first):
    node.restart()
    assert is_taken_for(node.post(bundle), first)
    assert node.run(first)["stdout"] == "hello\n"


def test_a_bundle_is_still_known_after_it_was_discarded(node, bundle, first):
    node.cli("runs", first, "--discard")
    assert is_taken_for(node.post(bundle), first)


def test_a_sender_that_missed_the_202_gets_it_even_after_the_policy_tightened(node, pack, bundle, first, owner):
    node.configure(policy={"max_memory_mb": 1})
    assert node.post(pack()).refusal == (400, "policy.memory")
    assert is_taken_for(node.post(bundle), first)
    assert node.post(bundle, owner.sign("node.again", bundle.hash, node)).refusal == (400, "policy.memory")


def test_a_tampered_bundle_that_claims_a_known_hash_is_refused(node, bundle, first):
    forged = bundle.rezipped({"history.log": "forged\n"})
    assert forged.hash == bundle.hash
    reply = node.post(forged)
    assert reply.refusal == (400, "integrity.bundle_hash")
    assert first.encode() not in reply.body


def test_a_forgery_that_comes_first_does_not_block_the_real_bundle(node, bundle):
    assert node.post(bundle.rezipped({"history.log": "forged\n"})).status == 400
    assert node.post(bundle).json["duplicate"] is False


def test_the_owner_can_have_it_run_again_by_a_request_that_works_once(node, bundle, first, owner):
    request = owner.sign("node.again", bundle.hash, node)

    second = node.send(bundle, request)
    assert node.wait_for(second)["stdout"] == "hello\n"
    assert node.fetch(second).history[0] == f"start node=north hop=0 again={second}"

    assert node.post(bundle, request).refusal == (403, "service.replayed")
    node.restart()
    assert node.post(bundle, request).refusal == (403, "service.replayed")
    assert is_taken_for(node.post(bundle), first)
    assert run_ids(node) == [second, first]


def test_a_request_that_races_with_itself_works_once(node, bundle, first, owner):
    request = owner.sign("node.again", bundle.hash, node)
    with ThreadPoolExecutor(8) as pool:
        statuses = sorted(pool.map(lambda _: node.post(bundle, request).status, range(8)))
    assert statuses == [202] + [403] * 7
    assert len(node.runs()) == 2


def test_no_other_request_has_it_run_again(node, new_node, pack, bundle, first, owner, stranger):
    node.trust(stranger)  # To be trusted is not to be this agent's owner.
    cases = [
        ("request.wrong_key", stranger.sign("node.again", bundle.hash, node)),
        ("request.wrong_key", node.key.sign("node.again", bundle.hash, node) | node.as_operator),
        ("request.wrong_purpose", owner.sign("node.fetch", bundle.hash, node)),
        ("request.wrong_purpose", owner.sign("node.again", pack().hash, node)),
        ("request.wrong_purpose", owner.sign("node.again", bundle.hash, new_node("east"))),
        ("request.expired", owner.sign("node.again", bundle.hash, node, minutes=-1)),
        ("request.malformed", {"Clawmark-Request": "again, please"}),
    ]
    assert [node.post(bundle, request).refusal for _, request in cases] == [(403, code) for code, _ in cases]
    assert run_ids(node) == [first]


def test_send_says_that_a_bundle_is_not_new_and_again_signs_for_the_owner(node, bundle, first, owner, stranger):
    send = ["send", bundle.save(), "--node", node.address]
    assert "--again" in clawmark(*send).stdout
    assert "request.wrong_key" in clawmark(*send, "--again", "--key", stranger.file, status=1).stdout
    second = clawmark(*send, "--again", "--key", owner.file, "--json").json["run_id"]
    assert run_ids(node) == [second, first]


def test_a_repeated_journey_is_not_taken_for_the_first_downstream(start_node, pack, owner):
    nodes = [start_node(name) for name in ("north", "east", "west")]
    link(*nodes)
    north, bundle = nodes[0], pack(counter(3))

    follow(nodes, north.send(bundle))
    for _ in range(2):
        follow(nodes, north.send(bundle, owner.sign("node.again", bundle.hash, north)))

    assert [len(node.runs()) for node in nodes] == [3, 3, 3]
