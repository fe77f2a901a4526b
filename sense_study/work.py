"""The bodies of this app's jobs."""

from typing import Any

from predictor.jobs import Result, Run, work
from predictor.models import Job
from sense_study.backups.archive import default_name, write_backup
from sense_study.survey.models import Participant


def _only_administrators(user: Any, job: Job) -> str:
    return "" if user.is_superuser else "A backup holds every study, so it needs an administrator."


def _withdrawals_since(job: Job) -> str:
    if gone := Participant.objects.people().filter(withdrawn_at__gt=job.created_at).count():
        return (
            f"This backup may hold the answers of people who have since withdrawn ({gone:,}). "
            "Make a new one, and delete this one."
        )
    return ""


@work("backup", personal=True, refusal=_only_administrators, caution=_withdrawals_since)
def backup_job(run: Run) -> Result:
    name = default_name()
    write_backup(run.folder / name, run.progress)
    return {"message": "Download the backup, and keep it on another disk.", "files": [name]}
