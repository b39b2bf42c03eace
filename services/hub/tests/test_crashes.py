"""A hub that is killed loses nothing that it acknowledged."""

import os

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


def test_a_start_clears_away_uploads_that_were_left_long_ago(hub):
    old, recent = hub.data / "hub/uploads/old", hub.data / "hub/uploads/recent"
    old.touch()
    recent.touch()
    os.utime(old, (0, 0))
    hub.restart()
    assert (old.exists(), recent.exists()) == (False, True)
