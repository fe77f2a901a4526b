"""Storing, copying, rewriting and deleting a stimulus set."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from django.db import transaction

from predictor.bulk import ROWS_AT_ONCE, batches, in_ranges, insert_rows
from predictor.media.stored import copy_media, drop_media
from predictor.models import Item, NgramRating, Option, Question, StimulusSet
from predictor.sense.provenance import StimuliRecord
from predictor.sense.questions.design import CUE_MEDIA, MEDIA, picks_in, task_of, variables_in
from predictor.stimuli.reading import design_table, records, rows_of

if TYPE_CHECKING:
    import pandas as pd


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
    for some in turns(batches(rows_of(asks))):
        insert_rows(Question, list(asks), some)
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
        for some in turns(in_ranges(rows, ROWS_AT_ONCE // 5)):
            some.only("pk").delete()
    with transaction.atomic():
        drop_media(stimuli.media.all())
        stimuli.delete()


def rewrite_stimuli(
    stimuli: StimulusSet, design: pd.DataFrame, ngram_ratings: pd.DataFrame
) -> None:
    """Store other words in the same questions."""
    design = _completed(design)
    Option.objects.filter(question__stimuli=stimuli).delete()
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
    for row in records(design.drop_duplicates("word")[["word", *MEDIA, *_own_variables(design)]]):
        word = row.pop("word")
        item = items.setdefault(word, Item(stimuli=stimuli, word=word))
        item.sound = row.pop("sound") or item.sound
        item.picture = row.pop("picture") or item.picture
        item.variables = row
    again: dict[str, Any] = {"unique_fields": ["stimuli", "word"], "update_fields": ["variables"]}
    for some in turns(batches(list(items.values()), ROWS_AT_ONCE // 5)):
        Item.objects.bulk_create(some, update_conflicts=True, **again)


def _store_options(stimuli: StimulusSet, design: pd.DataFrame, turns: Turns = iter) -> None:
    own = _own_variables(design)
    varying = [name for name in variables_in(design) if name not in own]
    options = design[["word", "role", "rating"]].assign(
        question_id=design["question"].map(dict(stimuli.questions.values_list("tag", "pk"))),
        index=design.groupby("question").cumcount(),
        details=records(design[varying]) or [{}] * len(design),
    )
    for some in turns(batches(rows_of(options))):
        insert_rows(Option, list(options), some)


def store_ngram_ratings(stimuli: StimulusSet, ratings: pd.DataFrame) -> None:
    """In the place of any that it had. An n-gram that the model could not rate is left out."""
    rated = ratings.dropna(how="all").to_dict("index")
    rows = [NgramRating(stimuli=stimuli, ngram=ngram, ratings=rated[ngram]) for ngram in rated]
    stimuli.ngram_ratings.all().delete()
    NgramRating.objects.bulk_create(rows)
