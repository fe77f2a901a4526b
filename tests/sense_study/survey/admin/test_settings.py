import pytest

from sense_study.survey.models import Study
from tests.sense_study.survey.helpers import PROLIFIC_ID, SONA_URL, arrive, log, typed_in

URL = "/admin/studies/trial/settings/"


def send(client, **changes):
    return client.post(URL, typed_in(client.get(URL)) | changes)


def test_a_draft_takes_any_change_and_the_log_keeps_no_secret(draft, as_):
    changes = {"title": "Senses", "recruiter": "sona", "exclude_speeders": "on", "quota": 40}
    send(as_("editor"), **changes, completion_url=SONA_URL.removeprefix("https://"))
    study = Study.objects.get()
    assert (study.title, study.exclude_speeders, study.completion_url) == ("Senses", True, SONA_URL)
    detail = "title, quota to 40, recruiter, completion url, exclude speeders to True"
    assert log(study)[0] == ("editor", "changed settings", detail)


def test_after_opening_the_quota_can_change_and_the_rules_stay(new_study, as_):
    new_study(exclude_speeders=True)
    send(as_("editor"), quota=300)
    assert Study.objects.values_list("quota", "exclude_speeders").get() == (300, True)


@pytest.mark.parametrize(
    "change", [{"instructions": "Other"}, {"speeding_ms": 1}, {"exclude_same_positions": "on"}]
)
def test_a_form_left_open_from_before_the_opening_is_refused(study, as_, change):
    before = Study.objects.values().get()
    assert "Nothing was saved" in send(as_("owner"), quota=7, **change).text
    assert Study.objects.values().get() == before


def test_an_open_study_keeps_its_way_of_paying(new_study, as_):
    new_study(recruiter="sona", completion_url=SONA_URL)
    assert (
        "credit_token"
        in send(as_("editor"), completion_url="").context["form"].errors["__all__"][0]
    )
    assert Study.objects.get().completion_url == SONA_URL


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("questions_per_participant", 0), ("questions_per_participant", 5), ("quota", 0)],
        *[("attention_checks", 99), ("exclude_after_failed_checks", 1), ("hold_minutes", 0)],
        *[("completion_url", "javascript:alert(1)"), ("speeding_ms", 10**30), ("title", "")],
    ],
)
def test_a_bad_value_is_named(draft, as_, name, value):
    assert list(send(as_("editor"), **{name: value}).context["form"].errors) == [name]


@pytest.mark.parametrize("state", ["paused", "closed"])
def test_a_stopped_study_keeps_its_way_of_paying_while_anyone_can_finish(
    new_study, as_, later, state
):
    url = "https://recruiter.example.org/complete?cc=C0DE"
    arrive(new_study(recruiter="prolific", completion_url=url), PROLIFIC_ID)
    Study.objects.update(state=state)
    assert "Paste the completion link" in send(as_("editor"), completion_url="").text
    later(minutes=31)
    send(as_("editor"), completion_url="")
    assert Study.objects.get().completion_url == (url if state == "paused" else "")
