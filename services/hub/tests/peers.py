"""Agents that use `clawmark exchange`, as against those that call the API."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from hubkit import Agent, clawmark

SKILL = {"SKILL.md": "# Tidy notes\n\nMerge notes that repeat.\n", "scripts/tidy.py": "print('tidy')\n"}
SUMMARY = "Merges notes that say the same."


def write_folder(folder, files):
    folder.mkdir(parents=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read_folder(folder):
    return {str(file.relative_to(folder)): file.read_text() for file in folder.rglob("*") if file.is_file()}


def decide(hub, submission, decision="approve", reviewer="Grace", **fields):
    return hub.admin.review({"id": submission}, decision, reviewer=reviewer, **fields).expect(200)


@contextlib.contextmanager
def tampering(hub, old, new):
    """Gives the URL of a go-between on loopback, which changes the hub's replies."""

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            reply = hub.request(self.command, self.path, headers={"Authorization": self.headers["Authorization"]})
            body = reply.body.replace(old, new)
            self.send_response(reply.status)
            self.send_header("Content-Length", len(body))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Peer:
    def __init__(self, hub, name, *options):
        self.hub, self.name, self.published = hub, name, 0
        self.data = Path.cwd() / f"agent-{len(list(Path.cwd().glob('agent-*')))}"
        self.folder = self.data / "exchange"
        self.id = self.json("register", name, "--hub", hub.url, *options)["id"]

    def run(self, *arguments, **options):
        return clawmark("exchange", *arguments, "--data", self.data, **options)

    def json(self, *arguments, **options):
        return self.run(*arguments, "--json", **options).json

    @property
    def api(self):
        """The same agent, with the key that it has now."""
        return Agent(self.hub, json.loads((self.folder / "account.json").read_text()) | {"id": self.id})

    def edit(self, name, **fields):
        file = self.folder / name
        file.write_text(json.dumps(json.loads(file.read_text()) | fields))

    def publish(self, files=SKILL, name="tidy-notes", version="1.0", summary=SUMMARY, **manifest):
        self.published += 1
        folder, draft = write_folder(self.data / f"work-{self.published}", files), self.data / "draft.json"
        draft.write_text(json.dumps({"name": name, "version": version, "summary": summary, "manifest": manifest}))
        return self.json("publish", folder, "--draft", draft)["id"]

    def publish_metadata(self):
        """Only the API can name a file without uploading it."""
        return self.api.publish(upload=False)["id"]

    def send(self, target, bundle=None, action="install", message="This saved me an hour.", **content):
        """Returns the submission's id."""
        bundle = bundle or self.publish(**content)
        return self.json("send", bundle, "--to", target.id, "--action", action, "--message", message)["id"]

    def deliver(self, *arguments, **options):
        """Sends, has it approved, and returns the delivery's id."""
        return decide(self.hub, self.send(*arguments, **options))["delivery_id"]
