"""Filling a new installation from a backup file."""

import json
import shutil
import zlib
from datetime import datetime
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.db.models import Q

from predictor.models import Job, Worker
from predictor.sense.errors import SenseError
from predictor.sense.files.downloads import file_hash
from predictor.sense.files.home import folder, home
from predictor.sense.files.scratch import scratch
from predictor.sense.progress import Progress
from sense_study.backups.archive import DATABASE, FORMAT, MANIFEST, STORES, schema
from sense_study.backups.databases import copy_rows, sqlite_file
from sense_study.processes.presence import alone
from sense_study.survey.models import Participant, Study


def restore_backup(path: Path, progress: Progress) -> datetime:
    """Fill an installation that holds nothing of value yet. Says when the backup was made."""
    with alone(), scratch(home()) as unpacked:
        if Study.objects.filter(is_demo=False).exists() or Participant.objects.people().exists():
            raise SenseError(
                "This installation already holds studies or answers, which a restore would "
                "replace. Point SENSE_HOME (and DATABASE_URL, if you use it) at a new, empty place."
            )
        made = _unpack(path, unpacked)
        _refuse_namesakes(unpacked / "home")
        with sqlite_file(unpacked / DATABASE) as source:
            Worker.objects.using(source).delete()
            Job.objects.using(source).filter(Q(personal=True) | ~Q(state=Job.State.DONE)).delete()
            _move_in(unpacked / "home")
            copy_rows(source, "default", progress)
    return made


def _stored(root: Path) -> list[Path]:
    return [path.relative_to(root) for store in STORES for path in sorted(root.glob(f"{store}/*"))]


def _refuse_namesakes(root: Path) -> None:
    """Studies refer to a model or pool by name, so neither of two can give way to the other."""
    taken = [name for name in _stored(root) if (home() / name).exists()]
    if differing := [str(n) for n in taken if _contents(root / n) != _contents(home() / n)]:
        raise SenseError(
            f"The backup and this installation each have their own {', '.join(differing)}. "
            f"Nothing was changed. Rename yours in {home()}, or point SENSE_HOME at a new folder."
        )


def _contents(root: Path) -> dict[Path, str]:
    files = (path for path in [root, *root.rglob("[!.]*")] if path.is_file())
    return {path.relative_to(root): file_hash(path) for path in files}


def _move_in(root: Path) -> None:
    """A model or pool arrives whole, so a restore that was cut short can be run again."""
    for path in root.rglob("*"):
        path.chmod(0o700 if path.is_dir() else 0o600)
    for name in _stored(root):
        if not (home() / name).exists():
            shutil.move(root / name, folder(*name.parent.parts))
    for store in STORES:
        shutil.rmtree(root / store, ignore_errors=True)
    shutil.copytree(root, home(), dirs_exist_ok=True, copy_function=shutil.move)
    home().chmod(0o700)


def _unpack(path: Path, into: Path) -> datetime:
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] > FORMAT or not set(manifest["schema"]) <= set(schema()):
                raise SenseError(f"{path.name} is from a newer sense-study. Upgrade, then restore.")
            if sum(entry.file_size for entry in archive.infolist()) > shutil.disk_usage(into).free:
                raise SenseError(f"There is too little free disk space to unpack {path.name}.")
            archive.getinfo(DATABASE)
            archive.extractall(into)
            return datetime.fromisoformat(manifest["made"])
    except (BadZipFile, KeyError, ValueError, zlib.error) as error:
        raise SenseError(f"{path.name} is damaged, or is not a sense-study backup.") from error
