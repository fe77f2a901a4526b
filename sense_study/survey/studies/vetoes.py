"""Replacing words of a draft study."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
from django.db import transaction

from predictor.media.naming import changing_words
from predictor.models import StimulusSet
from predictor.sense.composing.drawing import redraw
from predictor.sense.errors import SenseError
from predictor.sense.phonesthemes.search import PRESET
from predictor.sense.phonesthemes.stimuli import replace_form_word
from predictor.sense.pools.pool import Pool, load_pool
from predictor.sense.progress import LastStep, Progress, silent
from predictor.sense.provenance import Replacement, StimuliRecord
from predictor.sense.selection.settings import Settings
from predictor.sense.selection.veto import changes, replace_word
from predictor.stimuli import design_table, ngram_table, rewrite_stimuli
from sense_study.survey.models import Participant, Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.backstage import delete_people, moving_people, retire_simulation
from sense_study.survey.studies.lifecycle import why_no_veto


def veto_words(
    study: Study,
    words: Sequence[str],
    actor: Actor,
    progress: Progress = silent,
    last_step: LastStep = transaction.atomic,
) -> str:
    """Replace all of these words or none, and say what took their places."""
    _check(study)
    before: StimuliRecord = study.stimuli.provenance
    pool = load_pool(before["pool"]["name"])
    design = original = design_table(study.stimuli, details=True)
    words = list(dict.fromkeys(word.strip().lower() for word in words))
    earlier = [veto["word"] for veto in before["vetoes"]]
    if "preset" in before:
        for done, word in enumerate(words):
            progress("Finding replacements", done, len(words))
            gone = word in earlier or word in set(original["word"]) - set(design["word"])
            if not gone:
                design = _replace(design, word, pool, before, [*earlier, *words])
        made = list(changes(original, design))
    else:
        fresh = [word for word in words if word not in earlier]
        design, made = redraw(design, fresh, pool, before["seed"], earlier)
    vetoes = [change for change in made if change["word"] in words]
    knock_on = [change for change in made if change["word"] not in words]
    after = before | {"vetoes": before["vetoes"] + vetoes}
    if knock_on:
        after["knock_on"] = before.get("knock_on", []) + knock_on
    if pool.provenance.get("created") != before["pool"].get("created"):
        after["veto_pool"] = pool.provenance
    if made:
        # A rebuilt pool lacks the old words' n-grams, and rating them would take an encoder.
        known = pd.concat([ngram_table(study.stimuli), pool.stored_ngrams])
        pool = replace(pool, stored_ngrams=known[~known.index.duplicated()])
        ngram_ratings = pool.ngram_ratings(design["word"] if "preset" in before else (), progress)
        with moving_people(study), last_step():
            study.lock()
            _check(study)
            if StimulusSet.objects.get(pk=study.stimuli_id).provenance != before:
                raise SenseError("Someone else changed the words meanwhile. Try again.")
            retire_simulation(study)  # they chose among the old words, as did any previews
            previews = study.participants.filter(kind=Participant.Kind.PREVIEW)
            delete_people(previews.values_list("pk", flat=True))
            with changing_words(study.stimuli):
                rewrite_stimuli(study.stimuli, design, ngram_ratings)
            study.stimuli.provenance = after
            study.stimuli.save()
            audit(study, actor, "vetoed words", _told(vetoes + knock_on))
    return _told([veto for veto in after["vetoes"] if veto["word"] in words] + knock_on)


def _replace(
    design: pd.DataFrame, word: str, pool: Pool, provenance: StimuliRecord, vetoed: list[str]
) -> pd.DataFrame:
    if provenance["preset"] == PRESET:
        return replace_form_word(design, word, pool, Settings(seed=provenance["seed"]), vetoed)
    settings = Settings(preset=provenance["preset"], seed=provenance["seed"])
    return replace_word(design, word, pool, settings, vetoed, provenance.get("excluded", ()))


def _check(study: Study) -> None:
    if reason := why_no_veto(study):
        raise SenseError(reason)


def _told(vetoes: list[Replacement]) -> str:
    return " ".join("In {question}, {replacement} replaces {word}.".format(**v) for v in vetoes)
