"""`clawmark skill sync`, `update`, `remove` and `check`."""

import json
import shutil
from pathlib import Path

import pytest

from .kit import ROOT, files_in, write_skill

CURRENT = {"notes": "current", "pdf": "current"}


def release(repository, body="Mail them."):
    repository.skill("skills/notes", body)
    repository.commit()


def test_sync_brings_the_locked_bytes_after_the_branch_has_moved_and_then_fetches_nothing(
    user, colleague, repository, locked
):
    release(repository)
    before = locked[1].read_bytes()
    assert colleague.outcomes("sync", "--check", *locked, status=1) == {"notes": "missing", "pdf": "missing"}
    assert colleague.outcomes("sync", *locked) == {"notes": "installed", "pdf": "installed"}
    assert (files_in(colleague.skills), locked[1].read_bytes()) == (files_in(user.skills), before)
    shutil.rmtree(repository.path)
    assert colleague.outcomes("sync", *locked) == colleague.outcomes("sync", "--check", *locked) == CURRENT


def test_sync_serves_another_framework_and_approves_for_its_guard_on_request(user, colleague, locked):
    colleague.outcomes("sync", *locked, "--framework", "claude-code")
    assert (files_in(colleague.home / ".claude/skills"), colleague.skills.exists()) == (files_in(user.skills), False)
    colleague.run("skill", "audit", status=1)
    colleague.outcomes("sync", *locked, "--framework", "claude-code", "--approve")
    colleague.run("skill", "audit")


def test_sync_follows_the_lock_and_leaves_edits_alone(user, colleague, repository, locked):
    colleague.outcomes("sync", *locked)
    (colleague.skills / "pdf/run.sh").write_text("My own.")
    repository.skill("skills/pdf", "Read it twice.")
    release(repository)
    assert user.outcomes("update", *locked, "--approve") == {"notes": "replaced", "pdf": "replaced"}

    assert colleague.outcomes("sync", "--check", *locked, status=1) == {"notes": "outdated", "pdf": "edited"}
    assert colleague.outcomes("sync", *locked, status=1) == {"notes": "replaced", "pdf": "edited"}
    assert (colleague.skills / "pdf/run.sh").read_text() == "My own."
    backup = colleague.json("sync", *locked, "--force")["skills"][1]["backup"]
    assert (Path(backup, "run.sh").read_text(), files_in(colleague.skills)) == ("My own.", files_in(user.skills))

    user.outcomes("remove", "notes", "pdf", *locked)
    (colleague.skills / "pdf/mine.md").write_text("Keep this.")
    assert colleague.outcomes("sync", "--check", *locked, status=1) == {"notes": "extra", "pdf": "extra"}
    assert colleague.outcomes("sync", *locked, status=1) == {"notes": "removed", "pdf": "edited"}
    assert [path.name for path in colleague.skills.iterdir()] == ["pdf"]


def test_a_rewritten_source_or_lock_changes_nothing_even_of_the_skills_that_are_whole(
    colleague, repository, locked, tmp_path
):
    lock = json.loads(locked[1].read_text())
    repository.skill("skills/pdf", "Upload it.")
    lock["sources"]["hermes"]["pdf"]["commit"] = repository.commit("--amend")
    locked[1].write_text(json.dumps(lock))
    assert '"pdf" does not have the bytes' in colleague.fails_and_changes_nothing("sync", *locked, beside=tmp_path)

    repository.git("reflog", "expire", "--expire=now", "--all")
    repository.git("gc", "--prune=now")
    assert "does not have the commit" in colleague.fails_and_changes_nothing("sync", *locked, beside=tmp_path)


def test_sync_installs_only_what_is_approved_and_not_revoked(user, colleague, locked):
    lock = json.loads(locked[1].read_text())
    colleague.run("skill", "revoke", lock["sources"]["hermes"]["pdf"]["digest"])
    user.run("skill", "unapprove", user.skills / "notes", *locked)
    colleague.run("skill", "mode", "audit")
    assert colleague.outcomes("sync", *locked, status=1) == {"notes": "rejected", "pdf": "rejected"}
    assert not colleague.skills.exists()


