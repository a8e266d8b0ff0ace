"""start.py, and environment.yml against pyproject.toml."""

import tomllib
from pathlib import Path

import pytest
import yaml

import start

ROOT = Path(__file__).parent.parent


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """Record what start.py runs, against an empty .venv."""
    for name in ("PYTHON", "STAMP", "UNFINISHED", "VENV"):
        monkeypatch.setattr(start, name, tmp_path / getattr(start, name).relative_to(start.ROOT))
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    ran = []

    def call(command, **_):
        ran.append(command[2:])
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()
        if command[2] == "pip" and "interrupt" in ran:
            raise KeyboardInterrupt
        return 0

    monkeypatch.setattr(start.subprocess, "call", call)
    return ran


def test_a_second_start_installs_nothing(commands):
    start.main(["--port=9999"])
    start.main(["test", "-k", "fit"])
    assert [command[0] for command in commands] == ["venv", "pip", "jupyterlab", "pytest"]
    assert commands[2][1].endswith("00_start_here.ipynb") and commands[2][2:] == ["--port=9999"]
    assert commands[3] == ["pytest", "-k", "fit"]


def test_an_interrupted_install_is_done_again(commands):
    commands.append("interrupt")
    with pytest.raises(KeyboardInterrupt):
        start.main([])
    commands.clear()
    start.main([])
    assert [command[0] for command in commands] == ["venv", "pip", "jupyterlab"]
    assert "--clear" in commands[0]


def test_the_conda_environment_matches_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    environment = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))
    *conda, pip = environment["dependencies"]
    assert environment["channels"] == ["conda-forge", "nodefaults"] and pip == {"pip": ["-e ."]}
    nbval = [need for need in project["optional-dependencies"]["test"] if need.startswith("nbval")]
    expected = {"python=3.12", "pip", *project["dependencies"], *nbval}
    expected.remove("jupyterlab-deck>=0.2")  # pip brings it
    assert {need.replace("matplotlib-base", "matplotlib") for need in conda} == expected
