"""Shapes of data at which time or memory could run away: python -m benchmarks.cliffs

Each runs in a process of its own, whose peak memory is reported. That needs Linux.
"""

import subprocess
import sys

BEFORE = """
import io, resource, time, warnings
import numpy as np, pandas as pd
import lecture_utils as lu
warnings.simplefilter("ignore")
rng = np.random.default_rng(0)
def table(n, p):
    return rng.normal(size=(n, p)), rng.normal(size=n)
"""
TIMED = """
times = []
while len(times) < 5 and sum(times) < 2:
    start = time.perf_counter()
    {}
    times.append(time.perf_counter() - start)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
print(f"{{np.median(times):.2f}} | {{peak:.0f}}")
"""
LEVELS = "X = pd.DataFrame({'shop': pd.Categorical(rng.integers(450, size=200_000))})"
LEVELS += "; y = rng.normal(size=200_000)"
TWINS = "X, y = table(200_000, 50); X[:, 1] = X[:, 0] + 1e-5 * X[:, 1]"
PEER = "; from sklearn.linear_model import LinearRegression"
AMES = "data = lu.datasets.ames().select('area', 'quality', 'year_built'); X, y = data.X, data.y"
FAR_CELL = """
import openpyxl
book, file = openpyxl.Workbook(), io.BytesIO()
for row in [["x", "y"], *([i, i % 7] for i in range(20_000))]:
    book.active.append(row)
book.active.cell(1_000_000, 1500, "note")
book.save(file)
"""
READ = "try: lu.read_table(io.BytesIO(file.getvalue()), quiet=True)\n    except ValueError: pass"
LONG_CELL = "file = io.BytesIO(b'x,y\\n1,2\\n3,' + b'7' * {} + b'a\\n')"
WORK = {
    "`fit`, 20 × 4000": ("X, y = table(20, 4000)", "lu.fit(X, y)"),
    "The same with ridge": ("X, y = table(20, 4000)", "lu.fit(X, y, ridge=1)"),
    "`fit`, 200,000 rows of 450 levels": (LEVELS, "lu.fit(X, y)"),
    "10-fold on the same": (LEVELS, "lu.cross_validate(X, y)"),
    "`fit`, 200,000 × 50, two columns 1e-5 apart": (TWINS, "lu.fit(X, y)"),
    "scikit-learn on the same": (TWINS + PEER, "LinearRegression().fit(X, y)"),
    "Leave-one-out, 60 × 2000": ("X, y = table(60, 2000)", "lu.cross_validate(X, y, 'loo')"),
    "Leave-one-out on Ames, with `scale` and `ridge`": (
        AMES,
        "lu.cross_validate(X, y, 'loo', ridge=10, scale='standard')",
    ),
    "A file with one cell of 100 kB": (LONG_CELL.format(100_000), READ),
    "A file with one cell of 10 MB": (LONG_CELL.format(10_000_000), READ),
    "A small workbook with one far-away cell": (FAR_CELL, READ),
}

if __name__ == "__main__":
    print("| Work | Seconds | Peak (MB) |\n|---|---|---|")
    for name, (setup, call) in WORK.items():
        code = BEFORE + setup + TIMED.format(call)
        found = subprocess.check_output([sys.executable, "-c", code], text=True)
        print(f"| {name} | {found.splitlines()[-1]} |", flush=True)
