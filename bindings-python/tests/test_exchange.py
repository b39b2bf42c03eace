import json
from datetime import datetime, timezone
from pathlib import Path

import clawmark
import pytest

KEY = clawmark.PrivateKey.generate()
NOW = datetime(2026, 8, 28, tzinfo=timezone.utc)
OWN = {"cpu_kind": "arm", "osName": "linux", "expires_at": "never"}
PROVENANCE = {"builtBy": None, "git_ref": {"treeId": 2**60 + 1}}
NEEDS = {"entrypoints": [OWN], "compatibility": [OWN], "dependencies": [], "related_artifacts": []}
MANIFEST = {"summary": "Counts.", "provenance": PROVENANCE, **NEEDS}
DRAFT = {"name": "tally", "kind": "skill", "version": "1", "summary": "Counts things.", "manifest": MANIFEST}


@pytest.fixture
def skill(tmp_path):
    (tmp_path / "skill").mkdir()
    (tmp_path / "skill/SKILL.md").write_text("Count.")
    return tmp_path / "skill"


@pytest.fixture
def delivery(skill):
    made = clawmark.new_exchange_bundle(skill, draft=DRAFT).raise_if_rejected()
    approval = clawmark.sign_approval(
        "s-1",
        bundle_digest=made.digest,
        publisher_agent_id="ada",
        target_agent_id="bob",
        action=clawmark.ExchangeAction.STAGE,
        has_content=True,
        reviewer="Rae",
        approved_at=NOW,
        key=KEY,
        destination="hub",
    )
    return {"bundle": made.bundle, "approval": approval, "agent_id": "bob", "destination_keys": [KEY.public_key]}


def test_a_publishers_own_keys_keep_their_spelling(skill):
    made = clawmark.new_exchange_bundle(skill, draft=DRAFT, key=KEY).raise_if_rejected()
    manifest = made.bundle.manifest
    assert (manifest.entrypoints, manifest.compatibility) == ([OWN], [OWN])
    assert json.loads(manifest.provenance_json) == PROVENANCE
    assert made.signed_by == KEY.public_key
    assert {made} == {clawmark.new_exchange_bundle(skill, draft=json.dumps(DRAFT), key=KEY)}


def test_a_receivers_own_facts_keep_theirs(delivery):
    for situation in (clawmark.Situation(facts=OWN), {"facts": OWN}, json.dumps({"facts": OWN})):
        assert clawmark.check_delivery(**delivery, situation=situation).raise_if_rejected().approval.approved_at == NOW
    assert clawmark.check_delivery(**delivery).has(clawmark.Code.DELIVERY_COMPATIBILITY)


def test_a_folder_is_replaced_only_on_request(delivery, skill, tmp_path):
    given = {**delivery, "situation": {"facts": OWN}, "content": skill, "out": tmp_path / "out"}
    assert clawmark.receive_delivery(**given) and (tmp_path / "out/SKILL.md").read_text() == "Count."
    with pytest.raises(FileExistsError, match="out: "):
        clawmark.receive_delivery(**given)
    (tmp_path / "out/wip.py").write_text("A week of work.")
    backup = clawmark.receive_delivery(**given, replace=True).raise_if_rejected().backup
    assert Path(backup, "wip.py").read_text() == "A week of work."


def test_a_wrong_argument_is_an_error(delivery, tmp_path):
    with pytest.raises(ValueError, match=r"^event: .*acknowledge"):
        clawmark.advance_delivery("pending", event="acknowledged")
    with pytest.raises(ValueError, match=r"^situation: .*publisher"):
        clawmark.check_delivery(**delivery, situation={"publisher": []})
    with pytest.raises(TypeError, match=r"^destination_keys: "):
        clawmark.check_delivery(**{**delivery, "destination_keys": None})
    with pytest.raises(FileNotFoundError, match="content: "):
        clawmark.receive_delivery(**delivery, action="inspect", content=tmp_path / "nowhere")
