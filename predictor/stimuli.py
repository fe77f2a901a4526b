"""Stimulus sets to and from tables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import QuerySet

from predictor.bulk import insert_rows
from predictor.media.stored import copy_media, drop_media
from predictor.models import Item, NgramRating, Option, Question, StimulusSet
from predictor.sense.provenance import StimuliRecord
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
    task_of,
    variables_in,
)

if TYPE_CHECKING:
    import pandas as pd


ROWS_AT_ONCE = 5_000
Turns = Callable[[Iterable[Any]], Iterable[Any]]


def store_stimuli(
    design: pd.DataFrame,
    ngram_ratings: pd.DataFrame | None,
    provenance: StimuliRecord,
    turns: Turns = iter,
) -> StimulusSet:
    """Store a design, one row per option, in many short transactions that `turns` may space out.

    `ngram_ratings` is indexed by n-gram, with one column per modality.
    """
    task = task_of(design)
    stimuli = StimulusSet(provenance=provenance, task_name=task.name, task_settings=task.settings)
    design = _completed(design)
    _store_items(stimuli, design, turns)
    asks = design.drop_duplicates("question").rename(columns={"question": "tag"})
    asks = asks[["tag", "modality", "prompt", "cue", "labels"]].assign(
        stimuli_id=stimuli.pk, position=range(len(asks)), picks=picks_in(design).to_numpy()
    )
    for some in turns(_batches(_records(asks))):
        insert_rows(Question, some)
    _store_options(stimuli, design, turns)
    if ngram_ratings is not None:
        store_ngram_ratings(stimuli, ngram_ratings)
    return stimuli


def copy_stimuli(source: StimulusSet, turns: Turns = iter) -> StimulusSet:
    copy = store_stimuli(design_table(source, details=True), None, source.provenance, turns)
    rows = source.ngram_ratings.values("ngram", "ratings")
    NgramRating.objects.bulk_create(NgramRating(stimuli=copy, **row) for row in rows)
    copy_media(source, copy)
    return copy


def delete_stimuli(stimuli: StimulusSet, turns: Turns = iter) -> None:
    for rows in (Question.objects.filter(stimuli=stimuli), Item.objects.filter(stimuli=stimuli)):
        keys = sorted(rows.values_list("pk", flat=True))
        for some in turns(_batches(keys, ROWS_AT_ONCE // 5)):
            rows.filter(pk__range=(some[0], some[-1])).only("pk").delete()
    with transaction.atomic():
        drop_media(stimuli.media.all())
        stimuli.delete()


def _batches(rows: list[Any], size: int = ROWS_AT_ONCE) -> Iterator[list[Any]]:
    return (rows[at : at + size] for at in range(0, len(rows), size))


def rewrite_stimuli(
    stimuli: StimulusSet, design: pd.DataFrame, ngram_ratings: pd.DataFrame
) -> None:
    """Store other words in the same questions."""
    design = _completed(design)
    _options(stimuli).delete()
    stimuli.items.exclude(word__in={*design["word"], *design["cue"]}).delete()
    _store_items(stimuli, design)
    _store_options(stimuli, design)
    store_ngram_ratings(stimuli, ngram_ratings)


def _completed(design: pd.DataFrame) -> pd.DataFrame:
    texts = ["role", "cue", "labels", *MEDIA, *CUE_MEDIA]
    absent = [name for name in (*texts, "rating") if name not in design]
    return (
        design.reindex(columns=[*design, *absent])
        .astype(dict.fromkeys(texts, object))
        .fillna(dict.fromkeys(texts, ""))
    )


def _own_variables(design: pd.DataFrame) -> list[str]:
    """Those that each item has one value of."""
    kinds = design.groupby("word")[variables_in(design)].nunique(dropna=False)
    return [name for name in kinds if kinds[name].max() == 1]


def _store_items(stimuli: StimulusSet, design: pd.DataFrame, turns: Turns = iter) -> None:
    """An item that is stored already keeps its sound and picture."""
    stimuli.variables = variables_in(design)
    stimuli.save()
    items = {
        cue: Item(stimuli=stimuli, word=cue, sound=sound, picture=picture)
        for cue, sound, picture in design[["cue", *CUE_MEDIA]].drop_duplicates().to_numpy()
        if cue
    }
    for row in _records(design.drop_duplicates("word")[["word", *MEDIA, *_own_variables(design)]]):
        word = row.pop("word")
        item = items.setdefault(word, Item(stimuli=stimuli, word=word))
        item.sound, item.picture = (
            row.pop("sound") or item.sound,
            row.pop("picture") or item.picture,
        )
        item.variables = row
    again: dict[str, Any] = {"unique_fields": ["stimuli", "word"], "update_fields": ["variables"]}
    for some in turns(_batches(list(items.values()), ROWS_AT_ONCE // 5)):
        Item.objects.bulk_create(some, update_conflicts=True, **again)


def _store_options(stimuli: StimulusSet, design: pd.DataFrame, turns: Turns = iter) -> None:
    own = _own_variables(design)
    varying = [name for name in variables_in(design) if name not in own]
    options = design[["word", "role", "rating"]].assign(
        question_id=design["question"].map(dict(stimuli.questions.values_list("tag", "pk"))),
        index=design.groupby("question").cumcount(),
        details=_records(design[varying]) or [{}] * len(design),
    )
    for some in turns(_batches(_records(options))):
        insert_rows(Option, some)


def _records(table: pd.DataFrame) -> list[Row]:
    """In Python's own types, with None for what is missing, since JSON has no NaN."""
    columns = [
        table[name].astype(object).where(table[name].notna(), None).tolist() for name in table
    ]
    names = list(table)
    return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


