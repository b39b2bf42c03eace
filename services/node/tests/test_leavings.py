"""What an agent leaves in `state/` and `history.log` is untrusted. Every test runs under both sandboxes."""

import os
import socket
from pathlib import Path

import pytest
from nodekit.agents import attempt

EARLIER = "an earlier line\n"


def test_state_is_kept_as_the_agent_changed_it(run):
    def rearrange():
        Path("state/old").unlink()
        Path("state/notes/kept").rename("state/notes/größer")
        Path("state/.hidden").write_bytes(b"\0\xff")
        Path("state/empty").touch()

    left = run(rearrange, files={"state/old": "gone", "state/notes/kept": "moved"}).left
    assert left.state == {"notes/größer": b"moved", ".hidden": b"\0\xff", "empty": b""}


def test_what_looks_like_litter_or_a_secret_is_kept_too(run):
    # `pack` leaves such files out of a source folder, but here they are an agent's memory.
    names = [".env", ".DS_Store", ".clawignore", "__pycache__/a.pyc", ".git/HEAD", "manifest.json"]

    def store():
        for name in names:
            Path("state", name).parent.mkdir(exist_ok=True)
            Path("state", name).write_text("*")

    assert run(store).left.state == dict.fromkeys(names, b"*")


def test_links_pipes_and_sockets_are_neither_followed_nor_kept(run, tmp_path):
    secret = tmp_path / "private/secret"
    secret.parent.mkdir()
    secret.write_text("the host's")

    def lay_traps():
        Path("state/plain").write_text("kept")
        Path("state/to-file").symlink_to(secret)
        Path("state/to-folder").symlink_to(Path(secret).parent)
        Path("state/loop").symlink_to("loop")
        os.mkfifo("state/pipe")
        socket.socket(socket.AF_UNIX).bind("state/socket")
        return attempt(os.mknod, "state/device", 0o20666, os.makedev(1, 3))

    outcome = run(lay_traps)
    assert outcome.value == "EPERM"
    assert outcome.warnings == ["run.special_file"] * 5
    assert outcome.left.state == {"plain": b"kept"}


@pytest.mark.parametrize("trap", ["link", "pipe", "socket"])
def test_a_special_file_at_migrate_to_asks_for_nothing(run, tmp_path, trap):
    target = tmp_path / "target"
    target.write_text("planted:1")

    def lay_trap():
        path = "state/migrate_to.txt"
        if trap == "link":
            Path(path).symlink_to(target)
        elif trap == "pipe":
            os.mkfifo(path)
        else:
            socket.socket(socket.AF_UNIX).bind(path)

    outcome = run(lay_trap)
    assert (outcome.migrate_to, outcome.warnings, outcome.left.state) == (None, ["run.special_file"], {})
    assert target.read_text() == "planted:1"


def test_migrate_to_is_read_with_its_white_space_and_then_removed(run):
    def ask():
        Path("state/migrate_to.txt").write_bytes(b"\xef\xbb\xbf next:1\r\n")

    outcome = run(ask)
    assert (outcome.migrate_to, outcome.left.state) == ("next:1", {})


def test_migrate_to_cannot_put_a_line_into_the_history(run):
    def forge():
        Path("state/migrate_to.txt").write_text("next:1\n2026-01-01T00:00:00+00:00\tstart\tnode=forged")

    outcome = run(forge)
    assert (outcome.migrate_to, outcome.warnings) == (None, ["migration.not_allowed"])
    assert outcome.left.history == ["start node=local hop=0", "exit code=0 node=local hop=0"]


def test_files_that_the_agent_made_unreadable_are_kept(run):
    def lock_up():
        Path("state/folder").mkdir()
        Path("state/folder/file").write_text("kept")
        for path in ("state/folder/file", "state/folder"):
            Path(path).chmod(0)

    assert run(lock_up).left.state == {"folder/file": b"kept"}


def test_each_name_that_a_bundle_cannot_hold_fails_the_run(run):
    def misname():
        for name in (b"10:30", b"back\\slash", b"new\nline", b"\xff"):
            os.close(os.open(b"state/" + name, os.O_CREAT))
        deep = Path("state", *["d" * 200] * 16)
        deep.mkdir(parents=True)
        (deep / "file").touch()

    outcome = run(misname)
    assert (outcome.reasons, outcome.exit_code) == (["run.bad_name"] * 5, 0)


def test_what_the_agent_appends_to_the_history_is_kept_on_lines_of_its_own(run):
    def append():
        with Path("history.log").open("a") as history:
            history.write("with no end of line")

    outcome = run(append, files={"history.log": EARLIER})
    assert outcome.warnings == []
    assert outcome.left.history == [
        "an earlier line",
        "start node=local hop=0",
        "with no end of line",
        "exit code=0 node=local hop=0",
    ]


def truncate_the_history():
    Path("history.log").write_text("")


def overwrite_the_history():
    history = Path("history.log")
    history.write_text(history.read_text().replace("earlier", "altered") + "and one more\n")


@pytest.mark.parametrize("vandal", [truncate_the_history, overwrite_the_history])
def test_the_history_that_arrived_cannot_be_changed(run, vandal):
    outcome = run(vandal, files={"history.log": EARLIER})
    assert outcome.warnings == ["run.history"]
    assert outcome.left.history == ["an earlier line", "start node=local hop=0", "exit code=0 node=local hop=0"]
