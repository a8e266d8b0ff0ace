"""How lines are read. Each true line has a false twin, so that no vague reading can pass."""

import re

import pytest

import lecture_utils as lu

SHAPES = {"X": "n x p", "theta": "p", "y": "n", "v": "n", "A": "p x p", "B": "p x p"}
WHERE = {"g(z)": "1/(1 + e^-z)", "J(theta)": "1/2 ||X theta - y||^2"}


def derive(text, **options):
    return lu.derive(text, **{"where": WHERE, **SHAPES, **options})


def statuses(text, **options):
    return [step.status for step in derive(text, **options).steps]


SAME = {
    "entries": ("sum_i y_i v_i = Σ_i y^(i) v^(i) = Σᵢ yᵢ v⁽ⁱ⁾ = sum(y[i] v[i]) = y · v", "y'y"),
    "a bare sum inside a sum": ("sum_i (y_i - 1/n sum y_i)^2 = sum y_i^2 - n ybar^2", "0"),
    "a bare sum in a derivative": ("d/dtheta_j sum theta_j^2 = 2 theta_j", "2 p theta_j"),
    "an entry where a column could be": ("X (theta)_k = theta_k X", "X"),
    "LaTeX with no spaces": (r"\sum_iy_iv_i\frac n2 = \frac{n}2 y^TI_nv = 0.5n\,v^Ty", "y^Tv"),
    "a spelled letter in LaTeX": (r"2 \cdot eps = 2\epsilon", "2 s"),
    "a bar over a sum": (r"\overline{y + v} = \bar y + \bar v", r"\bar y"),
    "matrix entries": ("(X theta)_i = sum_j X_ij theta_j = sum_k X_{i,k} θ_k = x_i' theta", "y_i"),
    "rows": ("sum_i x_i x_i' = sum_i x^(i) x^(i)' = sum_i X_{i,:}' X[i, :] = X'X", "A"),
    "an entry of a row": ("x_j^(i) = x_ij = X_ij = (X_{:,j})_i", "2 X_ij"),
    "limits": ("sum_{i=1}^n y_i = sum_i=1^n y_i = 1'y = n ybar", "n"),
    "limits from zero": ("sum_{i=0}^{n-1} y_i = y_0 + sum_{i=1}^{n-1} y_i = 1'y = n ybar", "n"),
    "an entry of a transpose": ("A^T_ij = A_ij^T = A'_ij = (A')_ij = (I A)^T_ij = A_ji", "A_ij"),
    "an entry of an inverse": ("A^-1_ij = (A^-1)_ij = (A I)⁻¹ᵢⱼ = A^-T_ji", "1/A_ij"),
    "the square of an entry": ("A_ij^2 = (A I)_ij^2 = A_ij A_ij", "(A A)_ij"),
    "of an oblong matrix": ("X^2_ij = X_ij^2 = x^2_ij = X^T_ji X_ij", "X_ij"),
    "a transposed row": (r"x^{(i)T} \theta = x^{(i)\top} \theta = (X \theta)_i", "y_i"),
    "Greek capitals as signs": (r"\Sigma_{i=1}^n y_i = \log \Pi_{i=1}^n \exp(y_i)", "y_1"),
    "bars that touch": ("|a||b| = |0 - |a b|| = abs(a b)", "a b"),
    "a double angle": ("sin 2a = 2 sin a cos a", "a sin(2)"),
    "square brackets of a call": ("g[a + 1] = g(a + 1)", "g(a)"),
    "a plain 1 after a row": ("sum(y) = y'1 = 1_n'1 ybar = 1' 1/n 1 1'y", "ybar"),
    "a plain 1 over a product": ("y'1/1_n'1 = y' 1 / 1_n'1 = ybar = y' 1/1_n'1 1_n", "n ybar"),
    "a plain 1 after a matrix": ("sum_i x_i = X'1 = X' (1/n 1 1') 1", "X'y"),
    "centring": ("y - ybar = (I - 1/n 1 1') y = y - ybar 1", "y"),
    "a 1 where a column is needed": ("sigmoid(y) + sigmoid(-y) = 1", "y"),
    "a column as a divisor": (
        "sigmoid(y) = 1/(1 + exp(-y)) = e^y/(1 + e^y) = e^y ./ (1 + e^y)",
        "1/(1 + exp(y))",
    ),
    "a divided column as a factor": ("X'g(y) = X' 1/(1 + e^-y) = X' e^y / (1 + e^y)", "X'y"),
    "entries inside diag": ("diag(y ⊙ (1 - y)) = diag(y (1 - y)) = diag(y - y^2)", "diag(y)"),
    "a constant in a sum without an index": (
        "sum (y_i - a - ybar) = sum y_i - sum a - sum ybar = -n a",
        "-a",
    ),
    "limits without an index": ("sum_1^n y_i = sum_1^n y_k = sum(y)", "y_n"),
    "a star for the optimum": ("(w* - w)^2 = (w^* - w)^2 = (w - w*)^2", "w^4"),
    "an index along a diagonal": (
        "X'diag(y_i (1 - y_i)) X = sum_i y_i (1 - y_i) x_i x_i' = X'diag(y ⊙ (1 - y)) X",
        "y_i (1 - y_i) X'X",
    ),
    "small letters for entries": ("A_12 + A_21 = a_12 + a_{2,1} = a_{12} + A_21", "a_11"),
    "a 1 in a bold formula": (r"\mathbf{\frac{1}{2} y^T y} = y^T \mathbf{(2 I)^{-1}} y", "y^T y"),
    "an index after a bracket": ("(X theta + y)[i] = (X theta)[i] + y[i] = (X theta + y)_i", "y_i"),
    "a number times I": ("||y||^2 I_n = y'y I = I y'y = y' I y I", "y y'"),
    "ones over n": ("ybar = y'1/n = 1/nΣy_i", "y'1"),
    "an I of size 1": ("tr(y'y I) = tr(I y'y + v'v I) - v'v = y'y", "n y'y"),
    "a shift": ("sum_{i=2}^n (y_i - y_{i-1}) = y_n - y_1", "y_n"),
    "an index as a number": ("sum_{i=1}^n i = n (n + 1)/2", "n (n - 1)/2"),
    "a constant summed": ("sum_i (y_i - a) = sum_i y_i - sum_i a = sum(y) - n a", "sum(y) - a"),
    "nested": ("sum_i sum_j X_ij^2 = sum_{i,j} X_ij^2 = tr(X'X)", "sum(X)^2"),
    "all but one": ("sum_{k != j} theta_k = sum(theta) - theta_j", "sum(theta)"),
    "to the end of the term": ("sum_i y_i v_i / sum_i v_i^2 + 1 = y'v / v'v + 1", "y'v / v'v + n"),
    "a spaced sum": ("sum (y - ybar)^2 = Σ(y_i - ȳ)² = sum(y^2) - n mean(y)^2", "0"),
    "products": ("prod_i e^y_i = prod(exp(y)) = exp(sum_i y_i)", "sum_i e^y_i"),
    "the mean row": ("xbar = 1/n sum_i x_i = X'1_n / n", "X'1_n"),
    "delta": ("∂θ_k/∂θ_j = delta_jk", "1"),
    "by an entry": ("d/dtheta_j J(theta) = ∂J/∂θ_j = (∇J(θ))_j = (X'(X theta - y))_j", "1"),
    "gradients": ("∇_θ J = dJ/dtheta = grad_theta J(theta) = X'X theta - X'y", "X'X theta"),
    "at another point": ("∇J(0 theta + A theta) = X'(X A theta - y)", "A'X'(X A theta - y)"),
    "hessians": ("∂²J/∂θ∂θ' = ∇²J(θ) = ∇²_θ J = d/dtheta d/dtheta J = X'X", "2 X'X"),
    "second derivatives": ("d^2/da^2 a^3 = d/da (3 a^2) = d(3 a^2)/da = 6 a", "3 a"),
    "by a square": ("∂/∂σ² log(σ²) = d/dsigma^2 log(sigma^2) = 1/σ²", "2/σ"),
    "numpy's names": ("np.sum(np.exp(y)) = sum_i e^(y_i)", "np.linalg.norm(y)"),
    "a prime": ("g'(2 a) = sigmoid'(2 a) = g(2 a) (1 - g(2 a))", "d/da g(2 a)"),
    "a call as an exponent": ("e^log(a^2 + 1) = a^2 + 1", "a^2"),
    "a squared function": ("sin^2(a) = sin(a)^2 = 1 - cos^2 a", "sin(a^2)"),
    "other bases": ("log_2(8) = 3", "log(8)"),
    "full-width brackets": ("（a + b）［a － b］ = a^2 - b^2", "a^2 + b^2"),
    "bars inside bars": ("| |a| - a | = abs(abs(a) - a)", "0"),
    "accents": ("β̂₁ = beta_hat_1 = betahat1 = hat(beta)_1", "b"),
}


