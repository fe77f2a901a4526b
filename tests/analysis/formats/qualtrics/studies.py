"""Studies of each task, with answers that the tests know."""

from random import Random

import numpy as np
import pandas as pd

from analysis.people.storing import store_people
from predictor.sense.progress import silent
from predictor.stimuli import asked_in
from sense_study.survey.models import Participant
from sense_study.survey.models.participant import Answer
from sense_study.survey.studies.backstage import moving_people


def design_of(sets, task, **columns):
    """`sets` has each question's words, under its name."""
    rows = [(tag, word) for tag, words in sets.items() for word in words]
    asked = {"modality": "size", "prompt": "How big?", "task": task, "picks": 1}
    return pd.DataFrame(rows, columns=["question", "word"]).assign(**asked | columns)


def answer(study, people, pages, seed=0, repeats=False, ordered=True):
    """Each person answers up to `pages` questions at random, and the first all of those."""
    rng, noise = Random(seed), np.random.default_rng(seed)
    asked = asked_in(study.stimuli)
    keys = list(asked)

    def given(question):
        task, size = asked[question].task, len(asked[question].words)
        marks = task.simulate(noise.normal(0, 3, size), asked[question].picks, noise)
        order = ",".join(map(str, rng.sample(range(size), size))) * ordered
        return Answer(question, order, int(task.pack(marks)), rng.choice([None, 0, 1234, 60_000]))

    def person(number):
        count = rng.randint(0, pages) if number else pages
        questions = rng.choices(keys, k=count) if repeats else rng.sample(keys, count)
        fields = {"kind": "imported", "response_id": f"R_{number}", "finished": count == pages}
        return Participant(**fields), list(map(given, questions))

    with moving_people(study):
        store_people(study, map(person, range(people)), people, silent)()
    return study


def trials(study):
    """Everything that is stored of each person's answers, in the order given."""
    fields = "question__tag", "order", "picks", "response_ms"
    return {
        (person.response_id, person.finished): list(
            person.trials.order_by("position").values_list(*fields)
        )
        for person in study.participants.people()
    }
