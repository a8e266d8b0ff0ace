"""Time the solvers against scikit-learn, and measure their accuracy.

python -m benchmarks.solvers [--nist FOLDER]
"""

import argparse
import re
import statistics
import time
import tracemalloc
from pathlib import Path

import numpy as np
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeCV
from sklearn.model_selection import KFold, cross_val_score

import lecture_utils as lu


def median_seconds(*jobs, budget=4.0):
    """Run the jobs in turn, so that a busy machine slows them all alike."""
    times = [[] for _ in jobs]
    end = time.perf_counter() + budget
    while len(times[0]) < 6 or time.perf_counter() < end:
        for job, record in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            record.append(time.perf_counter() - start)
    return [statistics.median(record[1:]) for record in times]


def generated(n, p=50):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    return X, X @ rng.normal(size=p) + rng.normal(size=n)


def jobs(X, y):
    """Each job's target ratio, our call and the peer's."""
    folds = KFold(10, shuffle=True, random_state=0)
    return {
        "fit": (0.4, lambda: lu.fit(X, y), lambda: LinearRegression().fit(X, y)),
        "10-fold": (
            0.1,
            lambda: lu.cross_validate(X, y),
            lambda: cross_val_score(
                LinearRegression(), X, y, cv=folds, scoring="neg_mean_squared_error"
            ),
        ),
        "leave-one-out": (
            1.0,
            lambda: lu.cross_validate(X, y, k="loo"),
            lambda: RidgeCV(alphas=[1e-10]).fit(X, y),
        ),
    }


def report_speed():
    spam = lu.datasets.spam()
    print(
        "| Job | Data | Ours (ms) | scikit-learn (ms) | Ratio | Target |\n|---|---|---|---|---|---|"
    )
    for name, (X, y) in {
        "spam, DataFrame": (spam.X, spam.y),
        "spam, array": (spam.X.to_numpy(), spam.y.to_numpy()),
        "200,000 × 50": generated(200_000),
    }.items():
        races = jobs(X, y)
        if name.startswith("spam"):
            peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
            races["logistic"] = (
                1.0,
                lambda X=X, y=y: lu.fit_logistic(X, y),
                lambda X=X, y=y, peer=peer: peer.fit(X, y),
            )
        for job, (target, *calls) in races.items():
            ours, theirs = median_seconds(*calls)
            print(
                f"| {job} | {name} | {1e3 * ours:.1f} | {1e3 * theirs:.1f} "
                f"| {ours / theirs:.2f} | {target}{'' if ours / theirs <= target else ' MISSED'} |",
                flush=True,
            )


def report_growth():
    small, large = jobs(*generated(200_000)), jobs(*generated(2_000_000))
    print("\nTime for 2,000,000 rows over time for 200,000 (target: about 12 at most)")
    for job in small:
        short, long = median_seconds(small[job][1], large[job][1])
        print(f"  {job}: {long / short:.1f}")


def report_memory():
    X, y = generated(2_000_000)
    print("\nExtra memory of fit on 2,000,000 × 50, as a multiple of X (target: 1.5 at most)")
    for route in ("well conditioned", "nearly dependent"):
        tracemalloc.start()
        start = time.perf_counter()
        lu.fit(X, y)
        peak, seconds = tracemalloc.get_traced_memory()[1], time.perf_counter() - start
        tracemalloc.stop()
        print(f"  {route}: {peak / X.nbytes:.2f} ({seconds:.1f} s while traced)")
        X[:, 1] = X[:, 0] + 1e-7 * X[:, 1]


def correct_digits(theta, certified):
    worst = np.max(np.abs(theta - certified) / np.abs(certified))
    return float(np.clip(-np.log10(max(worst, 1e-15)), 0, 15)) + 0.0


def report_nist(folder):
    print("\n| NIST set | auto | QR | lstsq | scikit-learn | Our errors |\n" + "|---" * 6 + "|")
    for path in sorted(folder.glob("*.dat")):
        terms = dict(re.findall(r"^\s+B(\d+)\s+(\S+)", path.read_text(), flags=re.MULTILINE))
        certified, intercept = np.array(list(terms.values()), dtype=float), "0" in terms
        table = np.loadtxt(path, skiprows=60)
        y, X = table[:, 0], table[:, 1:]
        degree = (len(certified) - intercept) // X.shape[1]
        powers = np.hstack([X**power for power in range(1, degree + 1)])
        matrix = lu.add_ones(powers) if intercept else powers
        peer = LinearRegression(fit_intercept=intercept).fit(powers, y)
        answers = [
            lu.fit(X, y, intercept, degree).theta,
            lu.lecture.qr(matrix, y),
            np.linalg.lstsq(matrix, y)[0],
            np.r_[[peer.intercept_] * intercept, peer.coef_],
        ]
        digits = " | ".join(f"{correct_digits(theta, certified):.1f}" for theta in answers)
        errors = re.findall(r"^\s+B\d+\s+\S+\s+(\S+)", path.read_text(), flags=re.MULTILINE)
        errors, ours = np.array(errors, float), lu.fit(X, y, intercept, degree).standard_errors
        agreement = f"{correct_digits(ours, errors):.1f}" if errors.all() else "exact fit"
        print(f"| {path.stem} | {digits} | {agreement} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nist", type=Path, help="a folder of NIST StRD .dat files")
    folder = parser.parse_args().nist
    report_speed()
    report_growth()
    report_memory()
    if folder:
        report_nist(folder)
