"""Time each explorer in real JupyterLab, on a 2× screen, with the kernel 150 ms away.

python -m benchmarks.explorers
"""

import json
import statistics
import tempfile
import time
from pathlib import Path

import psutil

import lecture_utils as lu
from lecture_utils.course.lessons import lesson_paths
from tests.browser.lab import running_lab

# line_fit's picture, drawn the usual way: `interact`, and a new pyplot figure for every value.
BASELINE = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact

import lecture_utils as lu

data = lu.datasets.apartments()
x, y = data.X["area"].to_numpy(), data.y.to_numpy()
a, b = np.meshgrid(np.linspace(-100, 700, 120), np.linspace(0.5, 2.5, 120))
J = ((a[..., None] + b[..., None] * x - y) ** 2).sum(axis=-1) / 2

@interact(intercept=(-100, 700, 10), slope=(0.5, 2.5, 0.01))
def draw(intercept, slope):
    figure, (left, right) = plt.subplots(1, 2, figsize=(8.6, 3.8))
    left.plot(x, y, "o")
    left.vlines(x, y, intercept + slope * x, linestyle=":", label="residuals")
    left.plot([0, 530], [intercept, intercept + 530 * slope], label="your line")
    left.set(xlabel="living area (ft²)", ylabel="rent ($)", ylim=(0, 1500))
    right.contour(a, b, J, 5)
    right.plot(intercept, slope, "D", label="your θ")
    right.set(xlabel="intercept", ylabel="slope")
    figure.suptitle(f"J = {((intercept + slope * x - y) ** 2).sum() / 2:.0f}")
    figure.legend(loc="lower center", ncols=3)
    plt.show()
"""

# Every message to the kernel and back waits 75 ms, as on a distant server.
DISTANT_KERNEL = """
const send = WebSocket.prototype.send
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 75) }
const {set} = Object.getOwnPropertyDescriptor(WebSocket.prototype, 'onmessage')
Object.defineProperty(WebSocket.prototype, 'onmessage', {
    set(handle) { set.call(this, event => setTimeout(() => handle?.(event), 75)) },
})"""

NUDGE = """(cell, forward) => {
    const slider = cell.querySelector('input[type=range]')
    const handle = cell.querySelector('.noUi-handle, .lu-handles circle')
    const key = forward ? 'ArrowRight' : 'ArrowLeft'
    if (handle) return handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))
    if (!slider) return cell.querySelectorAll('input[type=checkbox]')[3].click()
    const isStuck = slider.value === (forward ? slider.max : slider.min)
    forward === isStuck ? slider.stepDown() : slider.stepUp()
    slider.dispatchEvent(new Event('input'))
}"""
# One input, then wait until the picture has changed and the next frame has been drawn.
ONE_MOVE = f"""async (cell, turn) => {{
    const image = () => cell.querySelector('.jp-OutputArea img')
    const state = () => cell.querySelector('.lu-panels')?.innerHTML ?? image()?.src
    const before = state()
    const changed = new Promise(done => {{
        const watch = new MutationObserver(() => {{
            if (state() && state() !== before) {{ watch.disconnect(); done() }}
        }})
        watch.observe(cell, {{subtree: true, childList: true, attributes: true}})
    }})
    const start = performance.now();
    ({NUDGE})(cell, turn % 2 === 0)
    await changed
    await image()?.decode()
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)))
    return performance.now() - start
}}"""
# An input in every frame, back and forth, for two seconds.
FRAME_RATE = f"""async cell => {{
    let [frames, start] = [0, await new Promise(requestAnimationFrame)]
    for (let now = start; now - start < 2000; frames++) {{
        ({NUDGE})(cell, frames % 20 < 10)
        now = await new Promise(requestAnimationFrame)
    }}
    return frames / (performance.now() - start) * 1000
}}"""
LAPS, MOVES = 3, 4


def report_explorers(lab):
    print("| Explorer | Move (ms) | `interact` (ms) | Share | Frames a second | kB | Appears (s) |")
    print("|---" * 7 + "|")
    imports = "import sklearn.tree; lu.explore.first_slider();"  # as the top of a lesson does
    race = lab.write("race.ipynb", [BASELINE + imports, ""])
    far = {"prepare": lambda page: page.add_init_script(DISTANT_KERNEL), "device_scale_factor": 2}
    with lab.open(race, **far) as notebook:
        notebook.run_all()
        for name in sorted(set(lu.explore.__all__) - {"workbench"}):
            notebook.run_source(1, "")
            start = time.perf_counter()
            notebook.run_source(1, f"lu.explore.{name}()").get_by_text("Reset").wait_for()
            appears = time.perf_counter() - start
            times = [[], []]
            for _ in range(LAPS):
                for index, record in enumerate(times):
                    cell = notebook.cell(index)
                    for move in range(MOVES):
                        notebook.page.wait_for_timeout(400)
                        record.append(cell.evaluate(ONE_MOVE, move))
            baseline, ours = map(statistics.median, times)
            rate = "" if name == "features" else f"{cell.evaluate(FRAME_RATE):.0f}"
            size = len(json.dumps(getattr(lu.explore, name)()._repr_mimebundle_()))
            print(
                f"| `{name}` | {ours:.0f} | {baseline:.0f} | {ours / baseline:.2f} | {rate} "
                f"| {size / 1000:.0f} | {appears:.2f} |",
                flush=True,
            )
            notebook.run_source(1, "0").get_by_text("Reset").wait_for(state="hidden")


def report_lessons(lab):
    print("\n| Lesson | Run All (s) | Kernel memory (MB) |\n|---|---|---|")
    for lesson in lesson_paths():
        with lab.open(lesson.name) as notebook:
            start = time.perf_counter()
            notebook.run_all()
            seconds = time.perf_counter() - start
            children = psutil.Process().children(recursive=True)
            (kernel,) = [child for child in children if "ipykernel_launcher" in child.cmdline()]
            print(f"| {lesson.stem} | {seconds:.1f} | {kernel.memory_info().rss / 1e6:.0f} |")
    (server,) = [child for child in psutil.Process().children() if "jupyterlab" in child.cmdline()]
    print(f"\nThe JupyterLab server itself: {server.memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, running_lab(Path(folder)) as running:
        report_explorers(running)
        report_lessons(running)
