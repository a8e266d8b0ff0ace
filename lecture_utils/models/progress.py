"""A progress bar for work that turns out to be long."""

import sys
from typing import Any

from tqdm import tqdm

QUIET_SECONDS = 5.0


def progress_bar(title: str, unit: str, **work: Any) -> Any:
    return tqdm(desc=title, unit=unit, delay=QUIET_SECONDS, file=sys.stdout, **work)
