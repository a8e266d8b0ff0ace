"""The checker's findings and evidence, in English."""

from collections.abc import Iterable
from fractions import Fraction
from typing import assert_never

from .chance_messages import distribution_in_words
from .checker import findings as found
from .checker.findings import Finding, Witness
from .checker.tree import SCALAR, Entry, Name, Node, Shape
from .checker.verdict import Evidence
from .wording import Formula, Sentence, in_a_list, is_a, plain

MOST_SHOWN = 40  # numbers of a witness
LARGEST_SHOWN = 12  # entries of a line's value
MENDS = " makes the step true."

_NO_IDENTITY = {
    "set to zero": "The derivative is not 0 everywhere. If you are setting it to 0, go on with the "
    "equations that follow from that, one on each line.",
    "update": "The two sides are not equal. If this is an update, give the new value a name of its "
    "own, such as theta_new.",
    "new start": "This equation has other solutions than the one above. If it begins something "
    "new, such as another derivative or one that is set to 0, check it by itself.",
    "claim": "This follows from the first line, but that line is not always true. If it works "
    "something out, check it by itself. If it is an equation to solve, write it as … = 0.",
    "same zeros": "This is 0 where the derivative is, but the two are not equal everywhere. Check "
    "the derivative by itself.",
    "definition": "Nothing else says what the left side is. If this defines it, start the line "
    "with let.",
    "name": "Nothing above says what this is. To name the result, put the name at the start.",
}
_OTHER_CONVENTION = {
    "layout": "This is right in the numerator layout, in which the derivative of A x by x is A. "
    "The checker uses the denominator layout, in which it is the transpose of A. Write the step in "
    "that layout.",
    "symmetric": "This is right if two entries that mirror each other count as one variable. The "
    "checker differentiates by each entry alone, even where the matrix is symmetric.",
    "diag": "The shapes do not fit, since diag(A) of a matrix is read as a column. For the "
    "diagonal matrix, write diag(diag(A)).",
    "row": "The shapes do not fit, since x_i is read as a column. Then x_i' x_i is a number, and "
    "x_i x_i' is a matrix. If your book has x_i as a row, swap the transposes.",
    "prime": "The shapes do not fit, since a prime is read as a transpose. For a derivative, write "
    "d/dx (…).",
}


def message(findings: Iterable[Finding]) -> str:
    return " ".join(plain(sentence(finding)) for finding in findings)


def evidence_in_words(evidence: Evidence | None) -> str:
    if evidence is None:
        return ""
    match evidence.proviso:
        case None:
            return _what_was_shown(evidence)
        case "inverse exists":
            return f"{_what_was_shown(evidence)}, if the inverse exists"
        case "divisor is not 0":
            return f"{_what_was_shown(evidence)}, if what is divided by is not 0"
        case _:
            assert_never(evidence.proviso)


def _what_was_shown(evidence: Evidence) -> str:
    names = evidence.size_names
    if evidence.method == "sign":
        return "by its form"
    if evidence.method == "algebra":
        return "for all sizes" if names else "exact"
    kind = "exact" if evidence.method == "exact" else "numerical,"
    if not names:
        return f"{kind} at {evidence.points} random points"
    rows = [", ".join(map(str, sizes)) for sizes in evidence.sizes]
    if len(names) == 1:
        return f"{kind} at random points with {names[0]} = {', '.join(rows)}"
    return f"{kind} at random points with ({', '.join(names)}) = ({'), ('.join(rows)})"


