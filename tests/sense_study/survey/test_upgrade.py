"""What release 0.1.0 could store, but its sample installation does not hold."""

import subprocess
import sys

SCRIPT = """
import django; django.setup()
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

released = [("survey", "0001_initial"), ("predictor", "0001_initial")]
executor = MigrationExecutor(connection)
executor.migrate(released)
old = executor.loader.project_state(released).apps
def make(slug, **fields):
    stimuli = old.get_model("predictor.StimulusSet").objects.create()
    return old.get_model("survey.Study").objects.create(slug=slug, stimuli=stimuli, **fields)
study, _ = make("over", quota=1), make("demo", is_demo=True)
for name in ("R_a", "R_b", "R_gone"):
    study.participants.create(response_id=name, finished=True, finished_at=timezone.now())
    study.audit_events.create(action="excluded", detail=f"{name}: Dyslexia")
gone = study.participants.filter(response_id="R_gone")
gone.update(withdrawn_at=timezone.now(), excluded_reason="Dyslexia")
study.credits.create(survey_code="4321", attempts=5)

from predictor.database import prepare_database
from predictor.jobs.removal import sweep
from predictor.models import Job
from sense_study.survey.models import Study
from sense_study.survey.running.places import quota_changed
prepare_database()
sweep()
study = Study.objects.get(slug="over")
quota_changed(study)
print(study.participants.usable().count(), Study.objects.get(slug="demo").quota)
print(study.participants.exclude(excluded_reason="").count())
print(*study.audit_events.order_by("pk").values_list("detail", flat=True), sep="; ")
print(Job.due().get().work, study.credits.get().due_at <= timezone.now())
"""


def test_an_upgrade_drops_nobody_erases_old_reasons_and_asks_for_waiting_credit(live):
    shown = subprocess.check_output([sys.executable, "-c", SCRIPT], env=live.env, text=True)
    assert shown.splitlines() == [
        "2 50",
        "0",
        "R_a: Dyslexia; R_b: Dyslexia; R_gone (the reason was erased with their answers)",
        "grant_credits True",
    ]
