"""Checks for what AI agents pass each other: signed bundles, avatar bindings and marketplace receipts.

A rejection is a falsy report with every reason. An exception means that there is no verdict.
"""

from clawmark import _native

__version__: str = _native.VERSION

# A framework imports its plugins at every start, so the functions and types load when one is first used.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from clawmark._api import *
    from clawmark._api import __all__ as __all__
else:

    def _load() -> dict[str, object]:
        import importlib

        api = importlib.import_module("clawmark._api")
        globals().update({name: getattr(api, name) for name in [*api.__all__, "__all__"]})
        return globals()

    def __getattr__(name: str) -> object:
        if (name == "__all__" or not name.startswith("_")) and name in _load():
            return globals()[name]
        raise AttributeError(f"module 'clawmark' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted(_load())
