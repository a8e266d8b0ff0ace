"""Drag line_fit's slope as fast as the mouse will go, and watch every frame."""

import base64
import io

from PIL import Image

import lecture_utils as lu

WATCH = """cell => {
    const image = cell.querySelector('.lu-explorer img')
    const seen = window.seen = {late: 0, heights: new Set()}
    new MutationObserver(() => seen.late++).observe(image, {attributeFilter: ['src']})
    const readout = cell.querySelectorAll('.widget-readout')[1]
    new MutationObserver(() => seen.late = 0).observe(readout, {childList: true})
    const look = () => {
        seen.heights.add(cell.offsetHeight)
        requestAnimationFrame(look)
    }
    look()
}"""


def fast_drag(notebook, cell):
    """Updates after the last move, blank frames, and how many heights the cell had."""
    handle, mouse = cell.locator(".noUi-handle").nth(1), notebook.page.mouse
    handle.hover()
    cell.evaluate(WATCH)
    box = handle.bounding_box()
    image, frames = cell.locator(".lu-explorer img"), _record_screen(notebook.page)
    mouse.down()
    mouse.move(box["x"] + 120, box["y"], steps=60)
    mouse.up()

    twin = lu.explore.line_fit()
    twin.controls["slope"].value = float(cell.locator(".widget-readout").nth(1).inner_text())
    notebook.page.wait_for_timeout(1000)
    notebook.wait_until(lambda: notebook.picture_bytes(image) == twin._image.value)
    late, heights = notebook.page.evaluate("[seen.late, seen.heights.size]")
    assert len(frames) > 5, "Too few frames were painted to judge the drag."
    area = image.bounding_box()
    return late, sum(_is_blank(frame, area) for frame in frames), heights


def _record_screen(page):
    frames, screen = [], page.context.new_cdp_session(page)

    def keep(frame):
        frames.append(frame["data"])
        screen.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    screen.on("Page.screencastFrame", keep)
    screen.send("Page.startScreencast", {"format": "jpeg", "maxWidth": 1280})
    return frames


def _is_blank(frame, area):
    screen = Image.open(io.BytesIO(base64.b64decode(frame))).convert("L").resize((1280, 720))
    left, top = area["x"] + 100, area["y"] + 50
    darkest, lightest = screen.crop((left, top, left + 600, top + 200)).getextrema()
    return lightest - darkest < 100
