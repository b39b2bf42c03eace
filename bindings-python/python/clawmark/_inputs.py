"""The types of arguments that come in several forms."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from clawmark._types import Facts, KeyList, Policy, Situation

Path: TypeAlias = str | os.PathLike[str]
Binary: TypeAlias = bytes | bytearray | memoryview | Path
"""A bundle or a model: its bytes, or its path."""
Document: TypeAlias = bytes | bytearray | memoryview | str | os.PathLike[str]
"""A document: its bytes, its text, or a path object. A string is never taken for a path."""
Keys: TypeAlias = Iterable[str] | KeyList | Document
"""Public keys, each `ed25519:<hex>`; or a key list, which can also revoke."""
FactsLike: TypeAlias = Facts | Mapping[str, Any] | Document
"""What a registry says: the record, a `dict`, or its JSON."""
PolicyLike: TypeAlias = Policy | Mapping[str, Any] | Document
"""The most that an agent may ask for: the record, a `dict`, or its JSON."""
SituationLike: TypeAlias = Situation | Mapping[str, Any] | Document
"""What a receiver has and allows: the record, a `dict`, or its JSON."""
