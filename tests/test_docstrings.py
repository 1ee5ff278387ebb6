"""Runs the examples in the source's docstrings. Each may use `handrank` and its module's names."""

import doctest
import inspect
from importlib import import_module

import pytest

import handrank
from support import ROOT

SOURCE = ROOT / "solvers"
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def modules_with_examples():
    for path in sorted(SOURCE.rglob("*.py")):
        if ">>> " in path.read_text(encoding="utf-8"):
            parts = path.relative_to(SOURCE).with_suffix("").parts
            yield ".".join(parts).removesuffix(".__init__")


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = import_module(name)
    failed, attempted = doctest.testmod(
        module, extraglobs={"handrank": handrank}, optionflags=FLAGS, verbose=False
    )
    assert attempted
    assert not failed


def test_every_public_function_has_an_example():
    exported = {name: getattr(handrank, name) for name in handrank.__all__}
    functions = {name: value for name, value in exported.items() if inspect.isfunction(value)}
    assert len(functions) > 20
    for name, function in functions.items():
        examples = doctest.DocTestParser().get_examples(function.__doc__)
        assert any(f"handrank.{name}(" in example.source for example in examples), name
