"""The stubs, the docstrings and the documented examples agree with the module."""

import ast
import doctest
import inspect
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tilefall
from tilefall import _native

PACKAGE = Path(__file__).parents[1]
MANUAL = PACKAGE.parents[1] / "docs/python.md"
STUBS = ast.parse(Path(tilefall.__file__).with_name("_native.pyi").read_text())


def declared(owner: object, body: list[ast.stmt]) -> Iterator[tuple[Any, ast.FunctionDef]]:
    """Yield each function in the stubs with the real one, and check that they leave none out."""
    nodes = {node.name: node for node in body if isinstance(node, ast.ClassDef | ast.FunctionDef)}
    assert {name for name in vars(owner) if not name.startswith("_")} <= set(nodes)
    for name, node in nodes.items():
        real = owner if name == "__new__" else getattr(owner, name)
        if isinstance(node, ast.ClassDef):
            yield from declared(real, node.body)
        elif name == "__new__" or not name.startswith("_"):
            yield real, node


def test_the_stubs_have_the_modules_signatures_and_all_is_documented() -> None:
    functions = list(declared(_native, STUBS.body))
    assert len(functions) > 50
    for real, stub in functions:
        assert real.__doc__, stub.name
        if {"property", f"{stub.name}.setter"} & set(map(ast.unparse, stub.decorator_list)):
            assert inspect.isgetsetdescriptor(real), stub.name
            continue
        stub.args.args = [each for each in stub.args.args if each.arg not in ("self", "cls")]
        for argument in stub.args.args + stub.args.kwonlyargs:
            argument.annotation = None
        parameters = [p for p in inspect.signature(real).parameters.values() if p.name != "self"]
        assert f"({ast.unparse(stub.args)})" == str(inspect.Signature(parameters)), stub.name


def test_the_examples_run() -> None:
    # A fence would otherwise be read as the end of an example's output.
    text = MANUAL.read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, str(MANUAL), 0)
    for results in doctest.DocTestRunner().run(examples), doctest.testmod(tilefall):
        assert results.attempted > 0
        assert results.failed == 0


def test_each_example_of_the_manual_is_under_20_lines() -> None:
    examples = re.findall(r"```pycon\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert len(examples) > 4
    assert max(example.count("\n") for example in examples) < 20


def test_a_short_training_beats_random_play() -> None:
    script = PACKAGE / "examples/train_samegame.py"
    command = [sys.executable, str(script), "--updates=6", "--test-boards=600"]
    output = subprocess.check_output(command, text=True)
    found = re.search(r"margin: (\S+) points a game, standard error (\S+)", output)
    assert found, output
    assert float(found[1]) > 4 * float(found[2]), output
