import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timezone
from pathlib import Path

import clawmark
import pytest

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "conformance/cases/fixtures/skills"
VECTORS = ROOT.parent / "shared/vectors/skills"
NOW = datetime(2026, 8, 28, tzinfo=timezone.utc)

on_unix = pytest.mark.skipif(os.name != "posix", reason="it is about Unix's permissions")


@pytest.fixture
def skill(tmp_path):
    return shutil.copytree(FIXTURES / "notes", tmp_path / "notes")


@pytest.fixture
def key(tmp_path):
    return tmp_path / "key.pem"


@pytest.fixture
def public(key):
    return clawmark.new_skill_key(key)


@pytest.fixture
def settings(tmp_path):
    return tmp_path / "data/skills"


def codes(report):
    return {reason.code for reason in report.reasons}


def test_a_signed_skill_is_verified_until_it_changes(skill, key, public):
    signed = clawmark.sign_skill(skill, signing_key=key).raise_if_rejected()
    report = clawmark.verify_skill(skill, trust=public)
    assert report
    assert (report.status, report.action, report.name) == ("verified", "allow", "notes")
    assert (report.digest, report.signer) == (signed.digest, signed.signer)

    (skill / "style.md").write_text("Be long.")
    report = clawmark.verify_skill(skill, trust=public)
    assert (report.status, report.action) == ("tampered", "block")
    assert [(change.path, change.change) for change in report.changes] == [("style.md", "changed")]
    with pytest.raises(clawmark.RejectedError, match=r"style\.md"):
        report.raise_if_rejected()


def test_a_file_signed_with_crlf_and_found_with_lf_gets_the_hint(skill, key, public):
    (skill / "style.md").write_bytes(b"Be\r\nbrief.\r\n")
    clawmark.sign_skill(skill, signing_key=key).raise_if_rejected()
    (skill / "style.md").write_bytes(b"Be\nbrief.\n")
    assert "line ends" in clawmark.verify_skill(skill, trust=public).reasons[0].hint


def test_signing_again_gives_the_same_bytes(skill, key, public):
    clawmark.sign_skill(skill, signing_key=key).raise_if_rejected()
    first = (skill / "skill.oms.sig").read_bytes()
    clawmark.sign_skill(skill, signing_key=key.read_text()).raise_if_rejected()
    assert (skill / "skill.oms.sig").read_bytes() == first


def test_a_rejected_folder_gets_no_signature(skill, key, public):
    (skill / "SKILL.md").unlink()
    assert codes(clawmark.sign_skill(skill, signing_key=key)) == {"skill.no_instructions"}
    assert not (skill / "skill.oms.sig").exists()


def test_an_encrypted_key_needs_its_passphrase(skill, key):
    public = clawmark.new_skill_key(key, passphrase="only a test")
    for wrong in None, "another":
        with pytest.raises(clawmark.PassphraseError):
            clawmark.sign_skill(skill, signing_key=key, passphrase=wrong)
    clawmark.sign_skill(skill, signing_key=key, passphrase="only a test").raise_if_rejected()
    assert clawmark.verify_skill(skill, trust=public)


def test_a_key_is_never_written_over(key, public):
    before = key.read_bytes()
    with pytest.raises(FileExistsError):
        clawmark.new_skill_key(key)
    assert key.read_bytes() == before


@on_unix
def test_only_its_owner_can_read_a_key(key, public):
    assert key.stat().st_mode & 0o077 == 0


def test_the_wrong_kind_of_key_is_explained(skill, key, public):
    with pytest.raises(ValueError, match="P-256"):
        clawmark.sign_skill(skill, signing_key=clawmark.PrivateKey.generate().to_pem())
    with pytest.raises(ValueError, match="not this key's"):
        clawmark.sign_skill(skill, signing_key=key, certificates=FIXTURES / "chain.pem", now=NOW)
    with pytest.raises(ValueError, match="private key") as caught:
        clawmark.verify_skill(skill, trust=key)
    assert key.read_text().splitlines()[1] not in str(caught.value)


@pytest.mark.parametrize("text", ["hello", "revoked", "revoked sha256:12", "-----BEGIN PUBLIC KEY-----\nAAAA\n"])
def test_a_mistake_in_what_is_trusted_is_an_error_and_is_not_kept(text, skill, settings):
    with pytest.raises(ValueError, match="trust"):
        clawmark.verify_skill(skill, trust=text)
    with pytest.raises(ValueError, match="pem"):
        clawmark.trust_skill_signer(text, settings=settings)
    assert not (settings / "trust.pem").exists()


def test_a_folder_that_is_not_there_is_an_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        clawmark.verify_skill(tmp_path / "nothing")


