"""A study's questions under their Qualtrics ids, which the CSV, the QSF and the import share."""

import re
from dataclasses import dataclass

import pandas as pd

from predictor.sense.grouping import grouped
from predictor.sense.questions import Asked, Task
from predictor.sense.questions.design import labels_in, picks_in, words_by_question

CONSENT_ID = "QID1"
CONSENT_TAG = "consent"
TIMES = ("First Click", "Last Click", "Page Submit", "Click Count")
SHUFFLE_ID = "FL_2"
"""The randomiser that orders the modalities."""
PAGE_FIELDS = ("Question", "Items")
"""The embedded data that say what a page showed, each after the page's name."""
PAGES_IN_ORDER = "PagesInOrder"
_ASKS = ["question", "modality", "prompt", "cue", "labels"]


@dataclass(frozen=True, eq=False)
class Numbered:
    """One question under its ids. Its words are choices 1, 2, 3 and so on."""

    tag: str
    asked: Asked
    qid: str
    timer_id: str
    block: str = ""
    randomiser_id: str = ""

    @property
    def timer_tag(self) -> str:
        return f"{self.tag}_time"


def numbered(design: pd.DataFrame, task: Task) -> list[Numbered]:
    words = words_by_question(design)
    asks = design.drop_duplicates("question").reindex(columns=_ASKS).astype(object).fillna("")
    modalities = {modality: at for at, modality in enumerate(design["modality"].unique())}
    # Display order names a block, so the names must be unique and alphanumeric.
    blocks = [re.sub("[^A-Za-z0-9]", "x", str(tag)) for tag in words]
    if len({block.lower() for block in blocks}) < len(blocks):
        blocks = [f"{block}n{number}" for number, block in enumerate(blocks, 1)]
    items = []
    rows = zip(asks.to_numpy().tolist(), picks_in(design).tolist(), strict=True)
    for at, ((tag, modality, prompt, cue, labels), picks) in enumerate(rows):
        asked = Asked(task, prompt, picks, tuple(words[tag]), modality, cue, labels_in(labels))
        ids = f"QID{at + 2}", f"QID{at + 2 + len(words)}"
        items.append(Numbered(str(tag), asked, *ids, blocks[at], f"FL_{modalities[modality] + 3}"))
    return items


def check_tag(number: int) -> str:
    """An attention check's name in the QSF, counting from 1."""
    return f"AttentionCheck{number}"


def page_tag(number: int) -> str:
    return f"Page{number}"


def page(number: int, task: Task, options: int, after: int) -> Numbered:
    """A page of an export by page, like a question whose text and words are piped in.

    Its QIDs come `after` those of the questions.
    """
    tag, qid = page_tag(number), after + 2 * number
    words = tuple(f"Item {at + 1}" for at in range(options))
    return Numbered(tag, Asked(task, f"[{tag}Question]", 1, words), f"QID{qid}", f"QID{qid + 1}")


def page_items(asked: Asked) -> str:
    return f"{asked.cue}: " * bool(asked.cue) + " | ".join(asked.words)


def background_ids(items: list[Numbered], number: int) -> tuple[str, str]:
    """The tag and QID of a background question, counting from 1."""
    return f"background{number}", f"QID{2 * len(items) + 1 + number}"


def randomisers(items: list[Numbered]) -> dict[str, list[Numbered]]:
    """Each modality's questions, under the id of the randomiser that draws from them."""
    return grouped(items, lambda item: item.randomiser_id)


def full_set(items: list[Numbered], per_modality: int) -> int:
    """How many questions one person answers."""
    return sum(min(per_modality, len(own)) for own in randomisers(items).values())