@pytest.mark.parametrize(("chain", "other"), SAME.values(), ids=SAME)
def test_ways_to_write_one_thing(chain, other):
    *right, wrong = statuses(f"{chain} = {other}")
    assert set(right) == {"accepted"} and wrong == "rejected"


IN_LATEX = [
    (r"\frac{1}{2}\sum_{i=1}^{n}\left(x_i^\top\theta-y_i\right)^2", "J(theta)"),
    (r"\tfrac12 \lVert X\theta - \mathbf{y} \rVert_2^2", "J(theta)"),
    (r"\frac{\partial J}{\partial \theta_j}", "(X'(X theta - y))_j"),
    (r"\frac{\partial^2}{\partial\theta_j\,\partial\theta_k} J(\theta)", "(X'X)_jk"),
    (r"\nabla_{\boldsymbol{\theta}} J(\boldsymbol\theta)", "X'(X theta - y)"),
    (
        r"\nabla_{A^T} \operatorname{tr} ABA^TB",
        "(B A B' + B'A B)' + 0 - (B A B' + B'A B)' + (B A B + B'A B')'",
    ),
    (r"\frac{\mathrm{d}}{\mathrm{d}a} e^{2a}", "2 exp(2 a)"),
    (r"\sum\limits_{i=1}^n \big(y^{(i)} - \bar{y}\big) x_j^{(i)}", "(X'(y - ybar))_j"),
    (r"\overline{yv} - \bar y\,\bar v", "y'v/n - mean(y) mean(v)"),
    (r"\left(I - \frac1n \mathbf{1}\mathbf{1}^{\mathsf T}\right) y", "y - ybar"),
    (r"\mathrm{tr}\left\{A^{-\top}\right\} + \left|A\right|", "tr(inv(A)) + det(A)"),
    (r"\underbrace{(a+b)^2}_{\text{a square}} - \sqrt{a^4}", "2 a b + b^2"),
    (r"\langle y, v\rangle + y \cdot v", "2 y'v"),
    (r"\prod_{i=1}^n \exp\left(-y_i^2\right)", "exp(-y'y)"),
    (r"\hat{\sigma}^2 \theta_j^2 + \varepsilon", "sigma_hat^2 (theta_j)^2 + eps"),
]


@pytest.mark.parametrize(("latex", "plain"), IN_LATEX)
def test_latex_means_what_the_plain_text_does(latex, plain):
    where = WHERE | {"L": plain}
    assert statuses(f"$$ {latex} = L = 2L $$", where=where) == ["accepted", "rejected"]


@pytest.mark.parametrize(
    "text",
    [
        "$$(a+b)^2$$\n$$= a^2 + 2ab + b^2$$\n$$= a^2 + b^2$$",
        r"\[ (a+b)^2 \] \[ = a^2 + 2ab + b^2 \] \[ = a^2 + b^2. \]",
        "$$\n(a+b)^2\n= a^2 + 2ab\n+ b^2\n= a^2 + b^2\n$$",
        r"""\begin{align*}
            (a+b)^2 \label{eq:square} \\[2pt] % a remark
            &= a^2 + 2ab \nonumber \\
            &\quad + b^2 && \text{(since $ab = ba$)} \\
            &=
               a^2 + b^2 \tag{3}
            \end{align*}""",
        "# a remark\n\n(a + b)^2\n\n= a^2 + 2 a b +\n  b^2   # a reason\n= a^2\n  + b^2",
    ],
)
def test_a_line_has_one_number_however_it_is_laid_out(text):
    result = lu.derive(text)
    assert [(x.number, x.status) for x in result.steps] == [(2, "accepted"), (3, "rejected")]
    assert "(3) = a^2" in repr(result) and r"\text{(3)}" in result._repr_latex_()
    with pytest.raises(ValueError, match="Line 3, column"):
        lu.derive(re.sub(r"(?s)(.*)a\^2", r"\1a^2 ?", text))


def test_a_definition_is_no_step_and_may_stand_anywhere():
    result = derive("""
        grad(theta'X'X theta - 2 theta'X'y, theta)
        = grad(theta'S theta - 2 theta'b, theta)
        let S = X'X, b = X'y
        = 2 S theta - 2 b
        let r_i = x_i' theta - y_i
        = 2 sum_i r_i x_i = 2 X'r
    """)
    assert result.ok and [step.number for step in result.steps] == [2, 4, 6, 6]
    assert "(3) let S = X'X" in repr(result)


@pytest.mark.parametrize("definition", ["y - a - b v", "(y - a) (v - b)", "y_i - a", "abs(y)/v"])
def test_an_abbreviation_is_read_as_its_text(definition):
    assert derive(f"sum(r^2) = sum(({definition})^2)", where={"r": definition}).ok


