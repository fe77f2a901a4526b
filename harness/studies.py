"""Small made-up studies."""

import random
from typing import NamedTuple

import pandas as pd

from predictor.sense.modalities import MODALITIES, prompt
from predictor.stimuli import store_stimuli
from sense_study.survey.models import Study
from sense_study.survey.running.holds import holders
from sense_study.survey.running.places import Places
from sense_study.survey.studies.access import COMMAND_LINE, Actor
from sense_study.survey.studies.creating import create_study


def make_design(modalities=MODALITIES, questions=4, targets=3, distractors=4, seed=0):
    rng = random.Random(seed)
    syllables = [c + v for c in "bdfglmnprstvz" for v in "aeiou"]
    words = set()
    rows = []
    for m, modality in enumerate(modalities, 1):
        for q in range(1, questions + 1):
            for role in ["target"] * targets + ["distractor"] * distractors:
                while (word := "".join(rng.choices(syllables, k=rng.randint(3, 4)))) in words:
                    pass
                words.add(word)
                rating = round(rng.uniform(0.05, 0.45) + 0.5 * (role == "target"), 4)
                rows.append((f"Q{m}.{q}", modality, prompt(modality, targets), word, role, rating))
    return pd.DataFrame(rows, columns=["question", "modality", "prompt", "word", "role", "rating"])


def task_design(task, questions=4, items=24, options=None, picks=None, **columns):
    """Sets drawn at random, on one dimension. `columns` are added to the design."""
    rng, words = random.Random(0), [f"item{number}" for number in range(items)]
    options = options or {"choose": 7, "best-worst": 4, "scale": 1}[task]
    rows = [(f"Q1.{q + 1}", word) for q in range(questions) for word in rng.sample(words, options)]
    asked = {"modality": "size", "prompt": "How large does it seem?", "task": task}
    asked["picks"] = picks or max(1, (options - 1) // 2 * (task == "choose"))
    return pd.DataFrame(rows, columns=["question", "word"]).assign(**asked | columns)


def make_study(slug="trial", design=None, owner=None, state=Study.State.OPEN, **fields):
    stimuli = store_stimuli(make_design() if design is None else design, None, {})
    actor = Actor.of(owner) if owner else COMMAND_LINE
    study = create_study(slug, stimuli, actor, state=state, **fields)
    study.consents.create(
        number=study.consents.count() + 1,
        text="# Purpose\nThis is a test of the software.",
        protocol_number="TEST-1",
        researcher_contact="lab@example.org",
        ethics_contact="ethics@example.org",
    )
    return study


class Balance(NamedTuple):
    usable: int
    holding: int
    completions: list[int]
    at_work: list[int]


def balance(study):
    """The running counts: of people, and of each question's people."""
    places = Places(study)
    usable, *held = places.counts
    return Balance(places.tally.usable, holders(study).count(), usable.tolist(), sum(held).tolist())
