"""The `lecture-utils` command."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from .course import links
from .course.lessons import copy_lessons, lesson_paths

NO_SANDBOX = (
    "Marking runs the students' code with your rights, and there is no sandbox. Mark in a separate "
    "account, or in a container that holds only DIR. docs/homework.md shows how."
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "lecture-utils", description="Linear regression in fourteen notebooks."
    )
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, description: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=description, description=description)

    copy = command(
        "copy", "Put the lessons in a folder. An existing notebook is never overwritten."
    )
    copy.add_argument("folder", metavar="DIR", type=Path)

    lab = command(
        "lab", "Copy any missing lessons and open JupyterLab. Options after DIR go to it."
    )
    lab.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="?",
        default=Path("lessons"),
        help="default: lessons",
    )

    link = command("links", "Print Binder badges and links for each lesson, as Markdown.")
    link.add_argument("repository", metavar="REPO_URL", nargs="?", help="default: the git remote")
    link.add_argument("--branch", default="main", help="default: main")
    link.add_argument("--hub", metavar="HUB_URL", help="add nbgitpuller links for this JupyterHub")

    export = command("export", "Write an HTML handout for each lesson.")
    export.add_argument("folder", metavar="DIR", type=Path)
    export.add_argument("--answers", action="store_true", help="write the instructor's answer key")
    export.add_argument("--replace", action="store_true", help="overwrite earlier handouts")

    homework = command("homework", "Set and mark homework with nbgrader.")
    homework.epilog = NO_SANDBOX
    steps = homework.add_subparsers(dest="step", required=True)
    for name, description in [
        ("new", "Make an nbgrader course with three sample assignments. Nothing is overwritten."),
        ("release", "Write the students' copies to DIR/release."),
        ("mark", "Mark DIR/submitted, and write marks.csv, feedback and report.html."),
    ]:
        step = steps.add_parser(name, help=description, description=description)
        step.add_argument("folder", metavar="DIR", type=Path)
    step.epilog = NO_SANDBOX
    step.add_argument("--seconds", type=_positive, help="for each cell; default: 20")
    step.add_argument("--megabytes", type=_positive, help="for each notebook; default: 1000")
    step.add_argument("--jobs", type=_positive, help="notebooks at once; default: one a core")
    step.add_argument("--again", action="store_true", help="run unchanged submissions again")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, but got {text!r}")
    return int(text)


def _homework(options: argparse.Namespace) -> None:
    if find_spec("nbgrader") is None:
        raise ValueError(
            'Homework needs nbgrader. Install it with: pip install "/path/to/the/clone[homework]"'
        )
    from .homework import course, marking

    if options.step == "new":
        print(*course.new(options.folder), sep="\n")
    elif options.step == "release":
        print(*course.release(options.folder), sep="\n")
    else:
        limits = options.seconds, options.megabytes
        try:
            print(*marking.mark(options.folder, *limits, options.jobs, options.again), sep="\n")
        except KeyboardInterrupt:
            sys.exit("lecture-utils: Interrupted. Run the same command to go on from here.")


def _copy(folder: Path) -> None:
    copied, kept = copy_lessons(folder)
    print(f"Copied {len(copied)} of {len(lesson_paths())} lessons to {folder}.", flush=True)
    for name in kept:
        print(f"Kept your {name}. For a fresh copy, rename it and run this again.", flush=True)


def main(arguments: list[str] | None = None) -> None:
    parser = _parser()
    options, extra = parser.parse_known_args(arguments)
    if extra and options.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    try:
        if options.command == "links":
            print(
                links.links_table(
                    options.repository or links.git_remote(), options.branch, options.hub
                )
            )
        elif options.command == "homework":
            _homework(options)
        elif options.command == "export":
            from .course.export import export_lessons

            pages = export_lessons(options.folder, options.answers, options.replace)
            print(f"Wrote {len(pages)} pages to {options.folder}.")
        else:
            _copy(options.folder)
    except (OSError, ValueError) as error:
        sys.exit(f"lecture-utils: {error}")

    if options.command == "lab":
        from jupyterlab.labapp import LabApp

        first_page = f"--LabApp.default_url=/lab/tree/{lesson_paths()[0].name}"
        LabApp.launch_instance(
            [f"--ServerApp.root_dir={options.folder.resolve()}", first_page, *extra]
        )
