"""Turning a function into an agent's program, so that agents are linted and read like the tests around them.

The program has the function, and whatever that names: imports, helper functions and plain values, whether global or
enclosed. It prints what the function returns, as one line of JSON.
"""

import ast
import dis
import functools
import inspect
import textwrap
from pathlib import Path


def script(function):
    call = [f"if (value := {function.__name__}()) is not None:", "    print(json.dumps(value))"]
    return "\n".join(["import json", *dict.fromkeys(_definitions(function)), *call, ""])


def _definitions(function):
    source = textwrap.dedent(inspect.getsource(function))
    imports = _imports(function.__code__.co_filename)
    known = function.__globals__ | inspect.getclosurevars(function).nonlocals
    for name in sorted(_names(function.__code__) & known.keys() - {function.__name__}):
        value = known[name]
        if inspect.isfunction(value) and value.__module__.startswith(("nodekit", "test_")):
            yield from _definitions(value)
        elif name in imports:
            yield from imports[name]
        else:
            yield f"{name} = {str(value) if isinstance(value, Path) else value!r}"
    yield source


def _names(code):
    nested = (_names(constant) for constant in code.co_consts if inspect.iscode(constant))
    loaded = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    # Pytest rewrites an `assert` with names of its own, which are not identifiers.
    return set(filter(str.isidentifier, loaded.union(code.co_freevars))).union(*nested)


@functools.cache
def _imports(file):
    """For each name that a file imports, the statements that bind it."""
    found = {}
    for node in ast.parse(Path(file).read_text()).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                name = (alias.asname or alias.name).partition(".")[0]
                found.setdefault(name, []).append(f"{origin}import {ast.unparse(alias)}")
    return found
