"""Abbreviations, functions of one's own, and the name at the head of a chain."""

import pytest

from .readings import check_question, check_twins, statuses

SHAPES = {"X": "n x p", "theta": "p", "y": "n", "v": "n"}

READ = [
    "let a_k = k^2 ; sum_{k=1}^3 a_k = «14 | 3 k^2»",
    "let c = k^2 ; let s = 2 c ; sum_{k=1}^3 s = «28 | 3 s»",
    "let b(t) = t theta ; b_j(2 t) = «2 t theta_j | 2 t^2 theta_j»",
    "let s(v) = exp(v)/sum(exp(v)) ; ∂s_i(v)/∂v_j = «s_i(v) (delta_ij - s_j(v)) | s_i(v)»",
    "let L(e) = e^2 ; L(3) = «9 | exp(2)»",
    "let f(a) = a^3 ; let g(a) = df/da ; g(2 t) = «12 t^2 | 24 t^2»",
    "let r = y - X theta ; let J(theta) = r'r + c theta'theta ; J(0) = «y'y | r'r»",
    "let theta_0 = ybar - theta'xbar ; theta_0 + xbar'theta = «ybar | 0»",
    "let m_n = (n a + m_0)/(n + 1) ; (n + 1) m_n = «n a + m_0 | n a»",
    "a^2 + 1 ; let a = 2 ; = «5 | 3»",
    "d/da a^2 = «2 a = a + a | 2 = 1 + 1»",
    "∂theta_j/∂theta_k = «delta_jk = delta_kj | 1 = 2 - 1»",
    "let r = y - X theta ; rbar = «1/n sum_i r_i = mean(r) | 1/n sum_i y_i = ybar»",
    "let H = X (X'X)^-1 X' ; h_ii = «x_i'(X'X)^-1 x_i = H_ii | x_i'x_i = ||x_i||^2»",
    "sigma^2 = «Var(z) = E[z^2] - (E[z])^2 | E[z^2] = E[z z]» @ Var(z) = sigma^2",
    "let f(k) = k^2 ; sum_{k=1}^3 f(k + 1) = «29 | sum_{k=1}^3 f(k)»",
    "let f(i) = y_i^2 ; sum_{i=1}^n f(i) = «y'y | sum(y)»",
    "let x = a + b ; x - a = «b | a»",
    "z^0 = «2 - 1 = 1 | 2 - 2 = 0»",
    "t + a = b ; 2 (t + a) = 2 t + 2 a = «2 b | b»",
    "d/dt (t - 1)^2 = 0 ; = 2 (t - 1) ; t = «1 | 2»",
    "let e = y - X theta ; e'e = y'y «- 2 | + 2» theta'X'y + theta'X'X theta",
    "let m = m_1 + m_2 ; m - m_1 = «m_2 | m_1»",
    "let h_ii = x_i'(X'X)^-1 x_i ; sum_i h_ii = «p | n»",
    "RSS(theta) = ||y - X theta||^2 ; dRSS/dtheta = «2 X'(X theta - y) | X'(X theta - y)»",
    "J(a) = a^2 ; J'(a) = «2 a | a»",
    "tr(c I_n) = «n c | c»",
    "A/B + A = «(1 + 1/B) A | 2 A»",
]
ASKED = [
    ("let a_k = k^2 ; a_{k+1} - a_k = 2k + 1", "Is a_{k+1} made as a_k is"),
    ("let a_k = k^2 ; 2 a_3 = 18", "Is a_3 made as a_k is"),
    ("let S_n = sum_{i=1}^n y_i ; S_n - S_{n-1} = y_n", "define a function"),
    ("let b = v'y/v'v ; let f(v) = b v ; f(y) = b y", "replace the v in b too"),
    ("let f(v) = a (v - vbar) ; f(vbar) = 0", "replace the v in vbar too"),
    ("let m = E[z] ; let f(z) = (z - m)^2 ; f(0) = m^2 @ z is random", "replace the z in m too"),
    ("let v_i = 1/n ; v'y = ybar", "Does this say what v holds"),
    ("let theta_1 = 0 ; sum_j theta_j = sum(theta)", "Does this say what theta holds"),
    ("let vbar = 0 ; sum_i (v_i - vbar) = 0", "Does this say what v holds"),
    ("let J(theta_1, theta_2) = theta'theta ; J(1, 2) = 5", "entries of theta"),
    ("d/da a^3 = 3 a ; let a = 1 ; = 3", "hold for the lines above too"),
    ("let h_c(z) = c z ; d/dc (h - t)^2 = 0", "Is h the function h_c"),
    ("let J = w^2 ; J(w_0 + h) = (w_0 + h)^2", "Is J a function here"),
    ("let e = t - a ; sigmoid(z) = 1/(1 + e^-z)", "Is this the exponential"),
    ("let f(x) = x - xbar ; f(theta) = theta - xbar", "replace the x in xbar too"),
    ("let f(z) = z - E[z] ; f(0) = -E[z] @ z is random", "replace the z in E[z] too"),
    ("let h(x_i) = sum_j theta_j x_ij ; h(x_k) = h(x_i)", "replace the x_i in x_ij too"),
    ("let L_i = (y_i - a)^2 ; dL/da = sum_i dL_i/da", "the sum of all L_i"),
    ("let h(z) = sigmoid(z) ; t (1 - h) - h (1 - t) = t - h", "Is h a factor here"),
    ("let h_c(z) = c z ; dh/dc = 2 z = z + z", "Is h the function h_c"),
    ("let J(w) = w_0^2 + w_1^2 ; J(2 w) = J(w)", "replace the w in w_0 too"),
    ("let b = (X'X)^-1 X'y ; let h(X) = X b ; h(2 X) = 2 h(X)", "replace the X in b too"),
    ("let t = a + b z ; t - tbar = b (z - zbar)", "Is tbar the mean of t"),
    ("let s = sigma^2 ; 2 s = 2 sigma2", "Is sigma2 a square"),
    ("tr(A B) = tr(A) tr(B)", "Is A a matrix"),
    ("det(2 M) = 2 det(M)", "Is M a matrix"),
    ("A B = B A", "Is A a matrix"),
    ("(S + c)^-1 = 1/(S + c)", "Is S a matrix"),
    ("|A + B| = |B + A|", "Is A a matrix"),
    ("d/da (a b) ; = b ; let b = 2 a ; = 2 a", "hold for the lines above too"),
]
LEFT_OPEN = [
    "let f(a, b) = a b ; let g(a, b) = ∂f(a, b)/∂a ; g(t, t) = t",
    "2 J = 2 (a + b) = 2 a + 2 b",
    "pi = e^z/(1 + e^z) = 1/(1 + e^-z)",
    r"-\log L = (a + b)^2 = a^2 + 2ab + b^2",
    "n s^2 = ||y - X theta||^2 = (y - X theta)'(y - X theta)",
    "d/da (a - b)^2 = 2 (a - b) = 0 ; = 2 a - 2 b = 0",
    "w = w - a t ; w = w + a t",
    "let f(z) = z^3 ; f'(z) = 2 z^2 ; f'(z) = 2 z z",
    "let f(z) = (z - b)^2 ; f'(z) = 2 (z - b) ; f'(z) = 0 ; z = b",
    "(a + b)^2 = a^2 + b^2 ; (a + b)^2 = b^2 + a^2",
    "b = 2 a ; => E[b] = 2 E[a] @ a and b are random",
    "diag(X'X) = X'X ⊙ I",
    "let J = (t - a)^2 ; J = t^2 + a^2 ; J = a^2 + t^2",
    "(t + 1)^2 = t^2 + 1 ; (t + 1)^2 = 1 + t^2",
    "sum_i x_i' x_i = X'X",
    "b = 2 a ; c = b + 1 = 2 a + 1",
    "L = e^a ; l = log L = a",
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
