from pathlib import Path
from typing import Any

__all__ = ["VERSION", "call", "hermes_main", "main"]

VERSION: str

def main(argv: list[str]) -> int: ...
def hermes_main(argv: list[str], skill_folders: list[Path], plugin_skills: list[tuple[str, Path]]) -> int: ...
def call(operation: str, arguments: list[tuple[str, str, bytes]]) -> dict[str, Any]: ...
