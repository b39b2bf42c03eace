import copy
import json
import pickle
import typing
from datetime import datetime, timedelta, timezone

import clawmark
import pytest
from clawmark import Code


def test_a_rejected_report_is_falsy_and_says_why(tally):
    report = clawmark.verify_bundle(tally.file, owners=[])
    assert not report and report.intact and report.manifest is None
    assert repr(report) == "<BundleReport rejected: trust.unknown_owner>"
    assert str(report).startswith("rejected\n  trust.unknown_owner: ")
    assert report.has(Code.TRUST_UNKNOWN_OWNER) and not report.has("policy.cpu")

    with pytest.raises(clawmark.RejectedError, match=r"trust\.unknown_owner") as raised:
        report.raise_if_rejected()
    assert pickle.loads(pickle.dumps(raised.value)).report == report


def test_an_accepted_report_is_typed_all_the_way_down(tally):
    report = clawmark.verify_bundle(tally.file, owners=tally.owners)
    assert report.raise_if_rejected() is report
    assert report.verdict is clawmark.Verdict.ACCEPTED
    assert isinstance(report.manifest.permissions, clawmark.Permissions)
    assert f"owner='{tally.key.public_key}'" in repr(report.bundle)


def test_a_result_without_a_verdict_cannot_pass_for_one():
    with pytest.raises(TypeError, match="no verdict"):
        bool(clawmark.inspect_bundle(b"junk"))


def test_annotations_resolve():
    assert typing.get_type_hints(clawmark.BundleReport)["verdict"] is clawmark.Verdict
    assert typing.get_type_hints(clawmark.verify_bundle)["owners"] == clawmark.Keys


def test_words_behave_as_their_strings():
    code = Code.BINDING_EXPIRED
    assert (code, str(code), f"{code}", json.dumps(code)) == ("binding.expired",) * 3 + ('"binding.expired"',)
    assert {"binding.expired": 1}[code] == 1
    assert "expired" in clawmark.explain(code).meaning
    assert clawmark.explain("future.thing") is None


def test_an_unknown_word_is_kept_and_is_no_member(profile):
    state = clawmark.parse_binding(profile.json.replace("not-submitted", "ADMITTED")).binding.destinations.arena_global
    assert state == "ADMITTED" and state not in list(clawmark.ArenaState)
    assert pickle.loads(pickle.dumps(state)) == "ADMITTED"


def test_records_are_immutable_values(profile):
    assert len({profile, copy.deepcopy(profile), pickle.loads(pickle.dumps(profile))}) == 1
    assert json.loads(json.dumps(profile.to_dict()))["agent"]["agent_id"] == "a"
    assert profile.agent.replace(agent_id="b") != profile.agent
    with pytest.raises(AttributeError, match="read-only"):
        profile.json = "{}"
    with pytest.raises(TypeError, match="change the text"):
        profile.replace(binding_id="b")
    with pytest.raises(TypeError, match="max_ram"):
        clawmark.Policy(max_ram=1)
    with pytest.raises(TypeError, match="commercial"):
        clawmark.Application()


def test_times_are_aware_datetimes_even_at_the_ends_of_time(package, profile):
    noon = datetime(2026, 8, 28, 14, tzinfo=timezone(timedelta(hours=2)))
    options = {"agent_id": "a", "agent_version_id": "a-1", "owner": "me", "lifetime": timedelta(hours=1), "now": noon}
    assert clawmark.bind_package(package.package, **options).binding.evidence.expires_at == noon + timedelta(hours=1)

    document = json.loads(profile.json)
    document["evidence"].update(verifiedAt="0000-01-01T00:00:00.123456789Z", expiresAt="9999-12-31T23:59:59Z")
    evidence = clawmark.check_binding(json.dumps(document)).binding.evidence
    assert (evidence.verified_at.year, evidence.expires_at.year) == (1, 9999)
