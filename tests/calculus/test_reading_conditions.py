"""Conditions say no more and no less than their words do."""

import pytest

from .readings import check_question, check_twins, statuses

SHAPES = {"x": "n", "y": "n", "x_hat": "n", "S": "n x n", "Q": "n x n", "Z": "n x d"}

READ = [
    "Var(a + b) = «2 + 2 Cov(a, b) | 1» @ Var(a) = Var(b) = 1",
    "E[a + b] = «2 m | m» @ E[a] = E[b] = m",
    "«Cov(x_i, y_i) | Cov(x, y)» = 0 @ x_i and y_i are uncorrelated",
    "«x'x | x_1^2» > 0 @ x != 0",
    "«x'S x | x_1 x'S x» > 0 @ x is nonzero @ S is positive definite",
    "«det(Z'Z) | det(Z Z')» > 0 @ Z has full column rank",
    "Var(a + b) = Var(a) + Var(b) + «2 Cov(a, b) | 0» @ a is iid @ b is iid",
    "E[x'x_hat] = «E[x]'x_hat | 0» @ x is random @ x_hat is fixed",
    "E[a b - E[a] b] = «Cov(a, b) | 0» @ a and b are random",
    "«E[x'y] | E[x'x]» = E[x]'E[y] @ x and y are independent with normal entries",
    "«x_1^2 | x_1» > 0 @ x has nonzero entries",
    "Cov(x, y) = «0 | Var(x)» @ x is random @ y is fixed",
    "E[a|b] = «E[a] | b» @ a is random @ b is fixed",
]
ASKED = [
    ("Var(b) = 0 @ c + a = b @ Var(a) = 1", "If this is a model"),
    ("Var(b) = 0 @ log(b) = c + a @ a is random", "If this is a model"),
    ("Var(a + e) = Var(a) @ a is random @ Var(e) = 1", "Is e the constant"),
    ("Cov(a, e) = 0 @ a is random", "Is e the constant"),
    ("Cov(a, b) = 0 @ a is random @ E[b^3] = 0", "What is random here"),
    ("Cov(x_1, x_2) = 0 @ Cov(x_i, x_j) > 0 for i != j", "What is random here"),
    ("Cov(x, y) = 0 @ x and y are independent with iid entries", "two ways"),
    ("S'S = I @ S and Q are mutually orthogonal", "two ways"),
    ("E[Z'Z] = Z'Z @ x is independent of Z @ Z is fixed", "Another condition makes Z random"),
    ("E[x'y] = x'E[y] @ y is random @ E[x'y] = c", "Is x random"),
    ("E[b | a + 1] - E[b | a] = c @ E[b | a] = c a", "given something other"),
    ("Var(b) = s^2 @ m ~ N(0, t^2) @ b ~ N(m, s^2)", "no conditional distributions"),
    ("E[x - c]' S [x - c] = 0 @ x is random", "inside E"),
    ("E a log a = 0 @ a is random", "How far does E reach"),
    ("sqrt(a_1^2) = a_1 @ a_i > 0 for all i", "said of a_1 too"),
    ("Var(a_i) = 0 @ a_i are iid", "has no entries"),
    ("V a = 0 @ a is random", "a mean or a variance"),
    ("Cov(a b) = 0 @ a and b are random", "a comma missing"),
    ("Var(x_hat + x) = Var(x) @ x is random", "Is x_hat random"),
    ("S = S' @ S is lower triangular with positive diagonal entries", "two ways"),
    ("E[a b] = 0 @ a and b are orthogonal random variables", "Only a matrix"),
    ("E(1/n) sum_i x_i^2 = 1 @ x ~ N(0, I)", "inside E"),
    ("Cov(a, z) = 0 @ a is random", "Is z random"),
    ("Var(a) = E[Var(a | b)] @ a is random", "Is b random"),
    ("x'S x >= 0 @ y'S y >= 0 for all y", "takes an index"),
    ("E[a | b] = E[a] @ a is random", "Is b random"),
    ("Var(u + v) = Var(u) - Var(v) @ u is random", "Is v random"),
    ("E[a] = 0 @ a is standard normal", "is not a condition"),
    ("Var(2 a) = 4 sigma2 @ Var(a) = sigma^2", "Is sigma2 a square"),
    ("E[a b c] = 0 @ a, b independent @ b, c independent @ a, c independent", "pairs"),
    ("Var(c a + eps) = c^2 Var(a) @ a is random", "Is eps random"),
]
LEFT_OPEN = [
    "Cov(x_1, x_3) = 0 @ x_1 and x_2 are independent",
    "Cov(x_1, y_2) = 0 @ x_i and y_i are independent",
    "E[(x_1 + x_2)^3] = 0 @ x_i is normal @ E[x] = 0",
    "sum_i x_i = 0 @ xbar = 0",
]


@pytest.mark.parametrize("case", READ)
def test_it_is_read_as_people_read_it(case):
    check_twins(case, SHAPES)


@pytest.mark.parametrize(("case", "words"), ASKED)
def test_what_is_in_doubt_is_asked_about(case, words):
    check_question(case, words, SHAPES)


@pytest.mark.parametrize("case", LEFT_OPEN)
def test_what_may_be_right_is_neither_accepted_nor_condemned(case):
    found = statuses(case, SHAPES)
    assert "undecided" in found and "rejected" not in found
