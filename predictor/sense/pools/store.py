"""Where pools are kept. Listing them needs only the standard library."""

import json
import re
from pathlib import Path
from typing import Any

from predictor.sense.errors import SenseError
from predictor.sense.files.home import SHIPPED, folder

SHIPPED_POOL = "shipped"
FORMAT = 1
RECORD = "pool.json"
VERDICTS = "verdicts.tsv.gz"

_is_name = re.compile(r"[a-z0-9][a-z0-9_-]{0,99}").fullmatch


def pool_names() -> list[str]:
    """The shipped pool, then the user's."""
    own = sorted(filter(_is_name, (p.parent.name for p in folder("pools").glob(f"*/{RECORD}"))))
    return [name for name in (SHIPPED_POOL, *own) if (_place(name) / RECORD).exists()]


def _place(name: str) -> Path:
    return SHIPPED / "pool" if name == SHIPPED_POOL else folder("pools") / name


def pool_folder(name: str) -> Path:
    if not _is_name(name) or not (_place(name) / RECORD).exists():
        raise SenseError(f"There is no pool named {name!r}. Pools: {', '.join(pool_names())}.")
    return _place(name)


def new_pool_folder(name: str) -> Path:
    """Where a pool of this name would go. A pool is never replaced: studies refer to it."""
    if not _is_name(name):
        raise SenseError("A pool's name is up to 100 lower-case letters, digits, - and _.")
    if name == SHIPPED_POOL or _place(name).exists():
        raise SenseError(f"There is already a pool named {name!r}. Choose another name.")
    return _place(name)


def free_pool_name(wish: str) -> str:
    """`wish`, with a number after it if it is taken."""
    stem = re.sub(r"[^a-z0-9_-]+", "-", wish.lower()).strip("-_")[:90] or "pool"
    name, number = stem, 1
    while name == SHIPPED_POOL or _place(name).exists():
        number += 1
        name = f"{stem}-{number}"
    return name


def pool_record(name: str) -> dict[str, Any]:
    """A pool's provenance, without loading its words."""
    try:
        record: dict[str, Any] = json.loads((pool_folder(name) / RECORD).read_bytes())
        newer = record.pop("format") > FORMAT
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise damaged_pool(name) from error
    if newer:
        raise SenseError(f"The pool {name!r} was made by a later release. Upgrade sense-study.")
    if not record.keys() >= {"dimensions", "model", "model_fingerprint"}:
        raise damaged_pool(name)
    return record


def damaged_pool(name: str) -> SenseError:
    return SenseError(f"The pool {name!r} is damaged. Restore it from a backup.")
