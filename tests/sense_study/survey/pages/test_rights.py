import pytest

from analysis.work.data import export_file
from harness.studies import balance
from harness.visitor import Visitor
from predictor.jobs import enqueue
from predictor.models import Job
from sense_study.survey.models import Trial
from sense_study.survey.running import answers
from tests.sense_study.survey.helpers import PROLIFIC_ID, everything_stored, small_study, stored

pytestmark = pytest.mark.django_db


def test_the_copy_is_the_version_agreed_to_with_its_time_and_the_private_link():
    study = small_study()
    own = Visitor().agree().path
    study.consents.create(number=2, text="New terms")
    person = study.participants.get()
    download = Visitor(f"{own}consent/?download")
    assert download.response["Content-Disposition"] == 'attachment; filename="consent-trial.txt"'
    for copy in (Visitor(f"{own}consent/").html, download.html):
        assert "This is a test of the software." in copy
        assert "New terms" not in copy
        assert f"{person.consented_at:%B %Y, %H:%M:%S} UTC" in copy
        assert f"http://127.0.0.1:8000{own}withdraw/" in copy


@pytest.mark.parametrize("answered", [0, 2, 4, 5])
def test_withdrawing_at_any_page_erases_that_person_alone(answered):
    study = small_study(background_questions="Town")
    other = Visitor().agree().finish().send()
    link = f"/s/trial/?PROLIFIC_PID={PROLIFIC_ID}"
    visitor = Visitor(link).agree()
    for _ in range(answered):
        visitor.answer() if visitor.words else visitor.send(**{"background-0": "Ambridge"})
    own = visitor.path
    assert f'href="{own}withdraw/"' in visitor.html

    elsewhere = Visitor(f"{own}withdraw/").send(withdraw="erase")
    assert "Your answers have been erased" in elsewhere.html
    assert stored(study.participants.usable().get()) == other.chosen
    assert Trial.objects.count() == 4
    assert PROLIFIC_ID not in everything_stored()
    assert "Ambridge" not in everything_stored()
    assert balance(study)[:2] == (1, 0)
    assert "You have withdrawn" in Visitor(own).html
    assert "You have withdrawn" in Visitor(link).html


@pytest.mark.parametrize("answered", [0, 1])
def test_an_answer_in_flight_does_not_outlive_a_withdrawal(answered):
    study = small_study(modalities=1)
    visitor = Visitor().agree()
    for _ in range(answered):
        visitor.answer()
    at = answers.find(study.participants.get().token)
    visitor.withdraw()
    assert not answers.store(at, [1, 1, 1, 0, 0, 0, 0], 1000)
    assert not study.participants.get().finished
    assert not Trial.objects.exists()


def test_withdrawing_removes_stored_exports():
    study = small_study()
    visitor = Visitor().agree().finish()
    enqueue(export_file, "Export", {"name": "long", "options": []}, scope=study.job_scope)
    Job.objects.update(state="done")
    visitor.withdraw()
    assert Job.objects.get().state == "removed"


def test_a_guessed_id_neither_reveals_nor_erases():
    study = small_study(recruiter="sona")
    owner = Visitor("/s/trial/?id=4821").agree().finish()
    person = study.participants.get()

    guesser = Visitor("/s/trial/?id=4821")
    home = guesser.path
    seen = "".join(
        guesser.get(home + page).html for page in ("", "consent/", "consent/?download", "withdraw/")
    )
    for secret in (person.token, person.response_id, *set.union(*owner.chosen)):
        assert secret not in seen
    guesser.client.post(f"{home}withdraw/", {"withdraw": "erase"})
    guesser.client.post(home, {"page": 0, "choice": [0, 1, 2]})
    assert stored(study.participants.usable().get()) == owner.chosen

    assert Visitor("/s/trial/?id=4821", owner.client).path == owner.path
