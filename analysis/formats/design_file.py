"""Stimuli and their n-gram ratings as files."""

from pathlib import Path
from typing import TextIO

import pandas as pd

from analysis.people.reading import study_design
from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key, numbers, read_table, write_table
from predictor.sense.modalities import MODALITIES, prompt
from predictor.sense.words.ngrams import ngrams
from predictor.stimuli import DESIGN_COLUMNS, ngram_table
from sense_study.survey.models import Study

_STANDARD = {name_key(modality): modality for modality in MODALITIES}


def read_design(path: Path) -> pd.DataFrame:
    """The design format, with each question's rows together. An empty prompt gets the usual one."""
    required = [name for name in DESIGN_COLUMNS if name != "prompt"]
    table = read_table(path, required)
    form = ["form"] if "form" in table and (table["form"] != "").any() else []
    table = table.reindex(columns=DESIGN_COLUMNS + form, fill_value="")
    if table.empty:
        raise SenseError(f"{path.name} has a header but no questions.")
    if table["question"].nunique() > limits.MAX_QUESTIONS:
        raise SenseError(f"{path.name} is over the limit of {limits.MAX_QUESTIONS:,} questions.")
    for name in required + form:
        _refuse(path, table[name], table[name] == "", "is empty. Every row needs its own value.")
    for name in ("question", "modality", "word"):
        limit = limits.MAX_WORD_LENGTH
        _refuse(path, table[name], table[name].str.len() > limit, f"is over {limit} characters.")
    table["question"] = _first_spelling(table["question"], table["question"].str.casefold())
    keys = table["modality"].map(name_key)
    table["modality"] = keys.map(_STANDARD).fillna(_first_spelling(table["modality"], keys))
    table["role"] = table["role"].str.lower()
    _check_options(path, table)
    table["rating"] = _ratings(path, table["rating"])
    _refuse(path, table["rating"], table["rating"].isna(), "is not a number.")

    questions = table.groupby("question", sort=False)
    targets = (table["role"] == "target").groupby(table["question"]).transform("sum")
    written = table["prompt"].replace("", None).groupby(table["question"]).transform("first")
    usual = pd.Series(map(prompt, table["modality"], targets), table.index)
    table["prompt"] = table["prompt"].replace("", None).fillna(written).fillna(usual)
    for name in ("modality", "prompt", *form):
        keys = table[name].map(name_key)
        differs = keys != keys.groupby(table["question"]).transform("first")
        _refuse(path, table[name], differs, "differs from the first row of its question.")
    table["prompt"] = _first_spelling(table["prompt"], table["question"])
    size = questions["word"].transform("size")
    tags = table["question"]
    _refuse(path, tags, size > limits.MAX_OPTIONS, f"has over {limits.MAX_OPTIONS} words.")
    _refuse(path, tags, (targets == 0) | (targets == size), "needs a target and a distractor.")
    return table.loc[questions.ngroup().sort_values(kind="stable").index].reset_index(drop=True)


def _check_options(path: Path, table: pd.DataFrame) -> None:
    words, roles = table["word"], table["role"]
    _refuse(path, roles, ~roles.isin(["target", "distractor"]), "must be target or distractor.")
    separators = "holds a comma, | or line break, which separate answers in Qualtrics' files."
    _refuse(path, words, words.str.contains(r"[,|\n]"), separators)
    _refuse(path, table["question"], table["question"].str.contains(r"[|\n]"), separators)
    _refuse(path, words, ~words.map(lambda word: any(map(str.isalpha, word))), "has no letter.")
    twice = table[["question"]].assign(word=words.str.casefold()).duplicated()
    _refuse(path, words, twice, "is in its question twice.")


def read_ngram_ratings(path: Path, design: pd.DataFrame) -> pd.DataFrame:
    """The ratings of the n-grams in the design's words, on each of its modalities."""
    table = read_table(path, list(design["modality"].unique()))
    column = next((name for name in table if name_key(name) in ("ngram", "word")), None)
    if column is None:
        raise SenseError(f"{path.name} needs a column named ngram or word.")
    wanted = {ngram for word in design["word"] for ngram in ngrams(word.lower())}
    table = table[table[column].str.lower().isin(wanted)]
    if table.empty:
        raise SenseError(f"{path.name} rates none of the 2- to 4-grams in the design's words.")
    ratings = pd.DataFrame(
        {name: _ratings(path, table[name]) for name in design["modality"].unique()}
    )
    for name in ratings:
        _refuse(path, table[name], ratings[name].isna(), "is not a number.")
    ratings = ratings.assign(_ngram=table[column].str.lower()).drop_duplicates()
    twice = ratings["_ngram"].duplicated()
    _refuse(path, table[column], twice, "is listed again with other ratings.")
    return ratings.set_index("_ngram").rename_axis("ngram")


def write_design(out: TextIO, study: Study) -> None:
    write_table(out, study_design(study))


def write_ngram_ratings(out: TextIO, study: Study) -> None:
    ratings = ngram_table(study.stimuli)
    if ratings.empty:
        raise SenseError("The study has no n-gram ratings.")
    write_table(out, ratings.sort_index().reset_index())


def _first_spelling(names: pd.Series, keys: pd.Series) -> pd.Series:
    return names.groupby(keys).transform("first")


def _ratings(path: Path, cells: pd.Series) -> pd.Series:
    try:
        values = numbers(cells)
    except SenseError as error:
        raise SenseError(f"{path.name}: {error}") from None
    outside = (values < 0) | (values > 1)
    _refuse(path, cells, outside, "is outside 0 to 1. Divide ratings by the top of their scale.")
    return values


def _refuse(path: Path, cells: pd.Series, wrong: pd.Series, reason: str) -> None:
    if wrong.any():
        row = wrong.idxmax()
        cell = repr(cells[row][:50]) if isinstance(cells[row], str) and cells[row] else "the cell"
        raise SenseError(f"{path.name}, row {row}, column {cells.name}: {cell} {reason}")
