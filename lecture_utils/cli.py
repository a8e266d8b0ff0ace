"""The `lecture-utils` command."""

import argparse
import sys
from pathlib import Path

from .course import links
from .course.lessons import copy_lessons, lesson_paths


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "lecture-utils", description="Linear regression in ten notebooks."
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
    return parser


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
