"""Read A⁻¹ᵢⱼ and Aᵀᵢⱼ, where it matters whether the entry is taken first or last."""

from dataclasses import replace

from .indices import places_in
from .known import matrix_named
from .scope import Reading, Scope
from .syntax import Entry, Name, Power, Signed, Syntax, Transposed, unbracketed, upper_index


def with_the_entry_last(reading: Reading, written: Syntax, scope: Scope) -> Entry | None:
    """(Aᵀ)ᵢⱼ for Aᵀᵢⱼ. None where the entry comes first, as in Aᵢⱼ², or there is no matrix."""
    if not isinstance(written, Power | Transposed):
        return None
    entry = with_the_entry_last(reading, written.base, scope)
    entry = entry or _entry_of_a_matrix(reading, written.base, scope)
    if entry is None:
        return None
    if ":" in entry.subscript:
        if written.subscript_is_last:
            _question_the_order(written, entry)
        return None
    # Nobody transposes one entry, so a transpose is always the matrix's.
    if isinstance(written, Power) and not _is_a_power_of_the_matrix(reading, written, entry, scope):
        return None
    return Entry(written.span, replace(written, base=entry.base), entry.subscript)


def _entry_of_a_matrix(reading: Reading, written: Syntax, scope: Scope) -> Entry | None:
    if not isinstance(written, Name | Entry):
        return None
    if len(written.subscript) < 2 or places_in(written.subscript) is None:
        return None
    if isinstance(written, Entry):
        whole = reading.node(written.base, replace(scope, by_entries=False))
        return written if 1 not in whole.shape else None
    if reading.vocabulary.is_declared(written.full) or not written.stem[0].isupper():
        return None
    matrix = matrix_named(reading, written.stem, written, scope)
    if matrix is None or 1 in matrix.shape:
        return None
    return Entry(written.span, replace(written, subscript=""), written.subscript)


def _is_a_power_of_the_matrix(reading: Reading, power: Power, entry: Entry, scope: Scope) -> bool:
    """A⁻¹ᵢⱼ is an entry of the inverse, and Aᵢⱼ² the square of an entry. The rest can be either."""
    rows, columns = reading.node(entry.base, replace(scope, by_entries=False)).shape
    if rows != columns or upper_index(power):
        return False
    exponent = unbracketed(power.exponent)
    is_an_inverse = isinstance(exponent, Signed) and exponent.sign == "-"
    if is_an_inverse != power.subscript_is_last:
        _question_the_order(power, entry)
    return is_an_inverse


def _question_the_order(written: Power | Transposed, entry: Entry) -> None:
    mark = f"^{written.exponent.text}" if isinstance(written, Power) else "^T"
    index = f"_{{{entry.subscript}}}"
    raise written.error(
        f"Which comes first in {written.text}? Write (A{mark}){index} or (A{index}){mark}."
    )
