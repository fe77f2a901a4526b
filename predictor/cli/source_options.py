"""The options that the `generate`, `pool` and `why` commands share."""

from __future__ import annotations

from argparse import ArgumentParser
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from predictor.sense.nonces.candidates import Sources


def add_list_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lexicon",
        type=Path,
        metavar="FILE",
        help="the words to learn spelling from, in Wuggy's format or as a plain list "
        "(default: 60,000 installed English words)",
    )
    parser.add_argument(
        "--real-words",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="words to filter against, beside the lexicon; may be repeated "
        "(default: the installed English lists)",
    )
    parser.add_argument(
        "--keep-installed",
        action="store_true",
        help="filter against the installed lists as well as --real-words",
    )
    parser.add_argument(
        "--preset",
        choices=["default", "paper"],
        default="default",
        help="paper downloads Wuggy's lexicon and Moby in place of the installed lists",
    )


def add_generator_arguments(parser: ArgumentParser) -> None:
    add_list_arguments(parser)
    parser.add_argument(
        "--seeds",
        type=Path,
        metavar="FILE",
        help="the words to imitate, which need not be in the lexicon (default: the whole lexicon)",
    )
    parser.add_argument(
        "--per-seed", type=int, default=10, metavar="N", help="candidates per seed (default: 10)"
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="the same number gives the same words"
    )


def sources_from(options: dict[str, Any]) -> Sources:
    from dataclasses import fields

    from predictor.sense.nonces.candidates import Sources

    return Sources(**{f.name: options[f.name] for f in fields(Sources) if f.name in options})
