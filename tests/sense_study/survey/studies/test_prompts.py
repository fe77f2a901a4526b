import pytest
from django.core.management import CommandError

from harness.studies import make_design, make_study
from predictor.sense import compose_design
from predictor.stimuli import design_table
from sense_study.survey.models import Study
from tests.helpers import run
from tests.sense_study.survey.helpers import typed_in

PAGE = "/admin/studies/trial/stimuli/prompts/"
SMALL = "--pool", "made-up", "--modalities", "haptic,foot_leg", "--questions", 1


@pytest.fixture
def rating(user):
    design = compose_design(["a", "b"], "scale", {"size": "Big?", "age": "Old?"}, labels="no|yes")
    return make_study("trial", design, user, "draft")


def worded(study):
    return {*study.stimuli.questions.values_list("modality", "prompt", "labels")}


def test_two_researchers_edits_are_both_kept(client, rating):
    opened = typed_in(client.get(PAGE))
    client.post(PAGE, opened | {"prompt_0": "How large?"})
    client.post(PAGE, opened | {"labels_2": "young|old"})
    assert worded(rating) == {("size", "How large?", "no | yes"), ("age", "Old?", "young | old")}
    assert rating.audit_events.filter(action="changed prompts").count() == 2


def test_bad_labels_an_open_study_and_a_viewer_change_nothing(client, rating):
    before, opened = worded(rating), typed_in(client.get(PAGE)) | {"prompt_0": "New?"}
    assert "a label for each end" in client.post(PAGE, opened | {"labels_2": "one"}).text
    Study.objects.update(state="open")
    assert "fixed before you saved" in client.post(PAGE, opened).text
    with pytest.raises(CommandError, match="they are fixed"):
        run("study", "ask", "trial", "size=New?")
    rating.memberships.update(role=1)
    assert client.post(PAGE, opened).status_code == 403
    assert worded(rating) == before


def test_a_dimensions_two_prompts_can_change_places(client, user):
    design = make_design(["head"], 2)
    study = make_study("trial", design.assign(prompt=design["question"]), user, "draft")
    client.post(PAGE, typed_in(client.get(PAGE)) | {"prompt_0": "Q1.2", "prompt_1": "Q1.1"})
    assert [question.prompt for question in study.stimuli.questions.all()] == ["Q1.2", "Q1.1"]


def test_the_command_rewords_and_prints(rating):
    printed = run("study", "ask", "trial", "Size=Huge?", "--labels", "age=new|old")
    assert printed.out.splitlines()[1:] == ["size,Huge?,no | yes", "age,Old?,new | old"]
    with pytest.raises(CommandError, match="no modality 'shape'"):
        run("study", "ask", "trial", "shape=Round?")


def test_a_design_takes_her_prompt_and_a_veto_keeps_it(db, stored_pool):
    with pytest.raises(CommandError, match="no modality 'visual'"):
        run("design", "trial", *SMALL, "--ask", "visual=Bright?")
    run("design", "trial", *SMALL, "--ask", "Foot/leg=Which 3 kick?")
    stimuli = Study.objects.get().stimuli
    run("veto", "trial", design_table(stimuli)["word"].iloc[-1])
    prompts = dict(stimuli.questions.values_list("modality", "prompt"))
    assert prompts["foot_leg"] == "Which 3 kick?" and "touch" in prompts["haptic"]


def test_a_prompt_guessed_from_a_column_is_readable_and_pointed_out(client, user):
    make_study("trial", make_design(["shaperating"]), user, "draft")
    page = client.get("/admin/studies/trial/stimuli/").text
    assert "would you rate highest for shape?" in page and "is a guess" in page
    run("study", "ask", "trial", "shaperating=Which 3 are roundest?")
    assert "is a guess" not in client.get("/admin/studies/trial/stimuli/").text
