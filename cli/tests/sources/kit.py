"""Users with homes of their own, and the repositories and sites that they get skills from."""

import hashlib
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
CLAWMARK = os.environ.get("CLAWMARK") or ROOT / "target/debug/clawmark"
SCHEMA = "https://schemas.agentskills.io/discovery/0.2.0/schema.json"


def files_in(folder):
    """Each file's content and whether it is executable, or a link's target."""
    paths = [path for path in folder.rglob("*") if path.is_symlink() or path.is_file()]
    return {
        str(path.relative_to(folder)): str(path.readlink())
        if path.is_symlink()
        else (path.read_bytes(), os.access(path, os.X_OK))
        for path in paths
    }


def write_skill(folder, body, files=()):
    instructions = f"---\nname: {folder.name}\ndescription: Does {folder.name}.\n---\n{body}\n"
    for name, content in ({"SKILL.md": instructions} | dict(files)).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


class User:
    def __init__(self, home):
        self.home, self.skills = home, home / ".hermes/skills"
        (home / "tmp").mkdir(parents=True)
        self.env = {
            "HOME": str(home),
            "PATH": os.environ["PATH"],
            "TMPDIR": str(home / "tmp"),
            "GIT_CONFIG_NOSYSTEM": "1",
        }

    def run(self, *arguments, status=0, cwd=None, program=CLAWMARK):
        options = {"env": self.env, "cwd": cwd or self.home, "stdin": subprocess.DEVNULL, "timeout": 120}
        finished = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, **options)
        assert finished.returncode in (status if isinstance(status, tuple) else [status]), (
            finished.stdout + finished.stderr
        )
        assert program != CLAWMARK or list((self.home / "tmp").iterdir()) == []
        return finished.stdout if status != 2 else finished.stderr

    def json(self, *arguments, **options):
        return json.loads(self.run("skill", *arguments, "--json", **options))

    def outcomes(self, *arguments, **options):
        return {skill["name"]: skill["outcome"] for skill in self.json(*arguments, **options)["skills"]}

    def add(self, source, *arguments, **options):
        return self.outcomes("add", source, "--framework", "hermes", "--approve", *arguments, **options)

    def fails_and_changes_nothing(self, *arguments, beside=None):
        before = files_in(beside or self.home)
        message = self.run("skill", *arguments, status=2)
        assert files_in(beside or self.home) == before
        return message


class Repository:
    def __init__(self, path, *options):
        self.path, self.url = path, path.as_uri()
        path.mkdir()
        self.git("init", "--initial-branch=main", *options)

    def git(self, *arguments, stdin=None):
        env = {"PATH": os.environ["PATH"], "HOME": str(self.path), "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments]
        return subprocess.run(
            command, cwd=self.path, env=env, input=stdin, check=True, capture_output=True, text=True
        ).stdout.strip()

    def skill(self, path, body, files=()):
        return write_skill(self.path / path, body, files)

    def commit(self, *options):
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "Change", *options)
        return self.git("rev-parse", "HEAD")


@dataclass
class Site:
    folder: Path
    url: str
    requests: list

    def publish(self, artifacts):
        """Writes an index of `{name: (file name, content)}`."""
        folder, skills = self.folder / ".well-known/agent-skills", []
        folder.mkdir(parents=True, exist_ok=True)
        for name, (file, content) in artifacts.items():
            (folder / file).write_bytes(content)
            kind, digest = "skill-md" if file.endswith(".md") else "archive", hashlib.sha256(content).hexdigest()
            skills.append(
                {"name": name, "description": "A skill.", "type": kind, "url": file, "digest": f"sha256:{digest}"}
            )
        later = {"name": "later", "description": "Of a later version.", "type": "oci"}
        (folder / "index.json").write_text(json.dumps({"$schema": SCHEMA, "skills": [*skills, later]}))
        return folder