def test_a_named_chain_can_be_differentiated_below():
    text = """
        L(a) = sum_i (y_i - a)^2
             = y'y - 2 a sum(y) + n a^2
        dL/da = 0
        n a = sum(y)
        a = ybar
    """
    assert statuses(text) == ["accepted"] * 3
    assert statuses("∂C/∂θ = ∇_θ (θ'θ) = 2 θ") == ["accepted"]


def test_an_equation_with_a_free_index_holds_for_each():
    assert statuses("sum_i (x_i' theta - y_i) X_ij = 0\nX'X theta = X'y") == ["accepted"]
    assert statuses("sum_i (x_i' theta - y_i) X_ij = 0\nX'X theta = -X'y") == ["rejected"]


def test_entries_count_from_zero_where_the_derivation_shows_it():
    assert lu.derive("w'w = w_0^2 + sum_{j=1}^p w_j^2 = sum_{j=0}^p w_j^2", w="p + 1").ok
    assert lu.derive("w'w = w_0^2 + w_1^2", w=2).ok and lu.derive("w'w = w_1^2 + w_2^2", w=2).ok
    assert lu.derive("grad(w'y + w_0, w) = y", w="n", y="n", w_0=1).ok
    assert "runs past the end" in derive("sum(y) = sum_{i=0}^n y_i").steps[0].message


def test_a_line_that_drops_the_gradient_does_not_condemn_the_answer():
    dropped, again, answer = derive("""
        grad(1/2 (X theta - y)'(X theta - y), theta)
        = 1/2 (theta'X' - y')(X theta - y)
        = 1/2 (theta'X'X theta - 2 y'X theta + y'y)
        = X'X theta - X'y
    """).steps
    assert [x.status for x in (dropped, again, answer)] == ["rejected", "rejected", "accepted"]
    assert "drops the derivative" in dropped.message and "line 1" in answer.message
    assert statuses("d/da (a + 1)^2 = a^2 + 2 a + 1 = 2 a + 2") == ["rejected", "accepted"]


def test_an_arrow_claims_less_than_the_same_solutions():
    assert statuses("2 a = 4 => a = 2") == ["accepted"]
    assert statuses("a = 2 => a^2 = 4") == ["undecided"]
    assert statuses("a = 2 <=> a^2 = 4") == statuses("a = 2 => a = 3") == ["rejected"]


def test_a_chain_may_end_in_a_sign():
    assert statuses("theta'X'X theta = ||X theta||^2 >= 0") == ["accepted"] * 2
    assert statuses("theta'A theta\n>= 0") == ["rejected"]


