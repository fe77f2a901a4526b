"""What a researcher asks to have composed, and the items that it comes to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from predictor.sense.composing.asking import checked_asks, checked_labels
from predictor.sense.composing.drawing import draw_items
from predictor.sense.composing.items import Items, items_of, read_items
from predictor.sense.composing.plan import Plan, plan_for, task_named
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading
from predictor.sense.files.roles import File
from predictor.sense.media.kinds import kind_of, wanted_in
from predictor.sense.media.matching import match
from predictor.sense.media.sources import Source, entries_of
from predictor.sense.pools.pool import load_pool
from predictor.sense.provenance import Composed, StimuliRecord, source_of
from predictor.sense.wording import listed
from predictor.sense.words.languages import language_named, language_of


@dataclass(frozen=True)
class Composition:
    """What she asks for. With no file of items and no pool, the media are the items."""

    task: str
    ask: Sequence[tuple[str, str]]
    items: File | None = None
    pasted: bool = False
    pool: str = ""
    count: int = 0
    media: Source | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    points: Sequence[int] | None = None
    shape: Mapping[str, int | None] = field(default_factory=dict)
    """As `plan_for` takes it."""
    seed: int = 0
    language: str = ""
    made_up: bool = False
    show_spelling: bool = False
    title: str = ""


class Prepared(NamedTuple):
    items: Items
    plan: Plan
    asks: dict[str, str]
    labels: dict[str, str]
    record: StimuliRecord


def prepare(asked: Composition) -> Prepared:
    """Read and check all but the media, which is quick."""
    task, asks = task_named(asked.task, asked.points), checked_asks(asked.ask)
    items, record = _items(asked, list(asks))
    plan = plan_for(task, len(items.table), len(asks), sounds=items.sounds, **asked.shape)
    record |= {"seed": asked.seed, "planned": {"people": plan.people}}
    return Prepared(items, plan, asks, checked_labels(asked.labels, asks, plan), record)


def check_media_names(asked: Composition, items: Items) -> None:
    """Without decoding any file."""
    if asked.media:
        with entries_of(asked.media) as entries:
            missing = match(wanted_in(items.table), entries).missing
        if missing:
            names = listed([wanted.name for wanted in missing])
            raise SenseError(f"The items name sounds or pictures that are missing: {names}.")


def _items(asked: Composition, dimensions: list[str]) -> tuple[Items, StimuliRecord]:
    if bool(asked.pool) != bool(asked.count):
        raise SenseError("A pool and a number of words to draw go together.", "pool", "count")
    if asked.pool:
        return _drawn(asked, dimensions)
    if asked.items and asked.pasted:
        items, source = read_items(asked.items), Composed(source="pasted")
    elif asked.items:
        items, source = read_items(asked.items), Composed(source="file")
        source["file"] = source_of(asked.items)
    elif asked.media:
        items, source = _media_items(asked.media), Composed(source="media")
    else:
        raise SenseError("Give the items, or a pool to draw them from.", "items", "pool")
    if asked.made_up:
        source["made_up"] = True
    return items, {"composed": source, "language": language_named(asked.language).code}


def _media_items(media: Source) -> Items:
    """Each sound or picture as an item of its own."""
    with entries_of(media) as entries:
        paths = sorted(entry.path for entry in entries if kind_of(entry.path))
    names = [path.rpartition("/")[2] for path in paths]
    return items_of(names if len({*names}) == len(names) else paths, "The set of files")


def _drawn(asked: Composition, dimensions: list[str]) -> tuple[Items, StimuliRecord]:
    pool = load_pool(asked.pool)
    language = language_of(pool.provenance)
    if asked.language and language_named(asked.language).code != language.code:
        raise SenseError(f"The pool {pool.name!r} is in {language.name}.", "language")
    record: StimuliRecord = {
        "composed": {"source": "pool", "made_up": True},
        "language": language.code,
        "pool": pool.provenance,
        "model": pool.provenance["model"],
        "vetoes": [],
    }
    return Items(draw_items(pool, asked.count, dimensions, asked.seed), Reading(pool.name)), record