def design_table(stimuli: StimulusSet, details: bool = False) -> pd.DataFrame:
    """The design format, by question and then option index, with the variables if asked."""
    import pandas as pd

    fields = ["question", "word", "role", "rating", *["details"] * details]
    options = pd.DataFrame(list(_options(stimuli).values_list(*fields)), columns=fields)
    asks = ["pk", "tag", "modality", "prompt", "picks", "cue", "labels"]
    questions = pd.DataFrame(list(stimuli.questions.values_list(*asks)), columns=asks)
    table = options.join(questions.set_index("pk"), on="question")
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
    return _records(design_table(stimuli, details=True))


def asked_in(stimuli: StimulusSet, only: Iterable[Any] | None = None) -> dict[int, Asked]:
    """The questions by id, in the order of the design. `only` may give the ids of some."""
    words, task = defaultdict(list), stimuli.task
    questions = stimuli.questions.all() if only is None else Question.objects.filter(pk__in=only)
    options = Option.objects.filter(question__in=questions).order_by("question_id", "index")
    for question, word in options.values_list("question", "word"):
        words[question].append(word)
    rows = questions.values_list("pk", "prompt", "picks", "modality", "cue", "labels")
    return {
        pk: Asked(task, prompt, picks, tuple(words[pk]), modality, cue, labels_in(labels))
        for pk, prompt, picks, modality, cue, labels in rows
    }


def ngram_table(stimuli: StimulusSet) -> pd.DataFrame:
    """The stored ratings, indexed by n-gram, with one column per modality."""
    import pandas as pd

    rated = dict(stimuli.ngram_ratings.values_list("ngram", "ratings"))
    return pd.DataFrame.from_dict(rated, orient="index").rename_axis("ngram")


def _options(stimuli: StimulusSet) -> QuerySet[Option]:
    return Option.objects.filter(question__stimuli=stimuli).order_by("question__position", "index")


def store_ngram_ratings(stimuli: StimulusSet, ratings: pd.DataFrame) -> None:
    """In the place of any that it had. An n-gram that the model could not rate is left out."""
    rated = ratings.dropna(how="all").to_dict("index")
    rows = [NgramRating(stimuli=stimuli, ngram=ngram, ratings=rated[ngram]) for ngram in rated]
    stimuli.ngram_ratings.all().delete()
    NgramRating.objects.bulk_create(rows)
