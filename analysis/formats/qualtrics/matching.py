"""Which columns of an export belong to which question of the design."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.layout import Numbered
from analysis.formats.qualtrics.names import Names, folded, plain
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key
from predictor.sense.grouping import grouped
from predictor.sense.wording import listed

_ORDER = re.compile(r"(.+)[_ ]DO(?:[_ ](\d+))?|DO-Q-(.+)", re.IGNORECASE)
_SPLIT = re.compile(r"(.+)[_ ](\d+)")
_TIMER = re.compile(r"(.+?)(?:[_ ](?:time|timer|timing|t))?[_ ]Page[ ._]?Submit", re.IGNORECASE)


@dataclass(eq=False)
class Field:
    """One question's columns, each under its choice's number. A joined column is under ""."""

    tag: str
    qid: str
    answers: dict[str, Column] = field(default_factory=dict)
    orders: dict[str, Column] = field(default_factory=dict)
    timer: Column | None = None
    words: set[str] = field(default_factory=set)
    """The design's words that its labels or its first answers name."""

    @property
    def first(self) -> Column:
        return next(iter(self.answers.values()))

    def asks(self, prompt: str) -> bool:
        return name_key(plain(self.first.label)).startswith(name_key(plain(prompt)))

    def timed_as(self, item: Numbered) -> bool:
        """Whether it has the timer that our own files give that question. A workbook has no ids."""
        if self.timer is None or self.timer.import_id:
            return self.timer is not None and self.timer.qid == item.timer_id
        return name_key(self.timer.name) == name_key(f"{item.timer_tag} Page Submit")


def match(
    columns: list[Column], sample: list[list[str]], items: list[Numbered], as_text: bool, file: str
) -> tuple[dict[Numbered, Field], list[Field]]:
    """Each question's columns, by our own ids, its name or its words, and the fields left over."""
    matched = _own_fields(columns, items)
    taken = {column for found in matched.values() for column in _columns(found)}
    free = fields_in((c for c in columns if c not in taken), {i.tag.casefold() for i in items})
    if len(matched) < len(items):
        free = _pair_the_rest(matched, free, sample, items, as_text)
    if missing := [item.tag for item in items if item not in matched]:
        raise SenseError(
            f"{file} has no column, or several, for the design's question {listed(missing, 5)}. "
            "Give each question the same name in both files, or export with choice text."
        )
    return {item: matched[item] for item in items}, free


def _columns(found: Field) -> list[Column | None]:
    return [*found.answers.values(), *found.orders.values(), found.timer]


def _own_fields(columns: list[Column], items: list[Numbered]) -> dict[Numbered, Field]:
    """Those with the name, the QID and the timer that we gave them. Any name is safe here."""
    owners = {qid: item for item in items for qid in (item.qid, item.timer_id)}
    fields = {item: Field(item.tag.casefold(), item.qid) for item in items}
    for column in columns:
        item, name = owners.get(column.qid), column.name.casefold()
        if item and name.startswith(fields[item].tag):
            tag, part, choice = _parts(f"q{name.removeprefix(fields[item].tag)}", column, set())
            if tag == "q" and part == "timer":
                fields[item].timer = column
            elif tag == "q":
                getattr(fields[item], part).setdefault(choice, column)
    return {item: found for item, found in fields.items() if found.answers and found.timed_as(item)}


