"""The bodies of this app's jobs."""

from typing import Any

from predictor.jobs import Result, Run, work
from predictor.models import Job
from sense_study.backups.archive import default_name, write_backup


def _only_administrators(user: Any, job: Job) -> str:
    return "" if user.is_superuser else "A backup holds every study, so it needs an administrator."


@work("backup", personal=True, refusal=_only_administrators)
def backup_job(run: Run) -> Result:
    name = default_name()
    write_backup(run.folder / name, run.progress)
    return {"message": "Download the backup, and keep it on another disk.", "files": [name]}
