"""Stimulus sets to and from tables."""

from __future__ import annotations

from collections import defaultdict
from operator import itemgetter
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import QuerySet

from predictor.models import NgramRating, Option, Question, StimulusSet
from predictor.sense.grouping import grouped
from predictor.sense.provenance import StimuliRecord
from predictor.sense.questions import Asked
from predictor.sense.questions.design import DESIGN_COLUMNS, Row, is_target

if TYPE_CHECKING:
    import pandas as pd


Rated = dict[str, dict[str, float]]


def store_stimuli(
    design: pd.DataFrame, ngram_ratings: pd.DataFrame | None, provenance: StimuliRecord
) -> StimulusSet:
    """Store a design, one row per option. Columns beyond the design format become details.

    `ngram_ratings` is indexed by n-gram, with one column per modality.
    """
    return _store(
        StimulusSet(provenance=provenance), design.to_dict("records"), _by_ngram(ngram_ratings)
    )


def copy_stimuli(source: StimulusSet) -> StimulusSet:
    copy = StimulusSet(provenance=source.provenance, task_name=source.task_name)
    return _store(copy, design_rows(source), _stored_ngrams(source))


@transaction.atomic
def _store(stimuli: StimulusSet, design: list[Row], ngrams: Rated) -> StimulusSet:
    stimuli.save()
    questions, options = [], []
    for position, (tag, rows) in enumerate(grouped(design, itemgetter("question")).items()):
        asks = {name: rows[0][name] for name in ("modality", "prompt")}
        asks["picks"] = sum(map(is_target, rows))
        questions.append(question := Question(stimuli=stimuli, position=position, tag=tag, **asks))
        options += [
            Option(question=question, index=i, **_fields(row)) for i, row in enumerate(rows)
        ]
    Question.objects.bulk_create(questions)
    Option.objects.bulk_create(options)
    _replace_ngrams(stimuli, ngrams)
    return stimuli


def design_rows(stimuli: StimulusSet) -> list[Row]:
    """One row per option, by question and then option index: the design format and the details."""
    rows = _options(stimuli).values_list(
        *("question__tag", "question__modality", "question__prompt"),
        *("word", "role", "rating", "details"),
    )
    return [dict(zip(DESIGN_COLUMNS, row, strict=True)) | details for *row, details in rows]


def asked_in(stimuli: StimulusSet) -> dict[int, Asked]:
    """The questions by id, in the order of the design."""
    words = defaultdict(list)
    for question, word in _options(stimuli).values_list("question", "word"):
        words[question].append(word)
    return {
        row.pk: Asked(stimuli.task, row.prompt, row.picks, tuple(words[row.pk]), row.modality)
        for row in stimuli.questions.all()
    }


def design_table(stimuli: StimulusSet, details: bool = False) -> pd.DataFrame:
    """The design format, by question and then option index, with the details if asked."""
    import pandas as pd

    return pd.DataFrame(design_rows(stimuli), columns=None if details else DESIGN_COLUMNS)


def rewrite_stimuli(
    stimuli: StimulusSet, design: pd.DataFrame, ngram_ratings: pd.DataFrame
) -> None:
    """Store other words in the same places. `design` has the rows of `design_table`, in order."""
    for option, row in zip(list(_options(stimuli)), design.to_dict("records"), strict=True):
        if option.word != row["word"]:
            Option.objects.filter(pk=option.pk).update(**_fields(row))
    store_ngram_ratings(stimuli, ngram_ratings)


def ngram_table(stimuli: StimulusSet) -> pd.DataFrame:
    """The stored ratings, indexed by n-gram, with one column per modality."""
    import pandas as pd

    return pd.DataFrame.from_dict(_stored_ngrams(stimuli), orient="index").rename_axis("ngram")


def _options(stimuli: StimulusSet) -> QuerySet[Option]:
    return Option.objects.filter(question__stimuli=stimuli).order_by("question__position", "index")


def _fields(row: Row) -> Row:
    details = {name: value for name, value in row.items() if name not in DESIGN_COLUMNS}
    return {name: row[name] for name in ("word", "role", "rating")} | {"details": details}


def store_ngram_ratings(stimuli: StimulusSet, ratings: pd.DataFrame) -> None:
    _replace_ngrams(stimuli, _by_ngram(ratings))


def _by_ngram(ratings: pd.DataFrame | None) -> Rated:
    """An n-gram that the model could not rate is left out."""
    return {} if ratings is None else ratings.dropna(how="all").to_dict("index")


def _stored_ngrams(stimuli: StimulusSet) -> Rated:
    return dict(stimuli.ngram_ratings.values_list("ngram", "ratings"))


def _replace_ngrams(stimuli: StimulusSet, rated: Rated) -> None:
    stimuli.ngram_ratings.all().delete()
    rows = (NgramRating(stimuli=stimuli, ngram=ngram, ratings=rated[ngram]) for ngram in rated)
    NgramRating.objects.bulk_create(rows)
