from harness.live import Live

STAMP = """
from analysis.work.reports import stamp
from harness.studies import make_study
from tests.analysis.helpers import add_person
add_person(study := make_study())
print(stamp(study, simulated=False))
"""


def test_a_report_stays_up_to_date_on_the_other_database(live, postgres_url, tmp_path):
    other = Live(tmp_path / "other")
    other.env["DATABASE_URL"] = postgres_url
    assert other.python(STAMP) == live.python(STAMP)
