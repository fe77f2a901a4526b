"""A model's ratings of n-grams as a file."""

from typing import TextIO

import pandas as pd

from analysis.formats.design_rules import ratings_in
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Column, Reading, asking
from predictor.sense.files.roles import File, TableFile, table_file
from predictor.sense.files.safe_csv import write_table
from predictor.sense.files.tables import name_key, read_table
from predictor.sense.files.values import refuse
from predictor.sense.words.ngrams import ngrams
from predictor.stimuli import ngram_table
from sense_study.survey.models import Study


def read_ngram_ratings(path: File, design: pd.DataFrame) -> tuple[pd.DataFrame, Reading]:
    """The ratings of the n-grams in the design's words, on each of its modalities."""
    file = table_file(path)
    table, reading = read_table(file.path, list(design["modality"].unique()), sheet=file.sheet)
    with asking(reading):
        ratings = _ratings(table, design, file, reading)
    reading.unit = "n-grams"
    reading.leave_out(len(table) - len(ratings), "that the design has no use for", harmless=True)
    return ratings, reading.done(len(ratings))


def _ratings(
    table: pd.DataFrame, design: pd.DataFrame, path: TableFile, reading: Reading
) -> pd.DataFrame:
    column = next((name for name in table if name_key(name) in ("ngram", "word")), None)
    if column is None:
        raise SenseError(f"{path.name} needs a column named ngram or word.")
    scaled = (Column(name, "rating", (0, 1)) for name in design["modality"].unique())
    reading.columns = [Column(column, "ngram"), *scaled]
    wanted = {ngram for word in design["word"] for ngram in ngrams(word.lower())}
    table = table[table[column].str.lower().isin(wanted)]
    if table.empty:
        raise SenseError(f"{path.name} rates none of the 2- to 4-grams in the design's words.")
    ratings = pd.DataFrame(
        {name: ratings_in(table[name], path.name) for name in design["modality"].unique()}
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
