"""What is differentiated, by what, and at which point."""

import pytest

from .readings import check_question, check_twins, statuses

SHAPES = {"A": "n x n", "x": "n", "u": "n", "v": "n"}

READ = [
    "let f(x) = x'A x ; ∇_x^2 f(x)^-1 ∇_x f(x) = «x | 2 x»",
    r"let f(x) = x'A x ; \nabla_x f(x)^T u + 1 = «x^T (A + A^T) u + 1 | x^T A u + 1»",
    "let r(t) = u + t v ; d/dt r(t)' r(t) = «2 v' r(t) | v' r(t)»",
    "let r(t) = u + t v ; r'(t) = «v | u»",
    "∂²(u'A v)/∂u∂v = «A | 2 A»",
    r"\frac{\partial^2}{\partial\mu\partial\sigma^2} \mu\sigma^4 = «2\sigma^2 | 4\sigma^3»",
    "let f(a, b) = a^2 ; ∂f/∂b = «0 | 2 a»",
    "let J(x_1, x_2) = x_1^2 x_2 ; ∂J/∂x_1 = «2 x_1 x_2 | x_1^2»",
    "let f(t) = t^2 ; d/dt (f(t) - f(a)) = «2 t | 2 t - 2 a»",
    "let r = u - A x ; ∂(r'r)/∂x = «2 ∂r'/∂x r | ∂r'/∂x r»",
    "d/dm -1/(2 s^2) sum_i (x_i - m)^2 = «sum_i (x_i - m)/s^2 | sum_i (m - x_i)/s^2»",
    "(u'A v)' = «v'A'u | v'A u»",
    "dv/dt = «0 | v» @ v is fixed",
    "d/dm sum_i -(x_i - m)^2/2 = «sum_i (x_i - m) | sum_i (m - x_i)»",
]
ASKED = [
    ("let L(q) = q^3 ; ∂ log L(t)/∂q = 3/t", "How does log L(t) depend on q"),
    ("let f(t) = t^2 ; ∇_t f(a)/2 = 0", "taken at a"),
    ("let f(x) = x'x ; ∇_x f(u) · (x - u) = 0", "taken at u"),
    ("let f(a) = a^3 ; let g(t) = sin(t) ; d/dt f(g(t)) = df/dg dg/dt", "How does f depend on g"),
    ("let S = (c - b_0 - b_1 t)^2 ; ∇_b S = 0", "How does S depend on b"),
    ("∇_j (x'x) = 0", "Is j an index"),
    ("let b = a^2 ; let f(a, b) = a b ; ∂f(a, b)/∂a = b", "held fixed"),
    ("let r(x) = A x - u ; ∇_x r(x)' r(x) = 2 A' r(x)", "differentiated too"),
    ("let f = x'x ; ∇_x f^T = 2 x'", "or f alone"),
    ("let f = x'x ; ∇_x^2 f^-1 = I/2", "or f alone"),
    ("d/dq log q - q = 1/q - 1", "differentiated too"),
    ("∇_x (u'x) + x'x = u + 2 x", "differentiated too"),
    ("d/dt (t e^t) = d/dt t e^t + t d/dt e^t", "differentiated too"),
    (
        r"let a = t^2, b = t^3 ; \nabla_t (a b) = \nabla_t a\,b + a\,\nabla_t b",
        "differentiated too",
    ),
    ("d/dt (t^2)/(d/dt (t^3)) = 0", "differentiated too"),
    ("let f(x) = x/||x|| ; f'(x) = 0", "A prime is for a function of one number"),
    ("let f(x) = A x ; f'(x) = A", "A prime is for a function of one number"),
    (r"\frac{d^2}{d^2 t} t^3 = 6 t", "part of a derivative"),
    ("let f(t) = t^2 ; D f(t) = 2 t", "part of a derivative"),
    ("∇_σ² log(σ²) = 1/σ²", "by σ², or twice by σ"),
    ("let Q = u'x ; ∇_x Q^T v = u'v", "or Q alone"),
    (r"let f(t) = t^3 ; \frac{df(t)}{dt}(2) = 12", "taken at (2)"),
    ("let f = t^3 ; df/dt(-1) = 3", "taken at (-1)"),
    ("d/dt (1/t^2) = -d/dt(t^2) / t^4", "differentiated too"),
    ("(||x||^2)' = 2 x", "If the prime is a derivative"),
    ("let J = ||u - b x||^2 ; J'' = J", "If the prime is a derivative"),
    ("d/dt -t^2 + t = 1 - 2 t", "differentiated too"),
    (r"\frac{\partial}{\partial\beta} (t - \hat\beta)^2 = 0", "the same as"),
    ("d/dt (A^-1) = A^-1 (dA/dt) A^-1", "How does A depend on t"),
    ("d/dt log(L) = 2 d/dt log(L)", "How does L depend on t"),
    ("let b = a^3 ; d b = 3 a^2 d a", "part of a derivative"),
    ("∇_x (x'x)' u = 2 x'u", "or (x'x) alone"),
    (r"let q = e^t ; \nabla_t \log q = \nabla_t q\,\frac1q", "differentiated too"),
]
LEFT_OPEN = [
    "let f(x) = A x ; ∇f(x) = A",
    "let z = A x ; let L = z'z ; ∂L/∂x = ∂L/∂z ∂z/∂x",
    "∂²(u'A v)/∂u∂v = A'",
    "(x'A x)' = (A + A') x",
    "∂log(det(A))/∂A = 2 A^-1 - A^-1 ⊙ I @ A is positive definite",
    "let J = (t - a)^2 ; 0 = dJ/dt ; = a - t ; t = a",
    "let J = (t - a)^2 ; dJ/dt = 0 ; dJ/dt = a - t = 0 ; t = a",
    "let J = t^2 ; d^2J/dt^2 = 1 ; d^2J/dt^2 = 5",
    "d/da (t - a)^2 = 0 ; = -2 (t - a)",
    "dL/da = 0 = -2 (t - a)",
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
