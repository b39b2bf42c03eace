"""Putting skills in place: on many threads, through linked targets, and when that is cut short."""

import fcntl
import json
import os
import shutil
import signal
import subprocess
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest

from .kit import CLAWMARK, files_in


@pytest.mark.parametrize("is_archive", [False, True])
def test_many_skills_reach_each_target_whole_though_one_is_a_link_to_another(
    user, colleague, repository, lock, tmp_path, is_archive
):
    for number in range(20):
        repository.skill(f"skills/extra-{number}", "Count them.", {"data/number.txt": str(number)})
    repository.commit()
    skills = repository.path / "skills"
    source = shutil.make_archive(tmp_path / "all", "gztar", skills) if is_archive else repository.url
    user.add(source, "--framework", "claude-code", "--framework", "codex", "--lock", lock)
    colleague.skills.mkdir(parents=True)
    (colleague.home / ".claude").mkdir()
    (colleague.home / ".claude/skills").symlink_to(colleague.skills)

    synced = colleague.json("sync", "--lock", lock, "--threads", "8")["skills"]
    assert Counter(skill["outcome"] for skill in synced) == {"installed": 2 * 22, "current": 22}
    assert all(files_in(Path(skill["folder"]).parent) == files_in(skills) for skill in synced)
    colleague.run("skill", "sync", "--check", "--lock", lock)


def test_a_skill_that_two_targets_share_by_a_link_stays_until_neither_wants_it(user, colleague, repository, lock):
    for each in user, colleague:
        each.skills.mkdir(parents=True)
        (each.home / ".claude").mkdir()
        (each.home / ".claude/skills").symlink_to(each.skills)
    user.add(repository.url, "--framework", "claude-code", "--lock", lock)
    colleague.outcomes("sync", "--lock", lock)
    assert list(user.home.rglob(".archive")) == []

    assert user.outcomes("remove", "notes", "--lock", lock) == {"notes": "removed"}
    user.outcomes("remove", "pdf", "--framework", "claude-code", "--keep", "--lock", lock)
    assert colleague.outcomes("sync", "--lock", lock) == {"notes": "removed", "pdf": "current"}
    assert [skill.name for skill in colleague.skills.iterdir()] == ["pdf"]


def sync_with_signal(user, lock, name):
    """Sends the signal just before the second skill would be put in place. Returns the exit status."""
    # A sync locks the folder "sync", its scratch folder, its record, and then one staging folder for each skill.
    second = f"--inject=flock:when=5:signal={name}"
    command = ["strace", "--output=/dev/null", second, CLAWMARK, "skill", "sync", "--lock", lock, "--threads=1"]
    status = subprocess.run(command, env=user.env, capture_output=True, timeout=120).returncode
    for abandoned in (user.home / "tmp").iterdir():
        shutil.rmtree(abandoned)
    return status


@pytest.mark.parametrize("is_update", [False, True])
def test_what_a_killed_sync_has_placed_is_not_taken_for_the_users_own(user, colleague, repository, locked, is_update):
    def publish(body):
        repository.skill("skills/pdf", body)
        repository.skill("skills/notes", body)
        repository.commit()
        user.outcomes("update", "--approve", *locked)

    if is_update:
        colleague.outcomes("sync", *locked)
    publish("Second.")
    assert sync_with_signal(colleague, locked[1], "KILL") == -signal.SIGKILL
    assert "Second." in (colleague.skills / "notes/SKILL.md").read_text()

    publish("Third.")
    assert colleague.outcomes("sync", *locked) == {"notes": "replaced", "pdf": "replaced" if is_update else "installed"}
    user.outcomes("remove", "notes", "pdf", *locked)
    assert colleague.outcomes("sync", *locked) == {"notes": "removed", "pdf": "removed"}


def test_a_target_that_cannot_be_written_is_told_with_what_was_done(user, colleague, repository, lock):
    user.add(repository.url, "--framework", "claude-code", "--lock", lock)
    (colleague.home / ".claude").mkdir()
    (colleague.home / ".claude/skills").symlink_to("nowhere/skills")
    message = colleague.run("skill", "sync", "--lock", lock, status=2)
    assert "after 2 of 4 skills had been put in place" in message
    assert files_in(colleague.skills) == files_in(user.skills)


