import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest
from jupyterlab.labapp import LabApp

from lecture_utils.cli import main
from lecture_utils.course import export
from lecture_utils.course.lessons import lesson_paths


def test_copy_restores_missing_lessons_and_keeps_edits(tmp_path, capsys):
    main(["copy", str(tmp_path / "my course")])
    first, second, *_ = copies = sorted((tmp_path / "my course").iterdir())
    assert len(copies) == 10
    first.write_text("my work")
    second.unlink()
    main(["copy", str(tmp_path / "my course")])
    assert first.read_text() == "my work" and second.read_bytes() == lesson_paths()[1].read_bytes()
    assert f"Kept your {first.name}" in capsys.readouterr().out


def test_lab_copies_then_passes_options_on(tmp_path, monkeypatch):
    launched = []
    monkeypatch.setattr(LabApp, "launch_instance", launched.extend)
    main(["lab", str(tmp_path), "--port", "9999"])
    assert len(list(tmp_path.iterdir())) == 10
    assert launched[0].endswith(str(tmp_path)) and launched[2:] == ["--port", "9999"]


@pytest.mark.parametrize(
    "remote, binder",
    [
        ("git@github.com:OWNER/NAME.git", "/v2/gh/OWNER/NAME/main?"),
        ("https://me:secret@github.com/OWNER/NAME/", "/v2/gh/OWNER/NAME/main?"),
        ("https://gitlab.com/GROUP/SUB/NAME.git", "/v2/gl/GROUP%2FSUB%2FNAME/main?"),
        ("ssh://git@git.example:22/NAME.git", "/v2/git/https%3A%2F%2Fgit.example%2FNAME/main?"),
    ],
)
def test_links_default_to_the_remote(remote, binder, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "remote", "add", "origin", remote], check=True)
    main(["links", "--hub", "https://hub.example/"])
    table = capsys.readouterr().out
    assert table.count(binder) == 10 and "secret" not in table
    pull = urlsplit(table.splitlines()[2].split("[open](")[1].rstrip(") |"))
    assert pull.path == "/hub/user-redirect/git-pull"
    assert parse_qs(pull.query)["urlpath"] == ["lab/tree/NAME/notebooks/00_start_here.ipynb"]


def test_links_need_a_public_address():
    with pytest.raises(SystemExit, match="public repository"):
        main(["links", "../course"])


def test_only_the_answer_key_holds_solutions(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "lesson_paths", lambda: lesson_paths()[1:2])
    main(["export", str(tmp_path)])
    main(["export", str(tmp_path), "--answers"])
    handout, key = (page.read_text("utf-8") for page in sorted(tmp_path.glob("*.html")))
    assert "Solution." not in handout and key.count("Solution.") == 4
    assert 'href="02_matrix_form.html"' in handout and 'alt="Left: the data' in handout
    assert 'src="mathjax/MathJax.js' in handout and (tmp_path / "mathjax/MathJax.js").exists()
    with pytest.raises(SystemExit, match="--replace"):
        main(["export", str(tmp_path)])
