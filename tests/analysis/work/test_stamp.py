from analysis.work.stamp import stamp
from harness.live import Live
from harness.studies import make_study

STAMP = """
from analysis.work.stamp import stamp
from harness.studies import make_study
from tests.analysis.helpers import add_person
add_person(study := make_study())
print(stamp(study, simulated=False))
"""


def test_a_report_stays_up_to_date_on_the_other_database(live, postgres_url, tmp_path):
    other = Live(tmp_path / "other")
    other.env["DATABASE_URL"] = postgres_url
    assert other.python(STAMP) == live.python(STAMP)


def test_a_rehearsal_is_out_of_date_once_a_prompt_or_the_language_changes(db):
    study = make_study()
    stamps = [stamp(study, simulated=True), stamp(study, simulated=True)]
    study.stimuli.questions.filter(position=0).update(prompt="Which is loudest?")
    stamps.append(stamp(study, simulated=True))
    study.language = "de"
    stamps.append(stamp(study, simulated=True))
    assert stamps[0] == stamps[1] and len(set(stamps)) == 3
