from collections import Counter

import numpy as np
import pytest
from django.core.management import CommandError

from analysis.people import rehearsing as rehearsal
from analysis.people import storing
from analysis.people.reading import load_responses
from analysis.stats.rates import selection_rates
from harness.judging import dealt_design
from harness.studies import balance, make_study
from predictor.sense.questions import TASKS
from sense_study.survey.models import Trial
from sense_study.survey.running import places
from sense_study.survey.studies.access import COMMAND_LINE
from tests.analysis.helpers import add_person
from tests.helpers import run


def simulate(*args):
    run("simulate", "trial", *args)


def stored():
    return list(Trial.objects.order_by("pk").values_list("question", "order", "picks"))


def test_simulated_people_answer_a_balanced_share_and_take_no_place(db, monkeypatch):
    monkeypatch.setattr(rehearsal, "PEOPLE_AT_ONCE", 4)
    study = make_study(quota=1, attention_checks=1)
    simulate("--participants", 10)
    responses = load_responses(study, simulated=True)
    assert np.bincount(responses.person, responses.mark).tolist() == [22 * 3] * 10
    assert set(selection_rates(responses)["shown"]) == {5}
    assert Counter(Trial.objects.values_list("position", flat=True)) == dict.fromkeys(range(23), 10)
    assert all(person.response_id.startswith("SIMULATED_") for person in study.participants.all())
    places.recount(study)
    assert (*balance(study)[:2], len(load_responses(study))) == (0, 0, 0)


def test_a_seed_repeats_and_a_new_simulation_replaces_the_last(study):
    simulate("--participants", 5)
    first = stored()
    simulate("--participants", 5, "--seed", 1)
    assert len(stored()) == len(first) and stored() != first
    simulate("--participants", 5)
    assert stored() == first


def test_clearing_spares_everyone_else(study):
    others = {add_person(study, kind=kind) for kind in ("real", "imported", "preview")}
    simulate("--participants", 5)
    simulate("--clear")
    assert set(study.participants.all()) == others and Trial.objects.count() == 6


def test_careless_people_meet_the_studys_own_rules(db):
    study = make_study(exclude_speeders=True, attention_checks=2)
    simulate("--participants", 40, "--careless", 0.5)
    flags = study.participants.values_list(
        "flag_speeding", "flag_same_positions", "excluded_reason"
    )
    assert set(flags) == {(False, False, ""), (True, True, "Rule: speeding")}
    assert not study.participants.usable().filter(failed_checks__gt=0).exists()


def test_an_interrupted_simulation_leaves_the_last_one_whole(study, monkeypatch):
    def progress(stage, done, total):
        if done:
            raise KeyboardInterrupt

    monkeypatch.setattr(storing, "TRIALS_AT_ONCE", 6)  # two people
    simulate("--participants", 3)
    before = stored()
    with pytest.raises(KeyboardInterrupt):
        rehearsal.simulate(study, COMMAND_LINE, 5, effect=0, progress=progress)
    study.refresh_from_db()
    assert stored() == before and study.simulation.startswith("3 people")
    assert study.participants.count() == study.participants.people(simulated=True).count() == 3


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ((0,), "from 1 to 100,000"),
        ((10**9,), "from 1 to 100,000"),
        ((5, "--effect", 2), "from -1 to 1"),
        ((5, "--effect", "nan"), "from -1 to 1"),
        ((5, "--careless", 7), "from 0 to 1"),
        ((5, "--seed", -1), "negative"),
        ((5, "--slope-sd", "nan"), "from 0 to 5"),
        ((5, "--predictor", "colour"), "no variable .colour."),
    ],
)
def test_a_mistake_keeps_the_last_simulation(study, args, message):
    simulate("--participants", 2)
    with pytest.raises(CommandError, match=message):
        simulate("--participants", *args)
    assert study.participants.count() == 2


@pytest.mark.parametrize("task", TASKS)
def test_every_task_is_rehearsed_with_the_plans_effect(db, task):
    design = dealt_design(task, 40, rounds=2).drop(columns=["role", "rating"])
    design["weight"] = design["word"].str.lstrip("w").astype(int) % 5
    plan = {"predictors": ["weight"], "expected_effect": -0.9}
    rules = {"attention_checks": 1, "exclude_after_failed_checks": 1}
    study = make_study(design=design, questions_per_participant=20, **plan, **rules)
    simulate("--participants", 120, "--careless", 0.25)
    responses = load_responses(study, simulated=True)
    assert 75 < len(responses) < 105
    assert np.corrcoef(responses.mark, design["weight"].to_numpy()[responses.row])[0, 1] < -0.1
    study.refresh_from_db()
    assert study.simulation.startswith("120 people, effect −.90 of weight, slope SD 0.3")