def test_a_sync_that_has_begun_to_place_skills_is_not_stopped_half_way(user, colleague, repository, locked):
    repository.skill("skills/zip", "Pack them.")
    repository.commit()
    user.add(repository.url, *locked)
    assert sync_with_signal(colleague, locked[1], "INT") == 0
    assert files_in(colleague.skills) == files_in(user.skills)


def start_sync(user, locked):
    command = [CLAWMARK, "skill", "sync", "--json", *locked]
    return subprocess.Popen(command, env=user.env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)


def test_syncs_that_start_together_install_each_skill_once(user, colleague, locked):
    syncs = [start_sync(colleague, locked) for _ in range(4)]
    reports = [json.loads(sync.communicate(timeout=120)[0]) for sync in syncs]
    assert [sync.returncode for sync in syncs] == [0] * 4
    assert Counter(skill["outcome"] for report in reports for skill in report["skills"]) == {
        "installed": 2,
        "current": 6,
    }
    assert files_in(colleague.skills) == files_in(user.skills)


def test_projects_that_share_a_skill_can_sync_together(user, colleague, repository, locked, tmp_path):
    other = shutil.copy(locked[1], tmp_path / "other.lock")
    syncs = [start_sync(colleague, ["--lock", lock]) for lock in [locked[1], other] * 2]
    reports = [json.loads(sync.communicate(timeout=120)[0]) for sync in syncs]
    outcomes = Counter(skill["outcome"] for report in reports for skill in report["skills"])
    assert outcomes == {"installed": 2, "current": 6}


@contextmanager
def another_sync(user):
    """Holds the lock that a running sync has. The user must have synced before."""
    (folder,) = user.home.rglob("sync")
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def test_a_sync_that_waits_can_be_interrupted_and_a_check_does_not_wait(colleague, locked):
    colleague.outcomes("sync", *locked)
    shutil.rmtree(colleague.skills)
    with another_sync(colleague):
        assert colleague.outcomes("sync", "--check", *locked, status=1) == {"notes": "missing", "pdf": "missing"}
        # The signal comes with the third attempt to take the lock.
        command = [
            "strace",
            "--output=/dev/null",
            "--inject=flock:when=3:signal=INT",
            CLAWMARK,
            "skill",
            "sync",
            *locked,
        ]
        assert subprocess.run(command, env=colleague.env, capture_output=True, timeout=120).returncode == -signal.SIGINT
    assert not colleague.skills.exists()


def test_a_sync_that_has_waited_goes_by_the_lock_file_as_it_is_by_then(user, repository, locked):
    user.outcomes("sync", *locked)
    repository.skill("skills/pdf", "Second.")
    repository.commit()
    command = ["strace", "--trace=flock", CLAWMARK, "skill", "sync", "--json", *locked]
    with another_sync(user):
        sync = subprocess.Popen(command, env=user.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        assert b"EAGAIN" in sync.stderr.readline()
        user.outcomes("update", "--approve", *locked)
    skills = json.loads(sync.communicate(timeout=120)[0])["skills"]
    assert [skill["outcome"] for skill in skills] == ["current", "current"]
    assert "Second." in (user.skills / "pdf/SKILL.md").read_text()


@pytest.mark.parametrize("is_sync", [False, True])
def test_a_removal_that_fails_part_way_says_what_has_gone(user, colleague, repository, lock, is_sync):
    user.add(repository.url, "--framework", "claude-code", "--skill", "notes", "--lock", lock)
    colleague.outcomes("sync", "--lock", lock)
    if is_sync:
        user.outcomes("remove", "notes", "--lock", lock)
    # These take the names of both places where Hermes's backups can go.
    for folder in colleague.skills, colleague.skills.parent:
        (folder / ".clawmark").write_text("")
    message = colleague.run("skill", *(["sync"] if is_sync else ["remove", "notes"]), "--lock", lock, status=2)
    (backup,) = (colleague.home / ".claude").rglob("notes")
    assert f'after moving "notes" to {backup}' in message
    assert (colleague.skills / "notes/SKILL.md").exists()
