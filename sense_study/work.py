"""The bodies of this app's jobs."""

from predictor.jobs import Result, Run, work
from sense_study.backups.archive import default_name, write_backup


@work("backup", personal=True)
def backup_job(run: Run) -> Result:
    name = default_name()
    write_backup(run.folder / name, run.progress)
    return {"message": "Download the backup, and keep it on another disk.", "files": [name]}