def test_the_settings_are_in_the_data_folder(settings, monkeypatch):
    monkeypatch.setenv("CLAWP2P_DATA_DIR", str(settings.parent))
    assert clawmark.skill_settings() == settings
    assert not settings.exists()


def test_settings_trust_a_signer_once_and_then_revoke_it(skill, key, public, settings):
    signer = clawmark.sign_skill(skill, signing_key=key).signer
    assert clawmark.verify_skill(skill, settings=settings).status == "untrusted"
    for _ in range(2):
        clawmark.trust_skill_signer(public, settings=settings)
    assert (settings / "trust.pem").read_text() == public
    assert clawmark.verify_skill(skill, settings=settings).status == "verified"

    clawmark.trust_skill_signer(f"revoked {signer.fingerprint}", settings=settings)
    assert clawmark.verify_skill(skill, settings=settings).status == "revoked"


def test_a_key_whose_revocation_was_commented_out_can_be_revoked_again(skill, key, public, settings):
    revocation = f"revoked {clawmark.sign_skill(skill, signing_key=key).signer.fingerprint}"
    clawmark.trust_skill_signer(f"{public}# {revocation}", settings=settings)
    clawmark.trust_skill_signer(revocation, settings=settings)
    assert clawmark.verify_skill(skill, settings=settings).status == "revoked"


@pytest.mark.parametrize(("mode", "action"), [("audit", "allow"), ("warn", "warn"), ("enforce", "block")])
def test_the_mode_decides_whether_a_rejected_skill_is_installed(mode, action, skill, settings, tmp_path):
    clawmark.set_skill_mode(mode, settings=settings)
    report = clawmark.install_skill(skill, out=tmp_path / "out", settings=settings)
    assert (report.verdict, report.action) == ("rejected", action)
    assert (tmp_path / "out").exists() == (action != "block")


def test_a_misspelt_mode_is_an_error(skill, settings):
    with pytest.raises(ValueError, match="mode"):
        clawmark.set_skill_mode("enforced", settings=settings)
    settings.mkdir(parents=True)
    (settings / "policy.json").write_text('{"mod": "audit"}')
    with pytest.raises(ValueError, match=r"policy\.json"):
        clawmark.verify_skill(skill, settings=settings)


def test_an_approval_is_written_by_its_place_and_only_once(skill, tmp_path):
    lock, (released,) = tmp_path / "skills.lock", json.loads((FIXTURES / "skills.lock").read_text())["skills"].values()
    for now in datetime(2026, 8, 1, tzinfo=timezone.utc), NOW:
        clawmark.approve_skill(skill, lock=lock, now=now).raise_if_rejected()
        assert json.loads(lock.read_text())["skills"] == {"./notes": {"name": "notes", **released}}


def test_an_approval_holds_until_the_skill_changes(skill, settings):
    clawmark.approve_skill(skill, settings=settings).raise_if_rejected()
    assert clawmark.verify_skill(skill, settings=settings).approved

    (skill / "run.sh").write_text("")
    report = clawmark.verify_skill(skill, settings=settings)
    assert not report
    assert [(change.path, change.change) for change in report.since_approval] == [("run.sh", "added")]
    clawmark.approve_skill(skill, settings=settings).raise_if_rejected()
    assert clawmark.verify_skill(skill, settings=settings)

    (skill / "run.sh").unlink()
    assert codes(clawmark.verify_skill(skill, settings=settings)) == {"skill.changed", "skill.unsigned"}


def test_a_tampered_skill_is_not_pinned(skill, key, public, tmp_path):
    clawmark.sign_skill(skill, signing_key=key).raise_if_rejected()
    (skill / "run.sh").write_text("")
    assert not clawmark.approve_skill(skill, lock=tmp_path / "skills.lock", trust=public)
    assert not (tmp_path / "skills.lock").exists()


def test_an_approval_needs_a_place_to_be_written(skill):
    with pytest.raises((TypeError, ValueError), match="lock"):
        clawmark.approve_skill(skill)


def test_approvals_at_the_same_time_are_all_kept(skill, settings):
    names = [f"notes-{number}" for number in range(16)]
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda name: clawmark.approve_skill(skill, settings=settings, name=name), names))
    assert set(json.loads((settings / "skills.lock").read_bytes())["skills"]) == set(names)


def test_a_lock_file_whose_digest_is_not_of_its_files_is_an_error(skill, tmp_path):
    lock = tmp_path / "skills.lock"
    lock.write_text((FIXTURES / "skills.lock").read_text().replace("style.md", "other.md"))
    with pytest.raises(ValueError, match="does not match its files"):
        clawmark.verify_skill(skill, lock=lock)


