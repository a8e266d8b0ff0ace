"""Time each explorer from input event to changed picture, in real JupyterLab on a 2× screen.

python -m benchmarks.explorers
"""

import statistics
import tempfile
import time
from pathlib import Path

import nbformat
import psutil

import lecture_utils as lu
from lecture_utils.course.lessons import lesson_paths
from tests.browser.fast_drag import fast_drag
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

# One input, then wait until the new picture is decoded and the next frame begins.
ONE_MOVE = """async (cell, turn) => {
    const picture = () => cell.querySelector('.jp-OutputArea img')
    const state = () => cell.querySelector('.lu-words')?.textContent ?? picture()?.src
    const before = state()
    const changed = new Promise(done => {
        const watch = new MutationObserver(() => {
            if (state() && state() !== before) { watch.disconnect(); done() }
        })
        watch.observe(cell, {subtree: true, childList: true, attributes: true})
    })
    const handle = cell.querySelector('.noUi-handle, .lu-drag circle')
    const boxes = cell.querySelectorAll('input[type=checkbox]')
    const key = turn % 2 ? 'ArrowLeft' : 'ArrowRight'
    const start = performance.now()
    if (handle) handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))
    else boxes[1 + turn % 11].click()
    await changed
    await picture()?.decode()
    await new Promise(requestAnimationFrame)
    return performance.now() - start
}"""
TARGETS = {"line_fit": 0.30, "drag_points": 0.15}
ROUNDS, MOVES = 4, 4


def report_latency(lab):
    cells = [nbformat.v4.new_code_cell(source) for source in (BASELINE, "")]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.folder / "race.ipynb"
    )
    print("| Explorer | Median (ms) | Baseline (ms) | Ratio | Target |\n|---|---|---|---|---|")
    with lab.open("race.ipynb", device_scale_factor=2) as notebook:
        notebook.run_all()
        for name in sorted(set(lu.explore.__all__) - {"workbench"}):
            notebook.run_source(1, f"lu.explore.{name}()").get_by_text("Reset").wait_for()
            times = [[], []]
            for lap in range(ROUNDS):
                for index, record in enumerate(times):
                    cell = notebook.cell(index)
                    for move in range(MOVES):
                        notebook.page.wait_for_timeout(100)
                        record.append(cell.evaluate(ONE_MOVE, lap * MOVES + move))
            baseline, ours = map(statistics.median, times)
            target = TARGETS.get(name, 0.5)
            print(
                f"| `{name}` | {ours:.0f} | {baseline:.0f} | {ours / baseline:.2f} "
                f"| {target}{'' if ours / baseline <= target else ' MISSED'} |",
                flush=True,
            )
        late, blank, heights = fast_drag(notebook, notebook.run_source(1, "lu.explore.line_fit()"))
        print(
            f"\nFast drag: {late} updates after the last move, {blank} blank, {heights - 1} jumps"
        )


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
        report_latency(running)
        report_lessons(running)
