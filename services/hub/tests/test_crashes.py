"""A hub that is killed loses nothing that it acknowledged."""

import os
from pathlib import Path

from hubkit import sha256
from hubkit.load import NO_LIMITS, Load, check_no_step_is_half_taken


def test_after_sigkill_under_load_every_acknowledged_write_is_there(database, start_hub):
    hub = start_hub(*NO_LIMITS)
    load = Load(hub)
    for _ in range(4):
        with load.running():
            hub.kill()
        hub.start()
    load.check_all_is_there()
    check_no_step_is_half_taken(hub)


def test_a_start_clears_away_what_was_left_half_written_long_ago(hub, sender):
    sender.upload("A note.").expect(201)
    (stored,), uploads = hub.data.rglob(sha256("A note.")), hub.data / "hub/uploads"
    old, recent = [uploads / "old", Path(f"{stored}#1")], [uploads / "recent", Path(f"{stored}#2")]
    for file in old + recent:
        file.touch()
    for file in [*old, stored]:
        os.utime(file, (0, 0))
    hub.restart()
    assert [file for file in [*old, *recent, stored] if file.exists()] == [*recent, stored]
