"""An agent goes from node to node, and arrives whole."""

from nodekit import clawmark, follow, link
from nodekit.agents import counter

NAMES = ["north", "east", "west"]


def test_a_counter_goes_round_three_nodes_to_20_with_an_unbroken_history(sandbox, start_node, pack):
    ring = [start_node(name, sandbox=sandbox) for name in NAMES]
    link(*ring, ring[0])
    sent = pack(counter(20))

    journey = follow(ring, ring[0].send(sent))

    assert [(node.name, run["hop"]) for node, run in journey] == [(NAMES[hop % 3], hop) for hop in range(20)]
    assert [run["status"] for _, run in journey] == ["migrating"] * 19 + ["completed"]
    assert sum(len(node.runs()) for node in ring) == 20

    last_node, last_run = journey[-1]
    home = last_node.fetch(last_run["run_id"])
    assert home.state == {"count": b"20"}
    expected = []
    for hop in range(20):
        where = f"node={NAMES[hop % 3]} hop={hop}"
        onward = f" migrate_to={ring[(hop + 1) % 3].address}" if hop < 19 else ""
        expected += [f"start {where}", f"counted {hop + 1}", f"exit code=0 {where}{onward}"]
    assert home.history == expected

    # The owner's signature has travelled unchanged, and the verifier takes the end for a continuation of the start.
    assert home.manifest["integrity"]["core_signature"] == sent.manifest["integrity"]["core_signature"]
    last_node.cli("trust", "add", "--peer", last_node.key.public)
    clawmark("verify", home.save(), "--after", sent.save(), "--data", last_node.data)


def test_a_hop_says_where_it_came_from(start_node, pack):
    north, east = start_node("north"), start_node("east")
    link(north, east)

    (_, departure), (_, arrival) = follow([north, east], north.send(pack(counter(2))))

    hop = east.fetch(arrival["run_id"], which="received")
    sender = f"north:{north.address.rpartition(':')[2]}"
    assert hop.manifest["migration"] == {
        "hop_count": 1,
        "max_hops": 50,
        "origin_node": sender,
        "previous_node": sender,
        "requested_next": None,
    }
    assert hop.manifest["integrity"]["hop_pubkey"] == north.key.public
    assert hop.data == north.fetch(departure["run_id"]).data


def test_send_wait_follows_the_agent_and_shows_its_output(start_node, pack):
    ring = [start_node(name) for name in NAMES]
    link(*ring, ring[0])

    shown = ring[0].cli("send", pack(counter(4)).save(), "--wait").stdout

    counted = [line for line in shown.splitlines() if line.startswith("counted")]
    assert counted == ["counted 1 on north", "counted 2 on east", "counted 3 on west", "counted 4 on north"]
