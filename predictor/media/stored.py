"""Keeping media. Each row has a file of its own, so that none is ever deleted from under another.

A copy of a study takes hard links, so the disk holds the bytes once, until their last use goes.
"""

import os
import secrets
import shutil
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from django.db import transaction

from predictor.bulk import batches, insert_rows
from predictor.models import MediaFile, StimulusSet
from predictor.models.media import media_folder
from predictor.sense.files.writing import write_whole
from predictor.sense.media.checking import Checked
from predictor.sense.media.kinds import PICTURE, SOUND, Wanted
from predictor.sense.wording import listed

ORPHAN_SECONDS = 24 * 3600


@transaction.atomic
def attach_media(stimuli: StimulusSet, checked: Checked) -> None:
    """In the place of any files of the same names. Call it inside the block that checked them."""
    before = media_of(stimuli)
    if checked.show_spelling is not None and not before:
        stimuli.show_spelling = checked.show_spelling
        stimuli.save(update_fields=["show_spelling"])
    drop_media(row for wanted, row in before.items() if wanted in checked.files)
    files = checked.files.items()
    _keep(stimuli, [(staged.path, wanted._asdict() | staged.facts) for wanted, staged in files])


def copy_media(source: StimulusSet, copy: StimulusSet) -> None:
    copy.show_spelling = source.show_spelling
    copy.save(update_fields=["show_spelling"])
    folder, kept = media_folder(), on_disk()
    _keep(
        copy, [(folder / row["file"], row) for row in source.media.values() if row["file"] in kept]
    )


def _keep(stimuli: StimulusSet, files: Iterable[tuple[Path, Mapping[str, object]]]) -> None:
    """Each file with the fields of its row. Participants' answers wait while this runs."""
    own = [field for field in MediaFile._meta.concrete_fields if not field.primary_key]
    defaults, folder, rows = {f.attname: f.get_default() for f in own}, media_folder(), []
    folder.mkdir(exist_ok=True)
    for source, facts in files:
        name = secrets.token_hex(16) + source.suffix
        try:
            os.link(source, f"{folder}/{name}")
        except OSError:  # a disk without hard links
            shutil.copyfile(source, folder / name)
        row = {**facts, "stimuli_id": stimuli.pk, "file": name}
        rows.append([row.get(column, default) for column, default in defaults.items()])
    insert_rows(MediaFile, list(defaults), rows)


def drop_media(rows: Iterable[MediaFile]) -> None:
    """The files go once the rows have gone for good."""
    rows = list(rows)
    for some in batches(rows, 500):
        MediaFile.objects.filter(pk__in=[row.pk for row in some]).delete()
    transaction.on_commit(partial(_remove, [row.file for row in rows]), robust=True)


def media_of(stimuli: StimulusSet) -> dict[Wanted, MediaFile]:
    return {Wanted(row.kind, row.name): row for row in stimuli.media.all()}


def wanted_by(stimuli: StimulusSet) -> list[Wanted]:
    names = stimuli.items.order_by("pk").values_list(SOUND, PICTURE)
    each = (Wanted(*pair) for row in names for pair in zip((SOUND, PICTURE), row, strict=True))
    return [wanted for wanted in dict.fromkeys(each) if wanted.name]


def missing_media(stimuli: StimulusSet) -> list[Wanted]:
    if not (wanted := wanted_by(stimuli)):
        return []
    kept, rows = on_disk(), stimuli.media.values_list("kind", "name", "file")
    there = {(kind, name) for kind, name, file in rows if file in kept}
    return [name for name in wanted if name not in there]


def media_problems(stimuli: StimulusSet) -> list[str]:
    """Why nobody can be shown the study yet, if they cannot."""
    names = listed([wanted.name for wanted in missing_media(stimuli)], 10)
    return [f"Sounds or pictures are missing: {names}."] * bool(names)


def clear_orphans() -> None:
    """Delete the files of work that was undone or killed. A new one may yet get its row."""
    if kept := on_disk():
        for name in kept - set(MediaFile.objects.values_list("file", flat=True)):
            with suppress(FileNotFoundError):
                if (media_folder() / name).stat().st_ctime < time.time() - ORPHAN_SECONDS:
                    (media_folder() / name).unlink()


def put_back(row: MediaFile, source: Path) -> None:
    """Under the address that it had, which pages and browsers remember."""
    write_whole(row.path, source.read_bytes())


def on_disk() -> set[str]:
    return set(os.listdir(folder)) if (folder := media_folder()).exists() else set()  # noqa: PTH208


def _remove(names: list[str]) -> None:
    folder = media_folder()
    for name in names:
        (folder / name).unlink(missing_ok=True)
