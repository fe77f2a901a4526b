"""What the filters did, in words: the funnel, and why a word was rejected."""

from collections.abc import Container

from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_WORD_LENGTH
from predictor.sense.provenance import PoolRecord
from predictor.sense.words.languages import language_of
from predictor.sense.words.plain import normalise
from predictor.sense.words.scripts import check_script

WORDLIKE = ("length", "odd spelling", "hard to say")
FILTERS = ("one edit", "shared stem", "homophone", "offensive", *WORDLIKE)
PASSED, KEPT = "passed", "kept"

_REASONS = {
    "one edit": "is one edit from {}",
    "shared stem": "shares its stem with {}",
    "homophone": "sounds like {}",
}


def funnel(provenance: PoolRecord) -> list[tuple[str, int, int]]:
    """Each step with the distinct words that it removed and those that it left."""
    left = provenance["funnel"]["candidates"]
    steps = [("candidates", 0, left)]
    for name, removed in provenance["funnel"]["removed"].items():
        left -= removed
        steps.append((name, removed, left))
    return steps


def funnel_lines(provenance: PoolRecord) -> list[str]:
    lines = [f"{'':12} {'removed':>9} {'left':>9}"] + [
        f"{step:12} {f'{removed:,}' if step in FILTERS else '':>9} {left:9,}"
        for step, removed, left in funnel(provenance)
    ]
    return [*lines, *filter(None, [unchecked_note(provenance)])]


def unchecked_note(provenance: PoolRecord) -> str:
    """From the pool's record, since a later release may know more of its language."""
    return language_of(provenance).not_checked(provenance.get("unchecked", {}))


def asked_word(text: str) -> str:
    """
    >>> asked_word("नमस्ते")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    predictor.sense.errors.SenseError: “नमस्ते” is in the Devanagari script. ...
    """
    word = normalise(text)
    check_script([word], f"“{text[:30]}”")
    if not word.isalpha() or len(word) > MAX_WORD_LENGTH:
        raise SenseError(
            f"“{text[:30]}” cannot be a nonce word. Use letters alone, at most {MAX_WORD_LENGTH}."
        )
    return word


def sentence(word: str, verdict: str, evidence: str, unchecked: Container[str] = ()) -> str:
    """A verdict, which is a filter's name, `PASSED` or `KEPT`, as a sentence."""
    if verdict == PASSED and unchecked:
        return f"“{word}” passes the filters that its language has."
    if verdict == KEPT and "giveaways" in unchecked:
        return f"“{word}” is in the pool."
    if verdict == PASSED:
        return f"“{word}” is novel and inoffensive. Giveaways are judged when a pool is made."
    if verdict == KEPT:
        but = f", but it is a giveaway for {evidence}" if evidence else " and is no giveaway"
        return f"“{word}” is in the pool{but}."
    if verdict == "offensive":
        return f"“{word}” was rejected: it holds or sounds like the offensive “{evidence}”."
    if verdict in WORDLIKE:
        # These filters come last, and keep the most typical words rather than all possible ones.
        fine = "passes the other filters" if unchecked else "is novel and inoffensive"
        return (
            f"“{word}” {fine}, so it would be kept among your own candidates. It is left out of "
            f"generated ones, because {_not_wordlike(word, verdict, evidence)}."
        )
    if evidence == word:
        return f"“{word}” was rejected: it is a real word."
    if " + " in evidence:
        return f"“{word}” was rejected: it can be read as the real “{evidence}”."
    real = f"the real word “{evidence}”" if evidence else "a real word"
    return f"“{word}” was rejected: it {_REASONS[verdict].format(real)}."


def _not_wordlike(word: str, verdict: str, evidence: str) -> str:
    if verdict == "length":
        return f"it has {len(word)} letters, and a word needs {evidence}"
    if verdict == "hard to say":
        return f"few real words or none have the sounds /{evidence}/"
    if evidence:
        return f"few real words or none have “{evidence}”"
    return "its runs of letters are less usual than those of most real words"