@pytest.mark.parametrize(
    ("text", "words", "place"),
    [
        ("E(x^2) = E(x)^2", "what is random", "E"),
        ("Var(a) = a", "What is random", "Var"),
        ("cot a + cot b = cot (a + b)", "What is cot", "cot"),
        ("rate + 1 = 1 + rate", "What is rate", "rate"),
        ("(e^(2 z))' = e^(2 z)", "If the prime is a derivative", "(e^"),
        ("(C D)^T = C^T D^T", "Declare its shapes", "(C D)"),
        ("dw/dz = 0", "What is w", "w/dz"),
        ("sum_i w_i = n w_i", "w has no shape", "w_i"),
        ("sum_i y_i - v_i = 0", "inside the sum over i", "v_i"),
        ("sum(y - a)^2 = 0", "inside sum or outside", "2"),
        ("sum(y - a)(v - b) = 0", "inside the sum", "(v"),
        ("sum(X_ij) = 0", "run over i or j", "sum"),
        ("sum_k a = a", "How far does k run", "sum"),
        ("log (1 - q)^k = 0", "inside log or outside", "k"),
        (r"\log(1-q)^2 = 0", "outside it", "2"),
        ("d/da (a^2) sin(a) = 0", "differentiated too", "sin"),
        ("∇ theta'theta = 0", "By what", "∇"),
        ("X_j = 0", "a row or a column", "X_j"),
        ("theta_new = 0", "an entry of theta", "theta_new"),
        ("theta^(t) = theta", "a power of theta, the number of a row", "theta^"),
        ("y'v + y_0 = 0", "the first entry, or a number of its own", "y_0"),
        ("y * v = 0", "Which product", "v"),
        ("1'1 = n", "How many ones", "1'"),
        ("2 b = a\nb_hat = a/2", "Write it alike", "b_hat"),
        ("X'X theta\n= S theta  # with S = X'X", "let S = X'X", "S theta"),
        (r"2{a + b} = \alpha", "does not print these braces", "{a"),
        (r"\mathbf{w} = 0", "Declare its shape", r"\mathbf{w"),
        (r"\alpha^23 = 0", "one digit only", "23"),
        (r"\href{a}{b} = 0", r"does not know \href", r"\href"),
        (r"\theta^T \text{softmax}(y) = 0", "What is", r"\text"),
        ("A_ij^-1 = 0", "Which comes first", "A_ij"),
        ("A^2_ij = 0", "Which comes first", "A^2"),
        ("X^T_{i,:} = 0", "Which comes first", "X^T"),
        ("∂g/∂z(3) = 0", "taken at (3), or multiplied", "(3)"),
        (r"\frac{\partial J}{\partial \theta}(\theta) = 0", "taken at", r"(\theta)"),
        ("sum_{i != j} y_i y_j = 0", "run over j too", "sum"),
        ("sum_{i,j != i} y_i y_j = 0", "Write the index", "sum"),
        ("prod_i y_i prod_j v_j = 0", "inside the product before it", "prod_j"),
        ("prod_i y_i / prod_i v_i = 0", "inside the product before it", "prod_i v"),
        (r"\log \frac{1}{s} \exp(-a) = 0", "How far does", r"\log"),
        ("log a * e^b = 0", "How far does", "log"),
        ("√2π = 0", "How far does this root reach", "√"),
        ("√a² = 0", "How far does this root reach", "√"),
        ("1/(a + b)(a - b) = 0", "under the line too", "(a - b)"),
        ("1/σ√(2π) = 0", "under the line too", "√"),
        ("y'v/||y|| ||v|| = 0", "under the line too", "||v"),
        ("g^(2)(z) = 0", "stand for", "g^"),
        (r"\tan^{-1}(a) = 0", "such as arctan", r"\tan"),
        ("a^(t) = a", "or a label", "a^"),
        (r"2\frac{1}{2} = 1", "side by side", r"\frac"),
        ("sum_{i=1}^m y_i = 0", "Is m the size n", "m y"),
        ("e^A = I", "of the whole matrix", "e^"),
        (r"\sqrt{A} = I", "of the whole matrix", r"\sqrt"),
        ("let L = k log(q)\ndL(q)/dq = k/q", "Is L a function here", "L(q)"),
        ("let f = a^2\nf(a + 1) = 0", "Is f a function here", "f(a"),
        ("let r = X theta - y\nr(0) = -y", "Is r a function here", "r(0"),
        ("c_0 + c_1a = 0", "Where does the subscript", "c_1a"),
        ("c_jd_j = 0", "Where does the subscript", "c_jd"),
        (r"\frac{\Delta b}{\Delta a} = 0", "Is this a change in b", r"\Delta b"),
        ("a^{(2)} = a a", "or a label", "a^"),
        ("y_{(1)} = y_1", "no sorted values", "y_{"),
        ("a + a = 2 a   (2)", "equation's number", "(2)"),
        ("e^-λa = 0", "How far does this exponent", "-λ"),
        ("2^λa = 0", "How far does this exponent", "λ"),
        ("e^-λ(a - b) = 0", "How far does this exponent", "-λ"),
        ("n[a - 1] = 0", "n has no entries", "n["),
        (r"\bar{Y} = 0", "Is Y the same as y", r"\bar"),
        ("sum(y)/N = ybar", "Is N the same as n", "N"),
        ("sum(y_i)^2 = 0", "inside sum or outside", "2"),
        ("sum_{i=2}^n (y_i - y_i-1) = 0", "part of the index", "-1"),
        ("tr (A + B)'(A - B) = 0", "inside tr", "(A - B"),
        ("tr(A + B) A = 0", "inside tr", "A = 0"),
        ("tr(X'X)^-1 = 0", "inside tr or outside", "-1"),
        ("let L = y'X theta\nL'(theta) = X'y", "Is L a function here", "L'"),
        ("g ∘ g = 0", "write it with its argument", "g ∘"),
        ("(g + 1)(a) = 0", "write it with its argument", "g + "),
        ("g_z = 0", "a derivative of g", "g_z"),
        ("d/da a^2 + a = 0", "Is + a differentiated too", "+ a"),
        ("∇_θ ||X θ||^2 + θ'θ = 0", "differentiated too", "+ θ"),
        ("c/s_x s_y = 0", "under the line too", "s_y"),
        ("y'v/sqrt(y'y) sqrt(v'v) = 0", "under the line too", "sqrt(v"),
        ("(y'v)^2/y'y v'v = 0", "under the line too", "v'v"),
        ("||y||1 = 0", "a power, a subscript or a factor", "1"),
        ("(a + b)2 = 0", "a power, a subscript or a factor", "2"),
        ("tr(I) - p = 0", "Which size has the I", "tr"),
        ("(2 pi)^-n/2 = 0", "How far does this exponent reach", "-n/2"),
        ("√y'y = 0", "How far does this root reach", "√"),
        ("sum(y) + sum(x^2) = 0", "this is one number", "sum(x"),
        ("(a - μ)² / 2 σ² = 0", "under the line too", "σ²"),
        ("(a - μ)²/2 σ² = 0", "under the line too", "σ²"),
        ("a / q (1 - q) = 0", "under the line too", "(1 - q)"),
        ("1/sigma sqrt(2 pi) = 0", "under the line too", "sqrt"),
        ("prod_i y_i exp(sum_i v_i) = 0", "inside the product before it", "exp"),
        ("mean(y_i - ybar)^2 = 0", "inside mean or outside", "2"),
        ("X'X_jk = 0", "or of the whole product", "X_jk"),
        ("X'y_j = 0", "or of the whole product", "y_j"),
        (r"\log\left(\frac{1}{a}\right)^n = 0", "inside \\log or outside", "n ="),
        (r"\log(\sigma^2)^{n/2} = 0", "inside \\log or outside", "{n/2}"),
        (r"\log(a)^n = 0", "inside \\log or outside", "n ="),
        ("1/sqrt(2 pi) sigma = 0", "under the line too", "sigma"),
        ("d/da sigma(a c + b) = sigma (1 - sigma) c", "a function", "sigma(a"),
        ("d/da h(a c + b) = c h", "a function", "h(a"),
        (r"h^{-1}(a + b) = 0", "a function", "h^"),
        (r"s^2\{b\} = 0", "a function", "s^"),
        (r"V\{a b\} = 0", "a function", "V"),
        (r"MS_R \cdot a = 0", "declare MS_R=1", "MS_R"),
        (r"rss \cdot a = 0", "rss", "rss"),
        (r"X \theta_t = 0", "a whole column with a label", r"\theta_t"),
        ("theta_{t+1} = 0", "a whole column with a label", "theta_{"),
        ("X theta_k = 0", "a whole column with a label", "theta_k"),
        ("X (theta_1 - theta_2) = 0", "a whole column with a label", "theta_1"),
        ("theta_k - a X'y = 0", "a whole column with a label", "theta_k"),
        ("||theta_k||^2 = 0", "a whole column with a label", "theta_k"),
        ("theta_j^T theta = 0", "a whole column with a label", "theta_j"),
        ("theta + X'u = 0", "declare u='n'", "u"),
        ("theta + X'e = 0", "declare e='n'", "e ="),
        ("x_i theta = 0", "Is x_i a row", "x_i"),
        ("d/dz g(a) = 0", "taken at a", "g(a)"),
        ("let w = theta - a X'y\n∇_theta J(w) = 0", "taken at w", "J(w)"),
        ("log (1 - q)/q = 0", "inside log", "q = 0"),
        ("log (1 - q)(1 - r) = 0", "inside log", "(1 - r)"),
        ("||x_1||^2 = sum_i x_{i1}^2", "a row of the matrix, or a feature", "x_1"),
        ("d/dsigma2 log(sigma^2) = 0", "a square", "sigma2"),
        ("let Sxx = v'v\n2 S_xx = 2 v'v", "the same as Sxx", "S_xx"),
        (r"\bar{\mathbf y} = 0", "the mean, or a column of it", r"\bar"),
        ("||ybar||^2 = 0", "a column here", "ybar"),
        (r"\sum_i y_i = n \bar y \qquad (2a)", "the equation's number", "(2a)"),
        (r"Id \, \theta = \theta", "Id", "Id"),
        (r"\sum_i AB_{ii} = 0", "or of the whole product", "B_{ii}"),
        ("v·y / v·v = 0", "under the line too", "v = 0"),
        ("let Q = (b - a)^2\nQ(a + c) = 0", "a function here", "Q(a"),
        (r"\sum_i {y_i + a} = 0", "does not print these braces", "{y_i"),
        ("sum(v_i - vbar)*y_i = 0", "inside the sum", "y_i"),
        ("sum(v_i - vbar) * 2 / y_i = 0", "inside the sum", "y_i"),
        ("mean(v_i - vbar)*y_i = 0", "inside the sum", "y_i"),
        ("ln2π = 0", "a base, or a factor", "ln2"),
        ("log2pi = 0", "a base, or a factor", "log2"),
        ("let q = e^-z\nq(-z) = 1/q", "a function here", "q(-z)"),
        ("let f = z^2\nf(a + b) = 0", "a function here", "f(a"),
        ("log(1 - q)^2 = 0", "inside log or outside", "2 ="),
        ("sum_i x_{1i} x_{2i} = 0", "the row here, or the feature", "x_{1i}"),
        ("d/da 3 a + 5 = 8", "Is + 5 differentiated too", "+ 5"),
        ("d/da a + a c = c", "Is + a c differentiated too", "+ a c"),
        ("d/dtheta theta'theta + y'y = 2 theta", "differentiated too", "+ y'y"),
        ("tr A*B = 0", "How far does tr reach", "tr"),
        ("log 2*pi = 0", "How far does log reach", "log"),
        ("a^2/2(n - 1) = 0", "under the line too", "(n - 1)"),
        ("(X'X)-1X'y = 0", "an exponent", "-1X"),
        ("1'y - 1'theta = 0", "How many ones", "1'y"),
        ("log 1 - a = 0", "part of the divisor, exponent", "- a"),
        ("(1 - q)^1-a = 0", "part of the divisor, exponent", "-a"),
        ("1.5 x 10^3 = 1500", "a times sign", "x 10"),
        ("X theta = theta_1 x_1", "a row of the matrix, or a feature", "x_1"),
        ("e^a / 1 + e^a = 0", "part of the divisor, exponent", "+ e"),
        ("||ybar 1||^2 = 0", "a column of ones", "1||"),
        ("y'y / n-p = 0", "part of the divisor, exponent", "-p"),
        ("prod_i y_i / y_k = 0", "inside the product before it", "y_k"),
        ("log(2 pi)^(-n/2) = 0", "inside log or outside", "(-n/2)"),
        ("let f(a, b) = a b\n∇f(a, b) = 0", "By which argument", "∇f"),
        (r"2 \cdot β0 = 0", "write β_{0}", "β0"),
        ("y'y/n-1 = 0", "part of the divisor, exponent", "-1"),
        ("d/da a^n = n a^n-1", "part of the divisor, exponent", "-1"),
        ("1/1+e^-a = 0", "part of the divisor, exponent", "+e"),
        ("e^-(a - b)/c = 0", "How far does this exponent reach", "-(a"),
        (r"\frac12 (b0 + b1 a) = 0", "write b_{0}", "b0"),
        (r"\beta1 a = 0", r"write \beta_{1}", r"\beta1"),
        (r"2 \cdot mu = 0", r"write \mu", "mu"),
        (r"\sum_i x_ij = 0", "write _{ij}", "_ij"),
        (r"2 \cdot S_xy = 0", "write _{xy}", "_xy"),
        (r"2 \cdot b_10 = 0", "write _{10}", "_10"),
        (r"2 \cdot a_hat = 0", "write _{hat}", "_hat"),
        ("sum_{i=1}^n xi = 0", "write x_i", "xi"),
        (r"\sum_{i=1}^n yi = 0", "Is i a subscript", "i = 0"),
        ("sum_{i=1}^n y(i) = 0", "Is i a subscript", "(i)"),
        ("1/(1-q)q = 0", "under the line too", "q = 0"),
        ("1/2 / 1/4 = 2", "whole fraction the divisor", "1/4"),
        (r"w^{t+1} = w^t - \alpha c", "its value at step t", "w^{t+1}"),
        ("sum_i (x_i - sum x_i) = 0", "in use around it", "sum x_i"),
        ("prod_i y_i * a = 0", "inside the product before it", "a = 0"),
        ("(a) (b + c)^2 = 0", "the line's number", "(a)"),
        ("(2) (a + b)^2 = 0", "the line's number", "(2)"),
        ("y[-1] = y_n", "counted from the end", "[-1]"),
        ("V(a + b) = 0", "Is V a function", "V"),
        (r"\Gamma(a + 1) = \Gamma", "Is \\Gamma a function", "\\Gamma(a"),
        (r"\frac{\delta}{\delta a} a^2 = 0", "part of a derivative", "\\delta a"),
        ("D_a a^2 = 0", "part of a derivative", "D_a"),
        ("d(a^2 + 1) = 2 a da", "part of a derivative", "d("),
        ("d/da (b - yhat)^2 = 0", "depend on the variable", "yhat"),
        ("1/sum v_i^2 sum v_i y_i = 0", "Where does this sum end", "sum v_i^2"),
        ("let f = y'y\n∇_y f^T y = 0", "Is y differentiated too", "y = 0"),
        ("a^2/nΣy_i^2 = 0", "under the line too", "Σy"),
        ("det(2 I_m) = 2", "an identity matrix", "I_m"),
        ("1/(1 + e^-X theta) = 0", "How far does this exponent reach", "-X"),
        ("sum_i y_i / sum_i v_i vbar = 0", "Where does this sum end", "sum_i v"),
        ("a = b >= 1", "comparison with 0", ">="),
        ("(a + b] = 0", "does not match", "]"),
    ],
)
def test_what_could_be_read_in_two_ways_is_asked_about(text, words, place):
    with pytest.raises(ValueError, match=re.escape(words)) as caught:
        derive(text)
    *_, line, caret = str(caught.value).splitlines()
    assert line[caret.index("^") :].startswith(place)