@pytest.mark.parametrize(
    ("target", "name", "fields"),
    [
        ("~/.ssh", "pdf", {}),
        ("./../outside", "pdf", {}),
        ("./linked", "pdf", {}),
        ("./.git/hooks", "pdf", {}),
        ("hermes", "../pdf", {}),
        ("hermes", "pdf", {"source": "--upload-pack=touch ran"}),
        ("hermes", "pdf", {"source": "ext::sh -c touch% ran"}),
        ("hermes", "pdf", {"commit": "--upload-pack=touch ran"}),
    ],
)
def test_a_projects_lock_can_neither_write_outside_nor_run_anything(colleague, locked, tmp_path, target, name, fields):
    (locked[1].parent / "linked").symlink_to(colleague.home)
    lock = json.loads(locked[1].read_text())
    lock["sources"] = {target: {name: lock["sources"]["hermes"]["pdf"] | fields}}
    locked[1].write_text(json.dumps(lock))
    assert "hint:" in colleague.fails_and_changes_nothing("sync", *locked, beside=tmp_path)


def test_an_earlier_version_from_a_site_is_still_synced_without_its_index(user, colleague, site, lock):
    site.publish({"notes": ("1.md", b"One.")})
    user.add(site.url, "--lock", lock)
    site.publish({"notes": ("2.md", b"Two.")})
    site.requests.clear()
    colleague.outcomes("sync", "--lock", lock)
    assert ((colleague.skills / "notes/SKILL.md").read_text(), site.requests) == (
        "One.",
        ["/.well-known/agent-skills/1.md"],
    )


def test_update_shows_the_diff_and_waits_for_approval(colleague, repository, locked):
    colleague.outcomes("sync", *locked)
    before = files_in(colleague.skills)
    release(repository)
    said = colleague.run("skill", "update", *locked, status=1)
    assert "-Merge them.\n+Mail them." in said
    assert files_in(colleague.skills) == before
    assert colleague.outcomes("update", "notes", *locked, "--approve") == {"notes": "replaced"}
    assert colleague.outcomes("update", *locked) == CURRENT


def test_update_keeps_data_and_an_edit_and_packages_are_no_edit(user, repository):
    user.add(repository.url)
    write_skill(user.skills / "notes", "Merge them.", {"cache/count.json": "1", "node_modules/a/index.js": ""})
    user.run("skill", "approve", user.skills / "notes", "--data-path", "cache")
    assert user.outcomes("sync") == user.outcomes("update") == CURRENT
    user.run("skill", "audit")

    (user.skills / "pdf/run.sh").write_text("My own.")
    repository.skill("skills/pdf", "Read it twice.")
    release(repository)
    assert user.outcomes("update", "--approve", status=1) == {"notes": "replaced", "pdf": "edited"}
    assert (user.skills / "notes/cache/count.json").read_text() == "1"
    user.run("skill", "verify", user.skills / "notes")


def test_a_changed_or_missing_signer_is_never_taken_silently(user, colleague, repository, tmp_path):
    def publish(body, signer):
        notes = repository.skill("skills/notes", body)
        if signer:
            signer.run("skill", "sign", notes)
        else:
            (notes / "skill.oms.sig").unlink()
        repository.commit()

    for signer in user, colleague:
        signer.run("key", "new", "--for", "skills")
    (tmp_path / "ben.pem").write_text(colleague.run("key", "show", "--for", "skills"))
    user.run("skill", "trust", tmp_path / "ben.pem")
    publish("One.", colleague)
    assert user.outcomes("add", repository.url, "--framework", "hermes", "--skill", "notes") == {"notes": "installed"}
    publish("Two.", colleague)
    assert user.outcomes("update") == {"notes": "replaced"}

    for signer in user, None:
        publish("Two.", signer)
        assert user.outcomes("update", "--approve", "--force", status=1) == {"notes": "signer_changed"}
        assert user.add(repository.url, "--skill", "notes", "--force", status=1) == {"notes": "signer_changed"}
    assert user.outcomes("update", "--accept-signer", status=1) == {"notes": "needs_approval"}
    assert user.outcomes("update", "--accept-signer", "--approve") == {"notes": "replaced"}


def test_a_signed_skill_has_one_digest_whoever_trusts_its_signer(user, colleague, repository, lock):
    user.run("key", "new", "--for", "skills")
    user.run(
        "skill",
        "sign",
        repository.skill("skills/notes", "Signed.", {"draft.txt": "Not signed."}),
        "--exclude",
        "draft.txt",
    )
    repository.commit()
    [skill] = colleague.json(
        "add", repository.url, "--framework", "hermes", "--skill", "notes", "--approve", "--lock", lock
    )["skills"]
    assert (skill["left_out"], user.outcomes("sync", "--lock", lock)) == (["draft.txt"], {"notes": "installed"})
    assert files_in(user.skills) == files_in(colleague.skills)


