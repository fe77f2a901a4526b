"""APA style sets statistical symbols in italics. Sentences stay plain text until they are shown."""

import re

_SYMBOL = r"(?:Mdn|SD|SE|df|[bdFMNnprt])"
_IN_TEXT = rf"(?<![\w’“/-]){_SYMBOL}(?= [=<>] |\(\d)"
_NAMED = r"(?<![\w’“/-])(?:[bpr](?= (?!minus|and|or)[a-z]{2})|(?<=’s )[pr]\b|SD\b|F(?= test))"
_HEADING = rf"(?<![\w’“/-]){_SYMBOL}(?![\w’”/-])"


def runs(text: str, heading: bool = False, also: str = "") -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it is italic, as is the passage `also`.

    >>> runs("Size rose, t(9) = 2.50, p = .034.")
    [('Size rose, ', False), ('t', True), ('(9) = 2.50, ', False), ('p', True), (' = .034.', False)]
    """
    pattern = re.escape(also) if also else _HEADING if heading else f"{_IN_TEXT}|{_NAMED}"
    pieces = re.split(f"({pattern})", text)
    return [(piece, at % 2 == 1) for at, piece in enumerate(pieces) if piece]
