"""Writing the backup file."""

import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from predictor.models import Job, MediaFile
from predictor.models.media import media_folder
from predictor.sense.files.home import home
from predictor.sense.files.scratch import scratch
from predictor.sense.files.writing import replacing
from predictor.sense.progress import Progress
from sense_study.backups.databases import database_size, snapshot

FORMAT = 1
MANIFEST = "backup.json"
DATABASE = "database.sqlite3"
STORES = ("models", "vectors", "pools")
KEPT = ("secret_key", "first_password", *STORES)
"""The rest of the data folder is caches and downloads, which come back by themselves."""
SPARE_BYTES = 64 * 2**20  # Left free for the answers that arrive meanwhile.


def default_name() -> str:
    return f"sense-study-{timezone.now():%Y-%m-%d-%H%M%S}.zip"


def schema() -> list[str]:
    return sorted(".".join(key) for key in MigrationLoader(None).graph.nodes)


def write_backup(out: Path, progress: Progress) -> None:
    with replacing(out) as draft:
        piped = draft == out
        with scratch(home() if piped else draft.parent) as folder:
            packed = folder / "backup.zip"
            while not _pack(packed, progress):
                pass
            if piped:
                with packed.open("rb") as source, out.open("wb") as target:
                    shutil.copyfileobj(source, target)
            else:
                packed.rename(draft)


def _pack(path: Path, progress: Progress) -> bool:
    """False if something was removed meanwhile, as a report is by a withdrawal.

    The copy of the database would then speak of files that the backup lacks.
    """
    # Answers wait while the database is copied, so its own disk is best: the other may be slow.
    roomy = shutil.disk_usage(home()).free > 2 * database_size() + SPARE_BYTES
    referred = _referred_to()
    path.touch(mode=0o600)
    with scratch(home() if roomy else path.parent) as folder, path.open("wb") as file:
        snapshot(folder / DATABASE, progress)
        manifest = {"format": FORMAT, "made": timezone.now().isoformat(), "schema": schema()}
        referred |= _referred_to()
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest))
            progress("Packing", 0, 1)
            archive.write(folder / DATABASE, DATABASE)
            try:
                files = list(_files([*(home() / name for name in KEPT), *sorted(referred)]))
                for done, kept in enumerate(files):
                    progress("Packing", done, len(files))
                    archive.write(kept, f"home/{kept.relative_to(home())}")
            except FileNotFoundError:
                return False
        file.flush()
        os.fsync(file.fileno())  # The long wait for the disk, while a kill still leaves nothing.
    return referred <= _referred_to()


def _referred_to() -> set[Path]:
    """The folders and files that rows of the database speak of."""
    jobs = Job.objects.filter(state=Job.State.DONE, personal=False, parent=None)
    folder, media = media_folder(), MediaFile.objects.values_list("file", flat=True)
    return {job.folder for job in jobs.only("pk")} | {folder / name for name in media}


def _files(roots: list[Path]) -> Iterator[Path]:
    for root in roots:
        for path in [root, *root.rglob("*")]:
            parts = path.relative_to(home()).parts
            unfinished = any(part.startswith(".") for part in parts)
            uploaded = parts[0] == "jobs" and "uploads" in parts
            if path.is_file() and not (unfinished or uploaded):
                yield path