def sentence(finding: Finding) -> Sentence:
    match finding:
        case found.NotSquare(operation, part):
            return f"{_with_article(operation)} needs a square matrix, but ", *_shaped(part), "."
        case found.NotANumber(role, part):
            subject = "A factor of ∏" if role == "factor" else _with_article(role)
            return f"{subject} must be a number, but ", *_shaped(part), "."
        case found.Misfit(operation, first, second):
            return f"{_misfit(operation)}: ", *_shaped(first), ", but ", *_shaped(second), "."
        case found.NotAVariable(by):
            return "A derivative is taken by a variable, and not by ", called(by), "."
        case found.NoGradient(of):
            return "A gradient needs a number, or a column by a column, but ", *_shaped(of), "."
        case found.NoCovariance(of):
            return "A variance or covariance needs a number or a column, but ", *_shaped(of), "."
        case found.ImpossibleStructure(matrix, kind):
            return *_shaped(matrix), f", so it cannot be {kind}."
        case found.OutOfRange(entry):
            return *_the_part(entry), f" runs past the end of its matrix. {_counting(entry)}"
        case found.NoInverse(part, has_n_and_p):
            if part.is_scalar:
                return *_the_part(part), " divides by zero."
            reminder = " (n > p, unless you assume otherwise.)" if has_n_and_p else ""
            return *_the_part(part), f" does not exist: that matrix is singular.{reminder}"
        case found.CannotBeUndone(factor):
            outcome = " cannot be undone, so it would add solutions."
            return "Multiplying by ", called(factor), outcome
        case found.PastALimit():
            return (_limit(finding),)
        case found.Obstacle():
            return (_obstacle(finding),)
        case found.CannotDraw(conditions):
            return (
                "The step needs some condition, and the checker cannot draw numbers for which ",
                *in_a_list(list(conditions)),
                ". Put that in as an abbreviation, if it can be solved for one variable.",
            )
        case found.WrongShape(shape, needed):
            return (f"Its shape is {_dimensions(shape)}, but {_dimensions(needed)} is needed.",)
        case found.Difference(formula):
            return "This line minus the one before is ", Formula.of(formula), ", not 0."
        case found.ValuesDiffer(witness):
            return *_at(witness), *_both_values(finding)
        case found.OneValueOnly(witness, part, line):
            place = "this line" if line == "new" else "the line before"
            lack = "only one line has a real value: ", called(part), f" in {place} has none."
            return *_at(witness), *lack
        case found.SolutionChanged(witness, change):
            if change == "lost":
                outcome = (
                    "the equation before holds, but this one does not: a solution has been lost."
                )
                return *_at(witness), outcome
            outcome = "this equation holds, but the one before does not: a solution has been added."
            return *_at(witness), outcome
        case found.Distribution():
            return distribution_in_words(finding)
        case found.LosesFamily(divisor):
            state = " is 0" if divisor.is_scalar else " is singular"
            cancelled = divisor.label() if divisor.label else "what is cancelled"
            return "This step loses the solutions at which ", cancelled, f"{state}."
        case found.WrongSign(witness, value, relation):
            claim = {">": "above 0", ">=": "0 or more", "<": "below 0", "<=": "0 or less"}
            outcome = f", which is not {claim.get(relation, 'different from 0')}."
            return *_at(witness), "this line is ", Formula.of(value), outcome
        case found.Rescale():
            return _rescaling(finding)
        case found.TransposeLine():
            return (f"Transposing the whole line{MENDS}",)
        case found.TransposePiece(piece):
            return "Transposing ", called(piece), MENDS
        case found.Swap(first, second):
            return "Swapping the order of ", called(first), " and ", called(second), MENDS
        case found.Reverse(product):
            return "Reversing the order of ", called(product, "a product"), MENDS
        case found.PutBack(term):
            return "Putting back the dropped term ", Formula.of(term), MENDS
        case found.TrueIf(requirements):
            listed = in_a_list([_requirement(item) for item in requirements])
            return "The step is true if ", *listed, ". If that holds, say so with assume=."
        case found.ComparedWith(line):
            return (f"This line is compared with line {line}, the last that can be built upon.",)
        case found.NothingToCompareWith(line):
            return (f"Line {line} cannot be worked out.",)
        case found.DropsTheDerivative(line):
            return (
                f"This line drops the derivative. It equals what is differentiated in line {line}, "
                "so write the derivative in front of it again.",
            )
        case found.TriedAtEachSize():
            return ("I was tried at each size, and none makes the step true. For the first:",)
        case found.NoIdentity(meaning):
            return (_NO_IDENTITY[meaning],)
        case found.OtherConvention(about):
            return (_OTHER_CONVENTION[about],)
        case found.OnlyOneWay():
            return ("The checker judges whether equations have the same solutions, not ⇒ alone.",)
        case found.Remark(words):
            return words
        case _:
            assert_never(finding)


