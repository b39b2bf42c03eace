"""A PostgreSQL cluster and an S3 server of the tests' own, on loopback."""

import itertools
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import urllib.request
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from testkit import PATIENCE, ROOT, environment, require, wait_until

SEAWEED_PARTS = ("master", "volume", "filer", "s3")


def free_ports(count):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@dataclass
class Database:
    programs: Path
    url: str

    def sql(self, statement):
        command = [self.programs / "psql", "--no-psqlrc", "--tuples-only", "--no-align", self.url, "-c", statement]
        done = subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=PATIENCE)
        if done.returncode:
            raise sqlite3.DatabaseError(done.stderr)
        return done.stdout.strip()


@contextmanager
def postgres():
    """Gives a function that makes an empty database, for the length of a `with`."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    require(found[-1], "PostgreSQL")
    programs, (port,) = Path(found[-1]).resolve().parent, free_ports(1)
    # It refuses to run as root, and its own user cannot enter pytest's folders.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="hub-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", f"{folder}/data", *arguments]
            done = subprocess.run(command, user=user, cwd=folder, capture_output=True, text=True, timeout=2 * PATIENCE)
            assert done.returncode == 0, done.stdout + done.stderr

        @contextmanager
        def new_database():
            name = f"hub{next(numbers)}"
            maintenance = Database(programs, f"{server}/postgres")
            maintenance.sql(f"CREATE DATABASE {name}")
            yield Database(programs, f"{server}/{name}")
            # Its hundreds of files are far quicker to delete before they have reached the disk.
            maintenance.sql(f"DROP DATABASE {name} WITH (FORCE)")

        server, numbers = f"postgres://hub@127.0.0.1:{port}", itertools.count()
        run("initdb", "--username=hub", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        # Tests kill hubs and never the database, so it need not wait for the disk.
        settings = f"-h 127.0.0.1 -p {port} -c unix_socket_directories='' -c fsync=off"
        run("pg_ctl", "start", "--wait", "--log", f"{folder}/log", "--options", settings)
        try:
            yield new_database
        finally:
            run("pg_ctl", "stop", "--wait", "--mode=immediate")


@dataclass
class Bucket:
    url: str
    env: dict


@contextmanager
def seaweed():
    """Gives a function that makes an empty place in a bucket. The server checks each request's signature."""
    weed = shutil.which("weed") or shutil.which(ROOT / "target/seaweedfs/bin/weed")
    require(weed, "SeaweedFS")
    names = [f"{part}.port{kind}" for part in SEAWEED_PARTS for kind in ("", ".grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    env = {
        "AWS_ENDPOINT": f"http://127.0.0.1:{ports['s3.port']}",
        "AWS_REGION": "us-east-1",
        "AWS_ACCESS_KEY_ID": "hub",
        "AWS_SECRET_ACCESS_KEY": "the-bucket-secret-of-these-tests",
        "AWS_ALLOW_HTTP": "true",
    }
    with tempfile.TemporaryDirectory(prefix="hub-s3-") as folder, Path(folder, "log").open("wb") as log:
        keys = {"accessKey": env["AWS_ACCESS_KEY_ID"], "secretKey": env["AWS_SECRET_ACCESS_KEY"]}
        identity = {"name": "hub", "credentials": [keys], "actions": ["Admin", "Read", "Write", "List"]}
        Path(folder, "s3.json").write_text(json.dumps({"identities": [identity]}))
        flags = ports | {
            "dir": folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "master.telemetry": "false",
            "master.peers": "none",
            "master.volumeSizeLimitMB": 256,
            "volume.max": 32,
            "volume.minFreeSpace": 0,
            "filer.localSocket": f"{folder}/filer.sock",
            "s3": "true",
            "s3.config": f"{folder}/s3.json",
            "s3.localSocket": f"{folder}/s3.sock",
            "s3.port.iceberg": 0,
        }
        command = [weed, "server", *(f"-{name}={value}" for name, value in flags.items())]
        home = environment(HOME=folder, TMPDIR=folder)
        server = subprocess.Popen(command, cwd=folder, env=home, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

        def has_a_bucket():
            assert server.poll() is None, Path(log.name).read_text()
            # A folder under /buckets is a bucket, and the filer makes one without a signed request.
            first_file = f"http://127.0.0.1:{ports['filer.port']}/buckets/hubs/ready"
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            try:
                direct.open(urllib.request.Request(first_file, b"ready", method="PUT"), timeout=PATIENCE).close()
                socket.create_connection(("127.0.0.1", ports["s3.port"])).close()
            except OSError:
                return False
            return True

        try:
            wait_until(has_a_bucket, "SeaweedFS takes files")
            numbers = itertools.count()
            yield lambda: Bucket(f"s3://hubs/hub{next(numbers)}", env)
        finally:
            server.kill()
            server.wait()
            # It makes these whatever TMPDIR says.
            for part in SEAWEED_PARTS:
                Path(f"/tmp/seaweedfs-{part}-grpc-{ports[f'{part}.port.grpc']}.sock").unlink(missing_ok=True)
