"""LaTeX as it is pasted, and the notes and labels that stand beside a line."""

import pytest

from .readings import check_question, check_twins

SHAPES = {"A": "n x n", "B": "n x n"}

READ = [
    r"\operatorname{tr}\mathbf{A^T}\mathbf{B} = «tr(B^TA) | tr(A^T) B»",
    r"\sin{\left(a\right)} b = «b \sin a | \sin(ab)»",
    r"\underbrace{a}_\mu + \underbrace{b}\limits_\sigma = «a + b | a»",
    r"\begin{aligned}[t] a + b &= «b + a | b» \\[-3pt] &= b + a \\ [6pt] &= a + b \end{aligned}",
    r"\begin{align} a + b &= a \\ \nonumber &\hspace{1cm} + b = «b + a | b» \end{align}",
    r"\begin{align} 4x &= 8 \\ ; 2x &= 4 # divide \\ ; x &= «2 | 4» \end{align}",
    r"\|{\bf 1}\|^2 = «n | 1»",
    r"a + a = «2a | 3a» \text{ by counting}",
    r"a + a = «2a | 3a» \quad \text{like terms}",
    "x + a = b ; 2(x + a) = 2x + 2a = «2b | b»",
    "2x = a + b ; x = 2x/2 = «(a + b)/2 | a + b»",
    r"b - a = 0 ; \begin{gather} -a = «-b | b» \end{gather}",
    r"\mathrm { l o g } (x y) = «\log x + \log y | \log x \log y» @ x > 0 @ y > 0",
    r"\begin{eqnarray} (a-b)^2 &=& a^2 + b^2 \\ && «-2ab | -ab» \\ &=& (b-a)^2 \end{eqnarray}",
    r"\begin{align} (a+b)^2 &= a^2 + b^2 && \text{as } ab = ba \\ &\quad + «2ab | ab» \end{align}",
    r"\mathbb E[XY] = «\mathbb E[X] \mathbb E[Y] | \mathbb E[X]» @ X and Y are independent",
    r"\frac12 a\ b = «ab/2 | ab»",
]
ASKED = [
    (r"\text{Var}(2z) = 4\,\text{Var(z)} @ z is random", "part of the formula"),
    (r"a = a \text{sample mean}", "part of the formula"),
    (r"\ln{2\pi}\sigma^2 = 0", "How far does"),
    (r"a \underbrace{-b}_{u} = a - b", "does not print these braces"),
    (r"a \boxed{-1} = -a", "does not print these braces"),
    ("$x + a &= c && x = c - a$", "Then close the gap"),
    ("2(a + b) = 2a + 2b --- (1)", "part of the formula"),
    ("2(a + b) = 2a + 2b   - (1)", "the equation's number"),
    ("2 theta = theta + theta (3.12)", "the equation's number"),
    ("2 θ̂ = θ̂ + θ̂   (3)", "the equation's number"),
    ("[2] x = a", "the line's number"),
    (r"(2)\; x = a", "the line's number"),
    ("x + b = c ; --- ; x = c - b", "part of the formula"),
    ("x^2 = 4 ; x = +-2", "knows no ±"),
    ("2x = 4    /2 ; x = 2", "A note goes after #"),
    (r"a - b &= a - \nonumber \\ &\quad - b", "a minus sign on both sides"),
    ("$a - b =$ -$(a - b)$", "outside the formulas"),
    (r"4x = 8 \\ 2x = 4 \quad\text{which simplifies to}\quad x = 3", "middle of a formula"),
    (r"4x = 8 \\ 2x = 4 \quad\text{(divide)} \Longrightarrow x = 3", "middle of a formula"),
    (r"\[ (a-b)^2 = a^2 + b^2 ; - 2ab = (b-a)^2 \]", "go on with the line above"),
    (r"\frac{d}{dx} lnx = \frac1x", "Is ln a function"),
    ("$trAB = trBA$", "Is tr a function"),
    (r"\frac{1}22x = x", "one digit only"),
    ("$0.05 = 5%$", "a percentage"),
    (r"2x = 4 \\ so\ x = 2", "so"),
    (r"\det\mathbf{AB}^{-1} = 0", "does not print these braces"),
    (r"1/2 = \frac{1}{2}\text{ log 2}", "part of the formula"),
    (r"\frac{\mathrm{R S S}}{\mathrm{T S S}} = R/T", "What is"),
    ("(𝑅𝑆𝑆)/(𝑇𝑆𝑆) = R/T", "Is RSS one name"),
    ("$Bias(a+b) = 0$", "What is Bias"),
    ("𝐴𝑇 = A'", "Is T a transpose"),
    (r"(a+b)^2 = (a+b)(a+b) \quad \text{which simplifies to } a^2+b^2", "middle of a formula"),
    (r"2x = 4 \\ 2x - 4 = 0 \quad \text{by rearranging we get } x = 3", "middle of a formula"),
    (r"2x &= 4 && \div 2 \\ x &= 2", "A note goes after #"),
    ("x + b = a (1) ; x = a - b (2)", "the equation's number"),
    (r"(a+b)(a-b) = a^2 - b^2 \text{ + 2ab}", "part of the formula"),
    (r"2x = 4 \\ x = 2 \quad \text{or $x = -2$}", "middle of a formula"),
    ("2x = 4    x = 2", "close the gap"),
    (r"\sqrt{x^2} = x \quad \text{assuming $x>0$}", "assume="),
    (r"\sqrt{x^2} = x \quad \text{if x is positive}", "assume="),
    (r"\sqrt{x^2} = x \quad \text{where $x>0$}", "assume="),
    (r"A_{ij} = A_{ji} \quad \text{for } i = j", "assume="),
    ("a (b + c) = a b + a c [2.19]", "the equation's number"),
    (r"A \ B = inv(A)*B", "as in MATLAB"),
    (r"\underbrace{(a+b)}_{u}^2 = a + b", "a second label"),
    (r"(\phi + \varphi)^2 = 4\phi^2", "the same as phi"),
]


@pytest.mark.parametrize("case", READ)
def test_it_is_read_as_people_read_it(case):
    check_twins(case, SHAPES)


@pytest.mark.parametrize(("case", "words"), ASKED)
def test_what_is_in_doubt_is_asked_about(case, words):
    check_question(case, words, SHAPES)
