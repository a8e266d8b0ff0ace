"""How far a function, a sum or a derivative reaches among the factors that follow it.

A function takes its bracket. A sum or a derivative reaches to the end of its term. Where readers
would disagree, as over log (1 − q)^2, there is a question.
"""

from dataclasses import replace

from .differentials import derivative, differential, variables_below, variables_filling
from .indices import free_indices, places_in
from .operations import built_in
from .questions.arguments import (
    question_a_factor_after,
    question_a_power_after,
    question_the_end_of_a_limit,
)
from .syntax import (
    Call,
    Derivative,
    Entry,
    Factor,
    Group,
    Name,
    Number,
    Operator,
    Postfix,
    Power,
    Product,
    Series,
    Signed,
    Span,
    Syntax,
    Transposed,
    base_of,
    product_of,
    touches,
    unbracketed,
    upper_index,
)
from .tokens import Lexicon

MOST_OPERATORS = 50  # that reach over one another in one term


def with_operands(factors: list[Factor], lexicon: Lexicon) -> list[Factor]:
    """The same product, once each operator in it has taken what it acts on."""
    return _Term(factors, lexicon).rest()


def with_a_negative_operand(term: Syntax, following: Syntax, lexicon: Lexicon) -> Syntax | None:
    """Σᵢ −yᵢ and d/dx −x² are parsed as two terms, the first of which ends in an operator."""
    match term:
        case Signed(term=inner):
            joined = with_a_negative_operand(inner, following, lexicon)
            return joined and replace(term, span=term.span.to(joined.span), term=joined)
        case Derivative(operand=inner, is_open=True):
            joined = with_a_negative_operand(inner, following, lexicon)
            return joined and replace(term, span=term.span.to(joined.span), operand=joined)
    factors = list(term.factors) if isinstance(term, Product) else [Factor("", term)]
    is_waiting = isinstance(base_of(factors[-1].syntax), Operator)
    if not is_waiting or not isinstance(following, Signed) or following.sign != "-":
        return None
    return product_of(with_operands([*factors, Factor("", following)], lexicon))