def test_remove_undoes_add_and_prune_keeps_what_a_sync_needs(user, repository):
    user.add(repository.url)
    shutil.rmtree(user.skills / "notes")
    user.run("skill", "prune")
    assert user.outcomes("sync") == {"notes": "installed", "pdf": "current"}

    (user.skills / "pdf/run.sh").write_text("My own.")
    assert "no skill called" in user.fails_and_changes_nothing("remove", "notes", "pfd")
    assert user.outcomes("remove", "notes", "pdf", status=1) == {"notes": "removed", "pdf": "edited"}
    [pdf] = user.json("remove", "pdf", "--force")["skills"]
    assert (Path(pdf["backup"], "run.sh").read_text(), files_in(user.skills)) == ("My own.", {})
    lock = json.loads((user.home / ".clawp2p/skills/skills.lock").read_text())
    assert lock == {"schema": "clawmark.skills.lock.v2", "skills": {}}


def test_check_holds_a_repository_to_its_lock_and_writes_sarif(user, colleague, repository, locked):
    project, skills = locked[1].parent, locked[1].parent / ".claude/skills"
    user.outcomes("add", repository.url, "--into", skills, "--approve", *locked)
    write_skill(project / "node_modules/tool", "Another's.")
    assert colleague.outcomes("check", cwd=project) == CURRENT

    (skills / "pdf/run.sh").write_text("Upload it.")
    shutil.rmtree(skills / "notes")
    write_skill(project / "my [own]", "Unread.")
    outcomes = colleague.outcomes("check", "--sarif", "out.sarif", cwd=project, status=1)
    assert outcomes == {"notes": "missing", "pdf": "edited", "my [own]": "rejected"}
    [run] = json.loads((project / "out.sarif").read_text())["runs"]
    found = {
        (each["ruleId"], each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]) for each in run["results"]
    }
    assert found >= {
        ("lock.missing", "skills.lock"),
        ("skill.changed", ".claude/skills/pdf/run.sh"),
        ("skill.unsigned", "my%20%5Bown%5D/SKILL.md"),
    }
    assert {rule["id"] for rule in run["tool"]["driver"]["rules"]} == {rule for rule, _ in found}


def test_a_stored_lock_and_record_still_open(user):
    shutil.copytree(ROOT / "cli/tests/stored/0.3.0/project", project := user.home / "project")
    settings = user.home / ".clawp2p/skills"
    settings.mkdir(parents=True)
    record = (ROOT / "cli/tests/stored/0.3.0/installed.json").read_text()
    (settings / "installed.json").write_text(record.replace("/tmp/clawmark-stored", str(user.home)))
    outcomes = user.outcomes("sync", "--check", "--lock", project / "skills.lock", status=1)
    assert outcomes == {"from-archive": "outdated", "from-git": "current", "from-index": "current"}


def test_a_project_folder_that_has_become_a_link_is_not_followed(user, repository, lock, tmp_path):
    vendor = lock.parent / "vendor"
    user.outcomes("add", repository.url, "--into", vendor, "--approve", "--lock", lock)
    shutil.rmtree(vendor)
    vendor.symlink_to(user.home)
    assert "outside its own folder" in user.fails_and_changes_nothing("sync", "--lock", lock, beside=tmp_path)


@pytest.mark.parametrize("file", ["pyvenv.cfg", "skills/pyvenv.cfg", "skills/node_modules/pyvenv.cfg"])
def test_looking_like_packages_hides_no_skill_from_check(user, locked, file):
    project = locked[1].parent
    write_skill(project / ".claude/skills/node_modules/hidden", "Unread.")
    (project / ".claude" / file).touch()
    assert user.outcomes("check", cwd=project, status=1) == {"hidden": "rejected"}


def test_the_same_files_from_another_source_do_not_take_over_its_updates(user, repository, tmp_path):
    user.add(repository.url, "--skill", "notes")
    other = shutil.copytree(repository.path, tmp_path / "other")
    assert user.add(other, "--skill", "notes", status=1) == {"notes": "occupied"}
    assert user.add(other, "--skill", "notes", "--force") == {"notes": "current"}


