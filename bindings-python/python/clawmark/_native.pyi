from typing import Any

__all__ = ["VERSION", "call"]

VERSION: str

def call(operation: str, arguments: list[tuple[str, str, bytes]]) -> dict[str, Any]: ...