class _Term:
    """The factors of one product, which are taken from the left."""

    def __init__(self, factors: list[Factor], lexicon: Lexicon) -> None:
        self._waiting = list(factors)
        self._lexicon = lexicon
        self._operators = 0

    def rest(self) -> list[Factor]:
        taken = []
        while self._waiting:
            factor = self._waiting.pop(0)
            taken.append(Factor(factor.joint, self._completed(factor.syntax, factor.joint)))
        return taken

    def _completed(self, first: Syntax, joint: str = "") -> Syntax:
        if isinstance(first, Signed):  # as in a * -log x
            term = self._completed(first.term, joint)
            return Signed(first.span.to(term.span), first.sign, term)
        first = self._as_a_derivative(first) or first
        base = base_of(first)
        if isinstance(base, Operator) and (base.symbol != "∂" or base.by) and self._follows():
            self._count(first)
            is_a_series = base.symbol in ("sum", "prod", "mean")
            return self._series(first, base, joint) if is_a_series else self._slope(first, base)
        if function := self._function(first):
            self._count(first)
            return self._call(first, function)
        if entry := self._entry_of_a_call(first):
            return entry
        if isinstance(first, Power):
            return self._with_its_whole_exponent(first)
        return first

    def _count(self, operator: Syntax) -> None:
        self._operators += 1
        if self._operators > MOST_OPERATORS:
            raise operator.error(f"Operations are nested more than {MOST_OPERATORS} deep.")

    def _follows(self) -> Syntax | None:
        """The next factor, unless a sign stands before it."""
        return self._waiting[0].syntax if self._waiting and not self._waiting[0].joint else None

    def _bracket(self) -> Group | None:
        following = self._follows()
        base = base_of(following) if following else None
        return base if isinstance(base, Group) and base.bracket != "⟨" else None

    def _function(self, factor: Syntax) -> str | None:
        name = base_of(factor)
        if not isinstance(name, Name):
            return None
        if name.full in self._lexicon.own_functions:
            return name.full
        if name.full in self._lexicon.declared or name.stem in self._lexicon.declared:
            return None
        if name.stem == "E":
            return "E" if self._lexicon.has_chance else None
        return built_in(name.stem)

    # Functions

    def _call(self, written: Syntax, function: str) -> Syntax:
        is_own = function in self._lexicon.own_functions
        name, primes, power = _marks_on_a_function(written)
        bracket = self._bracket()
        is_all = len(self._waiting) == 1 and self._waiting[0].syntax is bracket
        if bracket and not bracket.bracket and not is_all and not is_own:
            bracket = None  # nobody sees where the braces of \ln{2\pi}\sigma end
        if bracket:
            following = self._waiting.pop(0).syntax
            if not is_own:
                question_a_power_after(written, bracket, following, function)
                self._question_what_follows(written, following, function)
            arguments, given = _split_at_the_bar(bracket)
            span = bracket.span
        elif is_own and written is name:
            return name  # as in ∂J/∂θ, where J(θ) is defined
        elif is_own or not self._follows():
            raise written.error(f"{name.text} is a function, so a bracket must follow it.")
        elif name.subscript.isdecimal() and name.text.isalnum():  # log2pi, unlike log2(x)
            raise written.error(
                f"Is {name.subscript} a base, or a factor of the argument? Put brackets around the "
                "argument."
            )
        else:
            following = self._without_a_bracket(written, function)
            arguments, given = (following,), ()
            span = following.span
        call: Syntax = Call(
            name.span.to(span),
            function,
            arguments,
            bracket=bracket.bracket if bracket else "",
            primes=primes,
            subscript="" if is_own else name.subscript,
            given=given,
        )
        if function == "grad":
            call = _gradient(call.span, arguments)
        if power:
            call = Power(call.span, call, power)
        return _with_base(following, call) if bracket else call

    def _question_what_follows(self, name: Syntax, marked: Syntax, function: str) -> None:
        after = self._waiting[0] if self._waiting else None
        if after and (after.joint == "/" or not (after.joint or self._function(after.syntax))):
            question_a_factor_after(name, marked, after, function)

    def _entry_of_a_call(self, name: Syntax) -> Syntax | None:
        """fᵢ(x) is entry i of f(x)."""
        if not isinstance(name, Name) or name.stem not in self._lexicon.own_functions:
            return None
        bracket = self._bracket()
        if not bracket or name.full in self._lexicon.declared or not places_in(name.subscript):
            return None
        span = name.span.to(bracket.span)
        call = Call(span, name.stem, bracket.items, bracket.bracket)
        return _with_base(self._waiting.pop(0).syntax, Entry(span, call, name.subscript))

    def _without_a_bracket(self, written: Syntax, function: str) -> Syntax:
        """log x and tr A B. The argument ends where the next function begins."""
        run = [Factor("", self._completed(self._waiting.pop(0).syntax))]
        while self._follows() and not self._ends_the_argument_of(function):
            run.append(Factor("", self._completed(self._waiting.pop(0).syntax)))
        is_an_angle = function in ("sin", "cos", "tan") and _is_a_multiple(run)
        may_be_longer = (len(run) > 1 and not is_an_angle) or self._may_go_on(function)
        if (function != "tr" and may_be_longer) or self._is_multiplied():
            raise written.error(
                f"How far does {written.text} reach? Put brackets around its argument."
            )
        return product_of(run)

    def _ends_the_argument_of(self, function: str) -> bool:
        """Whether the next factor does. But tr A inv(B) and E x log x go on over a function."""
        following = self._function(self._waiting[0].syntax)
        if function == "tr":
            return following in ("tr", "det", "log")
        return following in ("E", "Var", "Cov") if function == "E" else bool(following)

    def _is_multiplied(self) -> bool:
        """Whoever types * for every product may mean log(2π) by log 2*pi."""
        following = self._waiting[0] if self._waiting else None
        if following is None or following.joint not in ("*", "·"):
            return False
        return not self._function(following.syntax)

    def _may_go_on(self, first: str) -> bool:
        """sin x cos x is a product for everyone. log a / b and log a exp(b) are not."""
        if not self._waiting:
            return False
        following = self._waiting[0]
        function = self._function(following.syntax)
        base = base_of(following.syntax)
        is_a_density = function == "exp" or (isinstance(base, Name) and base.full == "e")
        is_in_a_logarithm = first == "log" and function not in (None, "log") and not following.joint
        is_own = function in self._lexicon.own_functions
        are_alike = function == first or {function, first} <= {"sin", "cos", "tan"}
        is_a_quotient = following.joint == "/" and not are_alike  # ln x / ln 2 is clear
        return is_a_quotient or is_a_density or is_in_a_logarithm or is_own

    def _with_its_whole_exponent(self, power: Power) -> Syntax:
        """The exponent of e^log(a) is log(a)."""
        signed = power.exponent
        name = signed.term if isinstance(signed, Signed) else signed
        function = self._function(name) if isinstance(name, Name) else None
        if not function:
            return power
        if not isinstance(self._follows(), Group):
            raise name.error("How far does this exponent reach? Put brackets around it.")
        call = self._call(name, function)
        exponent = replace(signed, term=call) if isinstance(signed, Signed) else call
        return Power(power.span.to(call.span), power.base, exponent)

    # Sums and products

    def _series(self, written: Syntax, sign: Operator, joint: str) -> Syntax:
        last = _upper_limit(written, sign)
        bracket = self._bracket()
        is_a_word = sign.text.isalpha() and sign.text.isascii()
        if bracket and ((is_a_word and touches(sign, bracket)) or sign.symbol == "mean"):
            following = self._waiting.pop(0).syntax
            question_a_power_after(written, bracket, following, sign.symbol)
            return _with_base(following, Series(sign.span.to(bracket.span), sign.symbol, bracket))
        question_the_end_of_a_limit(written, self._waiting[0].syntax)
        body = self.rest()
        others = [factor.syntax for factor in body[1:]]
        has_another = any(isinstance(x, Series) or _is_a_mean(x) for x in others)
        indexed = [bool(list(free_indices(factor.syntax))) for factor in body]
        ends_in_a_constant = indexed[0] and not indexed[-1]
        if joint == "/" and (has_another or ends_in_a_constant or any(x.joint for x in body)):
            raise written.error("Where does this sum end? Put brackets around the whole divisor.")
        whole = product_of(body)
        return Series(written.span.to(whole.span), sign.symbol, whole, sign.subscript, last)

    # Derivatives

    def _as_a_derivative(self, first: Syntax) -> Syntax | None:
        """d/dx or dJ/dθ, if this factor begins one."""
        top = differential(first)
        joints = [factor.joint for factor in self._waiting]
        line = next((i for i, joint in enumerate(joints) if joint), None)
        if top is None or line is None or joints[line] != "/":
            return None
        above, below = self._waiting[:line], self._waiting[line:]
        if found := variables_below(below, top.order):
            variables, used = found
        elif bracketed := variables_filling(below[0].syntax, top.order):  # d/(dx)
            variables = bracketed
            used = 1
        else:
            return None
        self._waiting = below[used:]
        span = first.span.to(below[used - 1].syntax.span)
        return derivative(span, top, with_operands(above, self._lexicon), variables)

    def _slope(self, written: Syntax, sign: Operator) -> Syntax:
        order = _order_of(written, sign)
        bracket = self._bracket()
        if bracket and bracket.separators == (",",) and not sign.by and order == 1:
            call = _gradient(sign.span.to(bracket.span), bracket.items)
            return _with_base(self._waiting.pop(0).syntax, call)
        first, *others = self.rest()
        # ∇J(θ) says by what through its argument, and so ends at its bracket.
        call = base_of(first.syntax)
        is_own = isinstance(call, Call) and call.function in self._lexicon.own_functions
        if is_own and (not sign.by or (sign.symbol == "∇" and _marks_a_slope(first.syntax, order))):
            self._waiting = others
            by = (sign.by or call.parts[:1]) * order
            return _with_base(first.syntax, Derivative(written.span.to(call.span), "∇", by, call))
        operand = product_of([first, *others])
        return Derivative(
            written.span.to(operand.span), sign.symbol, sign.by * order, operand, is_open=True
        )


