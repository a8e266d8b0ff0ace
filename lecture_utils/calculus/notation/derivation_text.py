"""A whole typed derivation, read but not yet judged."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from ..checker import chance
from ..checker.conditions import Conditions, conventions
from ..checker.findings import Meaningless, Obstacle, Undecidable
from ..checker.nodes import SCALAR, Shape
from .assume_items import (
    Assume,
    as_a_definition,
    listed,
    names_in_equations,
    numbers_named_in,
    speaks_of_chance,
)
from .assumptions import read_assumption
from .definitions import define_all, defined_on, question_a_definition_in_a_reason
from .lines import TypedLine, read_chains
from .meaning import Meaning, meanings
from .questions.chance import question_a_fixed_expectation, question_a_relative_of_a_random_name
from .questions.conditions import question_a_fixed_variable, question_doubtful_conditions
from .questions.definitions import (
    question_a_defined_entry,
    question_a_late_value,
    question_doubtful_definitions,
)
from .questions.numbers import question_matrices_without_shapes
from .questions.renamed import question_a_renamed_unknown
from .questions.spelling import question_what_is_doubtful
from .rows import read_rows
from .scope import Scope
from .shapes import Declared
from .syntax import Question, Syntax, moments_in, names_in
from .vocabulary import Abbreviation, Vocabulary


class DerivationText:
    """The lines of a derivation, parsed and checked for places that could mean two things.

    The constructor raises a ValueError at the first such place. An exercise passes its
    `known_numbers`, and then any other name is one too.
    """

    def __init__(
        self,
        text: str,
        shapes: Mapping[str, Declared],
        where: Mapping[str, str] | None,
        assume: Assume,
        known_numbers: Collection[str] | None = None,
    ) -> None:
        if not isinstance(where or {}, Mapping):
            raise ValueError('`where` is a dictionary, such as {"r": "X theta - y"}.')
        self.text = text
        self.rows = read_rows(text)
        items = listed(assume)
        vocabulary = Vocabulary(shapes, speaks_of_chance(items))
        vocabulary.known_numbers = known_numbers
        self.vocabulary = vocabulary

        definitions = {item: as_a_definition(item, vocabulary) for item in items}
        self._stated = [item for item in items if definitions[item] is None]
        from_assume = [pair for pair in definitions.values() if pair]
        lets = [row for row in self.rows if row.defines]
        define_all([*(where or {}).items(), *from_assume], lets, vocabulary)
        own = [abbreviation for row in lets for abbreviation in defined_on(row, vocabulary)]
        vocabulary.lexicon.declared |= numbers_named_in(self._stated, vocabulary)
        vocabulary.in_equations = names_in_equations(self._stated)

        self.chains = read_chains([row for row in self.rows if not row.defines], vocabulary)
        self.lines = [line for chain in self.chains for line in chain.lines]
        vocabulary.written = {x.full for line in self.lines for x in names_in(*line.sides)}
        self._survey()
        # What the exercise itself states may use any name.
        vocabulary.known_numbers = None
        self.assumed = [read_assumption(item, vocabulary) for item in self._stated]
        stated = [condition for item in self.assumed for condition in item.conditions]
        self.conditions = Conditions([*conventions(vocabulary.sizes, stated), *stated])
        vocabulary.random = chance.random_names(stated)
        vocabulary.counting.is_settled = True
        vocabulary.fixed = {x.full for item in self.assumed for x in names_in(*item.fixed)}
        formulas = [side for line in self.lines for side in line.sides]
        question_doubtful_conditions(self.assumed, formulas, vocabulary)
        if known_numbers is not None:
            given = [x.body for x in vocabulary.abbreviations.values() if x not in own]
            vocabulary.known_numbers = {*known_numbers, *(x.full for x in names_in(*given))}
        self.numbers = self._read_every_line()

    def meanings(
        self, line: TypedLine, shape: Shape | None = None, scope: Scope | None = None
    ) -> list[Meaning]:
        """`shape` is that of the line before. Raises Meaningless or Undecidable."""
        try:
            return meanings(line.sides, self.vocabulary, shape, scope)
        except RecursionError:
            raise Undecidable(Obstacle("nesting")) from None

    def _survey(self) -> None:
        """How an index counts may show only in a later line, so all are looked at beforehand."""
        for line in self.lines:
            with suppress(Meaningless, Undecidable, Question):
                self.meanings(line)

    def _question_the_definitions(self, formulas: list[Syntax]) -> None:
        question_doubtful_definitions(formulas, self.vocabulary)
        for abbreviation in self.vocabulary.abbreviations.values():
            with suppress(Meaningless, Undecidable):
                if _is_one_number(abbreviation, self.vocabulary):
                    question_a_defined_entry(abbreviation, self.vocabulary)

    def _read_every_line(self) -> list[str]:
        """Ask whatever must be asked. Returns the names that are taken for numbers."""
        formulas = [side for line in self.lines for side in line.sides]
        for row in self.rows:
            above = [x for line in self.lines if line.number < row.number for x in line.sides]
            below = formulas[len(above) :]
            question_a_definition_in_a_reason(row, above, below, self.vocabulary)
            for abbreviation in defined_on(row, self.vocabulary):
                question_a_late_value(abbreviation, above, below)
        self._question_the_definitions(formulas)
        bodies = [abbreviation.body for abbreviation in self.vocabulary.abbreviations.values()]
        question_what_is_doubtful([*formulas, *bodies], self.vocabulary)
        numbers: dict[str, None] = {}
        for chain in self.chains:
            for line in chain.lines:
                with suppress(Meaningless, Undecidable):
                    meaning = self.meanings(line)[0]
                    indices = {index.letter for index in meaning.free}
                    numbers |= dict.fromkeys(x for x in meaning.numbers if x not in indices)
                    random = self.vocabulary.random
                    question_a_fixed_expectation(line, meaning, chain, self.vocabulary)
                    question_a_relative_of_a_random_name(line, numbers, random)
            question_a_renamed_unknown(chain, numbers)
        question_matrices_without_shapes([*formulas, *bodies], numbers, self.vocabulary)
        moments = moments_in(*formulas)
        for moment in moments:
            with suppress(Meaningless, Undecidable):
                question_a_fixed_variable(moment, moments, self.vocabulary)
        return list(numbers)


def _is_one_number(abbreviation: Abbreviation, vocabulary: Vocabulary) -> bool:
    if abbreviation.indices or abbreviation.head.parameters:
        return False
    with suppress(Question):  # it is asked where the abbreviation is used
        return meanings([abbreviation.body], vocabulary, None)[0].shape == SCALAR
    return False
