"""Ordinary programs work behind the walls, and the seccomp filter above all. Each runs under both sandboxes."""

import asyncio
import getpass
import multiprocessing
import os
import shutil
import signal
import sqlite3
import ssl
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def test_threads_and_pools_of_processes(run):
    def share_the_work():
        with ThreadPoolExecutor(4) as threads, multiprocessing.Pool(2) as processes:
            return list(threads.map(abs, [-1, -2])) + processes.map(abs, [-3, -4])

    assert run(share_the_work).value == [1, 2, 3, 4]


def test_subprocesses_and_a_shell_pipeline(run):
    def delegate():
        pipeline = "printf 'b\\na\\nb\\n' | sort | uniq | tr a-z A-Z | gzip | gzip -d"
        commands = [["sh", "-c", pipeline], [sys.executable, "-c", "print(6 * 7)"]]
        return [subprocess.check_output(command, text=True) for command in commands]

    assert run(delegate).value == ["A\nB\n", "42\n"]


def test_asyncio_with_a_server_on_the_agents_own_loopback(run):
    def converse():
        async def main():
            server = await asyncio.start_server(lambda _, writer: writer.write(b"served\n"), "localhost")
            reader, _writer = await asyncio.open_connection(*server.sockets[0].getsockname()[:2])
            child = await asyncio.create_subprocess_exec("true")
            return (await reader.readline()).decode(), await child.wait()

        return asyncio.run(main())

    assert run(converse).value == ["served\n", 0]


def test_sqlite_keeps_a_database_in_state(run, tmp_path):
    def record():
        database = sqlite3.connect("state/notes.db")
        database.executescript("pragma journal_mode = wal; create table notes as select 'kept'; vacuum")
        database.close()

    (tmp_path / "notes.db").write_bytes(run(record).left.state["notes.db"])
    database = sqlite3.connect(tmp_path / "notes.db")
    assert database.execute("select * from notes").fetchall() == [("kept",)]
    database.close()


def test_ssl_finds_the_public_authorities_and_the_user_has_a_name(run):
    def get_ready():
        return ssl.create_default_context().cert_store_stats()["x509_ca"] > 0, getpass.getuser()

    assert run(get_ready).value == [True, "agent"]


def test_copying_and_temporary_files(run):
    def copy():
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file:
            file.write(b"scratch")
            shutil.copy2("instructions/system.md", folder)
            shutil.copytree(folder, "state/copied")
            shutil.move(Path(folder, "system.md"), "state/moved")
        subprocess.run("cp -a state/moved state/by-cp && tar -cf /tmp/a.tar state", shell=True, check=True)

    outcome = run(copy)
    assert outcome.reasons == [], outcome.stderr
    assert outcome.left.state == dict.fromkeys(["copied/system.md", "moved", "by-cp"], b"Do as the test says.\n")


def test_an_exit_status_and_standard_error_are_reported(run):
    def give_up():
        print("cannot go on", file=sys.stderr)
        sys.exit(3)

    outcome = run(give_up)
    assert (outcome.reasons, outcome.exit_code, outcome.stderr) == (["run.exit"], 3, "cannot go on\n")
    assert outcome.left is None


def test_a_signal_is_reported_as_128_and_its_number(run):
    def fall():
        os.kill(os.getpid(), signal.SIGTERM)

    outcome = run(fall)
    assert (outcome.reasons, outcome.exit_code) == (["run.exit"], 128 + signal.SIGTERM)
