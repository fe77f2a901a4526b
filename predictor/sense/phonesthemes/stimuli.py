"""Questions whose targets carry a form, and whose distractors are matched words without it.

Both are drawn at random, blind to the model's rating. Preferring high-rated targets would credit
the form with the model's other cues. Matching on the rating would hide a real effect, because a
model learns the form from the norms: distractors would then need other cues to rate as high.
"""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.modalities import label
from predictor.sense.models.model import load_model
from predictor.sense.models.store import model_for, require_rating
from predictor.sense.phonesthemes.forms import Form, Hypothesis, Shapes
from predictor.sense.phonesthemes.nonces import LONGEST, form_pool
from predictor.sense.phonesthemes.search import FORM_SETTINGS, hypotheses_within
from predictor.sense.pools.pool import Pool, load_pool
from predictor.sense.pools.wanted import wanted_pool
from predictor.sense.progress import Progress, silent
from predictor.sense.questions.design import TARGET
from predictor.sense.selection.dealing import random_for
from predictor.sense.selection.matching import match_questions
from predictor.sense.selection.settings import Settings
from predictor.sense.selection.veto import places_of, replace_or_rematch
from predictor.sense.words.languages import LANGUAGES, language_named, language_of


def design_form_stimuli(
    hypotheses: Sequence[str],
    settings: Settings = FORM_SETTINGS,
    model: str = "",
    progress: Progress = silent,
    language: str = "",
) -> tuple[pd.DataFrame, Pool]:
    """A design with `settings.questions` for each hypothesis, such as `hand_arm:wr-`, and its pool.

    That is the language's usual pool, if it has been made and can supply every word. If not, all
    of the words are new, so that no target differs from its distractors in how it was made.
    """
    spoken = language_named(language)
    if spoken.code not in LANGUAGES:
        raise SenseError(f"Forms are grafted on installed words, and {spoken.name} has none.")
    usual = wanted_pool(spoken.code, model_for(spoken.code, model))
    wanted = hypotheses_within(hypotheses, usual.dimensions, spoken)
    if usual.is_stored:
        with suppress(SenseError):
            pool = load_pool(usual.pool)
            return draw_from(pool, wanted, settings, progress, spare=2), pool
    require_rating(usual.model)
    pool = form_pool(wanted, load_model(usual.model), settings, progress, spoken)
    return draw_from(pool, wanted, settings, progress), pool


def replace_form_word(
    design: pd.DataFrame, word: str, pool: Pool, settings: Settings, vetoed: Sequence[str] = ()
) -> pd.DataFrame:
    """The design with a matched word, drawn as blindly as the others, in the place of `word`."""
    pairs = design[["modality", "form"]].itertuples(index=False)
    tested = [
        Hypothesis(modality, Form.parse(form, language_of(pool.provenance)))
        for modality, form in pairs
    ]
    words = _Words(pool, list(dict.fromkeys(tested)))
    for place in places_of(design, word):
        rng = random_for(settings, word)
        sides = [
            side.assign(merit=(side["merit"] + rng.random(len(side))) / 2)
            for side in words.sides(tested[place])
        ]
        design = replace_or_rematch(design, place, sides, settings, vetoed)
    return design


def draw_from(
    pool: Pool,
    hypotheses: list[Hypothesis],
    settings: Settings,
    progress: Progress = silent,
    spare: int = 1,
) -> pd.DataFrame:
    """The design, if the pool has `spare` times the targets that it needs."""
    words = _Words(pool, hypotheses)
    parts: list[pd.DataFrame] = []
    used: set[str] = set()
    for number, hypothesis in enumerate(hypotheses, 1):
        progress("Matching words", number - 1, len(hypotheses))
        targets, others = (side[~side["word"].isin(used)] for side in words.sides(hypothesis))
        modality, form = hypothesis.modality, str(hypothesis.form)
        if len(targets) < spare * settings.needed[TARGET]:
            raise SenseError(
                f"{form} for {label(modality).lower()} needs {settings.needed[TARGET]} targets, "
                f"but only {len(targets)} made-up words with it pass the filters. Ask for fewer "
                "questions, or for a form that more real words have."
            )
        parts.append(match_questions(modality, targets, others, settings, f"Q{number}", form))
        used.update(parts[-1]["word"])
    return pd.concat(parts, ignore_index=True)


class _Words:
    """The part of a pool that was not chosen for its ratings, and which forms each word has."""

    def __init__(self, pool: Pool, hypotheses: list[Hypothesis]) -> None:
        sample = pool.sample.dropna(subset=list(pool.dimensions))
        self.table = sample[sample["word"].str.len() <= LONGEST]
        self.giveaways = pool.giveaways.loc[self.table.index]
        self.pool, self.hypotheses = pool, hypotheses
        spelled = self.table["word"].tolist()
        kinds = {hypothesis.form.phonemic for hypothesis in hypotheses}
        self.seen = {kind: Shapes(language_of(pool.provenance), kind) for kind in kinds}
        self.shapes = {kind: seen.of(spelled) for kind, seen in self.seen.items()}

    def sides(self, hypothesis: Hypothesis) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Possible targets and distractors. Their only `merit` is to give no modality away."""
        form, giveaway = hypothesis.form, self.giveaways[hypothesis.modality].to_numpy(bool)
        target, distractor = self._carrying(form), ~giveaway
        # A form that is itself a word, such as -ear, would rule out all of its carriers.
        if not giveaway[target].all():
            target &= ~giveaway
        # One letter is inside half of all words, and means something only at an edge.
        if len(form.text) > 1:
            distractor &= [form.text not in shape for shape in self.shapes[form.phonemic]]
        for other in self.hypotheses:
            has_other = self._carrying(other.form)
            distractor &= ~has_other
            if other.form.ending != form.ending:
                target &= ~has_other
        words = self.pool.on(hypothesis.modality).loc[self.table.index].drop(columns="giveaway")
        words = words.assign(merit=1.0 - self.giveaways.any(axis=1))
        return words[target], words[distractor]

    def _carrying(self, form: Form) -> np.ndarray:
        return np.array(self.seen[form.phonemic].carrying(form, self.shapes[form.phonemic]), bool)
