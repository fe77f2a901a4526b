import pytest

from predictor.jobs import enqueue


@pytest.fixture
def start(study, admin_user, own_home):
    """Queues the administrator's job on the study."""

    def start(work, uploads=None, scope=study.job_scope, **params):
        return enqueue(work, work.name, params, owner=admin_user, scope=scope, uploads=uploads)

    return start
