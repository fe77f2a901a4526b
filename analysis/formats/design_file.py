"""Stimuli and their n-gram ratings as files."""

from pathlib import Path
from typing import TextIO

import pandas as pd

from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key, numbers, read_table, refuse, write_table
from predictor.sense.modalities import MODALITIES, prompt
from predictor.sense.questions.design import DESIGN_COLUMNS, FORMS, ROLES, picks_in
from predictor.sense.words.ngrams import ngrams
from predictor.stimuli import ngram_table
from sense_study.survey.models import Study

_STANDARD = {name_key(modality): modality for modality in MODALITIES}


def read_design(path: Path) -> pd.DataFrame:
    """The design format, with each question's rows together. An empty prompt gets the usual one."""
    required = [name for name in DESIGN_COLUMNS if name != "prompt"]
    table = read_table(path, required)
    added = [name for name in FORMS.columns if name in table and table[name].ne("").any()]
    table = table.reindex(columns=DESIGN_COLUMNS + added, fill_value="")
    if table.empty:
        raise SenseError(f"{path.name} has a header but no questions.")
    if table["question"].nunique() > limits.MAX_QUESTIONS:
        raise SenseError(f"{path.name} is over the limit of {limits.MAX_QUESTIONS:,} questions.")
    for name in required + added:
        refuse(
            path.name, table[name], table[name] == "", "is empty. Every row needs its own value."
        )
    for name in ("question", "modality", "word"):
        limit = limits.MAX_WORD_LENGTH
        refuse(
            path.name, table[name], table[name].str.len() > limit, f"is over {limit} characters."
        )
    table["question"] = _first_spelling(table["question"], table["question"].str.casefold())
    keys = table["modality"].map(name_key)
    table["modality"] = keys.map(_STANDARD).fillna(_first_spelling(table["modality"], keys))
    table["role"] = table["role"].str.lower()
    _check_options(path, table)
    table["rating"] = _ratings(path, table["rating"])
    refuse(path.name, table["rating"], table["rating"].isna(), "is not a number.")

    questions = table.groupby("question", sort=False)
    targets = table["question"].map(picks_in(table))
    written = table["prompt"].replace("", None).groupby(table["question"]).transform("first")
    usual = pd.Series(map(prompt, table["modality"], targets), table.index)
    table["prompt"] = table["prompt"].replace("", None).fillna(written).fillna(usual)
    for name in ("modality", "prompt", *added):
        keys = table[name].map(name_key)
        differs = keys != keys.groupby(table["question"]).transform("first")
        refuse(path.name, table[name], differs, "differs from the first row of its question.")
    table["prompt"] = _first_spelling(table["prompt"], table["question"])
    size = questions["word"].transform("size")
    tags = table["question"]
    refuse(path.name, tags, size > limits.MAX_OPTIONS, f"has over {limits.MAX_OPTIONS} words.")
    refuse(path.name, tags, (targets == 0) | (targets == size), "needs a target and a distractor.")
    return table.loc[questions.ngroup().sort_values(kind="stable").index].reset_index(drop=True)


def _check_options(path: Path, table: pd.DataFrame) -> None:
    words, roles = table["word"], table["role"]
    refuse(path.name, roles, ~roles.isin(ROLES), "must be target or distractor.")
    separators = "holds a comma, | or line break, which separate answers in Qualtrics' files."
    refuse(path.name, words, words.str.contains(r"[,|\n]"), separators)
    refuse(path.name, table["question"], table["question"].str.contains(r"[|\n]"), separators)
    refuse(path.name, words, ~words.map(lambda word: any(map(str.isalpha, word))), "has no letter.")
    twice = table[["question"]].assign(word=words.str.casefold()).duplicated()
    refuse(path.name, words, twice, "is in its question twice.")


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
        refuse(path.name, table[name], ratings[name].isna(), "is not a number.")
    ratings = ratings.assign(_ngram=table[column].str.lower()).drop_duplicates()
    twice = ratings["_ngram"].duplicated()
    refuse(path.name, table[column], twice, "is listed again with other ratings.")
    return ratings.set_index("_ngram").rename_axis("ngram")


def write_ngram_ratings(out: TextIO, study: Study) -> None:
    ratings = ngram_table(study.stimuli)
    if ratings.empty:
        raise SenseError("The study has no n-gram ratings.")
    write_table(out, ratings.sort_index().reset_index())


def _first_spelling(names: pd.Series, keys: pd.Series) -> pd.Series:
    return names.groupby(keys).transform("first")


def _ratings(path: Path, cells: pd.Series) -> pd.Series:
    values = numbers(cells, path.name)
    outside = (values < 0) | (values > 1)
    refuse(
        path.name, cells, outside, "is outside 0 to 1. Divide ratings by the top of their scale."
    )
    return values
