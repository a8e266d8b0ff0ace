"""Open a page from disk, with no network."""

from contextlib import contextmanager
from urllib.parse import urlsplit

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}


@contextmanager
def from_disk(lab, path, **screen):
    context = lab.browser.new_context(offline=True, **screen)
    page, complaints = context.new_page(), []
    page.on("pageerror", lambda error: complaints.append(error))
    local = ("file:", "data:", "about:blank")
    page.on("request", lambda r: r.url.startswith(local) or complaints.append(r.url))
    page.goto(path.as_uri())
    yield page
    context.close()
    assert complaints == [], complaints


@contextmanager
def served(lab, folder, name):
    """As from a web server, which the site's search needs for its summaries."""
    with lab.browser.new_context() as context:
        page = context.new_page()
        page.route(
            "**/*", lambda route: route.fulfill(path=folder / urlsplit(route.request.url).path[1:])
        )
        page.goto(f"http://127.0.0.1/{name}")
        yield page
