"""Clients on bare sockets: slow ones, and ones that hang up. Each slow one returns once the node has ended it."""

import json
import select
import socket
import struct
from contextlib import suppress

from testkit import TIMEOUT, wait_until


def connect(node, source="127.0.0.1"):
    host, port = node.address.split(":")
    return socket.create_connection((host, port), TIMEOUT, (source, 0))


def begin_upload(node, length, **place):
    connection = connect(node, **place)
    head = "POST /bundle HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/octet-stream\r\n"
    connection.sendall(f"{head}Content-Length: {length}\r\nConnection: close\r\n\r\n".encode())
    return connection


def begin_download(node, run_id):
    """Of a bundle that must be larger than the sockets' buffers."""
    connection = connect(node)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 64 << 10)
    token = node.as_operator["Authorization"]
    route = f"/agents/{run_id}/bundle?which=received"
    connection.sendall(f"GET {route} HTTP/1.1\r\nHost: localhost\r\nAuthorization: {token}\r\n\r\n".encode())
    assert connection.recv(12) == b"HTTP/1.1 200"
    return connection


def is_sending(node, run_id):
    return any(run_id in file for file in node.descriptors())


def read_to_the_end(connection):
    pieces = []
    with suppress(ConnectionResetError):
        while piece := connection.recv(1 << 16):
            pieces.append(piece)
    return b"".join(pieces)


def read_refusal(connection):
    head, body = read_to_the_end(connection).split(b"\r\n\r\n")
    return int(head.split()[1]), json.loads(body)["reasons"][0]["code"]


def reset(connection):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


def _dribble(connection):
    """Sends a byte a second, until the node answers or hangs up."""
    for _ in range(TIMEOUT):
        if select.select([connection], [], [], 1)[0]:
            return
        connection.sendall(b"x")
    raise AssertionError("the node goes on listening")


def say_nothing(node):
    with connect(node) as connection:
        assert read_to_the_end(connection) == b""


def stay_after_the_reply(node):
    with connect(node) as connection:
        connection.sendall(b"GET /status HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert read_to_the_end(connection).startswith(b"HTTP/1.1 200")


def dribble_a_head(node):
    with connect(node) as connection:
        connection.sendall(b"GET /status HTTP/1.1\r\nHost: ")
        _dribble(connection)
        assert read_to_the_end(connection) == b""


def dribble_an_upload(node):
    with begin_upload(node, 1 << 20) as connection:
        _dribble(connection)
        assert read_refusal(connection) == (408, "service.bad_request")


def stop_reading(node, run_id):
    with begin_download(node, run_id):
        assert is_sending(node, run_id)
        wait_until(lambda: not is_sending(node, run_id), "the node has given the download up")


SLOW = (say_nothing, stay_after_the_reply, dribble_a_head, dribble_an_upload)
