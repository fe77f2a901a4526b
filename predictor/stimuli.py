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


@transaction.atomic
def store_stimuli(
    design: pd.DataFrame, ngram_ratings: pd.DataFrame | None, provenance: StimuliRecord
) -> StimulusSet:
    """Store a design, one row per option. Columns beyond the design format become details.

    `ngram_ratings` is indexed by n-gram, with one column per modality.
    """
    stimuli = _store(StimulusSet(provenance=provenance), design.to_dict("records"))
    if ngram_ratings is not None:
        store_ngram_ratings(stimuli, ngram_ratings)
    return stimuli


@transaction.atomic
def copy_stimuli(source: StimulusSet) -> StimulusSet:
    copy = StimulusSet(provenance=source.provenance, task_name=source.task_name)
    _store(copy, design_rows(source))
    rows = source.ngram_ratings.values("ngram", "ratings")
    NgramRating.objects.bulk_create(NgramRating(stimuli=copy, **row) for row in rows)
    return copy


def _store(stimuli: StimulusSet, design: list[Row]) -> StimulusSet:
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

    rated = dict(stimuli.ngram_ratings.values_list("ngram", "ratings"))
    return pd.DataFrame.from_dict(rated, orient="index").rename_axis("ngram")


def _options(stimuli: StimulusSet) -> QuerySet[Option]:
    return Option.objects.filter(question__stimuli=stimuli).order_by("question__position", "index")


def _fields(row: Row) -> Row:
    details = {name: value for name, value in row.items() if name not in DESIGN_COLUMNS}
    return {name: row[name] for name in ("word", "role", "rating")} | {"details": details}


def store_ngram_ratings(stimuli: StimulusSet, ratings: pd.DataFrame) -> None:
    """In the place of any that it had. An n-gram that the model could not rate is left out."""
    rated = ratings.dropna(how="all").to_dict("index")
    rows = [NgramRating(stimuli=stimuli, ngram=ngram, ratings=rated[ngram]) for ngram in rated]
    stimuli.ngram_ratings.all().delete()
    NgramRating.objects.bulk_create(rows)