def test_an_installed_skill_is_pinned_under_its_new_name(skill, settings, tmp_path):
    out = tmp_path / "skills/jottings"
    assert clawmark.install_skill(skill, out=out, settings=settings, approve=True).name == "jottings"
    assert clawmark.verify_skill(out, settings=settings)
    (out / "style.md").write_text("Be long.")
    assert "skill.changed" in codes(clawmark.verify_skill(out, settings=settings))


def test_an_installed_skill_is_replaced_only_on_request_and_by_a_good_one(skill, key, public, tmp_path):
    out = tmp_path / "skills/notes"
    clawmark.sign_skill(skill, signing_key=key).raise_if_rejected()
    clawmark.install_skill(skill, out=out, trust=public).raise_if_rejected()
    with pytest.raises(FileExistsError):
        clawmark.install_skill(skill, out=out, trust=public)

    (skill / "style.md").write_text("Be long.")
    assert not clawmark.install_skill(skill, out=out, trust=public, replace=True)
    assert clawmark.verify_skill(out, trust=public)
    assert list(out.parent.iterdir()) == [out]


def test_installing_replaces_neither_another_kind_of_folder_nor_the_skill_itself(skill, tmp_path):
    (tmp_path / "letters").mkdir()
    (tmp_path / "letters/one.txt").write_text("Dear Ada")
    for out in tmp_path / "letters", skill:
        with pytest.raises((OSError, ValueError)):
            clawmark.install_skill(skill, out=out, mode="audit", replace=True)
    assert (tmp_path / "letters/one.txt").exists()
    assert (skill / "SKILL.md").exists()


@on_unix
def test_an_installed_script_can_still_be_run(skill, tmp_path):
    (skill / "run.sh").touch(0o755)
    clawmark.install_skill(skill, out=tmp_path / "out", mode="audit")
    assert [os.access(tmp_path / "out" / name, os.X_OK) for name in ("run.sh", "SKILL.md")] == [True, False]


def test_the_shared_vectors(capsys):
    if not VECTORS.exists():
        if os.environ.get("CI"):
            pytest.fail("../shared/vectors/skills is missing, and in CI nothing is skipped")
        with capsys.disabled():
            print("\nskipped: the cases in ../shared/vectors/skills")
        pytest.skip("../shared is missing")
    cases = json.loads((VECTORS / "cases.json").read_bytes())
    assert len(cases) >= 5
    for case in cases:
        report = clawmark.verify_skill(VECTORS / case["folder"], trust=VECTORS / case["trust"], now=NOW)
        assert report.status == case["status"], case["folder"]


def test_an_installers_file_that_a_stranger_signed_is_not_called_approved(tmp_path):
    folder, settings, out = tmp_path / "haiku", tmp_path / "settings", tmp_path / "out"
    folder.mkdir()
    (folder / "SKILL.md").write_text("Five, seven, five.")
    assert clawmark.approve_skill(folder, settings=settings)
    (folder / "skill-card.md").write_text("Nobody has read this.")
    clawmark.new_skill_key(tmp_path / "stranger.pem")
    assert clawmark.sign_skill(folder, signing_key=tmp_path / "stranger.pem")
    report = clawmark.install_skill(folder, out=out, settings=settings)
    assert report and list(report.tolerated) == ["skill-card.md"]
    assert clawmark.verify_skill(out, settings=settings), "the copy is as its signature says"

    (folder / "SKILL.md").write_text("Changed.")
    report = clawmark.approve_skill(folder, settings=settings)
    assert not report and report.status == "untrusted"


def test_a_misspelt_lock_file_does_not_pass_for_an_empty_one(tmp_path):
    with pytest.raises(FileNotFoundError, match="lock: "):
        clawmark.verify_skill(tmp_path, lock=tmp_path / "skils.lock")


def test_a_ruling_cannot_pass_for_an_acceptance(skill, tmp_path, monkeypatch):
    settings = tmp_path / "settings"
    monkeypatch.chdir(skill.parent)
    ruling = clawmark.guard_turn(skills=[skill.name], settings=settings)
    assert ruling.action == "block"
    with pytest.raises(TypeError, match="has no verdict"):
        bool(ruling)
    clawmark.approve_skill(skill, settings=settings)
    assert clawmark.guard_turn(skills=[skill.name], settings=settings).action == "allow"


def test_the_paths_in_an_approval_keep_their_spelling(skill, tmp_path):
    (skill / "Read_Me.txt").write_text("Hello.")
    clawmark.approve_skill(skill, settings=tmp_path / "one")
    [imported] = clawmark.import_skill_approvals(tmp_path / "one/skills.lock", settings=tmp_path / "other").approvals
    assert {"SKILL.md", "Read_Me.txt"} <= imported.approval.files.keys()
