"""What can be known of a design's words from their spelling, or from the pool that rated them."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version

import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.files.arrays import kept
from predictor.sense.files.home import folder
from predictor.sense.modalities import MODALITIES
from predictor.sense.models.model import load_model
from predictor.sense.pools.pool import load_pool
from predictor.sense.pools.recalling import resemblances
from predictor.sense.provenance import StimuliRecord, language_code
from predictor.sense.questions.design import SPELLING, has_ratings, lengths_in, rating_column
from predictor.sense.words.languages import ENGLISH, LANGUAGES, Language
from predictor.sense.words.lexicon import installed_lexicon
from predictor.sense.words.wordlikeness import bigram_frequency, old20

_FORM_MODEL = "nonces"
_TOLD = {
    "length": "The item's number of letters.",
    "old20": "The item's mean edit distance to the 20 nearest other words of a lexicon (OLD20).",
    "bigram": "The mean over the item's letter pairs of log10(1 + count per million).",
    "resemblance": "How much the item recalls a real word that rates high on the dimension.",
}


def measure_told(name: str) -> str:
    """For a codebook.

    >>> measure_told("rating_visual")
    "The model's rating of the item on visual, whichever dimension it is asked about."
    """
    spelt, rated, dimension = name.partition(rating_column(""))
    if not rated or spelt not in ("", SPELLING):
        return _TOLD.get(name, "A variable of the items.")
    whose = (
        f"The {_FORM_MODEL} model's rating, from spelling alone," if spelt else "The model's rating"
    )
    return f"{whose} of the item on {dimension}, whichever dimension it is asked about."


def with_measures(design: pd.DataFrame, provenance: StimuliRecord | None = None) -> pd.DataFrame:
    """Adds each measure that most of the items can have. A column of the design's own is kept.

    >>> design = pd.DataFrame({"modality": "size", "word": ["bouba", "kiki", "spiky.png"]})
    >>> with_measures(design).round(1)
      modality       word  length  old20  bigram
    0     size      bouba     5.0    2.0     3.5
    1     size       kiki     4.0    1.8     3.0
    2     size  spiky.png     NaN    NaN     NaN
    """
    own = {name.casefold() for name in design}
    found = {
        name: values
        for name, values in _measures(design, provenance or {}, own)
        if name.casefold() not in own and 2 * values.count() > len(design)
    }
    return design.assign(**found)


def _measures(
    design: pd.DataFrame, provenance: StimuliRecord, own: set[str]
) -> Iterator[tuple[str, pd.Series]]:
    lengths = lengths_in(design)
    yield "length", lengths
    if not (language := LANGUAGES.get(language_code(provenance))):
        return
    spelling = design["word"].str.lower().where(lengths.notna())
    words = tuple(filter(language.letters.issuperset, spelling.dropna().unique()))
    if not words:
        return
    if {"old20", "bigram"} - own:
        likeness = _kept(words, language, ["old20", "bigram"], lambda: _likeness(words, language))
        yield from _by_row(likeness, spelling)

    dimensions = design["modality"].unique().tolist()
    senses = [name for name in dimensions if name in MODALITIES]
    if senses and "resemblance" not in own:
        pairs = pd.MultiIndex.from_arrays([spelling, design["modality"]])
        recalled = _kept(words, language, MODALITIES, lambda: resemblances(words, language))
        yield "resemblance", recalled.stack().reindex(pairs).set_axis(design.index)

    if len(dimensions) > 1 and has_ratings(design) and rating_column(dimensions[0]) not in own:
        rated = _pool_ratings(provenance).reindex(index=words, columns=dimensions)
        if rated.notna().all(axis=None):
            yield from _by_row(rated.rename(columns=rating_column).round(6), spelling)
        elif senses and language is ENGLISH:  # the form head knows only its spelling
            rated = _form_ratings(words)[senses].rename(columns=rating_column)
            yield from _by_row(rated.add_prefix(SPELLING), spelling)


def _by_row(by_word: pd.DataFrame, spelling: pd.Series) -> Iterator[tuple[str, pd.Series]]:
    yield from by_word.reindex(spelling).set_axis(spelling.index).items()


def _kept(
    words: Sequence[str],
    language: Language,
    columns: Sequence[str],
    measure: Callable[[], pd.DataFrame],
) -> pd.DataFrame:
    """Worked out once for a study, as loading the word lists takes longer than most commands."""
    versions = map(version, ["sense-study", "wordfreq", "pyspellchecker", "snowballstemmer"])
    key = hashlib.sha256(repr([*versions, language.code, *columns, *words]).encode()).hexdigest()
    path = folder("cache", "measures") / f"{key[:32]}.npy"
    values = kept(path, lambda: measure().reindex(index=words, columns=columns).to_numpy(float))
    return pd.DataFrame(values, list(words), list(columns))


def _likeness(words: tuple[str, ...], language: Language) -> pd.DataFrame:
    lexicon = installed_lexicon(language).words
    measures = {"old20": old20(words, lexicon), "bigram": bigram_frequency(words, lexicon)}
    return pd.DataFrame(measures, words).round(6)


def _pool_ratings(provenance: StimuliRecord) -> pd.DataFrame:
    """None if the pool has been deleted, or if a later release's model has rated it."""
    if name := provenance.get("pool", {}).get("name"):
        with suppress(SenseError):
            pool = load_pool(name)
            if pool.provenance["model_fingerprint"] == provenance["pool"].get("model_fingerprint"):
                return pool.table.set_index("word")
    return pd.DataFrame()


def _form_ratings(words: tuple[str, ...]) -> pd.DataFrame:
    """The form head needs no encoder, so nothing is downloaded."""
    model = load_model(_FORM_MODEL)
    return pd.DataFrame(model.screen(words), words, model.dimensions, float).round(6)