def test_latex_without_an_r_before_its_quotes_is_noticed():
    with pytest.raises(ValueError, match="Put an r before the quotes"):
        derive("X\theta = \frac{1}{2}")


NOISE = ["eps is random", "E[eps] = 0", "Var(eps) = sigma^2 I"]


@pytest.mark.parametrize(
    ("chain", "other", "assume"),
    [
        ("Var(a x + b) = a^2 Var(x) = a^2 (E[x^2] - E[x]^2)", "a Var(x)", ["x is random"]),
        ("E[x z] = E[x] E[z]", "E[x]", ["x and z are independent"]),
        ("Var(x + z) = Var(x) + Var(z)", "Var(x)", ["x is uncorrelated with z"]),
        ("E[eps'eps] = E||eps||^2 = n sigma^2", "sigma^2", NOISE),
        ("E[(X'X)^-1 X'y | X] = theta", "0", [*NOISE, "y = X theta + eps"]),
        ("Var(mean(v)) = sigma^2/n", "sigma^2", ["v is iid", "Var(v_i) = sigma^2"]),
        ("Var(sum(v)) = n s", "s", ["Var(v_i) = s for all i", "Cov(v_i, v_j) = 0 for i != j"]),
        ("E[x^4] = 3 sigma^4", "sigma^4", ["x ~ N(0, sigma^2)"]),
        (r"\mathbb{E}[\varepsilon\varepsilon^T] = \sigma^2 I", "I", NOISE),
    ],
)
def test_chance(chain, other, assume):
    *right, wrong = statuses(f"{chain} = {other}", eps="n", assume=assume)
    assert set(right) == {"accepted"} and wrong == "rejected"


def test_a_variance_of_something_fixed_is_asked_about():
    with pytest.raises(ValueError, match="let y = X theta"):
        derive("Var(X'y) = 0", eps="n", assume=NOISE)


def test_an_index_that_counts_both_rows_and_columns_is_named():
    (step,) = derive("sum_j x_j theta_j = 0").steps
    assert step.status == "undecided" and "n values in x_j, but p in theta_j" in step.message


