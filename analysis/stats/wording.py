"""Numbers as a psychology journal prints them."""

import math
from collections.abc import Callable, Iterable

MISSING = "–"


def number(value: float, digits: int = 2) -> str:
    """With no zero before the point.

    >>> number(0.371), number(-0.141), number(-0.001), number(math.nan)
    ('.37', '−.14', '.00', '–')
    """
    if math.isnan(value):
        return MISSING
    return ("−" if round(value, digits) < 0 else "") + f"{abs(value):.{digits}f}".removeprefix("0")


def amount(value: float, digits: int = 2) -> str:
    """What can be above 1 keeps its zero.

    >>> amount(0.371), amount(-1234.5, 1), amount(-0.001)
    ('0.37', '−1,234.5', '0.00')
    """
    return MISSING if math.isnan(value) else f"{value:z,.{digits}f}".replace("-", "−")


def digits_for(error: float) -> int:
    """Two decimals, or as many as it takes to show a standard error.

    >>> digits_for(0.05), digits_for(0.0004), digits_for(math.nan)
    (2, 4, 2)
    """
    return min(max(2, -math.floor(math.log10(error))), 12) if 0 < error < math.inf else 2


def interval(low: float, high: float, form: Callable[[float], str] = number) -> str:
    """
    >>> interval(-0.1, 0.5), interval(math.nan, 0.5)
    ('[−.10, .50]', '–')
    """
    return MISSING if math.isnan(low + high) else f"[{form(low)}, {form(high)}]"


def p_value(p: float) -> str:
    """Rounding never makes a p look like .05 or 1.

    >>> p_value(0.0213), p_value(0.00004), p_value(0.0497), p_value(1)
    ('.021', '< .001', '.049', '> .999')
    """
    if p < 0.001 or p > 0.999:
        return "< .001" if p < 0.001 else "> .999"
    return number(min(p, 0.049) if p < 0.05 else p, 3)


def p_equals(p: float) -> str:
    """
    >>> p_equals(0.0213), p_equals(0.00004)
    ('p = .021', 'p < .001')
    """
    return f"p {'= ' * (0.001 <= p <= 0.999)}{p_value(p)}"


def stars(p: float) -> str:
    """
    >>> stars(0.0213), stars(0.00004), stars(0.3)
    ('*', '***', '')
    """
    return "*" * sum(p < level for level in (0.05, 0.01, 0.001))


def percent(share: float) -> str:
    """
    >>> percent(3 / 7)
    '42.9%'
    """
    return MISSING if math.isnan(share) else f"{share:.1%}"


def span(counts: Iterable[int]) -> str:
    """
    >>> span([3, 3]), span([140, 125, 157])
    ('3', '125 to 157')
    """
    ordered = sorted(counts)
    return " to ".join(f"{count:,}" for count in sorted({ordered[0], ordered[-1]}))


def spanned(counts: Iterable[int], one: str) -> str:
    """
    >>> spanned([1, 1], "set"), spanned([1, 3], "set")
    ('1 set', '1 to 3 sets')
    """
    return f"{(told := span(counts))} {one}{'s' * (told != '1')}"


def between(values: Iterable[float], form: Callable[[float], str] = number) -> str:
    """
    >>> between([0.5, 0.501]), between([0.7, 0.2, 0.5])
    ('.50', '.20 to .70')
    """
    ordered = sorted(values)
    return " to ".join(dict.fromkeys([form(ordered[0]), form(ordered[-1])]))


def capitalised(text: str) -> str:
    """
    >>> capitalised("mean OLD20")
    'Mean OLD20'
    """
    return text[:1].upper() + text[1:]
