"""Trials into the database, and our long table out and in again."""

import csv

import pandas as pd
import pytest
from django.core.management import CommandError
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from analysis.formats.trials import read_trials
from analysis.people.reading import load_responses, study_design
from analysis.people.rehearsing import simulate
from analysis.stats import analyze_responses, item_scores
from analysis.stats.effects import effects
from harness.media import shapes_design
from harness.studies import make_design, make_study, task_design
from sense_study.survey.models import Study
from sense_study.survey.studies.access import COMMAND_LINE
from tests.analysis.formats.files import export, picks, records
from tests.helpers import run
from tests.predictor.sense.files.saving import SAVES, save

DESIGNS = {
    "paper": lambda: make_design(["visual", "Warmth"], 2),
    "choose": lambda: task_design("choose", 3, options=5),
    "best-worst": lambda: task_design("best-worst", 5, labels="-big | small"),
    "scale": lambda: task_design("scale", 6, scale_low=-3, scale_high=3, labels="low | high"),
    "shapes": shapes_design,
}


def imported(slug, path, *options):
    run("import_study", slug, "--trials", path, *options)
    return Study.objects.get(slug=slug)


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    kind=st.sampled_from(list(DESIGNS)),
    prefix=st.sampled_from(["", "=", "-", "'", "é, ", '"', "1"]),
    variable=st.sampled_from(["Voicing", "trial", "item_position", "background1", "recruiter id"]),
    how=st.sampled_from(list(SAVES)),
    shuffle=st.randoms(),
)
def test_any_study_survives_its_long_table(db, tmp_path, kind, prefix, variable, how, shuffle):
    design = DESIGNS[kind]()
    design[variable] = design["word"].str[-1].map(lambda last: f"@{last}")
    design["pitch"] = design["word"].map(lambda word: ord(word[-1]) / 7)
    design["word"] = prefix + design["word"]
    with transaction.atomic():
        study = make_study(design=design, questions_per_participant=6)
        simulate(study, COMMAND_LINE, 6, careless=0.3)
        header, *rows = original = rows_of(export(tmp_path, "trial", "long", "--simulated"))
        assert len(set(header)) == len(header)
        assert not [c for row in rows for c in row if c[:1] in tuple("=+@") or c[:2] == "-b"]
        first, rest = rows[:1], shuffle.sample(rows[1:], len(rows) - 1)
        copy = imported("copy", save(tmp_path, [header, *first, *rest], how))
        pd.testing.assert_frame_equal(study_design(copy), study_design(study), check_exact=True)
        assert copy.state == "draft" and not copy.participants.people().exists()
        again = rows_of(export(tmp_path, "copy", "long", "--simulated"))
        consent = header.index("consent_version")
        for row in original + again:
            del row[consent]
        assert sorted(again) == sorted(original)
        transaction.set_rollback(True)


@pytest.mark.parametrize("kind", ["paper", "best-worst", "scale"])
def test_the_results_are_identical_with_a_database_or_without(db, tmp_path, capsys, kind):
    design = DESIGNS[kind]()
    design["pitch"] = design["word"].map(lambda word: ord(word[-1]) / 7)
    study = make_study(design=design, questions_per_participant=6)
    simulate(study, COMMAND_LINE, 12, predictor="pitch", effect=0.6)
    study.participants.filter(pk=study.participants.first().pk).update(excluded_reason="Asleep")
    path = export(tmp_path, "trial", "long", "--simulated")
    ours = load_responses(study, True)
    for theirs in load_responses(imported("copy", path), True), read_trials(path):
        assert len(theirs) == 11
        assert item_scores(theirs).equals(item_scores(ours))
        assert effects(theirs, ["pitch"]).equals(effects(ours, ["pitch"]))
    assert "SIMULATED" in capsys.readouterr().err


def test_people_come_back_as_they_were_but_for_their_recruiter_ids(tmp_path, study):
    path = export(tmp_path, "trial", "long", "--recruiter-ids")
    _, printed = run("import_study", "copy", "--trials", path)
    assert "recruiter_id, completion_code (about people)" in printed
    copy = Study.objects.get(slug="copy")
    kept = "response_id", "finished", "excluded_reason", "flag_speeding", "failed_checks"
    assert list(copy.participants.order_by("pk").values_list(*kept, "duration_seconds")) == [
        ("R_usable", True, "", False, 0, 90),
        ("R_excluded", True, "@Jo said so", True, 1, 90),
        ("R_unfinished", False, "", False, 0, None),
    ]
    assert picks(copy)["R_usable"] == [("Q2", "3,2,1,0", 0b0101), ("Q1", "1,2,3,0", 0b0011)]
    again = export(tmp_path, "copy", "long")
    assert records(again)[0]["background2"] == "'=1+1" and "7654320" not in again.read_text()
    assert copy.state == "closed"
    assert "Here already: 3" in run("import_study", "trial", "--trials", path).out


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("chosen", "1", "row 2: this answer picks 3 of 4"),
        ("chosen", "2", "row 3, column chosen: '2' must be a whole number from 0 to 1"),
        ("included", "0", "row 3, column included: '0' differs from this person's"),
        ("rating", "0.1", "column rating.*differs from an earlier row"),
        ("trial", "9", "lacks the rows of some options"),
    ],
)
def test_a_long_table_that_was_damaged_is_refused(tmp_path, study, column, value, message):
    rows = rows_of(export(tmp_path, "trial", "long"))
    rows[2][rows[0].index(column)] = value
    with pytest.raises(CommandError, match=message):
        imported("copy", save(tmp_path, rows))
    assert Study.objects.count() == 1


