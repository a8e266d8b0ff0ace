"""A program written against the release still works. interface.json records what it could use.

Names, arguments with defaults, attributes and flags may be added. Nothing recorded may change.
"""

import inspect
import json
from functools import partial
from pathlib import Path

import pytest

import lecture_utils as lu

from . import surface

RELEASED = json.loads(Path(__file__).with_name("interface.json").read_text("utf-8"))


def assert_takes_the_same_calls(function, released):
    today = surface.parameters(function)
    positional = [argument for argument in released if argument[1] != "KEYWORD_ONLY"]
    assert today[: len(positional)] == positional
    assert [argument for argument in released if argument not in today] == []
    added = [argument for argument in today if argument not in released]
    assert [name for name, _, default in added if default == "required"] == []


@pytest.fixture(scope="module")
def results():
    return surface.results()


@pytest.mark.parametrize("path", RELEASED["calls"])
def test_calls_keep_their_arguments_and_defaults(path):
    function = surface.find(path)
    if path == "exercises.exercise":  # a decorator, which passes its keywords to this class
        function = partial(type(lu.exercises.cost), print)
    assert_takes_the_same_calls(function, RELEASED["calls"][path])


@pytest.mark.parametrize("kind", RELEASED["results"])
def test_results_keep_their_attributes_and_methods(kind, results):
    for name, arguments in RELEASED["results"][kind].items():
        member = getattr(results[kind], name)
        if arguments is None:
            assert not inspect.ismethod(member), name
        else:
            assert_takes_the_same_calls(member, arguments)


@pytest.mark.parametrize("name", RELEASED["controls"])
def test_explorers_keep_their_controls(name):
    assert set(RELEASED["controls"][name]) <= set(getattr(lu.explore, name)().controls)


def test_exercises_keep_their_names_and_lessons():
    today = {name: getattr(lu.exercises, name).lesson for name in RELEASED["exercises"]}
    assert today == RELEASED["exercises"]


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_commands_keep_their_arguments_and_flags(name):
    today, released = surface.commands()[name], RELEASED["commands"][name]
    assert today["positional"] == released["positional"]
    assert {flag: today["flags"].get(flag) for flag in released["flags"]} == released["flags"]
