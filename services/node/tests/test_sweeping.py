"""A node that runs for years does not fill its disk."""

import random

from nodekit import follow, link, pack_agent, wait_until
from nodekit.agents import counter, move_on


def test_superseded_bundles_go_and_the_last_good_copy_stays(start_node, pack, serve_peer):
    north, east = (start_node(name, "--keep-superseded", "0s") for name in ("north", "east"))
    link(north, east)
    (_, departure), (_, arrival) = follow([north, east], north.send(pack(counter(2))))
    wait_until(lambda: not north.shelf(), "the bundles that east has superseded are gone")
    assert (north.run(departure["run_id"])["kept"], len(east.shelf())) == ([], 2)
    assert east.fetch(arrival["run_id"]).state == {"count": b"2"}

    # ClawP2P keeps no bundle, so the hop that it took is the last copy that can be fetched.
    forgetful = serve_peer(lambda request: (202, {"run_id": "theirs"}) if request.method == "POST" else (404, {}))
    north.configure(allowed_peers=[forgetful.address])
    run_id = north.host(pack(move_on))["run_id"]
    wait_until(lambda: forgetful.requests[-1].path == "/agents/theirs", "north has asked whether the peer has it")
    north.restart()
    assert north.run(run_id)["kept"] == ["left", "received"]


def test_each_owner_has_a_quota_in_which_superseded_bundles_make_way(start_node, pack, stranger):
    north, east = start_node("north", "--owner-quota-mb", "2"), start_node("east")
    link(north, east)
    north.trust(stranger)
    ballast = {"state/ballast": random.Random(0).randbytes(800 << 10)}

    for _ in range(3):
        assert north.host(pack(move_on, ballast))["phase"] == "delivered"
    resting = north.host(pack(files=ballast))["run_id"]

    assert north.post(pack(files=ballast)).refusal == (400, "run.quota")
    assert north.post(pack_agent(stranger, files=ballast)).status == 202
    north.cli("runs", resting, "--discard")
    assert north.post(pack(files=ballast)).status == 202
