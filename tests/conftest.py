import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from harness.live import Live, new_database
from predictor.sense.pools.pool import load_pool
from tests.disks import mounted
from tests.helpers import needs, postgres_server
from tests.predictor.sense.selection.pools import make_pool
from tests.predictor.toy import store_toy_model

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")

# The search for doctests imports every module, which would run these scripts.
collect_ignore_glob = ["release/make_*.py", "predictor/jobs/program.py"]


@pytest.fixture(scope="session")
def real_data():
    """Other people's data: norms, lexicons, vectors and the paper's study."""
    return Path(needs(os.environ.get("SENSE_TEST_DATA"), "SENSE_TEST_DATA is not set"))


@pytest.fixture(scope="session")
def real_formats():
    """Real Qualtrics files, in `samples/` and `examples/`."""
    return Path(needs(os.environ.get("SENSE_TEST_FORMATS"), "SENSE_TEST_FORMATS is not set"))


@pytest.fixture(scope="session")
def encoders():
    """For tests that load a real encoder, which is a download on first use."""
    needs(os.environ.get("SENSE_TEST_ENCODERS"), "SENSE_TEST_ENCODERS is not set")


@pytest.fixture(scope="session")
def redis_url():
    return needs(os.environ.get("SENSE_TEST_REDIS_URL"), "SENSE_TEST_REDIS_URL is not set")


@pytest.fixture
def postgres_url():
    with new_database(postgres_server()) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. Playwright runs an event loop, so use the ORM only in a subprocess."""
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    path = needs(next(filter(None, map(shutil.which, names)), None), "Chromium is not installed")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def small_disk(tmp_path):
    with mounted(tmp_path / "disk") as disk:
        yield disk


@pytest.fixture
def live(tmp_path):
    installation = Live(tmp_path / "home")
    yield installation
    installation.close()


@pytest.fixture
def user(client, django_user_model):
    """A researcher, signed in on `client`."""
    user = django_user_model.objects.create_user("researcher", is_staff=True)
    client.force_login(user)
    return user


@pytest.fixture
def run_jobs(db):
    """Runs every job that is due in this process, as a worker would."""
    from predictor.jobs.execute import execute
    from predictor.models import Job

    def run():
        while job := Job.due().order_by("created_at").first():
            execute(job.pk)

    return run


@pytest.fixture(scope="session")
def pool():
    return make_pool()


@pytest.fixture
def stored_pool(own_home, pool):
    return load_pool(pool.save("made-up").name)


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    """An empty data folder, for a test that stores models, pools or downloads."""
    monkeypatch.setenv("SENSE_HOME", str(tmp_path / "home"))


@pytest.fixture
def model(own_home, tmp_path):
    """A stored model called `toy`."""
    return store_toy_model(tmp_path)


def pytest_collection_modifyitems(items):
    """People copy the examples, so none may give a warning."""
    for item in items:
        if isinstance(item, pytest.DoctestItem):
            item.add_marker(pytest.mark.filterwarnings("error"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI provides everything, so a skip there is a test that silently stopped running."""
    report = yield
    if report.skipped and os.environ.get("SENSE_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"A test may not skip here: {report.longrepr}"
    return report
