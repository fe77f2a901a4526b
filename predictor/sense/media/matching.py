"""Which file a name means, when the name was typed by hand. A doubt is never settled by luck."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from unicodedata import normalize

from predictor.sense.grouping import grouped
from predictor.sense.media.kinds import Wanted, kind_of
from predictor.sense.media.sources import Entry
from predictor.sense.wording import listed

Fit = tuple[int, bool, bool]
"""Parts of the path that agree; whether their letter case does; whether the path is the whole."""


@dataclass
class Matches:
    found: dict[Wanted, list[Entry]] = field(default_factory=dict)
    """Several files only where they fit equally well. They may yet be copies of one another."""
    missing: dict[Wanted, str] = field(default_factory=dict)
    """With the nearest miss, if there is one."""
    unclear: list[str] = field(default_factory=list)


def match(wanted: Sequence[Wanted], entries: Sequence[Entry]) -> Matches:
    """Letter case, accents' encoding, enclosing folders and the extension may all be left out."""
    paths = {entry: _parts(entry.path) for entry in entries}
    levels = zip(*(parts[:-1] for parts in paths.values()), strict=False)
    top = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    by_stem = grouped(paths, lambda entry: stem(paths[entry][-1]).casefold())
    matches = Matches()
    claims: dict[tuple[str, Entry], dict[Wanted, Fit]] = defaultdict(dict)
    for want in wanted:
        name = _parts(want.name)
        near = by_stem.get(stem(name[-1]).casefold(), [])
        fits = {e: fit for e in near if (fit := _fit(want.kind, name, paths[e], top))}
        matches.missing[want] = near[0].path if near else ""
        for entry in (e for e in fits if fits[e] == max(fits.values())):
            claims[want.kind, entry][want] = fits[entry]
    # Ba.wav and bA.wav, or male/a.wav and female/a.wav, are two recordings: one file is not both.
    for (_, entry), fits_of in claims.items():
        closest = max(fit[:2] for fit in fits_of.values())
        best = [want for want, fit in fits_of.items() if fit[:2] == closest]
        if len({_identity(want) for want in best}) > 1:
            matches.unclear.append(f"{entry.path} could be any of {listed([w.name for w in best])}")
        for want in best:
            matches.found.setdefault(want, []).append(entry)
            matches.missing.pop(want, None)
    return matches


def _fit(kind: str, name: list[str], path: list[str], top: int) -> Fit | None:
    """`top` folders enclose the whole upload, so they may have any name."""
    if stem(name[-1]) == name[-1] and kind_of(path[-1]) == kind:
        path = [*path[:-1], stem(path[-1])]
    shared = min(len(name), len(path))
    ours, theirs = name[-shared:], path[-shared:]
    if _loose(ours) != _loose(theirs):
        return _fit(kind, name, path[top:], 0) if top else None
    same_case = [*map(stem, ours)] == [*map(stem, theirs)]
    return shared, same_case, len(path) - shared <= top


def _loose(parts: list[str]) -> str:
    return "/".join(parts).casefold().replace(".jpeg", ".jpg")


def _identity(want: Wanted) -> tuple[str, ...]:
    return tuple(map(stem, _parts(want.name)))


def _parts(path: str) -> list[str]:
    parts = [part.strip() for part in normalize("NFC", path).replace("\\", "/").split("/")]
    return [part for part in parts if part not in ("", ".", "..")] or [""]


def stem(name: str) -> str:
    """Only a known extension comes off: `ba.2` is all name."""
    return name.rpartition(".")[0] if kind_of(name) else name
