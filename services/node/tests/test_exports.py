"""An agent that was exported from a framework is an ordinary bundle, which a node may have no way to run."""

from nodekit import Bundle, clawmark


def test_a_node_says_that_it_has_no_runtime_for_a_frameworks_agent(node, owner, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/SOUL.md").write_text("Be brief.")
    clawmark("export", "home", "--framework", "hermes", "--key", tmp_path / "owner.pem")
    bundle = Bundle((tmp_path / "agent.claw").read_bytes())

    for allowed, code in [("python3.11", "policy.interpreter"), ("hermes", "run.no_runtime")]:
        node.configure(policy={"allowed_interpreters": [allowed]})
        reply = node.post(bundle)
        assert reply.refusal == (400, code)
        assert "no runtime" in reply.json["reasons"][0]["message"]
    assert node.runs() == []