def test_the_spectral_norm_is_not_taken_for_another():
    assert statuses("||A||_2^2 = tr(A'A)") == statuses("||A||_2 = ||A||_F") == ["undecided"]
    assert statuses("||y||_2^2 = y'y") == ["accepted"]


def test_the_letter_that_a_sum_skips_may_be_given_outside_it():
    assert statuses("sum_j sum_{i != j} y_i y_j = sum(y) sum(y) - y'y") == ["accepted"]
    assert statuses("sum_{i != j} y_i y_j = y_j (sum(y) - y_j)") == ["accepted"]


def test_a_minus_that_is_repeated_after_a_break_is_asked_about():
    with pytest.raises(ValueError, match="Line 1 has a minus sign on both sides"):
        derive("2 (a - b) = 2 a -\n - 2 b")


def test_an_abbreviation_before_a_bracket_is_a_factor_where_it_can_be_no_call():
    assert statuses("let h = g(z)\ng'(z) = h(1 - h)") == ["accepted"]
    assert statuses("let H = X (X'X)^-1 X'\nH(y - X theta) = H y - X theta") == ["accepted"]


@pytest.mark.parametrize("start", ["E(a - 1)(b - 1)", "E(a - 1) b", "E(theta)' theta"])
def test_a_factor_after_the_round_bracket_of_an_expectation_is_asked_about(start):
    with pytest.raises(ValueError, match="inside E"):
        derive(f"{start} = 0", assume=["a, b and theta are random"])
    assert statuses("E(a - 1) E(b) = E[a - 1] E[b]", assume=["a and b are random"]) == ["accepted"]


@pytest.mark.parametrize(
    "rest", [r"\text{ + } b", r"\quad \text{(expand)} = b", r"\quad (\text{a note}) + b"]
)
def test_mathematics_after_words_is_never_taken_for_a_reason(rest):
    with pytest.raises(ValueError, match="in the middle of a formula"):
        derive(f"a = a {rest}")


def test_a_derivative_ends_with_its_term_where_the_next_cannot_be_inside():
    assert statuses("∇_θ (||X θ||^2 + θ'θ) = ∇_θ ||X θ||^2 + 2 θ") == ["accepted"]
    assert statuses("d/da (a^2) + a = d/da a^2 + d/da a^2/2 = 3 a") == ["accepted"] * 2


def test_a_square_matrix_is_not_compared_with_a_number():
    with pytest.raises(ValueError, match="positive definite"):
        derive("theta'A theta >= 0", assume=["A > 0"])


SET_TO_ZERO = ["∇J(θ) = X'X θ - X'y = 0", "∇J(θ) = X'X θ - X'y\n= 0", "∇L = X'X θ - X'y = 0"]


@pytest.mark.parametrize("start", SET_TO_ZERO)
def test_a_derivative_may_be_set_to_zero_and_solved(start):
    assert derive(f"{start}\nX'X θ = X'y\nθ = (X'X)^-1 X'y").ok
    assert statuses(f"{start}\nX'X θ = -X'y")[-1] == "rejected"
    assert statuses(start)[-1] == "undecided"


def test_a_derivative_that_is_said_to_be_zero_is_still_judged():
    assert statuses("d/da a^2 = 0") == ["rejected"]
    assert statuses("d/da b^2 = 2 b - 2 b = 0") == ["accepted", "accepted"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("u = mu + z\nE[u] = mu", "let u ="),
        ("mu + z = u\nE[u + z] = mu + z", "let u ="),
        ("Var(z_i) = 0", "Is z_i too"),
        ("E[z] = E[z] + Var(zbar)", "Is zbar too"),
        ("E[Z^2] = E[Z]^2", "Is Z too"),
        ("E[b_hat] = b_hat", "Nothing in this expectation is random"),
    ],
)
def test_a_name_that_a_reader_takes_for_random_is_never_taken_for_fixed(text, words):
    with pytest.raises(ValueError, match=words):
        lu.derive(text, assume=["z ~ N(0, sigma^2)"])
    assert lu.derive("E[c + z] = E[c] + E[z] = c + z_0 - z_0", z_0=1, assume=["E[z] = 0"]).ok


def test_an_update_is_not_condemned():
    assert statuses("w = w - a c\n= w - c a") == ["undecided", "accepted"]
    assert statuses("theta = (1 - a) theta - X'y\n= theta") == ["undecided", "rejected"]


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("y'y = n", "y_i = 1"),
        ("v'y = ybar", "v_i = 1/n"),
        ("sum_i X_i1 = n", "x_i1 = 1"),
        ("theta'theta = sum_{j=2}^p theta_j^2", "theta_1 = 0"),
        ("sum_i |X_{i,1}| = sum_i X_{i,1}", "X_{i,1} > 0"),
        ("sum_i |y_i - v_i| = sum(y - v)", "y_i > v_i"),
    ],
)
def test_no_witness_breaks_a_condition_on_entries(text, condition):
    assert statuses(text) == ["rejected"] != statuses(text, assume=[condition])


@pytest.mark.parametrize("inside", [r"\frac{z - \mu}{\sigma}", r"\sum_i v_i", r"(z - \mu)/\sigma"])
def test_a_power_after_the_expectation_of_a_sum_is_asked_about(inside):
    with pytest.raises(ValueError, match="inside E or outside"):
        lu.derive(rf"E\left({inside}\right)^2 = 1", v="n", assume=["z is random", "v is random"])


def test_a_name_for_the_result_is_not_condemned():
    assert statuses("sum_i y_i^2 = y'y = S_yy") == ["accepted", "undecided"]
    assert statuses("2 S_yy = S_yy") == ["rejected"]


@pytest.mark.parametrize(
    "text",
    [
        "S = a^2 + b^2\n∂S/∂a = 2 a = 0\n∂S/∂b = 2 b = 0",
        "S = (a - 1)^2\ndS/da = 2 (a - 1) = 0\na = 1\nd^2S/da^2 = 2",
        "S = (a - 1)^2\ndS/da = 2 (a - 1)\n2 (a - 1) = 0\na = 1",
        "0 = X'(y - X theta)\n= X'y - X'X theta",
    ],
)
def test_a_line_that_may_begin_something_new_is_not_condemned(text):
    assert "rejected" not in statuses(text) and not derive(text).ok


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        (r"\quad \text{for } a > 0", "assume="),
        (r"\quad \text{if $i \neq j$}", "assume="),
        (r"\text{ which equals } a^2", "middle of a formula"),
        (r"\quad\text{and}\quad b = 2 b", "middle of a formula"),
    ],
)
def test_neither_a_condition_nor_a_claim_is_taken_for_a_reason(rest, words):
    with pytest.raises(ValueError, match=words):
        derive(f"a + a = 2 a {rest}")
    assert derive(r"a + a = 2 a \quad \text{since } 1 + 1 = 2").ok


def test_a_mean_at_the_head_of_a_chain_is_judged():
    assert statuses("ybar = sum_i y_i = y'1") == ["rejected", "accepted"]