def called(node: Node, otherwise: str = "one part") -> str | Formula:
    """What a message calls a part of a line: its formula as written, if it has one."""
    if node.label is None:
        return otherwise
    formula = node.label()
    return "the bracket" if formula.is_bracket else formula


def shape_in_words(shape: Shape) -> str:
    return "a number" if shape == SCALAR else _dimensions(shape)


def _dimensions(shape: Shape) -> str:
    return " × ".join(str(size) if size.is_Atom else f"({size})" for size in shape)


def _with_article(noun: str) -> str:
    return f"An {noun}" if noun[0] in "aeiou" else f"A {noun}"


def _shaped(node: Node) -> Sentence:
    return called(node), f" is {shape_in_words(node.shape)}"


def _the_part(node: Node) -> Sentence:
    part = called(node, "One part")
    return ("The part ", part) if isinstance(part, Formula) else (part,)


def _counting(entry: Entry) -> str:
    rows, columns = entry.counted_from
    if rows == columns:
        return f"Rows and columns count from {rows}."
    if entry.matrix.shape[1] == 1:
        return f"Its entries count from {rows}."
    if entry.matrix.shape[0] == 1:
        return f"Its entries count from {columns}."
    return f"Rows count from {rows}, and columns from {columns}."


def _misfit(operation: found.Joining) -> str:
    match operation:
        case "equation":
            return "The two sides do not fit"
        case "sum" | "product":
            return f"The {operation} does not fit"
        case "entrywise":
            return "The entries do not match up"
        case "replacement":
            return "The shape has changed"
        case _:
            assert_never(operation)


def _limit(finding: found.PastALimit) -> str:
    match finding.limit:
        case "parts":
            return f"The checker takes lines of up to {finding.most:,} parts."
        case "rows":
            return f"The checker takes up to {finding.most} rows and columns."
        case "terms":
            return f"The checker takes sums of up to {finding.most:,} terms."
        case "sizes":
            return f"The checker takes up to {finding.most} different sizes."
        case "outcomes":
            return f"The checker takes expectations over up to {finding.most:,} outcomes."
        case "work":
            return "It takes too much work to check. Try a smaller step."
        case _:
            assert_never(finding.limit)


def _obstacle(finding: found.Obstacle) -> str:
    subject = finding.subject
    match finding.kind:
        case "nesting":
            return "Its parts are nested too deeply."
        case "magnitude":
            return "Its numbers are too large or too small to work with."
        case "infinite float":
            return "A number is beyond the range of floating point."
        case "high derivative":
            return "The checker takes derivatives up to the eighth."
        case "root of a matrix":
            return "The checker takes only whole powers of a matrix."
        case "derivative by an exponent":
            return "A matrix's power cannot be differentiated by its exponent."
        case "no slope":
            return f"The checker cannot differentiate {subject}."
        case "two routes":
            return (
                f"The function holds {subject} outside the abbreviation by which it is "
                "differentiated, so it is not clear what is held fixed."
            )
        case "orthogonal and more":
            return "An orthogonal matrix can have no other structure here."
        case "no formula":
            return f"The function {subject} has no formula. Give it one in `where`."
        case "function of a matrix":
            return f"To apply {subject} to each entry of a matrix, use applyfunc."
        case "unknown operation":
            return f"The checker does not know {subject}."
        case "unknown condition":
            return f"The checker does not know the condition {subject}."
        case "no points":
            return "No numbers were found that meet the conditions and give both lines a value."
        case "few points":
            return "Too few of the numbers and sizes tried give both lines a value."
        case "blurred":
            return "Some terms are too small or too large to be told apart."
        case "one side of a kink":
            return (
                "The lines agree wherever they were tried, but no numbers were found on the "
                "other side of one of their kinks."
            )
        case "no distribution":
            return (
                "No distribution was found that has the assumed moments and meets the other "
                "conditions. They may contradict each other."
            )
        case "normality":
            return (
                f"The step does not follow from the moments alone, and may need {subject} to be "
                "normal. The checker uses that only in polynomials of a variable that has no "
                "bounds and is independent of the others."
            )
        case "dependence":
            return (
                "The step does not follow from the means and covariances alone, and the checker "
                f"cannot build a distribution in which {subject} has just the independence or "
                "the likeness of entries that was assumed."
            )
        case "random condition":
            return (
                "The step needs some condition, and the checker cannot build a distribution "
                f"that meets all the conditions on {subject}."
            )
        case "random family":
            return f"Give {subject} a shape: a random variable needs a known number of entries."
        case "moving distribution":
            return (
                f"An expectation is differentiated by {subject}, which is random or stands in an "
                "assumed moment, so it is not clear what is held fixed."
            )
        case "no link":
            return (
                "No number or invertible matrix was found that turns one equation into the other, "
                "nor any numbers that solve only one of them. Try a smaller step."
            )
        case "sign not shown":
            return (
                "No numbers were found at which it has another sign, but its form does not show "
                "the sign. Write it as a square, a squared norm or a sum of those."
            )
        case "sign of a matrix":
            return "Only a number can be compared with 0. For a matrix M, look at v'M v."
        case _:
            assert_never(finding.kind)


