"""What a researcher may say about a file, and what she has said. It is kept with the uploads."""

import json
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from django.forms import Form

from predictor.jobs import Run
from predictor.models import Job
from predictor.sense.files.reading import Column
from predictor.sense.files.writing import write_whole


@dataclass(frozen=True)
class Kind:
    """Of file. Its sheet can always be corrected."""

    label: str
    roles: Mapping[str, str] = field(default_factory=dict)
    """What a column can be, with its label."""
    several: Collection[str] = ()
    """The roles that more than one column may have."""
    scaled: Collection[str] = ()
    """The roles that have a scale."""
    needed: Collection[str] = ()
    """The roles that cannot be left without a column."""
    optional_header: bool = False
    more: type[Form] | None = None
    """Whatever else its reader may ask."""


@dataclass
class Correction:
    sheet: str | None = None
    header: bool | None = None
    columns: list[Column] = field(default_factory=list)
    """If there are any, no other column has a role."""
    more: dict[str, Any] = field(default_factory=dict)

    def named(self, role: str) -> list[str]:
        return [column.name for column in self.columns if column.role == role]


def correction(job: Job | Run, key: str) -> Correction:
    path = _path(job, key)
    said = json.loads(path.read_text()) if path.exists() else {}
    return Correction(**said | {"columns": [Column(**each) for each in said.get("columns", ())]})


def save_correction(job: Job, key: str, said: Correction) -> None:
    write_whole(_path(job, key), json.dumps(asdict(said)))


def _path(job: Job | Run, key: str) -> Path:
    return job.uploads / f"{key}.json"
