import subprocess
import sys


def test_import_leaves_heavy_libraries_for_later():
    code = (
        "import sys, lecture_utils; print({'sympy', 'matplotlib', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
