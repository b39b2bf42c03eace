"""Clients that are slow, that hang up, or that are too many."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from nodekit import wait_until
from nodekit.clients import (
    SLOW,
    begin_download,
    begin_upload,
    connect,
    is_sending,
    read_refusal,
    read_to_the_end,
    reset,
    stop_reading,
)


@pytest.fixture
def large_run(node, pack):
    return node.host(pack(files={"state/ballast": random.Random(0).randbytes(8 << 20)}))["run_id"]


def uploads(node):
    return sum(path.is_file() for path in (node.data / "agents/work").iterdir())


def test_each_kind_of_slow_client_is_cut_off_and_delays_nobody(node, pack, large_run):
    """They wait side by side, so this takes as long as the node's longest patience: 30 seconds."""
    with ThreadPoolExecutor(len(SLOW) + 1) as threads:
        clients = [threads.submit(client, node) for client in SLOW] + [threads.submit(stop_reading, node, large_run)]
        assert node.host(pack())["status"] == "completed"
        for client in clients:
            client.result()
    node.wait_until_tidy()


def test_a_sender_that_hangs_up_at_any_moment_gets_one_run_by_trying_again(node, pack):
    for hang_up in (reset, lambda connection: connection.close()):
        for missing in (1, 0):
            bundle = pack()
            connection = begin_upload(node, len(bundle.data))
            connection.sendall(bundle.data[: len(bundle.data) - missing])
            hang_up(connection)
            assert node.host(bundle)["status"] == "completed"
    assert len(node.runs()) == 4
    node.wait_until_tidy()


def test_a_download_that_is_abandoned_is_let_go_and_can_be_repeated(node, large_run):
    reset(begin_download(node, large_run))
    wait_until(lambda: not is_sending(node, large_run), "the node has closed the bundle", patience=20)
    assert len(node.fetch(large_run).state["ballast"]) == 8 << 20


def test_one_address_has_at_most_32_uploads_under_way_and_others_still_get_in(node, pack):
    bundle = pack()
    with ExitStack() as held:
        for _ in range(32):
            held.enter_context(begin_upload(node, 1000, source="127.0.0.2"))
        wait_until(lambda: uploads(node) == 32, "they have all begun")
        assert read_refusal(held.enter_context(begin_upload(node, 1000, source="127.0.0.2"))) == (503, "service.busy")
        assert node.host(bundle)["status"] == "completed"

    node.wait_until_tidy()
    with begin_upload(node, 0, source="127.0.0.2") as connection:
        assert read_refusal(connection) == (400, "archive.unreadable")


def test_a_connection_past_the_256th_waits_its_turn(node):
    def sockets():
        return sum(file.startswith("socket:") for file in node.descriptors())

    with ExitStack() as held:
        idle = [held.enter_context(connect(node, f"127.0.0.{2 + n % 4}")) for n in range(256)]
        wait_until(lambda: sockets() > 256, "they have been taken")
        late = held.enter_context(connect(node))
        late.sendall(b"GET /status HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        late.settimeout(0.3)
        with pytest.raises(TimeoutError):
            late.recv(1)
        idle[0].close()
        late.settimeout(60)
        assert read_to_the_end(late).startswith(b"HTTP/1.1 200")


@pytest.mark.parametrize("source", ["127.0.0.1", "127.0.0.2"], ids=["the same address", "another"])
def test_one_client_cannot_hold_all_the_connections(node, source):
    with ExitStack() as held:
        for _ in range(400):
            held.enter_context(connect(node, source))
        # An idle connection would be closed after 15 seconds anyway.
        asker = held.enter_context(connect(node))
        asker.settimeout(10)
        asker.sendall(b"GET /status HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        assert read_to_the_end(asker).startswith(b"HTTP/1.1 200")


def test_slow_clients_do_not_keep_a_node_from_stopping(node, large_run):
    with connect(node), begin_upload(node, 1000), begin_download(node, large_run):
        node.process.terminate()
        assert node.process.wait(10) == 0
