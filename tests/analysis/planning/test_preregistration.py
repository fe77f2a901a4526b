import pandas as pd
import pytest
from django.core.management import CommandError
from django.urls import reverse

from analysis.people.reading import load_responses
from analysis.stats import Plan, power_table
from analysis.stats.effects import effects
from harness.judging import dealt_design
from harness.studies import make_design, make_study
from predictor.sense.questions import TASKS
from sense_study.survey.models import Study
from sense_study.survey.studies.access import COMMAND_LINE, Role
from sense_study.survey.studies.lifecycle import open_study
from tests.analysis.helpers import add_person
from tests.helpers import run

pytestmark = pytest.mark.django_db
PLAN, DRAFT = (reverse(f"planning:{name}", args=["trial"]) for name in ("plan", "preregister"))


def draft(task="scale", lacking=(), **fields):
    design = dealt_design(task, 40).drop(columns=list(lacking))
    design = design.assign(voicing=["voiced", "voiceless"] * 20, page=design["question"])
    fields = {"questions_per_participant": 5} | fields
    return make_study(design=design, state=Study.State.DRAFT, **fields)


def drafted():
    return run("preregister", "trial")[0]


@pytest.mark.parametrize(
    ("task", "asks", "model", "judgements"),
    [
        ("choose", "choose 1 of 2 items", "logistic", 50),
        ("best-worst", "the best and the worst of 4 items", "linear", 100),
        ("scale", "on a scale from 1 to 7", "linear", 25),
    ],
)
def test_the_draft_has_the_studys_real_settings(task, asks, model, judgements, tmp_path):
    draft(task, quota=200, attention_checks=2, exclude_after_failed_checks=2)
    run("plan", "trial", "--hypothesis", "Voicing is big.", "--predictor", "voicing")
    run("plan", "trial", "--effect", -0.5)
    run("preregister", "trial", "--out", tmp_path / "draft.md")

    text = (tmp_path / "draft.md").read_text("utf-8")
    power = run("power", "--design", "trial", "--participants", 200)[0].splitlines()[1].split(",")
    assert [line[:5] for line in text.splitlines() if "##" in line] == [
        f"## {n}." for n in range(1, 9)
    ]
    for said in (
        *("No, no data", "Voicing is big.", "higher for “voiced” than for “voiceless”", asks),
        *(f"a {model} mixed-effects model", "failed at least 2 attention checks", "200 people"),
        f"about {judgements} judgements",
    ):
        assert said in text
    assert int(text.split("Power is ")[1][:2]) == pytest.approx(100 * float(power[2]), abs=1.1)
    assert "median response time" not in text and "Holm" not in text


@pytest.mark.parametrize("task", TASKS)
def test_a_descriptive_study_promises_no_test_and_marks_what_is_missing(task):
    draft(task, ["role", "rating"])
    text = drafted()
    assert "no confirmatory test" in text and "mixed" not in text and "ower" not in text
    assert "[TO WRITE: How many people" in text and "[TO WRITE: What the scores" in text


def test_answers_and_departures_are_owned_up_to():
    open_study(study := draft(quota=20), COMMAND_LINE)
    assert "nobody has begun" in drafted()
    add_person(study, picks=1)
    Study.objects.update(quota=30)
    text = drafted()
    assert "Yes: 1 person has begun" in text and "no data" not in text
    assert "when 20 people" in text and "was changed to 30" in text


def test_a_study_without_a_plan_is_never_given_one():
    add_person(make_study(quota=20))
    assert "No analysis plan is on record" in drafted() and "was fixed" not in drafted()
    assert run("plan", "trial")[0].count("\n") == 1


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--predictor", "colour"], "no variable 'colour'"),
        (["--predictor", "page"], "does not vary within any question"),
        (["--predictor", "role", "voicing"], "apart from voicing"),
        (["--effect", "nan"], "from -1 to 1"),
        (["--hypothesis", "x" * 5001], "5,000 characters"),
    ],
)
def test_a_plan_that_cannot_be_tested_is_not_saved(args, message):
    draft("choose")
    with pytest.raises(CommandError, match=message):
        run("plan", "trial", "--hypothesis", "New.", *args)
    assert Study.objects.get().hypothesis == ""