def test_questions_that_nobody_answered_come_back_only_with_the_design(db, tmp_path):
    study = make_study(design=task_design("best-worst", 5), questions_per_participant=1)
    simulate(study, COMMAND_LINE, 2)
    long, design = export(tmp_path, "trial", "long", "--simulated"), tmp_path / "design.csv"
    run("export", "trial", "--format", "design", "--out", design)

    alone = run("import_study", "alone", "--trials", long)
    whole = run("import_study", "whole", "--trials", long, "--design", design)

    assert "2 questions" in alone.out and "lacks any question that nobody answered" in alone.err
    assert "nobody answered" not in whole.err
    assert study_design(Study.objects.get(slug="whole")).equals(study_design(study))


HEADER = ["participant", "option1", "option2", "option3", "option4", "choice"]


def test_trials_join_a_study_that_has_their_questions(tmp_path, study):
    row = ["new", "true", "nan", "null", "blé", "true|nan"]
    for _ in range(2):
        imported("trial", save(tmp_path, [HEADER, row]))
    assert picks(study)["new"] == [("Q1", "", 0b1010)]
    for rows, message in (
        ([row, row], "'new' is also the id of someone in the study"),
        ([["b", "wug", *row[2:-1], "wug|nan"]], "row 2: the design has no question on auditory"),
        ([["b", *row[1:-1], "nan"]], "row 2: this answer picks 1 of 4"),
    ):
        with pytest.raises(CommandError, match=message):
            imported("trial", save(tmp_path, [HEADER, *rows]))
    assert len(picks(study)["new"]) == 1 and "b" not in picks(study)


def test_a_long_table_comes_and_goes_on_postgresql(live, postgres_url, tmp_path, study):
    live.env["DATABASE_URL"] = postgres_url
    path, again = export(tmp_path, "trial", "long"), tmp_path / "again.csv"
    live.command("import_study", "copy", "--trials", path)
    live.command("export", "copy", "--format", "long", "--out", again)
    assert records(again) == [row | {"consent_version": ""} for row in records(path)]


def test_hollis_file_as_it_is(db, real_data):
    folder = real_data / "other_studies"
    items = folder / "kuperman_aoa_cut.csv"
    responses = load_responses(imported("h", folder / "hollis_best_worst.csv", "--items", items))
    assert (len(responses), responses.trial.max() + 1) == (72, 18_720)
    scores = item_scores(responses).set_index("item")["score"]
    ages = responses.design.groupby("word")["aoa"].first()
    assert len(scores) == 1_040 and scores.corr(ages) < -0.91


def test_brands_file_as_it_is_and_with_its_repeats_out_and_in_again(db, real_data, tmp_path):
    path = real_data / "other_studies" / "brand_ratings.csv"
    imported("brand", path, "--column", "response=Response_score_2")
    responses = load_responses(imported("copy", export(tmp_path, "brand", "long")))
    theirs = pd.read_csv(path).groupby("Sound")
    scores = item_scores(responses).set_index("item")
    assert scores["score"].to_dict() == pytest.approx(theirs["Response_score_2"].mean().to_dict())
    assert (
        responses.design.set_index("word")["Category"].to_dict()
        == theirs["Category"].first().to_dict()
    )
    assert (len(responses), scores["n"].sum(), responses.task.marks) == (22, 2_002, range(-3, 4))


def test_items_that_nobody_judged_do_not_change_the_reliability_table(db, tmp_path):
    study = make_study(design=task_design("scale", 12), questions_per_participant=3)
    simulate(study, COMMAND_LINE, 3)
    copy = imported("copy", export(tmp_path, "trial", "long", "--simulated"))
    ours, theirs = (analyze_responses(load_responses(each, True)) for each in (study, copy))
    assert len(ours.item_scores) > len(theirs.item_scores)
    assert ours.reliability.equals(theirs.reliability)


def test_answers_in_no_known_order_come_back_from_qualtrics_in_the_same(db, tmp_path):
    study = imported("one", save(tmp_path, b"participant,item,response\na,z,1\na,x,7\na,y,3"))
    design, answers = (export(tmp_path, "one", name) for name in ("design", "qualtrics"))
    run("import_study", "two", "--design", design, "--responses", answers)
    assert picks(Study.objects.get(slug="two")) == picks(study)


@pytest.mark.parametrize("times", [("1.234", "0.9"), ("1234", "900.2")])
def test_times_may_be_seconds(db, tmp_path, times):
    rows = [["Participant Private ID", "item", "response", "rt"], ["a", "x", "1", times[0]]]
    path = save(tmp_path, [*rows, ["a", "y", "7", times[1]]])
    imported("timed", path)
    stored = records(export(tmp_path, "timed", "long"))
    assert [row["response_ms"] for row in stored] == ["1234", "900"]


def test_a_recruiters_id_is_not_stored_yet_a_repeat_is_known(db, tmp_path):
    ids = ["5f3a9c0e1b2d4e6f7a8b9c00", "A2XK4TQ9ZP1M3B", "Annabellamaria", "p4"]
    rows = [[who, word, point] for who in ids for word, point in (("zib", 1), ("wug", 7))]
    path = save(tmp_path, [["participant", "item", "response"], *rows])
    imported("hidden", path)
    stored = list(imported("hidden", path).participants.order_by("pk").values_list("response_id"))
    assert [name[:2] for (name,) in stored[:2]] == ["R_", "R_"]
    assert stored[2:] == [("Annabellamaria",), ("p4",)]
