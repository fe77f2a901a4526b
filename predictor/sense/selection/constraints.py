"""What each preset demands of a study's words."""

from collections.abc import Container

PAPER_THRESHOLD = 0.5

LENGTH_GAP = 0.3
STANDARDISED_GAP = 0.25
COVARIATES = {"old20": "OLD20", "bigram": "Bigram frequency", "wordlikeness": "Word-likeness"}
ENDING_GAP = 0.2
ENDING_LENGTHS = (1, 2, 3, 4)
QUESTION_LENGTH_GAP = 0.75  # under a letter, so the targets are never all longer or all shorter
QUESTION_ENDING_GAP = 0.5
TWIN_EDITS = 2
HIGH_ELSEWHERE = 0.1  # the top share of the pool that counts as high on another modality
CUE_SHARE = 0.06  # of a role's words in a modality, that may share four letters or recall one word
FAMILY_USES = 2  # words of one family in a whole study
EASE = 0.06  # the rating that the most word-like word is worth, over the least
LAST_RESORT = 1.0  # the merit lost by breaking a preference: more than any difference in rating

ROUNDING = 1e-9

MATCHING = {
    "length": LENGTH_GAP,
    "standardised": STANDARDISED_GAP,
    "ending": ENDING_GAP,
    "question_length": QUESTION_LENGTH_GAP,
    "question_ending": QUESTION_ENDING_GAP,
    "edits": TWIN_EDITS,
}
PRESETS = {
    "matched": MATCHING | {"high_elsewhere": HIGH_ELSEWHERE},
    "paper": {"threshold": PAPER_THRESHOLD},
}


def covariates(columns: Container[str]) -> list[str]:
    return [name for name in COVARIATES if name in columns]


def bars_families(columns: Container[str], form: str) -> bool:
    """Not where the targets are meant to share a form, nor among words from release 0.1.0.

    Those have no word-likeness, and their pools and drafts keep the rules that they were made for.
    """
    return "wordlikeness" in columns and not form


def cue_limit(words: int) -> int:
    return max(2, int(CUE_SHARE * words))


def is_part_of_form(ending: str, form: str) -> bool:
    """A study of `-ash` must let `-h`, `-sh` and `-lash` mark out its targets."""
    if form.startswith("/-"):
        return True  # an ending in phonemes has many spellings
    return form.startswith("-") and (form.endswith(ending) or ending.endswith(form[1:]))


def ending_limit(gap: float, targets: int, distractors: int) -> float:
    """The gap allowed in an ending's share. One word alone may always have any ending."""
    return max(gap, 1 / min(targets, distractors))