def test_the_command_resets_a_draft_and_leaves_an_open_study_alone():
    study = draft(predictors=["voicing"], expected_effect=0.2)
    assert "its predicted rating" in run("plan", "trial", "--reset")[0]
    open_study(study, COMMAND_LINE)
    with pytest.raises(CommandError, match="cannot change"):
        run("plan", "trial", "--predictor", "voicing")


def test_the_tab_saves_a_drafts_plan_and_keeps_text_as_text(admin_client):
    study = draft()
    typed = {"hypothesis": "<b>Big</b>", "predictor_1": "length", "expected_effect": "0.3"}
    assert admin_client.post(PLAN, typed).status_code == 302
    study.refresh_from_db()
    assert (study.predictors, study.expected_effect) == (["rating", "length"], 0.3)
    assert "&lt;b&gt;Big" in admin_client.get(DRAFT).text
    assert admin_client.get(DRAFT, {"download": ""}).text == drafted()

    open_study(study, COMMAND_LINE)
    assert "Save the plan" not in admin_client.get(PLAN).text
    assert "cannot change" in admin_client.post(PLAN, {"hypothesis": "Later."}).text
    assert Study.objects.get().hypothesis == "<b>Big</b>"


def test_a_colleagues_change_is_kept(admin_client):
    draft()
    seen = admin_client.get(PLAN).context["form"]["seen"].value()
    run("plan", "trial", "--predictor", "voicing")
    admin_client.post(PLAN, {"seen": seen, "hypothesis": "Mine.", "predictor_0": ""})
    assert Study.objects.values_list("hypothesis", "predictors").get() == ("Mine.", ["voicing"])


def test_a_viewer_reads_the_plan_and_an_outsider_does_not(client, django_user_model):
    study, user = draft(), django_user_model.objects.create_user("viewer", is_staff=True)
    client.force_login(user)
    assert [client.get(url).status_code for url in (PLAN, DRAFT)] == [404, 404]
    study.memberships.create(user=user, role=Role.VIEWER)
    assert [client.get(url).status_code for url in (PLAN, DRAFT)] == [200, 200]
    assert client.post(PLAN, {"hypothesis": "Mine."}).status_code == 403


def test_a_study_of_forms_plans_a_test_of_each_form():
    design = make_design(["head"], 8).assign(form=["wr-"] * 28 + ["-ash"] * 28)
    make_study(design=design, state=Study.State.DRAFT, quota=100)
    text = drafted()
    assert "wr- under head and -ash under head" in text and "correction for 2 tests" in text
    apart = power_table(0.37, Plan([100], [4], 1, modalities=2)).at[0, "power_holm"]
    assert int(text.split("Power is ")[1][:2]) == pytest.approx(100 * apart, abs=3)


def test_a_cues_variable_is_planned_and_rehearsed_as_a_pull_to_one_option():
    rows = [
        (f"Q{n}", f"cue{n}", shape, "ab"[n % 2]) for n in range(20) for shape in ("ball", "star")
    ]
    design = pd.DataFrame(rows, columns=["question", "cue", "word", "kind"])
    design = design.assign(modality="shape", prompt="Which?", picks=1)
    study = make_study(design=design, state=Study.State.DRAFT, questions_per_participant=20)
    run("plan", "trial", "--predictor", "kind", "--effect", 0.9)
    assert "the score of “star” to be higher for “b” than for “a”" in drafted()

    run("simulate", "trial", "--participants", 40)
    responses = load_responses(study, simulated=True)
    stars = responses.design.assign(picked=responses.total(responses.mark)).query("word == 'star'")
    assert stars.groupby("kind")["picked"].mean().diff()["b"] > 5
    assert effects(responses, ["kind"])["p"].item() < 0.01
