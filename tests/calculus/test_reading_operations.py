"""Sums, entries, constants, and how far an operation reaches."""

import pytest

from .readings import check_question, check_twins

SHAPES = {
    "X": "n x p",
    "U": "n x p",
    "A": "n x n",
    "B": "n x n",
    "theta": "p",
    "y": "n",
    "v": "n",
    "w": "m + 1",
}

READ = [
    "tr(I_{n,n}) = tr(I_{n x n}) = «n | 1»",
    "sum_j w_j = w_1 + sum_{j=2}^{m+1} «w_j | 2 w_j»",
    "sum (y_i - a)^2 + c sum theta^2 = «||y - a||^2 + c theta'theta | ||y - a||^2»",
    "tr A diag(y) = «sum_i A_ii y_i | tr(A) sum(y)»",
    "tr A inv(B) = «tr inv(B) A | tr A tr inv(B)»",
    "𝑡𝑟(𝐴𝐵) = «𝑡𝑟(𝐵^𝑇 𝐴^𝑇) | 𝑡𝑟(𝐴^𝑇 𝐵)»",
    "log(2 pi e) = «1 + log(2 pi) | log(2 pi)»",
    "1/(e^z+1) = «sigmoid(-z) | e^(-z-1)»",
    "a^k+b^k = «b^k + a^k | (a + b)^k» @ a > 0 @ b > 0",
    "A * 1 = «A | A'»",
    "λ/2‖y‖² = «λ y'y/2 | λ/(2 y'y)»",
]
ASKED = [
    ("sum (x_i - theta) = sum x_i - sum theta", "the whole once for each row"),
    ("sum_{i=1}^n (y - ybar) = 0", "Is y one entry here"),
    ("sum_{i=1}^n y^2 = y'y", "Is y one entry here"),
    ("sum_i y_i^2 + sum_{i != j} a^2 = 0", "run over j too"),
    ("sum(y - ybar)*(v - vbar) = 0", "inside the sum"),
    ("mean(y - ybar)(v - vbar) = 0", "inside the sum"),
    ("(y 1_n')' = 1 y'", "a column of ones"),
    ("y'(ybar 1) = n ybar^2", "a column of ones"),
    (r"y^T \cdot 1 = n \bar y", "a column of ones"),
    ("||1||^2 = n", "a column of ones"),
    ("y'y - ybar' ybar = 0", "Is ybar a column here"),
    ("a^T_ij = a_ij", "an entry of the transpose"),
    ("$A^{jk} = A_{jk}$", "the indices of an entry"),
    ("x_i^(j) = X_ij", "Is i the row here"),
    (r"x_{i\cdot} = \sum_j x_{ij}", "a total"),
    ("sum_i u_i u_i' = U U'", "a row or a column"),
    ("y̅v̅ = ȳ v̄", "one bar over both"),
    (r"\Pi y_i = 0", "sum_i or prod_i"),
    (r"\sum_i y_i \odot v_i = y^T v", "inside what stands before it"),
    ("A .* B * A = 0", "inside what stands before it"),
    ("np.sum(A * B) = tr(A'B)", "as in numpy"),
    ("np.sum(A**2) = tr(A'A)", "as in numpy"),
    ("log det A = tr log A", "of the whole matrix"),
    ("sqrt(A) sqrt(A) = A", "of the whole matrix"),
    ("d/dz p(z) = p", "Is p a function"),
    ("y(1) + y(2) = y(3)", "Is 1 a subscript"),
    ("theta(t+1) - theta(t) = theta", "Is theta a function"),
    ("(1 + h)^2 = 1 + 2h + O(h^2)", "Is O a function"),
    ("C(t + h) - C(t - h) = 2 C h", "Is C a function"),
    ("X'e = 0", "Is e the constant"),
    ("$e^z_i = 0$", "part of the exponent"),
    ("log(pi/(1 - pi)) = z", "a probability"),
    ("(I - 1) (K - 1) = 0", "Is I the identity matrix"),
    ("1/2 ln (1 + r)/(1 - r) = atanh(r)", "inside ln"),
    ("tr (A B) A = 0", "inside tr"),
    ("d/dz z^k = k z^k-1", "part of the divisor, exponent"),
    ("a / a+b = 0", "part of the divisor, exponent"),
    ("√1-r² = 0", "part of the divisor, exponent"),
    ("z^-3/2 = 0", "How far does this exponent reach"),
    ("(-1)^2n = 1", "How far does this exponent reach"),
    ("c / a·b = 0", "under the line too"),
    ("y/2‖y‖ = 0", "under the line too"),
    ("√(a - b)² = |a - b|", "How far does this root reach"),
]


@pytest.mark.parametrize("case", READ)
def test_it_is_read_as_people_read_it(case):
    check_twins(case, SHAPES)


@pytest.mark.parametrize(("case", "words"), ASKED)
def test_what_is_in_doubt_is_asked_about(case, words):
    check_question(case, words, SHAPES)