def _marks_a_slope(call: Syntax, order: int) -> bool:
    """∇_x f(x)ᵀ transposes the gradient, and ∇²_x f(x)⁻¹ inverts the Hessian."""
    is_an_inverse = isinstance(call, Power) and isinstance(unbracketed(call.exponent), Signed)
    return isinstance(call, Transposed) or (is_an_inverse and order == 2)


def _split_at_the_bar(bracket: Group) -> tuple[tuple[Syntax, ...], tuple[Syntax, ...]]:
    """The arguments of E[y | X], and what is given."""
    if "|" not in bracket.separators:
        return bracket.items, ()
    cut = bracket.separators.index("|") + 1
    return bracket.items[:cut], bracket.items[cut:]


def _order_of(written: Syntax, sign: Operator) -> int:
    """1 for the sign of a derivative alone, and 2 for ∇²."""
    if written is sign:
        return 1
    if isinstance(written, Power) and written.base is sign and sign.symbol == "∇":
        exponent = unbracketed(written.exponent)
        if any(isinstance(by, Name) and by.stem == "sigma" for by in sign.by):
            raise written.error("Is this by σ², or twice by σ? Write it with ∂.")
        if isinstance(exponent, Number) and exponent.value == 2:
            return 2
    raise written.error(f"{sign.text} takes no such exponent.")


