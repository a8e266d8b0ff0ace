"""Time summaries against statsmodels, and the bootstrap against a scikit-learn loop.

python -m benchmarks.inference
"""

import warnings

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

import lecture_utils as lu

from .solvers import generated, median_seconds


def resampling_loop(X, y):
    samples = np.random.default_rng(0).integers(len(y), size=(1000, len(y)))
    return [LinearRegression().fit(X[rows], y[rows]).coef_ for rows in samples]


def races():
    X, y = generated(200_000)
    with_ones = sm.add_constant(X)
    yield "summary, 200,000 × 50", 0.5, lambda: lu.fit(X, y).summary(), lambda: theirs(with_ones, y)
    ames = lu.datasets.ames()
    whole = ames.X.dropna(axis=1)
    for table in (ames.X[["area"]], whole.select_dtypes("number"), whole):
        columns, prices = lu.add_ones(table)[:, 1:], ames.y.to_numpy(float)
        yield (
            f"bootstrap, Ames, p = {columns.shape[1] + 1}",
            0.1,
            lambda table=table: lu.bootstrap(table, ames.y),
            lambda columns=columns, prices=prices: resampling_loop(columns, prices),
        )


def theirs(X, y):
    result = sm.OLS(y, X).fit()
    return result.bse, result.pvalues, result.conf_int()


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # some resamples lack a rare neighbourhood
    print("| Job | Ours (ms) | Peer (ms) | Ratio | Target |\n|---|---|---|---|---|")
    for job, target, *calls in races():
        ours, peer = median_seconds(*calls, budget=1)
        print(f"| {job} | {1e3 * ours:.0f} | {1e3 * peer:.0f} | {ours / peer:.3f} | {target} |")
