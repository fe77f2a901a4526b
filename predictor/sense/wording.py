"""Counts and lists of names, as a sentence or a message gives them."""

from collections.abc import Iterable, Sequence


def counted(count: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "person", "people"), counted(1200, "word")
    ('1 person', '1,200 words')
    """
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listing(names: Iterable[str], most: int | None = None) -> str:
    """For prose.

    >>> listing(["a", "b", "c"]), listing(["a"]), listing("abcd", most=3)
    ('a, b and c', 'a', 'a, b and 2 others')
    """
    *others, last = names
    if most and len(others) >= most:
        others, last = others[: most - 1], f"{len(others) - most + 2:,} others"
    return f"{', '.join(others)} and {last}" if others else last


def listed(names: Sequence[str], most: int = 200, between: str = ", ") -> str:
    """For a message.

    >>> listed(["a", "b", "c"], most=2)
    'a, b and 1 more'
    """
    return between.join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)
