"""Prints the named classes and functions of the Python package as JSON. It imports none, so it needs no PyTorch."""

import ast
import json
import sys
from itertools import pairwise
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "python" / "touchline"
DEFINITIONS = {
    node.name: node
    for file in sorted(PACKAGE.rglob("*.py"))
    for node in ast.parse(file.read_text(encoding="utf-8")).body
    if isinstance(node, ast.ClassDef | ast.FunctionDef)
}


def signature(function: ast.FunctionDef, name: str | None = None) -> str:
    arguments = ast.unparse(function.args).removeprefix("self").removeprefix(", ")
    returns = "" if name or not function.returns else f" -> {ast.unparse(function.returns)}"
    return f"{name or function.name}({arguments}){returns}"


def methods(definition: ast.ClassDef) -> dict[str, ast.FunctionDef]:
    """Its own, and those that it inherits within the package."""
    bases = [DEFINITIONS[name] for name in map(ast.unparse, definition.bases) if name in DEFINITIONS]
    inherited = {name: method for base in bases for name, method in methods(base).items()}
    return inherited | {node.name: node for node in definition.body if isinstance(node, ast.FunctionDef)}


def attributes(constructor: ast.FunctionDef) -> list[list[str]]:
    """Those that a docstring follows."""
    return [
        [target.attr, after.value.value]
        for statement, after in pairwise(constructor.body)
        if isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)
        for target in ast.walk(statement)
        if isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store)
    ]


def describe(name: str) -> dict[str, object]:
    definition = DEFINITIONS[name.rpartition(".")[2]]
    entry = {"name": name, "doc": ast.get_docstring(definition)}
    if isinstance(definition, ast.FunctionDef):
        return entry | {"signature": signature(definition), "members": []}
    own = methods(definition)
    constructor = own.get("__init__")
    public = [[signature(method), ast.get_docstring(method) or ""] for key, method in own.items() if key[0] != "_"]
    return entry | {
        "signature": constructor and signature(constructor, definition.name),
        "members": (attributes(constructor) if constructor else []) + public,
    }


print(json.dumps([describe(name) for name in sys.argv[1:]]))