@pytest.mark.parametrize(
    ("assume", "words"),
    [
        (["E[u | x] = 0", "x is random"], "no conditional expectations"),
        (["u is random", "0 < pi < 1"], "would be the constant"),
    ],
)
def test_a_condition_that_would_be_misread_is_asked_about(assume, words):
    with pytest.raises(ValueError, match=words):
        lu.derive("E[x u] = 0", assume=assume)
    assert lu.derive("E[x u] = 0", pi=1, assume=["E[u | x] = 0", "0 < pi < 1", "x < e"]).ok


@pytest.mark.parametrize(
    "text", ["E[u - 1][u - 1]' = 0", "E(u)(u)' = 0", "tr[A - I]'[A - I] = 0", "E(y'u)^2 = 0"]
)
def test_a_second_bracket_or_a_power_is_never_left_outside_in_silence(text):
    with pytest.raises(ValueError, match="inside"):
        derive(text, u="n", assume=["u is random"])


def test_a_bare_sum_in_a_definition_runs_over_every_row():
    shares = "let w_i = y_i / sum y_i\n"
    assert statuses(shares + "sum w_i y_i = y'y / sum y_i") == ["accepted"]
    assert statuses(shares + "sum w_i y_i = 1/n sum y_i") == ["rejected"]


def test_two_capitals_in_latex_are_one_name_once_they_are_declared():
    names = dict.fromkeys(["MS_R", "MS_E", "SS_R", "SS_E"], 1)
    assert statuses(r"\frac{MS_R}{MS_E} = \frac{SS_R}{SS_E}", **names) == ["rejected"]
    assert statuses("let MS_E = \\frac{SS_E}{n - 2}\n(n - 2) \\cdot MS_E = SS_E", SS_E=1) == [
        "accepted"
    ]


@pytest.mark.parametrize("text", ["sigma^2(u - w) = 0", r"D^2(a u) = 0", "E(u)^2 = 0"])
def test_older_ways_to_write_a_variance_are_asked_about(text):
    with pytest.raises(ValueError, match=r"the variance of|inside E or outside"):
        derive(text, assume=["u is random", "w is random"])


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("d/dtheta (X theta) = X'", "accepted"),
        ("d/dtheta (X theta) = X", "undecided"),
        ("d/dtheta (X theta) = 2 X", "rejected"),
        ("d/dtheta ||X theta||^2 = 2 (d/dtheta (X theta))' X theta", "undecided"),
        ("d/dtheta (y'X theta) = y'X", "rejected"),
    ],
)
def test_a_step_in_the_numerator_layout_is_not_called_wrong(text, status):
    (step,) = derive(text).steps
    assert step.status == status
    assert ("numerator layout" in step.message) == (status == "undecided")


def test_a_definition_without_let_is_not_called_wrong():
    (step,) = derive("S_yy = sum_i (y_i - ybar)^2").steps
    assert step.status == "undecided" and "with let" in step.message


RESIDUALS = "let r = y - X theta\nlet L(theta) = r'r"
LINE = "let u_i = y_i - a - b v_i\nlet L(a, b) = sum u_i^2"
MODEL = "let h(x) = theta'x\nlet L(theta) = sum_i (h(x_i) - y_i)^2"


@pytest.mark.parametrize(
    ("definitions", "left", "right", "wrong"),
    [
        (RESIDUALS, "L(0)", "y'y", "L(theta)"),
        (RESIDUALS, "L(w)", "||y - X w||^2", "L(theta)"),
        (RESIDUALS, "d/dt L(theta + t w)", "-2 w'X'(r - t X w)", "0"),
        (RESIDUALS, "∂L(theta)/∂r", "2 r", "r"),
        (RESIDUALS, "∇L(w)", "-2 X'(y - X w)", "-2 X'r"),
        (RESIDUALS, "∇L(0)", "-2 X'y", "-2 y'X"),
        (RESIDUALS, "∇^2 L(0)", "2 X'X", "X'X"),
        (RESIDUALS, "∂L(w)/∂theta_j", "-2 (X'(y - X w))_j", "0"),
        (RESIDUALS, "d/dtheta L(2 theta)", "-4 X'(y - 2 X theta)", "-2 X'(y - 2 X theta)"),
        (MODEL, "L(w)", "||X w - y||^2", "L(theta)"),
        (LINE, "L(ybar, 0)", "sum (y_i - ybar)^2", "L(a, b)"),
        (LINE, "∂L(c, q)/∂a", "-2 sum (y_i - c - q v_i)", "0"),
        (LINE, "∂²L(c, b)/∂a∂b", "2 sum v_i", "0"),
        ("let L(theta) = 1'log(1 + exp(X theta))", "L(0)", "n log(2)", "log(2)"),
        ("let L(y) = exp(y)", "L(0)", "1", "n"),
    ],
)
def test_a_function_is_taken_at_its_argument(definitions, left, right, wrong):
    assert statuses(f"{definitions}\n{left} = {right}", w="p") == ["accepted"]
    assert statuses(f"{definitions}\n{left} = {wrong}", w="p") == ["rejected"]


def test_an_estimate_is_not_taken_for_a_constant_inside_an_expectation():
    with pytest.raises(ValueError, match="Is b_hat random"):
        derive("E[b_hat u] = 0", assume=["E[u] = 0"])
    assert statuses("E[b_hat u] = 0", assume=["E[u] = 0"], b_hat=1) == ["accepted"]


@pytest.mark.parametrize(
    "last", ["m_ML = k/n", r"\hat m_{\mathrm{MLE}} = \frac kn", "m_0 = k/n", "m_tilde = k/n"]
)
def test_an_unknown_that_gains_a_label_is_asked_about(last):
    with pytest.raises(ValueError, match="the m of the first line"):
        lu.derive(f"$$n m = k$$\n$${last}$$" if "\\" in last else f"n m = k\n{last}")


def test_a_labelled_name_beside_the_plain_one_is_another_number():
    assert lu.derive("m = k\nm + m_0 = k + m_0").ok


@pytest.mark.parametrize(
    "text", ["||x - x'||^2 = ||x' - x||^2", "x^T x' = x'^T x", "k(x, x') = k(x', x)"]
)
def test_a_prime_that_may_mark_a_second_point_is_asked_about(text):
    with pytest.raises(ValueError, match="a second point"):
        lu.derive(text, x="p", where={"k(a, b)": "||a - b||^2"})


def test_a_transpose_too_many_is_still_rejected():
    assert statuses("theta'A theta = theta'A theta'") == ["rejected"]


@pytest.mark.parametrize(
    "label", [r"\qquad (3-12)", r"\quad (A.1)", "  (2.3.4b)", "  (Eq. 7)", "  [B2]", "(3.1)"]
)
def test_an_equations_number_is_never_a_factor(label):
    with pytest.raises(ValueError, match="the equation's number"):
        lu.derive(f"a + a = 2a {label}")


