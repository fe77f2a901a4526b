"""What to look for and what to test. Importing this loads no numerical library."""

from collections.abc import Sequence
from dataclasses import dataclass

from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_HYPOTHESES
from predictor.sense.modalities import modality_named
from predictor.sense.phonesthemes.forms import Hypothesis
from predictor.sense.selection.settings import Settings
from predictor.sense.words.languages import ENGLISH, Language, language_named

FEWEST_WORDS = 5

PRESET = "forms"
"""What a study of forms records as its preset."""

FORM_SETTINGS = Settings(questions=8, per_participant=4)
"""A form's interval is over words, so it gets twice the questions of a modality in the paper."""


@dataclass(frozen=True)
class Search:
    phonemes: bool = False
    min_words: int = 10
    """The fewest morphological families that a form needs in order to be tested."""
    fdr: float = 0.05
    everything: bool = False
    """Whether to list the forms that were tested and not discovered, too."""
    language: str = ""
    """Of the norms' words. Without one it is English, and norms that look otherwise are refused."""

    def __post_init__(self) -> None:
        if self.min_words < FEWEST_WORDS:
            raise SenseError(f"A form needs at least {FEWEST_WORDS} words to be tested.")
        if not 0 < self.fdr < 1:
            raise SenseError("The false discovery rate must lie between 0 and 1, such as 0.05.")
        if self.phonemes and not (language := language_named(self.language)).voice:
            raise SenseError(
                f"{language.name} cannot be sounded out. Use its spelling.", "phonemes"
            )

    def check_norms(self, given: bool) -> None:
        """Before any are loaded: those that stand in for a missing file are English."""
        if not given and (language := language_named(self.language)) is not ENGLISH:
            raise SenseError(
                f"The Lancaster norms rate English words. Give norms for words in {language.name}.",
                "norms",
            )


def hypotheses_within(
    written: Sequence[str], dimensions: Sequence[str], language: Language
) -> list[Hypothesis]:
    """Each distinct hypothesis, with its modality spelled as in `dimensions`."""
    parsed = [Hypothesis.parse(each, language) for each in written]
    hypotheses = dict.fromkeys(
        Hypothesis(modality_named(h.modality, dimensions, "The model"), h.form) for h in parsed
    )
    if not 1 <= len(hypotheses) <= MAX_HYPOTHESES:
        raise SenseError(f"A study can test from 1 to {MAX_HYPOTHESES} forms.")
    return list(hypotheses)
