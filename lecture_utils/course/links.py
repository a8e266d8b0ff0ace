"""Links that open each lesson on Binder, or on a JupyterHub through nbgitpuller."""

import re
import subprocess
from urllib.parse import quote, urlencode, urlsplit

from .lessons import lesson_paths

BINDER = "https://mybinder.org"


def git_remote() -> str:
    try:
        command = ["git", "remote", "get-url", "origin"]
        return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        raise ValueError(
            "There is no git remote named origin here. Pass the repository's URL."
        ) from None


def web_address(repository: str) -> str:
    """The https form of a git address, without any user name or token that it holds."""
    parts = urlsplit(re.sub(r"^[\w.-]+@([\w.-]+):", r"ssh://\1/", repository.strip()))
    if (
        parts.scheme not in ("http", "https", "ssh", "git")
        or not parts.hostname
        or not parts.path.strip("/")
    ):
        raise ValueError(
            "Binder and nbgitpuller need the address of a public repository, such as "
            "https://github.com/OWNER/NAME. Push the course there, and pass that address."
        )
    port = f":{parts.port}" if parts.port and parts.scheme.startswith("http") else ""
    path = parts.path.rstrip("/").removesuffix(".git")
    if parts.hostname == "github.com":  # an address copied from the browser may go deeper
        path = "/".join(path.split("/")[:3])
    return f"{'http' if parts.scheme == 'http' else 'https'}://{parts.hostname}{port}{path}"


def links_table(repository: str, branch: str, hub: str | None) -> str:
    """A Markdown table with a row for each lesson."""
    address = web_address(repository)
    if hub is not None and urlsplit(hub).scheme not in ("http", "https"):
        raise ValueError(f"The hub's address must begin with https://, but got {hub!r}.")
    parts = urlsplit(address)
    path = parts.path.strip("/")
    provider = {"github.com": f"gh/{path}", "gitlab.com": f"gl/{quote(path, safe='')}"}.get(
        parts.netloc, f"git/{quote(address, safe='')}"
    )
    hub_root = (hub or "").rstrip("/").removesuffix("/hub")
    rows = [["Lesson", "Binder", "JupyterHub"], ["---"] * 3]
    for lesson in lesson_paths():
        file = f"notebooks/{lesson.name}"
        binder = f"{BINDER}/v2/{provider}/{quote(branch, safe='')}?{urlencode({'labpath': file})}"
        pull = {
            "repo": address,
            "branch": branch,
            "urlpath": f"lab/tree/{path.split('/')[-1]}/{file}",
        }
        on_hub = f"{hub_root}/hub/user-redirect/git-pull?{urlencode(pull)}"
        rows.append(
            [lesson.stem, f"[![Binder]({BINDER}/badge_logo.svg)]({binder})", f"[open]({on_hub})"]
        )
    return "\n".join("| " + " | ".join(row[: 3 if hub else 2]) + " |" for row in rows)
