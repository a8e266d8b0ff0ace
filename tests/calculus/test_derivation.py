import pytest
import sympy as sp

import lecture_utils as lu

n, m, p, i = sp.symbols("n m p i", integer=True, positive=True)
X, y, theta = sp.MatrixSymbol("X", n, p), sp.MatrixSymbol("y", n, 1), sp.MatrixSymbol("theta", p, 1)
A, B, C = sp.MatrixSymbol("A", m, n), sp.MatrixSymbol("B", n, n), sp.MatrixSymbol("C", m, m)
D = sp.MatrixSymbol("D", n, m)
J = (X * theta - y).T * (X * theta - y) / 2
J_as_sum = sp.Sum((X * theta - y)[i, 0] ** 2, (i, 0, n - 1)) / 2
gradient = X.T * X * theta - X.T * y
z = sp.Symbol("z", real=True)
tr, grad = sp.Trace, lu.grad
AT_THREE_SIZES = "exact at random points with (n, p) = (7, 3), (8, 5), (11, 4)"


@pytest.mark.parametrize(
    "old, new, evidence",
    [
        (J, (theta.T * X.T * X * theta - 2 * theta.T * X.T * y + y.T * y) / 2, "for all sizes"),
        (J, tr(J), "for all sizes"),
        (tr(A * D), tr(D * A), "for all sizes"),
        (tr(B + 2 * B.T), 3 * tr(B), "for all sizes"),
        (grad(J, theta), gradient, "for all sizes"),
        (grad(y.T * y, theta), sp.ZeroMatrix(p, 1), "for all sizes"),
        (grad(grad(J, theta), theta), X.T * X, "for all sizes"),
        (grad(tr(A * D), A), D.T, "for all sizes"),
        (grad(tr(A * B * A.T * C), A), C * A * B + C.T * A * B.T, "for all sizes"),
        (grad(tr(A * B * A.T * C), A.T), B.T * A.T * C.T + B * A.T * C, "for all sizes"),
        (J_as_sum, J, AT_THREE_SIZES),
        (grad(J_as_sum, theta), gradient, AT_THREE_SIZES),
        (grad(J[0, 0], theta), gradient, AT_THREE_SIZES),
        (grad(1 / (1 + sp.exp(-z)), z), sp.exp(-z) / (1 + sp.exp(-z)) ** 2, "exact"),
        (sp.atan(sp.sinh(z)), sp.asin(sp.tanh(z)), "numerical, at 21 random points"),
    ],
)
def test_true_steps_state_their_evidence(old, new, evidence):
    derivation = lu.Derivation(old).step(new, "a reason")
    assert derivation.steps[0].evidence == evidence
    assert "a reason" in derivation._repr_latex_() and evidence in derivation._repr_latex_()


@pytest.mark.parametrize(
    "old, new",
    [
        (grad(J[0, 0], theta), sp.ZeroMatrix(p, 1)),
        (grad(J_as_sum, theta), sp.ZeroMatrix(p, 1)),
        (grad(J_as_sum, theta), J_as_sum.diff(theta)),
        (grad(A[0, 0] * A[1, 1], A), sp.ZeroMatrix(m, n)),
        (grad(J, theta), 2 * gradient),
        (grad(J, theta), gradient.T),
        (grad(tr(A * D), A), D),
        (grad(tr(A * B * A.T * C), A), 2 * C * A * B),
        (tr(B * B), tr(B * B.T)),
        (tr(sp.Identity(n)), sp.Integer(2)),
        (sp.sqrt(z**2), z),
        (sp.Max(z, -10), z),
        (sp.Abs(z - 3), 3 - z),
        (sp.Determinant(-B), sp.Determinant(B)),
        (z, z + sp.Rational(1, 10**20)),
    ],
)
def test_false_steps_are_rejected(old, new):
    with pytest.raises(ValueError, match="Step 1 does not follow"):
        lu.Derivation(old).step(new, "wishful")


def test_the_lectures_sign_slip_shows_its_difference():
    step = lu.Derivation(J).check((theta.T * X.T * X * theta - 2 * theta.T * X.T * y - y.T * y) / 2)
    assert not step.ok and step.difference == -tr(y.T * y)
    assert "before is }{- y^{T} y}" in step._repr_latex_()


def test_abbreviations_are_expanded_for_checking():
    g = sp.Function("g")(z)
    slope = lu.Derivation(grad(g, z), where={g: 1 / (1 + sp.exp(-z))})
    assert slope.check(g * (1 - g)).ok and not slope.check(g * (1 + g)).ok


def test_equations_may_be_rearranged_and_multiplied():
    start = lu.Derivation(sp.Eq(gradient, sp.ZeroMatrix(p, 1)))
    normal = start.step(sp.Eq(X.T * y, X.T * X * theta), "move a term")
    solved = normal.step(sp.Eq(theta, (X.T * X).I * X.T * y), "invert", times=(X.T * X).I)
    assert solved.steps[-1].evidence == "for all sizes, if the inverse exists"
    assert start.steps == ()
    assert not start.check(sp.Eq(X.T * X * theta, -X.T * y)).ok
    with pytest.raises(ValueError, match="cannot be undone"):
        start.check(sp.Eq(X * gradient, sp.ZeroMatrix(n, 1)), times=X)


@pytest.mark.parametrize(
    "line, words", [(tr(A), "square"), ((X * X.T).I, "singular"), ("z + 1", "sympy expression")]
)
def test_meaningless_lines_are_refused(line, words):
    with pytest.raises(ValueError, match=words):
        lu.Derivation(line).check(line)
