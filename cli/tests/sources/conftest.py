import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from .kit import Repository, Site, User


@pytest.fixture
def user(tmp_path):
    return User(tmp_path / "ana")


@pytest.fixture
def colleague(tmp_path):
    return User(tmp_path / "ben")


@pytest.fixture
def repository(tmp_path):
    repository = Repository(tmp_path / "published")
    repository.skill("skills/pdf", "Read it.", {"run.sh": "#!/bin/sh\necho pdf\n", "data/metadata.json": "{}"})
    (repository.path / "skills/pdf/run.sh").chmod(0o755)
    repository.skill("skills/notes", "Merge them.")
    repository.commit()
    return repository


@pytest.fixture
def lock(tmp_path):
    (tmp_path / "project").mkdir()
    return tmp_path / "project/skills.lock"


@pytest.fixture
def locked(user, repository, lock):
    """The option that names a project's lock file, which has both skills."""
    user.add(repository.url, "--lock", lock)
    return "--lock", lock


@pytest.fixture
def site(tmp_path):
    folder, requests = tmp_path / "site", []
    folder.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield Site(folder, f"http://127.0.0.1:{server.server_port}", requests)
        server.shutdown()
