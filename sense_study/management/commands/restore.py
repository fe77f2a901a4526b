from pathlib import Path
from typing import Any

from predictor.cli.arguments import file
from predictor.cli.command import SenseCommand
from sense_study.backups.restoring import restore_backup
from sense_study.backups.signals import clean_up_when_ended
from sense_study.survey.models import Participant, Study


class Command(SenseCommand):
    help = "Fill a new installation from a backup, on SQLite or PostgreSQL."
    arguments = [file("file", "a file that `backup` wrote")]

    def handle(self, file: Path, **_: Any) -> None:
        clean_up_when_ended()
        made = restore_backup(file, self.progress)
        people = Participant.objects.people().count()
        self.note(f"Restored. Studies: {Study.objects.count()}. Participants: {people:,}.")
        self.note(f"Anyone who withdrew after {made:%Y-%m-%d %H:%M} UTC is back: erase them again.")
