"""Set up the course and open it. Needs only Python 3.11 or later.

python start.py [JupyterLab arguments]
python start.py test [pytest arguments]
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"  # written last, so that an interrupted install is taken up again
UNFINISHED = VENV / "unfinished.txt"


def install() -> None:
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text() == wanted:
        return
    print("Installing into .venv. The first time, this takes a few minutes.", flush=True)
    # An interrupted pip can leave a package half written, so that case starts afresh.
    afresh = ["--clear"] if UNFINISHED.exists() else []
    STAMP.unlink(missing_ok=True)
    if subprocess.call([sys.executable, "-m", "venv", *afresh, str(VENV)]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.")
    UNFINISHED.touch()
    if subprocess.call([str(PYTHON), "-m", "pip", "install", "-e", ".[test]"], cwd=ROOT):
        sys.exit("The install did not finish. Check the network, then run this command again.")
    UNFINISHED.unlink()
    STAMP.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must explain itself to older Pythons)
        sys.exit(f"The course needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    install()
    if arguments[:1] == ["test"]:
        command = ["pytest", *arguments[1:]]
    else:
        first_page = "--LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb"
        command = ["jupyterlab", first_page, *arguments]
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for JupyterLab or pytest to handle
    return subprocess.call(
        [str(PYTHON), "-m", *command], cwd=ROOT, env={**os.environ, "PATH": path}
    )


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again to finish the install.")
