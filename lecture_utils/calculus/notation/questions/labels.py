"""θ_k is an entry of θ, but people also write it for the whole of θ at step k, or in class k.

Where it stands as only a column would, there is a question.
"""

from collections.abc import Sequence

from ...checker import tree
from ...checker.nodes import Node, Shape
from ..fitting import Operand
from ..indices import letters_in
from ..scope import Reading, Scope
from ..syntax import Name, Question, Signed, Sum, Syntax, unbracketed

USUAL_INDICES = "ijklm"


def question_an_unusual_index(reading: Reading, name: Name, scope: Scope) -> None:
    """The t of θ_t is an index only if a sum or a derivative shows it to be one."""
    vocabulary = reading.vocabulary
    if not vocabulary.counting.is_settled or scope.implicit is not None:
        return
    known = {*USUAL_INDICES, *scope.indices, *vocabulary.sizes, *vocabulary.counting.of_derivatives}
    defined = vocabulary.abbreviations.get(name.stem)
    if not known.issuperset(letters_in(name.subscript)) and not (defined and defined.indices):
        raise _entry_or_column(reading, name)


def question_an_entry_as_a_column(
    reading: Reading, written: Syntax, scope: Scope, needed: Shape | None = None
) -> None:
    """`written` stands where a column would: in a norm, or where one of shape `needed` fits."""
    match unbracketed(written):
        case Signed(term=term):
            question_an_entry_as_a_column(reading, term, scope, needed)
        case Sum(terms=terms) if all(_whole(reading, term, scope) for term in terms):
            question_an_entry_as_a_column(reading, terms[0], scope, needed)
        case Name() as name:
            whole = _whole(reading, name, scope)
            if whole and needed in (None, whole) and not scope.by_entries:
                raise _entry_or_column(reading, name)


def question_an_entry_among_columns(
    reading: Reading, terms: Sequence[Syntax], operands: Sequence[Operand], scope: Scope
) -> None:
    """In θ_k − α g, the entry would be taken from each entry of the column."""
    shapes = {
        operand.shape for operand in operands if isinstance(operand, Node) and not operand.is_scalar
    }
    for shape in shapes:
        for term in terms:
            question_an_entry_as_a_column(reading, term, scope, shape)


def _whole(reading: Reading, written: Syntax, scope: Scope) -> Shape | None:
    """The shape of the column, if this is one name that was read as its entry."""
    name = written.term if isinstance(written, Signed) else written
    if not isinstance(name, Name) or not name.subscript:
        return None
    entry = reading.operand(name, scope)
    if isinstance(entry, tree.Entry) and entry.matrix.shape[1] == 1:
        return entry.matrix.shape
    return None


def _entry_or_column(reading: Reading, name: Name) -> Question:
    return name.error(
        f"Is {name.text} one entry of {name.stem}, or a whole column with a label? For an entry, "
        f"write ({name.stem})_{{{name.subscript}}}. A column needs a shape or a definition of its "
        "own." + reading.vocabulary.advice(name.full, _rows_of(reading, name))
    )


def _rows_of(reading: Reading, name: Name) -> str:
    shape = reading.vocabulary.shapes.get(name.stem)
    return str(shape[0]) if shape else "n"
