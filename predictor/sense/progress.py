"""How long work reports on itself. A callback may raise to cancel the work."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Progress = Callable[[str, int, int], None]
"""Called with the stage in plain words, the steps done, and the steps in that stage."""

LastStep = Callable[[], AbstractContextManager[object]]
"""Wraps the one step that makes the work's result count. It may raise to undo that step.

Work on the database needs it to be a transaction, so its default there is `transaction.atomic`.
"""


def silent(stage: str, done: int, total: int) -> None:
    """Report nothing."""


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """One bar per stage on standard error. A stage that ends within a second shows none."""
    from tqdm import tqdm

    bars: dict[str, tqdm] = {}

    def close() -> None:
        while bars:
            bars.popitem()[1].close()

    def report(stage: str, done: int, total: int) -> None:
        if not stage:
            close()
            return
        if stage not in bars:
            close()
            bars[stage] = tqdm(desc=stage, total=total, delay=1, mininterval=0.5, leave=False)
        bars[stage].total = total
        bars[stage].update(done - bars[stage].n)

    try:
        yield report
    finally:
        close()
