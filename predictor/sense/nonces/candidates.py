"""From word lists to filtered candidates, with a record of what each filter removed."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.files.roles import File
from predictor.sense.grouping import grouped
from predictor.sense.nonces.filters import rejections
from predictor.sense.nonces.generator import generate
from predictor.sense.nonces.source_files import read_candidates, read_real_words, read_seeds
from predictor.sense.nonces.verdicts import FILTERS, PASSED, WORDLIKE
from predictor.sense.nonces.wordlike import Wordlike
from predictor.sense.progress import Progress, silent
from predictor.sense.provenance import PoolRecord, Source, source_of
from predictor.sense.wording import listed
from predictor.sense.words.languages import ENGLISH, Language, language_named
from predictor.sense.words.lexicon import (
    MOBY,
    WUGGY,
    Lexicon,
    installed_lexicon,
    installed_real_words,
)
from predictor.sense.words.lexicon_file import read_lexicon
from predictor.sense.words.plain import plain_words
from predictor.sense.words.recognising import check_language
from predictor.sense.words.wordlikeness import FLOOR

_BARREN_SHOWN = 20


@dataclass(frozen=True)
class Sources:
    """Where candidates come from, and the real words that they must differ from.

    Lists that are not given are the installed ones or, in English under the `paper` preset,
    Wuggy's lexicon and Moby. The lexicon and the seeds always count as real words.
    That preset also keeps words of any length, however odd.
    """

    lexicon: File | None = None
    seeds: File | None = None
    candidates: File | None = None
    """Ready-made nonce words, to take instead of generating any."""
    real_words: Sequence[File] = ()
    keep_installed: bool = False
    """Use the installed real words too, where another list would take their place."""
    preset: str = "default"
    per_seed: int = 10
    seed: int = 0
    language: str = ""
    """A code or a name. Without one it is English, and lists that look otherwise are refused."""
    min_letters: int = 5
    max_letters: int = 10

    @property
    def _spoken(self) -> Language:
        return language_named(self.language)

    @property
    def _papers(self) -> bool:
        return self.preset == "paper" and self._spoken is ENGLISH

    def check(self, words: Sequence[str], path: File) -> None:
        check_language(words, self._spoken, bool(self.language), Path(path).name)

    def read_lexicon(self) -> tuple[Lexicon, Source]:
        if not (path := self.lexicon or (WUGGY.fetch() if self._papers else None)):
            return installed_lexicon(self._spoken), _installed(self._spoken)
        return read_lexicon(path, self.language), source_of(path)

    def read_real_words(self) -> tuple[list[str], list[Source]]:
        paths = self.real_words or ([MOBY.fetch()] if self._papers else [])
        words = installed_real_words(self._spoken) if self.keep_installed or not paths else []
        installed = [_installed(self._spoken)] if words else []
        for path in paths:
            words += read_real_words(path)
        return words, installed + list(map(source_of, paths))


DEFAULT_SOURCES = Sources()


@dataclass(frozen=True)
class Candidates:
    table: pd.DataFrame
    """`word` and `seed_word` of those that passed."""
    rejected: pd.DataFrame
    """The `filter` and its `evidence`, indexed by word."""
    lexicon: list[str]
    barren: dict[str, str]
    provenance: PoolRecord


def find_candidates(
    sources: Sources = DEFAULT_SOURCES,
    progress: Progress = silent,
    *,
    table: pd.DataFrame | None = None,
    filtered: bool = True,
    generated: bool = False,
) -> Candidates:
    """Generate candidates, or take them from a file or a `table`, and filter them.

    Someone's own words need not be word-like, unless they are to count as `generated`.
    """
    if sources.candidates and sources.seeds:
        raise SenseError("Give seeds to generate from or ready-made candidates, not both.")
    progress("Reading word lists", 0, 1)
    lexicon, lexicon_source = sources.read_lexicon()
    real, real_sources = sources.read_real_words() if filtered else ([], [])
    language = lexicon.language
    record = PoolRecord(language=language.code, lexicon=lexicon_source, real_words=real_sources)
    if language.unchecked:
        record["unchecked"] = language.unchecked
    barren: dict[str, str] = {}
    seeds = wordlike = None
    generated |= table is None and not sources.candidates
    if filtered and generated and sources.preset != "paper":
        wordlike = Wordlike(lexicon, sources.min_letters, sources.max_letters)
        record["wordlike"] = {
            "min_letters": wordlike.shortest,
            "max_letters": wordlike.longest,
            "floor": FLOOR,
            "witnesses": wordlike.witnesses,
        }
    if sources.candidates:
        table, _ = read_candidates(sources.candidates)
        sources.check(table["word"].tolist(), sources.candidates)
        record["candidates"] = source_of(sources.candidates)
    elif table is None:
        if sources.seeds:
            seeds = read_seeds(sources.seeds)
            sources.check(seeds, sources.seeds)
            record["seeds"] = source_of(sources.seeds)
        made = generate(lexicon, seeds, sources.per_seed, sources.seed, progress)
        table, barren = made.table, made.barren
        record["generator"] = {
            "seeds": table["seed_word"].nunique() + len(barren),
            "barren": len(barren),
            "per_seed": sources.per_seed,
            "seed": sources.seed,
        }
    if "seed_word" not in table:
        table = table.assign(seed_word=table["word"])
    words = table["word"].unique().tolist()
    real = list(dict.fromkeys([*real, *lexicon.words, *plain_words(seeds or ())]))
    rejected = rejections(words if filtered else [], real, language, progress, wordlike)
    counts = rejected["filter"].value_counts()
    skipped = [*language.unchecked, *(() if wordlike else WORDLIKE)]
    removed = {name: int(counts.get(name, 0)) for name in FILTERS if name not in skipped}
    record["funnel"] = {"candidates": len(words), "removed": removed}
    gone = set(rejected.index.tolist())
    passed = table.loc[[word not in gone for word in table["word"].tolist()], ["word", "seed_word"]]
    if "generator" in record:
        fruitful = set(passed["seed_word"].tolist())
        emptied = (seed for seed in table["seed_word"].unique().tolist() if seed not in fruitful)
        barren = barren | dict.fromkeys(emptied, "the filters rejected every candidate")
        record["barren"] = _by_reason(barren)
    return Candidates(passed.reset_index(drop=True), rejected, lexicon.words, barren, record)


def judge(
    words: Sequence[str], sources: Sources = DEFAULT_SOURCES, progress: Progress = silent
) -> list[tuple[str, str, str]]:
    """Each word with the filter that rejects it and the evidence, or with `PASSED`."""
    check_language(words, language_named(sources.language), True, f"“{words[0]}”")
    table = pd.DataFrame({"word": words})
    rejected = find_candidates(sources, progress, table=table, generated=True).rejected
    verdicts = rejected.reindex(words).fillna({"filter": PASSED, "evidence": ""})
    return list(verdicts.itertuples(name=None))


def _by_reason(barren: dict[str, str]) -> list[str]:
    """A sentence for each reason why seeds gave nothing."""
    return [
        f"Nothing came of {listed(seeds, _BARREN_SHOWN)}: {reason}."
        for reason, seeds in grouped(barren, barren.__getitem__).items()
    ]


def _installed(language: Language) -> Source:
    from spellchecker import SpellChecker

    packages = ["wordfreq", *["pyspellchecker"] * (language.word_lists in SpellChecker.languages())]
    return {"name": " and ".join(f"{package} {version(package)}" for package in packages)}
