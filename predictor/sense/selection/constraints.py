"""What each preset demands of a study's words."""

PAPER_THRESHOLD = 0.5

LENGTH_GAP = 0.3
STANDARDISED_GAP = 0.25
COVARIATES = {"old20": "OLD20", "bigram": "Bigram frequency"}
ENDING_GAP = 0.2
ENDING_LENGTHS = (1, 2, 3, 4)
QUESTION_LENGTH_GAP = 0.75  # under a letter, so the targets are never all longer or all shorter
QUESTION_ENDING_GAP = 0.5
TWIN_EDITS = 2
HIGH_ELSEWHERE = 0.1  # the top share of the pool that counts as high on another modality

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


def is_part_of_form(ending: str, form: str) -> bool:
    """A study of `-ash` must let `-h`, `-sh` and `-lash` mark out its targets."""
    if form.startswith("/-"):
        return True  # an ending in phonemes has many spellings
    return form.startswith("-") and (form.endswith(ending) or ending.endswith(form[1:]))


def ending_limit(gap: float, targets: int, distractors: int) -> float:
    """The gap allowed in an ending's share. One word alone may always have any ending."""
    return max(gap, 1 / min(targets, distractors))