def _is_a_mean(factor: Syntax) -> bool:
    """x̄, which nobody leaves inside a sum as its last factor."""
    name = base_of(factor)
    return isinstance(name, Name) and name.stem.endswith("_bar")


def _is_a_multiple(run: list[Factor]) -> bool:
    """The 2x of sin 2x."""
    parts = [factor.syntax for factor in run]
    return list(map(type, parts)) == [Number, Name] and touches(*parts)


def _gradient(span: Span, arguments: tuple[Syntax, ...]) -> Syntax:
    if len(arguments) != 2:
        raise span.error("Write it as grad(f, theta).")
    return Derivative(span, "grad", (unbracketed(arguments[1]),), arguments[0])


def _marks_on_a_function(written: Syntax) -> tuple[Name, int, Syntax | None]:
    """The name, its primes as in g'(z), and its exponent as in sin²(x)."""
    primes = 0
    power = None
    if isinstance(written, Power):
        exponent = unbracketed(written.exponent)
        name = written.base.text
        if upper_index(written) or not isinstance(exponent, Number):
            raise written.error(
                f"What does {written.text} stand for? Write a power as {name}(x)^k, a derivative "
                "with primes, and an inverse function by its name, such as arctan."
            )
        if exponent.value.denominator == 1:
            power = exponent
            written = written.base
    while isinstance(written, Transposed) and written.by_prime:
        primes += 1
        written = written.base
    if not isinstance(written, Name):
        raise written.error(f"{base_of(written).text} is a function, so a bracket must follow it.")
    return written, primes, power


def _upper_limit(written: Syntax, sign: Operator) -> Syntax | None:
    match written:
        case Operator():
            return None
        case Power(base=Operator(), exponent=last):
            return unbracketed(last)
        case Transposed(base=Operator(), by_prime=False):
            return Name(written.span, "T")
    raise written.error(f"Write the limits as in {sign.symbol}_{{i=1}}^n.")


def _with_base(factor: Syntax, base: Syntax) -> Syntax:
    """The power in log(x)^2 belongs to the whole of log(x)."""
    if not isinstance(factor, Postfix):
        return base
    inner = _with_base(factor.base, base)
    return replace(factor, span=base.span.to(factor.span), base=inner)
