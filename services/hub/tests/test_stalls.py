"""Clients and stores that go silent. Each story waits out one of the hub's real limits, so they all run at once."""

import http.client
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import pytest
from browsing import Login
from hubkit import TIMEOUT, Hub, clawmark, profile, reply_on, sha256, wait_until
from hubkit.relay import Relay, relayed_bucket, relayed_database

LARGE = bytes(32 << 20)
LARGE_PATH = f"/v1/content/{sha256(LARGE)}"
# At 100 kB/s this takes longer than any of the hub's limits on silence.
NOTES = b"A line of notes, one of many.\n" * 150_000
UNAVAILABLE = (503, "service.unavailable")


class Stage:
    """What one story has started."""

    def __init__(self, folder, cluster, new_bucket):
        self.folder, self.cluster, self.new_bucket, self.ends = folder, cluster, new_bucket, ExitStack()

    def hub(self, name="hub", **places):
        hub = Hub(self.folder / name, **places).start()
        self.ends.callback(hub.kill)
        return hub

    def relay(self, url):
        return self.ends.enter_context(closing(Relay(url)))

    def hub_on_a_relayed_bucket(self):
        bucket = self.new_bucket()
        relay = self.relay(bucket.env["AWS_ENDPOINT"])
        return self.hub(bucket=relayed_bucket(relay, bucket)), relay

    def command_by_way_of_a_relay(self, hub):
        """Gives a function that runs `clawmark exchange` as a new agent, and the relay that it calls through."""
        relay, data = self.relay(hub.url), ["--data", self.folder / "agent", "--json"]
        clawmark("exchange", "register", "caller", "--hub", relay.url, *data)
        return lambda *arguments, **options: clawmark("exchange", *arguments, *data, **options), relay

    def in_background(self, call, *arguments):
        threads = ThreadPoolExecutor()
        self.ends.callback(threads.shutdown, wait=False)
        return threads.submit(call, *arguments)


def a_head_that_never_ends_is_cut_off(stage):
    hub = stage.hub()
    with socket.create_connection(hub.address.split(":"), TIMEOUT) as connection, pytest.raises(ConnectionError):
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: ")
        for _ in range(TIMEOUT):
            connection.sendall(b"a")
            time.sleep(1)


def a_body_that_stops_or_only_drips_gets_408(stage):
    hub = stage.hub()
    stopped = hub.begin("POST", "/v1/agents/register", 100, b"{")
    dripping = hub.register().begin("PUT", LARGE_PATH, len(LARGE), LARGE[: 1 << 20])
    while not any(line.get("method") == "PUT" for line in hub.log()):
        with suppress(ConnectionError):
            dripping.sendall(b"\0")
        time.sleep(1)
    for reply in reply_on(stopped), reply_on(dripping):
        assert (reply.refusal, reply.json["detail"]) == ((408, "service.bad_request"), "The upload was too slow.")
    assert list((hub.data / "hub/uploads").iterdir()) == []


def a_reader_that_stops_is_let_go(stage):
    hub = stage.hub()
    agent = hub.register()
    agent.upload(LARGE).expect(201)
    connection = agent.begin("GET", LARGE_PATH, 0)
    wait_until(lambda: sha256(LARGE) in hub.open_files(), "the download has begun")
    wait_until(lambda: sha256(LARGE) not in hub.open_files(), "the hub has closed the file")
    with pytest.raises((http.client.IncompleteRead, ConnectionError)):
        reply_on(connection)


def a_download_from_s3_may_take_longer_than_30_seconds(stage):
    agent = stage.hub(bucket=stage.new_bucket()).register()
    agent.upload(LARGE).expect(201)
    with agent.begin("GET", LARGE_PATH, 0) as connection, http.client.HTTPResponse(connection) as response:
        response.begin()
        received = 0
        for _ in range(34):
            received += len(response.read(256 << 10))
            time.sleep(1)
        assert received + len(response.read()) == len(LARGE)


def a_silent_file_store_means_503(stage):
    hub, relay = stage.hub_on_a_relayed_bucket()
    agent = hub.register()
    relay.hold(b"sha256/")
    assert agent.upload("A note.").refusal == UNAVAILABLE
    relay.release()
    agent.upload("A note.").expect(201)


def a_steady_upload_to_s3_may_take_longer_than_30_seconds(stage):
    hub, relay = stage.hub_on_a_relayed_bucket()
    agent, relay.bytes_per_second = hub.register(), 100_000
    agent.upload(NOTES).expect(201)
    relay.bytes_per_second = None
    assert agent.download(NOTES).body == NOTES


def an_upload_to_s3_that_stalls_half_way_means_503(stage):
    hub, relay = stage.hub_on_a_relayed_bucket()
    relay.hold(b"Stall here.")
    assert hub.register().upload(NOTES[:100_000] + b"Stall here." * 9 + NOTES).refusal == UNAVAILABLE
    assert "timed out" in hub.errors()