def _at(witness: Witness) -> Sentence:
    if not witness:
        return ("Worked out, ",)
    count = sum(len(value) if value.is_Matrix else 1 for value in witness.values())
    if count > MOST_SHOWN:
        return ("At the numbers in this step's witness, ",)
    pairs = [(Formula.of(symbol), Formula.of(value)) for symbol, value in witness.items()]
    shown = [Formula(f"{a.plain} = {b.plain}", f"{a.latex} = {b.latex}") for a, b in pairs]
    return "At ", *in_a_list(shown), ", "


def _both_values(finding: found.ValuesDiffer) -> Sentence:
    new, old = finding.new, finding.old
    subject = "this line is "
    if new.is_Matrix and len(new) > LARGEST_SHOWN:
        new, old = new[finding.place], old[finding.place]
        row, column = (index + finding.counted_from for index in finding.place)
        subject = f"entry [{row}, {column}] of this line is "
    if str(new) == str(old):  # to the six digits that are shown
        return "the lines differ by ", Formula.of(finding.gap), "."
    return subject, Formula.of(new), " and the one before is ", Formula.of(old), "."


def _rescaling(slip: found.Rescale) -> Sentence:
    piece: Sentence = (called(slip.piece),)
    if slip.extent == "line":
        piece = ("the whole line",)
    elif slip.extent == "side":
        piece = "the side ", called(slip.piece, "shown")
    if slip.constant == -1:
        return "Changing the sign of ", *piece, MENDS
    if slip.constant == 0:
        return "Leaving out the term ", *piece, MENDS
    factor = _factor(slip.constant, slip.size, slip.power)
    return "Multiplying ", *piece, f" by a factor of {factor.replace('-', '−')}{MENDS}"


def _factor(constant: Fraction, size: str, power: int) -> str:
    """3/2, 2n, n/2, 2/n or 1/(2n)."""
    above, below = constant.numerator, constant.denominator
    if power == 0:
        return str(constant)
    if power < 0:
        return f"{above}/{size}" if below == 1 else f"{above}/({below}{size})"
    top = size if above == 1 else f"{above}{size}"
    return top if below == 1 else f"{top}/{below}"


def _requirement(requirement: found.Requirement) -> Formula:
    subject = requirement.subject
    if isinstance(subject, Name):
        shown = Formula.of(subject.as_sympy)
    else:
        shown = subject.label() if subject.label else Formula("that", r"\text{that}")
    match requirement.must_be:
        case "symmetric" | "positive definite" | "invertible":
            return is_a(shown, requirement.must_be)
        case "nonzero":
            words, latex = f"{shown.plain} ≠ 0", rf"{shown.latex} \neq 0"
        case "positive":
            words, latex = f"{shown.plain} > 0", f"{shown.latex} > 0"
        case "between 0 and 1":
            words, latex = f"0 < {shown.plain} < 1", f"0 < {shown.latex} < 1"
        case _:
            assert_never(requirement.must_be)
    if subject.shape != SCALAR or (isinstance(subject, Name) and subject.is_indexed):
        return Formula(f"{words} in every entry", rf"{latex} \text{{ in every entry}}")
    return Formula(words, latex)
