"""Uploads as files. Each keeps its own name, which messages give."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from django.core.files import File

from predictor.sense.files.home import home
from predictor.sense.files.scratch import scratch

Uploads = Mapping[str, File | None]


def save_uploads(uploads: Uploads, folder: Path) -> dict[str, Path | None]:
    paths: dict[str, Path | None] = dict.fromkeys(uploads)
    for key, upload in uploads.items():
        if upload:
            paths[key] = path = folder / key / Path(upload.name or key).name
            path.parent.mkdir(parents=True)
            with path.open("wb") as file:
                file.writelines(upload.chunks())
    return paths


@contextmanager
def on_disk(uploads: Uploads) -> Iterator[dict[str, Path | None]]:
    """For a form that reads them before any job starts."""
    with scratch(home()) as folder:
        yield save_uploads(uploads, folder)
