import pandas as pd
import pytest
from django.urls import reverse

from analysis.people.rehearsing import simulate
from harness.studies import make_design, make_study
from predictor.models import Job
from predictor.stimuli import design_table
from sense_study.survey.models import Study
from sense_study.survey.studies.access import COMMAND_LINE, Actor
from sense_study.survey.studies.vetoes import veto_words
from tests.predictor.sense.phonesthemes.made_up import made_up_norms, saved
from tests.previews import corrected

pytestmark = pytest.mark.django_db

PLAN = {"participants": "50, 200", "questions": "4", "per_participant": 2}
PLAN |= {"targets": 3, "distractors": 4, "modalities": 11}
SHAPE = {"questions": 2, "per_participant": 2, "targets": 3, "distractors": 4, "seed": 0}


@pytest.fixture
def submit(client, user, run_jobs):
    def submit(url, data):
        started = client.post(url, data)
        assert started.status_code == 302, started.context["form"].errors
        run_jobs()
        assert Job.objects.first().error == ""
        return client.get(started.url, follow=True)

    return submit


def test_ticked_candidates_fill_in_the_design_form(client, submit, tmp_path):
    with saved(made_up_norms(hand_arm="ash"), tmp_path).open("rb") as norms:
        page = submit(
            reverse("explore:phonesthemes"), {"norms": norms, "min_words": 10, "fdr": 0.05}
        )
    page = submit(*corrected(page, "norms"))

    assert '<input type="checkbox" name="test" value="hand_arm:-ash">' in page.text
    download = client.get(reverse("jobs:download", args=[Job.objects.get().pk, "phonesthemes.csv"]))
    assert b"\n'-ash,hand_arm," in download.getvalue()
    form = client.get(reverse("stimuli:form_study"), {"test": ["hand_arm:-ash", "head:wr-"]})
    assert "hand_arm:-ash\nhead:wr-</textarea>" in form.text


def test_a_result_is_its_owners_alone(client, submit, django_user_model):
    page = submit(reverse("explore:power"), PLAN | {"effect": 0.7})
    assert "a power of .80 takes 50 people with 4 questions" in page.text
    assert 'value="50 200"' in page.text

    client.force_login(django_user_model.objects.create_user("other", is_staff=True))

    assert client.get(page.redirect_chain[-1][0]).status_code == 404
    assert client.get(reverse("explore:power"), {"job": "x"}).status_code == 404
    assert "a power of" not in client.get(reverse("explore:power")).text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"study": "trial"}, "Select a valid choice"),
        ({"effect": 0.3, "participants": "1,500"}, "with spaces between"),
        ({"effect": 0.3, "targets": 19}, "from 2 to 20"),
    ],
)
def test_a_bad_plan_or_someone_elses_study_starts_no_job(client, user, typed, message):
    make_study()

    assert message in client.post(reverse("explore:power"), PLAN | typed).text
    assert not Job.objects.exists()


def test_the_power_form_works_as_it_first_appears_and_invents_no_effect(client, submit):
    page = submit(reverse("explore:power"), PLAN)

    assert "true correlation of .37" in page.text
    assert page.context["form"]["effect"].value() is None
    assert 'value="50 200"' in client.get(reverse("explore:power"), {"study": "trial"}).text


def test_the_phonestheme_form_recalls_its_settings_and_its_file(submit, tmp_path):
    typed = {"min_words": 12, "fdr": 0.1, "columns": "hand_arm"}
    path = saved(made_up_norms(hand_arm="ash"), tmp_path)
    with path.open("rb") as norms:
        page = submit(reverse("explore:phonesthemes"), typed | {"norms": norms})
    page = submit(*corrected(page, "norms", hand_arm=("rating", "-9 to 9")))
    page = submit(*corrected(page, "norms"))

    assert {name: page.context["form"][name].value() for name in typed} == typed
    assert "(rating, -9 to 9)" in page.text and "is not kept" in page.text
    assert not Job.objects.get().uploads.exists()


def test_studies_with_one_title_can_be_told_apart_and_give_the_only_effect(client, user):
    for slug in ("first", "second"):
        make_study(slug, owner=user, title="The same")

    page = client.post(reverse("explore:power"), PLAN | {"effect": 0, "study": "first"}).text

    assert "but not both" in page
    assert ">first</option>" in page and ">second</option>" in page


def test_a_comparison_on_simulated_people_says_so_everywhere(submit, user, model):
    simulate(make_study(design=make_design(["loud"]), owner=user), COMMAND_LINE, 60, effect=0.9)

    page = submit(reverse("explore:compare", args=["trial"]), {"models": "toy", "simulated": 1})

    assert "Simulated data." in page.text
    assert "predicted best by the study&#x27;s own ratings" in page.text
    folder = Job.objects.get().folder
    assert "SIMULATED" in (folder / "comparison.svg").read_text()
    assert set(pd.read_csv(folder / "differences.csv")["data"]) == {"simulated"}


def test_teammates_see_a_comparison_and_when_it_is_out_of_date(
    client, submit, user, model, django_user_model
):
    study = make_study(design=make_design(["loud"]), owner=user)
    simulate(study, COMMAND_LINE, 30, effect=0.9)
    url = reverse("explore:compare", args=["trial"])
    submit(url, {"models": "toy", "simulated": 1})
    table = reverse("jobs:download", args=[Job.objects.get().pk, "models.csv"])
    client.force_login(mate := django_user_model.objects.create_user("mate", is_staff=True))
    assert client.get(table).status_code == 404

    study.memberships.create(user=mate, role=1)
    shown = client.get(url).text
    assert "predicted best" in shown and "out of date" not in shown
    assert b"toy" in client.get(table).getvalue()
    simulate(study, COMMAND_LINE, 30, effect=0)
    assert "This comparison is out of date" in client.get(url).text


def test_a_rare_form_gets_new_words_and_a_veto_finds_another(submit, user, model, monkeypatch):
    # The lexicon still filters. Sounding out the longer list would take most of the test.
    monkeypatch.setattr("predictor.sense.nonces.candidates.installed_real_words", lambda _: [])
    typed = {"hypotheses": "loud:wr-\r\n", "slug": "rare", "title": "Words", "model": "toy"}
    page = submit(reverse("stimuli:form_study"), typed | SHAPE)
    study = Study.objects.get()
    vetoed = design_table(study.stimuli).query("role == 'target'")["word"].iloc[0]
    assert vetoed in page.text

    veto_words(study, [vetoed], Actor.of(user))

    design = design_table(study.stimuli)
    assert vetoed not in set(design["word"])
    assert design["word"].str.startswith("wr").tolist() == (design["role"] == "target").tolist()
    assert study.memberships.get().user == user