@pytest.mark.parametrize("text", ["log(3/2) = log (1.5)", "a/2 = a (0.5)", "-a = a (1-2)"])
def test_a_bracketed_number_that_is_no_label_is_read(text):
    assert lu.derive(text).ok


@pytest.mark.parametrize(
    "start", ["∇_z g(z) / g(z)", "d/dz g(z) / z", "d/dz (z^2) / z^2", "d/dz sin(z) / sin(z)"]
)
def test_a_divisor_that_may_lie_outside_a_derivative_is_asked_about(start):
    with pytest.raises(ValueError, match="differentiated too"):
        derive(f"{start} = 0")


def test_a_quotient_after_a_derivative_is_otherwise_inside_it():
    assert derive("d/dz (z + 1)/(z - 1) = -2/(z - 1)^2").ok


@pytest.mark.parametrize("start", ["y(t+1)", "u(s - t)", "K(a-b)", "gamma(i - j)", "c(t - tau)"])
def test_a_letter_before_a_time_or_a_distance_is_asked_about(start):
    with pytest.raises(ValueError, match="a function?"):
        lu.derive(f"{start} = 0")


@pytest.mark.parametrize("text", ["t(1-t) = t - t^2", "a(1-t) = a - a t", "a(b+c) = a b + a c"])
def test_a_letter_before_another_sum_is_a_factor(text):
    assert lu.derive(text).ok


@pytest.mark.parametrize(
    "text",
    [
        r"a + a \\ = 2a \;\;\;(3)",
        r"a + a \\ = 2a ~~~~(3)",
        r"a + a \\ = 2a \ \ \ (3)",
        r"a^2 = a \cdot a \qquad a + a = 2a",
        "a + 3 = 5\na = 2     (-3)",
    ],
)
def test_what_is_set_apart_is_not_taken_for_a_factor(text):
    with pytest.raises(ValueError, match="a factor|equation's number"):
        lu.derive(text)


def test_a_small_space_or_a_gap_beside_a_sign_changes_nothing():
    assert lu.derive(r"a\,b \quad + \quad a\;b \quad = \quad 2\,\,a~b").ok


@pytest.mark.parametrize(
    "text", [r"\mathcal{L} = L + w^2 \\ w^2 = 0", r"\text{let } L = q^k \\ \mathcal L = \log L"]
)
def test_a_script_letter_beside_its_plain_one_is_asked_about(text):
    with pytest.raises(ValueError, match="the same as L"):
        lu.derive(text)


def test_a_bar_beside_entries_alone_may_be_the_grand_mean():
    with pytest.raises(ValueError, match="mean of all the entries"):
        derive("sum_i sum_j (x_ij - xbar) = 0")
    assert derive("sum_i (x_ij - xbar_j) = 0").ok and derive("sum_i (x_i - xbar) = 0").ok


def test_two_dots_between_columns_need_a_bracket():
    with pytest.raises(ValueError, match="Which product comes first"):
        derive("y · v · v = (y'v) v")
    assert derive("(y · v) · v = (y'v) v = v · y'v").ok


def test_two_sums_that_count_the_same_entries_differently_are_asked_about():
    with pytest.raises(ValueError, match="One sum counts them from 0, and another from 1"):
        derive("sum_{i=0}^{n-1} y_i = sum_{i=1}^n y_i")


def test_a_last_entry_shows_where_a_size_such_as_n_plus_1_starts():
    assert lu.derive("sum_i x_i = sum_{i=1}^n x_i + x_{n+1}", x="n + 1").ok
    assert lu.derive("sum_i x_i = x_0 + sum_{i=1}^n x_i", x="n + 1").ok


@pytest.mark.parametrize(
    "text, assume",
    [
        ("let K = (a-b)^2\ndK/da = -2(a-b)\ndK/db = 2(a-b)", []),
        ("d/dx (x-a)^2 = x - a\nx - a = 0\nx = a", []),
        ("Var(a x) = a Var(x)\nVar(a x) = a sigma^2", ["Var(x) = sigma^2"]),
    ],
)
def test_a_false_result_is_not_taken_as_a_given_equation(text, assume):
    step = lu.derive(text, assume=assume).steps[0]
    assert step.status == "undecided" and "not always true" in step.message


def test_a_true_result_or_a_derivative_set_to_a_number_may_begin_equations():
    assert lu.derive("d/dx (x-a)^2 = 2(x - a)\nd/dx (x-a)^2 = 2x - 2a").ok
    assert lu.derive("d/dx (x-a)^2 = 1\nx = a + 1/2").ok


@pytest.mark.parametrize(
    "text",
    [
        r"(a-b)^2 &= a^2 + b^2 \\ &\quad - 2 a b = (b-a)^2",
        "(a-b)^2 = a^2 + b^2\n          - 2 a b = (b-a)^2",
    ],
)
def test_a_minus_under_the_right_side_may_go_on_with_it(text):
    with pytest.raises(ValueError, match="go on with the line above"):
        lu.derive(text)


def test_equations_that_are_lined_up_may_begin_with_a_minus():
    assert lu.derive("b - a = 0\n   -a = -b").ok and lu.derive(r"b - a &= 0 \\ -a &= -b").ok


def test_a_transpose_without_its_caret_is_asked_about():
    with pytest.raises(ValueError, match="Is T a transpose"):
        derive("(A B)T = B'A'")


@pytest.mark.parametrize("start", ["2y'v/2y'y", "2a/2|a|", "a b / n sum_i y_i"])
def test_a_divisor_after_a_long_numerator_may_go_on(start):
    with pytest.raises(ValueError, match="under the line too"):
        derive(f"{start} = 0")


@pytest.mark.parametrize("start", ["∇_w (w_0 + w_1 x)^2", "d/dw_j ||w||^2"])
def test_a_variable_beside_its_entries_needs_a_shape(start):
    with pytest.raises(ValueError, match="Is w a column"):
        lu.derive(f"{start} = 0")


@pytest.mark.parametrize(
    "text, shapes, words",
    [
        ("sum_t (x_it - xbar_i) = 0", {"X": "n x m"}, "mean of a row, or of a column"),
        ("sum_j u_j u_j' = U U'", {"U": "n x p"}, "a row or a column"),
        ("sum_i x_i x_i' = X X'", {"X": "d x n"}, "a row or a column"),
        ("sum_i x^(i) x^(i)' = X X'", {"X": "n_x x m"}, "a row or a column"),
        ("sum_i ||x^(i)||^2 = 0", {"X": "n x p", "x": "p"}, "row i of X, or an entry"),
        ("X b = sum_j b_j x_j", {"X": "n x n", "b": "n"}, "a row or a column"),
        (r"1e-3 \\ = 0.001", {}, "one number"),
    ],
)
def test_other_books_conventions_are_asked_about(text, shapes, words):
    with pytest.raises(ValueError, match=words):
        lu.derive(text, **shapes)
