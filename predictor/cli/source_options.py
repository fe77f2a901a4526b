"""The options that the `generate`, `pool` and `why` commands share."""

from __future__ import annotations

from dataclasses import fields
from typing import TYPE_CHECKING, Any

from predictor.cli.arguments import file, switch, value
from predictor.cli.file_options import list_options, word_files
from predictor.sense.models.store import DEFAULT_MODEL, FOR_OTHER_LANGUAGES

if TYPE_CHECKING:
    from predictor.sense.nonces.candidates import Sources


LANGUAGE = value(
    "--language",
    "of the words: en, de, es, fr, it or nl, or any other code if you give its words "
    "(default: a stored pool's, or en)",
    "",
    metavar="L",
)
LISTS = [
    LANGUAGE,
    file(
        "--lexicon",
        "the words to learn spelling from, in Wuggy's format or as a plain list "
        "(default: 60,000 installed words of the language)",
    ),
    file(
        "--real-words",
        "words to filter against, beside the lexicon; may be repeated "
        "(default: the language's installed lists)",
        action="append",
    ),
    switch("--keep-installed", "filter against the installed lists as well as --real-words"),
    value(
        "--preset",
        "paper keeps words of any length, however odd, and in English downloads Wuggy's lexicon "
        "and Moby in place of the installed lists",
        choices=["default", "paper"],
    ),
    value("--min-letters", "the shortest word to keep", 5),
    value("--max-letters", "the longest word to keep", 10),
    *list_options(several=True),
]
MODEL_DEFAULT = f"(default: {DEFAULT_MODEL} in English, otherwise {FOR_OTHER_LANGUAGES})"
GENERATOR = [
    *LISTS,
    file("--seeds", "the words to imitate, in the lexicon or not (default: the whole lexicon)"),
    value("--per-seed", "candidates per seed", 10),
    value("--seed", "the same number gives the same words", 0),
]


def sources_from(options: dict[str, Any]) -> Sources:
    from predictor.sense.nonces.candidates import Sources

    options = options | word_files(options)
    return Sources(
        **{f.name: options[f.name] for f in fields(Sources) if options.get(f.name) is not None}
    )
