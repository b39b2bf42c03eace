"""A stretch of network on loopback, between a hub and one of its stores, that can be slow or go silent."""

import socket
import threading
import time
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit


class Relay:
    """Passes connections on to the server at `url`. Its own `url` is the same, by way of itself."""

    def __init__(self, url):
        self.server, self.listener = urlsplit(url), socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{self.server.port}", f":{self.listener.getsockname()[1]}")
        self.mark, self.is_holding, self.released = None, False, threading.Event()
        self.sockets, self.lost, self.bytes_per_second = [], set(), None
        threading.Thread(target=self._accept, daemon=True).start()

    def hold(self, mark):
        """A connection on which either side sends `mark` passes nothing on from there, until `release`."""
        self.mark = mark

    def release(self):
        self.mark = None
        self.released.set()

    def lose_connections(self):
        """Those that are open stay so and pass nothing on, as when a machine loses power."""
        self.mark = None
        self.lost.update(self.sockets)

    def close(self):
        self.release()
        for each in [self.listener, *self.sockets]:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = self.listener.accept()[0], socket.create_connection(("127.0.0.1", self.server.port))
                self.sockets += [near, far]
                for ends in (near, far), (far, near):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while piece := source.recv(self.bytes_per_second // 10 if self.bytes_per_second else 1 << 16):
                if self.bytes_per_second:
                    time.sleep(len(piece) / self.bytes_per_second)
                if (mark := self.mark) and mark in piece:
                    self.is_holding = True
                    self.released.wait()
                if source not in self.lost:
                    sink.sendall(piece)
        if source not in self.lost:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_WR)


def relayed_database(relay, database):
    """Without TLS, so that the relay can see its mark."""
    return replace(database, url=f"{relay.url}?sslmode=disable")


def relayed_bucket(relay, bucket):
    return replace(bucket, env=bucket.env | {"AWS_ENDPOINT": relay.url})