def _pair_the_rest(
    matched: dict[Numbered, Field],
    fields: list[Field],
    sample: list[list[str]],
    items: list[Numbered],
    as_text: bool,
) -> list[Field]:
    words = {item: set(map(folded, item.asked.words)) for item in items}
    rated = all(len(item.asked.words) == 1 for item in items)
    free = dict.fromkeys(_statements(fields) if rated else fields)
    vocabulary = Names(list(set().union(*words.values())))
    for found in free:
        found.words = _words_named(found, [] if rated else sample, vocabulary, as_text)
    tagged = grouped(items, lambda item: item.tag.casefold())
    numbered = grouped(items, lambda item: item.qid)
    offering = defaultdict(list)
    for item in items:
        for word in words[item]:
            offering[word].append(item)
    if rated:
        _read_mentions(list(free), vocabulary, offering)
    named = set().union(*(found.words for found in free))

    def by_tag(found: Field) -> list[Numbered]:
        return tagged.get(found.tag, [])

    def by_words(found: Field) -> list[Numbered]:
        some = min((offering[word] for word in found.words), key=len, default=[])
        return [item for item in some if found.words <= words[item]]

    def pair(
        candidates: Callable[[Field], list[Numbered]], fits: Callable[[Numbered, Field], object]
    ) -> None:
        """Pair each question with the one field that fits it, if that fits no other."""
        fitting = {f: [i for i in candidates(f) if i not in matched and fits(i, f)] for f in free}
        claims = Counter(item for some in fitting.values() for item in some)
        for found, some in fitting.items():
            if len(some) == 1 and claims[some[0]] == 1:
                matched[some[0]] = found
                del free[found]

    pair(by_tag, lambda i, f: f.words and f.words <= words[i])
    pair(by_words, lambda i, f: f.asks(i.asked.prompt))
    # Other questions are refused later, by the cell that names a strange word.
    pair(by_tag, lambda i, f: not rated or not (f.words or words[i] & named))
    pair(by_words, lambda i, f: len(f.words) >= i.asked.picks)
    if matched and all(item.qid == found.qid for item, found in matched.items()):
        pair(lambda f: numbered.get(f.qid, []), lambda i, f: f.asks(i.asked.prompt))
    return list(free)


def _read_mentions(
    fields: list[Field], vocabulary: Names, offering: dict[str, list[Numbered]]
) -> None:
    """Where most items are named somewhere in a question's text, that says whose rating it is."""
    mentions = {
        found: vocabulary.mentioned(found.first.label)
        for found in fields
        if not found.words and found.first.label != found.first.name
    }
    uses = Counter(word for some in mentions.values() for word in some)
    # An item such as "round" may also be in the wording that many questions share.
    telling = {word for word, count in uses.items() if count <= len(offering[word])}
    if 2 * len(telling) > len(offering):
        for found, some in mentions.items():
            if len(some & telling) == 1:
                found.words = some & telling


def _statements(fields: list[Field]) -> Iterable[Field]:
    """Where a question has one item, each row of a matrix is a question."""
    for found in fields:
        if len(found.answers) == 1:
            yield found
        else:
            yield from (Field(c.name.casefold(), c.qid, {"": c}) for c in found.answers.values())


def fields_in(columns: Iterable[Column], tags: set[str]) -> list[Field]:
    """Names may repeat, so a field is known by its QID, or else by its run of columns."""
    named: dict[str, list[Field]] = defaultdict(list)
    for column in columns:
        (tag, part, choice), qid = _parts(column.name.casefold(), column, tags), column.qid
        same = [f for f in named[tag] if part == "timer" or not (qid and f.qid) or f.qid == qid]
        if part == "timer":
            named[tag] = same or [Field(tag, "")]  # it may stand before its question
            named[tag][-1].timer = column
            continue
        held = getattr(same[-1], part) if same else {}
        if not same or choice in held or (held and ("" in held or not choice)):
            same = [Field(tag, qid)]
            named[tag] += same
        same[-1].qid = same[-1].qid or qid
        getattr(same[-1], part)[choice] = column
    return [found for fields in named.values() for found in fields if found.answers]


def _parts(name: str, column: Column, tags: set[str]) -> tuple[str, str, str]:
    """The question's tag, the part of it that this column holds, and the choice's number."""
    if name in tags and not column.choice_id:
        return name, "answers", ""
    if timer := _TIMER.fullmatch(name):
        return timer[1], "timer", ""
    if order := _ORDER.fullmatch(name):
        return order[1] or order[3], "orders", order[2] or ""
    split = _SPLIT.fullmatch(name)
    if split and (column.choice_id or not re.fullmatch(r"QID\d+", column.import_id)):
        return split[1], "answers", split[2]
    return name, "answers", ""


def _words_named(
    found: Field, sample: list[list[str]], vocabulary: Names, as_text: bool
) -> set[str]:
    if "" in found.answers and sample:
        pieces = {
            piece for cell in {row[found.first.at] for row in sample} for piece in cell.split(",")
        }
        named = [vocabulary.find(piece) for piece in pieces if as_text or not piece.isdecimal()]
    else:
        named = [vocabulary.ending(c.label) for c in found.answers.values() if c.label != c.name]
    return {vocabulary.texts[at] for at in named if at is not None}
