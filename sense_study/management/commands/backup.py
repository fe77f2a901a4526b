from pathlib import Path
from typing import Any

from predictor.cli.arguments import value
from predictor.cli.command import SenseCommand
from sense_study.backups.archive import default_name, write_backup
from sense_study.backups.databases import open_despite_full_disk
from sense_study.backups.signals import clean_up_when_ended


class Command(SenseCommand):
    help = "Save the database, models and pools in one file. Safe while a study runs."
    out_kinds = ("file", "folder")
    arguments = [value("--out", "a file or a folder", ".", metavar="PATH")]

    def execute(self, *args: Any, **options: Any) -> str | None:
        clean_up_when_ended()
        open_despite_full_disk()
        return super().execute(*args, **options)

    def handle(self, out: str, **_: Any) -> None:
        path = Path(out)
        # A new folder taken for a file's name would make each backup replace the last.
        if path.is_dir() or str(out).endswith("/"):
            path /= default_name()
        write_backup(path, self.progress)
        self.stdout.write(str(path))
