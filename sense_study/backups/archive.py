"""Writing and restoring the backup file."""

import json
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.db.migrations.loader import MigrationLoader
from django.db.models import Q
from django.utils import timezone

from predictor.models import Job, Worker
from predictor.sense.errors import SenseError
from predictor.sense.files.home import home
from predictor.sense.files.writing import replacing
from predictor.sense.progress import Progress
from sense_study.backups.databases import copy_rows, snapshot, sqlite_file
from sense_study.survey.models import Participant, Study

FORMAT = 1
MANIFEST = "backup.json"
DATABASE = "database.sqlite3"
KEPT = ("secret_key", "first_password", "models", "vectors", "pools")
"""The rest of the data folder is caches and downloads, which come back by themselves."""


def default_name() -> str:
    return f"sense-study-{timezone.now():%Y-%m-%d-%H%M%S}.zip"


def write_backup(out: Path, progress: Progress) -> None:
    with TemporaryDirectory(dir=home()) as scratch, replacing(out) as draft:
        database = Path(scratch) / DATABASE
        snapshot(database, progress)
        files = {DATABASE: database} | {f"home/{p.relative_to(home())}": p for p in _files()}
        manifest = {"format": FORMAT, "made": timezone.now().isoformat(), "schema": _schema()}
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest))
            for done, (name, path) in enumerate(files.items()):
                progress("Packing", done, len(files))
                archive.write(path, name)


def restore_backup(path: Path, progress: Progress) -> None:
    """Fill an installation that holds nothing of value yet."""
    if Study.objects.filter(is_demo=False).exists() or Participant.objects.people().exists():
        raise SenseError(
            "This installation already holds studies or answers, which a restore would replace. "
            "Point SENSE_HOME (and DATABASE_URL, if you use it) at a new, empty place."
        )
    if Worker.silent_lanes() != set(Job.Lane.values):
        raise SenseError("Stop the server and its workers before you restore.")
    with TemporaryDirectory(dir=home()) as scratch:
        _unpack(path, Path(scratch))
        with sqlite_file(Path(scratch) / DATABASE) as source:
            Worker.objects.using(source).delete()
            Job.objects.using(source).filter(Q(personal=True) | ~Q(state=Job.State.DONE)).delete()
            shutil.copytree(Path(scratch) / "home", home(), dirs_exist_ok=True, copy_function=_own)
            home().chmod(0o700)
            copy_rows(source, "default", progress)


def _own(source: str, target: str) -> None:
    Path(source).chmod(0o600)
    shutil.move(source, target)


def _files() -> Iterator[Path]:
    results = Job.objects.filter(state=Job.State.DONE, personal=False, parent=None).only("pk")
    for root in [*(home() / name for name in KEPT), *(job.folder for job in results)]:
        for path in [root, *root.rglob("*")]:
            parts = path.relative_to(home()).parts
            unfinished = any(part.startswith(".") for part in parts)
            uploaded = parts[0] == "jobs" and "uploads" in parts
            if path.is_file() and not (unfinished or uploaded):
                yield path


def _schema() -> list[str]:
    return sorted(".".join(key) for key in MigrationLoader(None).graph.nodes)


def _unpack(path: Path, folder: Path) -> None:
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] > FORMAT or not set(manifest["schema"]) <= set(_schema()):
                raise SenseError(f"{path.name} is from a newer sense-study. Upgrade, then restore.")
            if (
                sum(entry.file_size for entry in archive.infolist())
                > shutil.disk_usage(folder).free
            ):
                raise SenseError(f"There is too little free disk space to unpack {path.name}.")
            archive.getinfo(DATABASE)
            archive.extractall(folder)
    except (BadZipFile, KeyError, ValueError, zlib.error) as error:
        raise SenseError(f"{path.name} is damaged, or is not a sense-study backup.") from error
