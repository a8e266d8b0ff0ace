"""Where the checker stops and says "undecided"."""

import time

MOST_PARTS = 2000  # symbols, numbers and operations in one line
LARGEST_SIZE = 60  # rows or columns of a matrix
MOST_TERMS = 10_000  # of one sum
SECONDS = 3.5  # for one step, with its explanation


class Undecidable(Exception):
    """The checker cannot tell. The message says why."""


class Clock:
    def __init__(self) -> None:
        self.ticks, self._end = 0, time.monotonic() + SECONDS

    def tick(self) -> None:
        self.ticks += 1
        if time.monotonic() > self._end:
            raise Undecidable(
                f"It takes more than {SECONDS:g} seconds to work out. Try a smaller step."
            )