def a_reply_that_needs_a_slow_download_from_s3_waits_for_it(stage):
    hub, relay = stage.hub_on_a_relayed_bucket()
    submission = hub.register().send(hub.register(), {"notes.md": NOTES + "\u202e".encode()})
    relay.bytes_per_second = 105_000
    assert "1 hidden" in hub.get(f"/review/{submission['id']}", Login(hub).headers).text


def a_download_from_s3_that_stalls_means_503(stage):
    hub, relay = stage.hub_on_a_relayed_bucket()
    submission = hub.register().send(hub.register(), {"notes.md": NOTES + b"Stall here." * 9})
    relay.hold(b"Stall here.")
    page = stage.in_background(hub.get, f"/review/{submission['id']}", Login(hub).headers)
    wait_until(lambda: relay.is_holding, "the download has stalled")
    # The hub tries to resume it. Any bytes that came then would restart its clock.
    relay.hold(b"GET ")
    assert page.result().status == 503


def the_command_waits_for_a_slow_reply(stage):
    hub = stage.hub()
    for _ in range(50):
        hub.register(description="x" * 1000)
    exchange, relay = stage.command_by_way_of_a_relay(hub)
    relay.bytes_per_second, began = 1800, time.monotonic()
    assert exchange("peers").stdout.count("x" * 1000) >= 49
    assert time.monotonic() - began > 30, "the reply must be slow enough to show anything"


def the_command_gives_up_on_a_silent_hub(stage):
    exchange, relay = stage.command_by_way_of_a_relay(stage.hub())
    relay.hold(b"200 OK")
    assert "stopped answering" in exchange("peers", status=2).text


def a_hub_that_stalls_in_a_change_holds_up_no_other(stage):
    database = stage.cluster.create()
    relay = stage.relay(database.url)
    bucket = stage.new_bucket()
    north = stage.hub("north", database=relayed_database(relay, database), bucket=bucket)
    south = stage.hub("south", database=database, bucket=bucket)
    submission = south.register().send(south.register())
    relay.hold(b"COMMIT")
    stalled = stage.in_background(north.admin.review, submission, "approve")
    wait_until(lambda: relay.is_holding, "the change has its locks")
    north.process.send_signal(signal.SIGSTOP)
    south.admin.reject(submission)
    north.process.send_signal(signal.SIGCONT)
    relay.release()
    assert stalled.result().refusal == UNAVAILABLE
    assert north.admin.events(subject=submission["id"]) == ["submission.created", "submission.rejected"]


def a_database_that_goes_silent_means_503_until_it_answers_again(stage):
    database = stage.cluster.create()
    relay = stage.relay(database.url)
    hub = stage.hub(database=relayed_database(relay, database))
    agent = hub.register()
    relay.hold(b"COMMIT")
    unanswered = stage.in_background(hub.post, "/v1/agents/register", profile())
    wait_until(lambda: relay.is_holding, "a change is under way")
    relay.lose_connections()
    assert unanswered.result().refusal == UNAVAILABLE
    assert "gave no answer" in hub.errors()
    wait_until(lambda: agent.upload("A note.").status == 201, "it has connected again")
    assert len(agent.all("/v1/agents")) == 1


def a_database_that_stays_away_means_503(stage):
    database = stage.cluster.create()
    relay = stage.relay(database.url)
    hub = stage.hub(database=relayed_database(relay, database))
    agent = hub.register()
    relay.close()
    for reply in agent.get("/v1/deliveries"), agent.upload("A note."):
        assert (reply.refusal, reply.headers["Retry-After"]) == (UNAVAILABLE, "2")
    assert "the database cannot be reached" in hub.errors()
    assert hub.stop() == 0


STORIES = [
    a_head_that_never_ends_is_cut_off,
    a_body_that_stops_or_only_drips_gets_408,
    a_reader_that_stops_is_let_go,
    a_download_from_s3_may_take_longer_than_30_seconds,
    a_silent_file_store_means_503,
    a_steady_upload_to_s3_may_take_longer_than_30_seconds,
    an_upload_to_s3_that_stalls_half_way_means_503,
    a_reply_that_needs_a_slow_download_from_s3_waits_for_it,
    a_download_from_s3_that_stalls_means_503,
    the_command_waits_for_a_slow_reply,
    the_command_gives_up_on_a_silent_hub,
    a_hub_that_stalls_in_a_change_holds_up_no_other,
    a_database_that_goes_silent_means_503_until_it_answers_again,
    a_database_that_stays_away_means_503,
]


@pytest.fixture(scope="module")
def endings(tmp_path_factory, cluster, new_bucket):
    def tell(story, stage):
        with stage.ends:
            story(stage)

    stages = {story: Stage(tmp_path_factory.mktemp("story"), cluster, new_bucket) for story in STORIES}
    with ThreadPoolExecutor(len(STORIES)) as threads:
        return {story: threads.submit(tell, story, stage) for story, stage in stages.items()}


@pytest.mark.parametrize("story", STORIES)
def test_stalls(endings, story):
    endings[story].result()
