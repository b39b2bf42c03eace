"""The agent's tools. The model names files; whom to trust, and what time it is, are never its to say."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import clawmark
from clawmark.hermes import _key_lists, _skills, _wording
from clawmark.hermes._library import Library


class Tool(NamedTuple):
    name: str
    description: str
    check: Callable[..., clawmark.Report]
    paths: Mapping[str, str]
    """What each argument is. The first is required."""

    def schema(self) -> dict[str, object]:
        properties = {
            name: {"type": "string", "description": f"The absolute path of {what}."}
            for name, what in self.paths.items()
        }
        return {
            "name": self.name,
            "description": f"{self.description} Only the verdict `accepted` is a pass. It changes no user's file.",
            "parameters": {
                "type": "object",
                "properties": properties,
                "required": list(self.paths)[:1],
                "additionalProperties": False,
            },
        }

    def handle(self, args: Mapping[str, Any], **_: object) -> str:
        """The report as JSON, or an `error` if there is no verdict."""
        try:
            return json.dumps(self.check(**self._read(args)).to_dict())
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            return json.dumps({"error": f"No verdict: {_wording.cause(error)}"})

    def _read(self, args: Mapping[str, Any]) -> dict[str, Path]:
        # Hermes does not hold a call to its schema.
        if unknown := args.keys() - self.paths.keys():
            raise ValueError(f"there is no argument {min(unknown)!r}. This tool takes {', '.join(self.paths)}.")
        given = {name: value for name, value in args.items() if value not in (None, "")}
        if (required := next(iter(self.paths))) not in given:
            raise ValueError(f"{required} is needed.")
        return {name: _absolute(name, value) for name, value in given.items()}


def _absolute(name: str, value: object) -> Path:
    # The agent's terminal has a working folder of its own, so a relative path could name another file here.
    if isinstance(value, str) and (path := Path(value).expanduser()).is_absolute():
        return path
    raise ValueError(f"{name} must be an absolute path.")


def _verify_bundle(bundle: Path) -> clawmark.Report:
    owners = _key_lists.require(_key_lists.OWNERS, "add an owner with `clawmark trust add KEY`")
    return clawmark.verify_bundle(bundle, owners=owners, peers=_key_lists.read(_key_lists.PEERS))


def _check_binding(binding: Path) -> clawmark.Report:
    return clawmark.check_binding(binding)


def _project_binding(binding: Path, receipt: Path | None = None) -> clawmark.Report:
    if receipt is None:
        return clawmark.project_binding(binding)
    keys = _key_lists.require(_key_lists.DESTINATIONS, "put the marketplace's key there, as ed25519:<hex>")
    return clawmark.project_binding(binding, receipt=receipt, destination_keys=keys)


def _verify_skill(folder: Path) -> clawmark.Report:
    library = Library()
    if folder in library.folders:
        return _skills.verify(folder, library.lock_name(folder))
    return clawmark.verify_skill(folder, settings=clawmark.skill_settings())


TOOLS = (
    Tool(
        "clawmark_verify_bundle",
        "Checks that a .claw agent bundle is intact, signed by an owner whom the user trusts, and within policy.",
        _verify_bundle,
        {"bundle": "the .claw file"},
    ),
    Tool(
        "clawmark_check_binding",
        "Checks that an avatar binding is well formed and current. The states in it remain its own claims.",
        _check_binding,
        {"binding": "the binding's JSON file"},
    ),
    Tool(
        "clawmark_project_binding",
        "Finds an avatar binding's marketplace state, from a receipt signed by a marketplace that the user trusts.",
        _project_binding,
        {"binding": "the binding's JSON file", "receipt": "the listing receipt's JSON file, if there is one"},
    ),
    Tool(
        "clawmark_verify_skill",
        "Checks that a skill is signed by someone the user trusts, or approved, and names each file that has changed.",
        _verify_skill,
        {"folder": "the folder that holds SKILL.md"},
    ),
)
