"""Checks for what AI agents pass each other: signed bundles, avatar bindings and marketplace receipts.

A rejection is a falsy report with every reason. An exception means that there is no verdict.
"""

# A framework imports its plugins at every start, so nothing loads until a function or type is first used.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from clawmark._api import *
    from clawmark._api import __all__ as __all__

    __version__: str
else:

    def _load() -> dict[str, object]:
        import importlib

        api = importlib.import_module("clawmark._api")
        globals().update({name: getattr(api, name) for name in [*api.__all__, "__all__"]})
        globals()["__version__"] = importlib.import_module("clawmark._native").VERSION
        return globals()

    def __getattr__(name: str) -> object:
        if (name in ("__all__", "__version__") or not name.startswith("_")) and name in _load():
            return globals()[name]
        raise AttributeError(f"module 'clawmark' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted(_load())