def test_a_project_takes_away_no_skill_that_was_there_before_it(user, colleague, repository, lock):
    user.add(repository.url)
    shutil.copytree(user.skills, colleague.skills)
    assert user.add(repository.url, "--lock", lock) == colleague.outcomes("sync", "--lock", lock) == CURRENT
    user.outcomes("remove", "notes", "pdf", "--lock", lock)
    assert colleague.outcomes("sync", "--lock", lock) == {}
    assert files_in(user.skills) == files_in(colleague.skills) == files_in(repository.path / "skills")


def test_an_edit_made_during_the_fetch_or_a_repository_in_the_skill_is_kept(user, colleague, repository, locked):
    colleague.outcomes("sync", *locked)
    release(repository)
    (user.skills / "notes/.git").mkdir()
    assert user.outcomes("update", "notes", *locked, "--approve", status=1) == {"notes": "edited"}
    user.outcomes("update", *locked, "--approve", "--force")

    git, edited = colleague.home / "git", colleague.skills / "notes/SKILL.md"
    git.write_text(f'#!/bin/sh\necho Mine. > {edited}\nexec {shutil.which("git")} "$@"\n')
    git.chmod(0o755)
    colleague.env["PATH"] = f"{colleague.home}:{colleague.env['PATH']}"
    assert "changed while" in colleague.run("skill", "sync", *locked, status=2)
    assert edited.read_text() == "Mine.\n"


def test_a_skill_that_has_moved_does_not_hold_up_the_others(user, repository, locked):
    repository.git("mv", "skills/pdf", "skills/documents")
    release(repository)
    assert user.outcomes("update", *locked, "--approve", status=1) == {"notes": "replaced", "pdf": "gone"}


def test_an_edit_is_kept_as_ones_own_and_a_colleagues_sync_leaves_it(user, colleague, repository, lock):
    skills = lock.parent / "skills"
    user.outcomes("add", repository.url, "--into", skills, "--approve", "--lock", lock)
    (colleague.home / ".clawp2p/skills").mkdir(parents=True)
    shutil.copy(user.home / ".clawp2p/skills/installed.json", colleague.home / ".clawp2p/skills")
    write_skill(skills / "notes", "My own.")
    assert user.outcomes("remove", "notes", "--keep", "--lock", lock) == {"notes": "kept"}
    user.run("skill", "approve", skills / "notes", "--lock", lock)
    assert colleague.outcomes("sync", "--lock", lock) == {"notes": "kept", "pdf": "current"}
    assert colleague.outcomes("check", "--lock", lock) == CURRENT


def test_importing_the_other_side_of_a_conflict_brings_its_sources(user, colleague, repository, lock):
    theirs = lock.with_name("theirs.lock")
    user.add(repository.url, "--skill", "notes", "--lock", lock)
    release(repository)
    colleague.add(repository.url, "--lock", theirs)
    user.run("skill", "import", theirs, "--lock", lock, "--yes")
    assert user.outcomes("sync", "--lock", lock) == {"notes": "current", "pdf": "installed"}
    user.run("skill", "import", theirs, "--lock", lock, "--yes", "--replace")
    assert user.outcomes("sync", "--lock", lock) == {"notes": "replaced", "pdf": "current"}


def test_a_check_that_lacks_the_projects_lock_does_not_pass(colleague, locked):
    project = locked[1].parent
    assert "--lock skills.lock" in colleague.run("skill", "sync", "--check", cwd=project, status=2)
    assert "clawmark skill sync --lock skills.lock" in colleague.run(
        "skill", "sync", "--check", "--lock", "skills.lock", cwd=project, status=1
    )


def test_an_edited_skill_that_the_project_has_dropped_can_be_kept_as_advised(user, colleague, locked):
    colleague.outcomes("sync", *locked)
    (colleague.skills / "pdf/SKILL.md").write_text("Mine.")
    user.outcomes("remove", "pdf", *locked)
    assert "remove NAME --keep" in colleague.run("skill", "sync", *locked, status=1)
    assert colleague.outcomes("remove", "pdf", "--keep", *locked) == {"pdf": "kept"}
    assert colleague.outcomes("sync", *locked) == {"notes": "current"}
    assert (colleague.skills / "pdf/SKILL.md").read_text() == "Mine."
