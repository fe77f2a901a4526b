"""Candidates that no dictionary lists, but that the language's own rules make of real words."""

from collections.abc import Iterator, Sequence

from predictor.sense.words.languages import Language
from predictor.sense.words.lexicon import familiar_words

_SHORTEST = 3
_SHORTEST_INFLECTED = 5
_EVERYDAY_WORDS = 10_000
"""A word of three letters must be among these, since rare ones split almost anything."""


def compounds(
    words: Sequence[str], real_words: Sequence[str], language: Language
) -> dict[str, str]:
    """The words such as `wohnfleck` and `rebaignant`, each with its parts: "re + baignant"."""
    if not language.productive:
        return {}
    real = set(real_words)
    parts = {
        word
        for at, word in enumerate(familiar_words(language))
        if word in real and len(word) >= _SHORTEST + (at >= _EVERYDAY_WORDS)
    }
    heads = language.productive | {part + link for part in parts for link in language.links}

    def splits() -> Iterator[tuple[str, str]]:
        for word in words:
            cuts = range(2, len(word) - _SHORTEST + 1)
            yield from ((word[:at], word[at:]) for at in cuts if word[:at] in heads)

    pairs, stems = list(splits()), set(language.stems(list(parts)))
    return {
        head + tail: f"{head} + {tail}"
        for (head, tail), stem in zip(pairs, language.stems([t for _, t in pairs]), strict=True)
        if tail in parts or (len(stem) >= _SHORTEST_INFLECTED and stem in stems)
    }
