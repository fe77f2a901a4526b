"""A study's media as files to share, which `checked_media` reads back."""

import json
import re
from collections import Counter
from zipfile import ZipFile

from django.utils.text import slugify

from predictor.models import StimulusSet
from predictor.sense.media.manifest import MAKING, MANIFEST
from predictor.sense.media.matching import stem


def pack_media(archive: ZipFile, stimuli: StimulusSet, folder: str = "materials/media") -> int:
    """Write the files as people met them, and say how many there were."""
    files, uses = [], Counter[str]()
    for row in stimuli.media.order_by("pk"):
        if row.path.exists():
            # Plain and lower-case, so that two names stay two files on any disk.
            plain = slugify(re.sub(r"[/\\.]", " ", stem(row.name)))[:80] or row.kind
            uses[plain + row.path.suffix] += 1
            number = uses[plain + row.path.suffix]
            name = plain + f".{number}" * (number > 1) + row.path.suffix
            archive.writestr(f"{folder}/{name}", row.path.read_bytes())
            making = {key: value for key in MAKING if (value := getattr(row, key))}
            facts = {"kind": row.kind, "name": row.name, "file": name, "sha256": row.sha256}
            files.append(facts | making)
    if files:
        content = {"show_spelling": stimuli.show_spelling, "files": files}
        archive.writestr(f"{folder}/{MANIFEST}", json.dumps(content, indent=2, ensure_ascii=False))
    return len(files)
