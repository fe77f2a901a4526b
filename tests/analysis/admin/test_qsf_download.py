from django.urls import reverse

from harness.media import shapes_design
from harness.studies import make_study, task_design


def test_what_is_not_carried_is_said_above_the_download_or_there_is_none(client, user, run_jobs):
    def exported(slug, design):
        make_study(slug, design, owner=user)
        job = client.post(reverse("data:export", args=[slug]), {"format": "qsf"}).url
        run_jobs()
        return client.get(job).text

    page = exported("sets", task_design("best-worst", 20))
    assert page.index("Our balancing is not carried") < page.index("Download sets-survey.qsf")
    page = exported("heard", shapes_design())
    assert "A QSF cannot carry" in page and "Download heard" not in page
