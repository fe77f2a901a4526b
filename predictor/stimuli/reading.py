"""A stored stimulus set as tables, and as questions to ask."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from predictor.bulk import in_ranges
from predictor.models import Option, Question, StimulusSet
from predictor.sense.questions import Asked
from predictor.sense.questions.design import (
    CUE_MEDIA,
    DESIGN_COLUMNS,
    FORMAT_COLUMNS,
    MEDIA,
    Row,
    labels_in,
    picks_in,
    task_columns,
)

if TYPE_CHECKING:
    import pandas as pd


def design_table(stimuli: StimulusSet, details: bool = False) -> pd.DataFrame:
    """The design format, by question and then option index, with the variables if asked."""
    import pandas as pd

    fields = ["question", "word", "role", "rating", *["details"] * details]
    asks = ["pk", "position", "tag", "modality", "prompt", "picks", "cue", "labels"]
    questions, options = _rows(stimuli.questions.all(), asks, fields)
    table = pd.DataFrame(options, columns=fields).join(
        pd.DataFrame(questions, columns=asks).set_index("pk"), on="question"
    )
    table = table.sort_values("position", kind="stable", ignore_index=True)
    table = table.assign(question=table["tag"], **task_columns(stimuli.task))
    table["rating"] = table["rating"].astype(float)
    if picks_in(table).equals(picks_in(table.drop(columns="picks"))):
        del table["picks"]
    for kind, cues in zip(MEDIA, CUE_MEDIA, strict=True):
        files = dict(stimuli.items.exclude(**{kind: ""}).values_list("word", kind))
        for name, key in (kind, "word"), (cues, "cue"):
            table[name] = [files.get(word, "") for word in table[key].tolist()]
    used = [name for name in FORMAT_COLUMNS if name in table]
    design = table[[name for name in used if name in DESIGN_COLUMNS or table[name].ne("").any()]]
    if not details:
        return design
    own = dict(stimuli.items.values_list("word", "variables"))
    variables = (
        pd.DataFrame(list(own.values()), list(own)).reindex(table["word"]).set_axis(table.index)
    )
    variables = variables.join(pd.DataFrame(table["details"].tolist()))
    return design.join(variables[stimuli.variables])


def design_rows(stimuli: StimulusSet) -> list[Row]:
    return records(design_table(stimuli, details=True))


def asked_in(stimuli: StimulusSet, only: Iterable[Any] | None = None) -> dict[int, Asked]:
    """The questions by id, in the order of the design. `only` may give the ids of some."""
    words, task = defaultdict(list), stimuli.task
    wanted = stimuli.questions.all() if only is None else Question.objects.filter(pk__in=only)
    asks = ["position", "pk", "prompt", "picks", "modality", "cue", "labels"]
    questions, options = _rows(wanted, asks, ["question", "word"])
    for question, word in options:
        words[question].append(word)
    return {
        pk: Asked(task, prompt, picks, tuple(words[pk]), modality, cue, labels_in(labels))
        for _, pk, prompt, picks, modality, cue, labels in sorted(questions)
    }


def ngram_table(stimuli: StimulusSet) -> pd.DataFrame:
    """The stored ratings, indexed by n-gram, with one column per modality."""
    import pandas as pd

    rated = dict(stimuli.ngram_ratings.values_list("ngram", "ratings"))
    return pd.DataFrame.from_dict(rated, orient="index").rename_axis("ngram")


def _rows(questions: QuerySet[Question], asks: list[str], fields: list[str]) -> tuple[list, list]:
    """These fields of the questions, and those of their options, each question's in order."""
    asked: list[Any] = []
    options: list[Any] = []
    for some in in_ranges(questions):
        asked += some.order_by().values_list(*asks)
        own = Option.objects.filter(question__in=some).order_by("question_id", "index")
        options += own.values_list(*fields)
    return asked, options


def rows_of(table: pd.DataFrame) -> list[tuple[Any, ...]]:
    """In Python's own types, with None for what is missing, since JSON has no NaN."""
    columns = (
        table[name].astype(object).where(table[name].notna(), None).tolist() for name in table
    )
    return list(zip(*columns, strict=True))


def records(table: pd.DataFrame) -> list[Row]:
    names = list(table)
    return [dict(zip(names, row, strict=True)) for row in rows_of(table)]
