"""One request, and what its answer must be."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from .documents import Json
from .inputs import Input


@dataclass(frozen=True)
class Expectation:
    """A case's `expect`. cases/README.md says what each field means."""

    verdict: str | None = None
    codes: Sequence[str] = ()
    any_of: Sequence[str] = ()
    message_mentions: str | None = None
    never_prints: str | None = None
    values: Mapping[str, Json] = field(default_factory=dict)
    keeps: Mapping[str, Json] | None = None
    writes: Mapping[str, Input | None] = field(default_factory=dict)
    writes_manifest: Mapping[str, Json] = field(default_factory=dict)


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    operation: str
    arguments: Mapping[str, Json]
    expect: Expectation

    @property
    def title(self) -> str:
        return f"{self.group}: {self.name}"

    @property
    def inputs(self) -> dict[str, Input]:
        """The arguments that are passed as paths, by their place in the case's folder."""
        found: dict[str, Input] = {}
        self.request(found.setdefault)
        return found

    def request(self, pass_input: Callable[[str, Input], Json]) -> dict[str, Json]:
        """The arguments, with each input replaced by what `pass_input` makes of its place and description."""

        def passed(place: str, value: Json) -> Json:
            if isinstance(value, list):
                return [passed(f"{place}/{index}", item) for index, item in enumerate(value)]
            return pass_input(place, value) if isinstance(value, dict) else value

        return {name: passed(name, value) for name, value in self.arguments.items()}
