"""From filtered candidates and a model to a pool."""

from datetime import UTC, datetime

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.models.model import Model
from predictor.sense.models.store import check_suits
from predictor.sense.nonces.candidates import Candidates
from predictor.sense.nonces.verdicts import KEPT, funnel
from predictor.sense.norms import Norms
from predictor.sense.pools import giveaways, screening
from predictor.sense.pools.familiar import Familiar
from predictor.sense.pools.pool import MEASURES, WORD_COLUMNS, Pool
from predictor.sense.pools.recalling import rated_familiar_words
from predictor.sense.pools.resemblance import neighbours, resemblance, worth_rating
from predictor.sense.pools.workshop import Workshop
from predictor.sense.progress import Progress, silent
from predictor.sense.provenance import PoolRecord, language_code
from predictor.sense.words.languages import ENGLISH, Language, language_of
from predictor.sense.words.lexicon import familiar_words
from predictor.sense.words.wordlikeness import Trigrams, bigram_frequency, old20


def build_pool(
    candidates: Candidates,
    model: Model,
    progress: Progress = silent,
    *,
    budget: int | None = screening.BUDGET,
    look_alikes: bool = True,
    norms: Norms | None = None,
    workshop: Workshop | None = None,
) -> Pool:
    """Rate exactly all the candidates or, if the model can screen, the most useful `budget`.

    Without `look_alikes`, only a real word spelled inside makes a giveaway: in a study of a form,
    likeness to the real words of that form is the effect under test. `norms` give people's
    ratings of those real words, in place of a model's.
    """
    shop = workshop or Workshop(model, progress)
    table = candidates.table.drop_duplicates("word", ignore_index=True)
    _check(table, candidates, model)
    # A study of the words that taught a model would flatter it, so no study can be given them.
    table = table[~model.taught_by(table["word"].tolist())].reset_index(drop=True)
    if table.empty:
        raise SenseError(f"The model {model.name} has learned from these words. Give it new ones.")
    words = table["word"].tolist()
    if norms and not set(norms.table.columns) & set(model.dimensions):
        raise SenseError(f"Those norms have none of the dimensions of the model {model.name}.")
    language = language_of(candidates.provenance)
    real, unrated = _real_words(model, norms, language)
    familiar = Familiar(familiar_words(language), language, model.dimensions, real)
    finders = [giveaways.spelled_inside, *([giveaways.heard_inside] if look_alikes else [])]
    # Plain giveaways come first, so that the screen spends nothing on words that cannot be used.
    progress("Looking for real words inside", 0, 1)
    clues = shop.keep("inside", lambda: np.hstack([find(words, familiar) for find in finders]))
    familiar.learn(clues[1], lambda some: shop.rate("Rating the real words inside", some))
    marks = shop.keep("plain", lambda: giveaways.plain_marks(clues, words, familiar))
    # Words that an earlier screen chose are no random sample, whichever model rates them now.
    screened = "sampled" in table
    if budget and len(words) > budget and not screened and _screens(model, language):
        seed, screened = candidates.provenance.get("generator", {}).get("seed", 0), True
        rated, ratings, sampled = screening.rate_screened(words, marks, budget, seed, shop)
    else:
        rated, ratings = np.arange(len(words)), shop.rate("Rating nonce words", words)
        sampled = table.pop("sampled").to_numpy(bool) if screened else np.ones(len(words), bool)
    known = ~np.isnan(ratings).any(axis=1)
    if not known.any():
        raise SenseError(
            f"The model {model.name!r} knows none of these words: word vectors cannot rate "
            "made-up words. Use a model with an encoder, such as nonces."
        )
    rated, ratings, dimensions = rated[known], ratings[known], list(model.dimensions)
    table = table.iloc[rated].reset_index(drop=True)
    words = table["word"].tolist()
    clues = clues[:, np.isin(clues[0], rated)]
    clues[0] = np.searchsorted(rated, clues[0])
    if "old20" not in table:
        table["old20"] = old20(words, candidates.lexicon, progress)
        table["bigram"] = bigram_frequency(words, candidates.lexicon)
        table["wordlikeness"] = Trigrams(candidates.lexicon).wordlikeness(words)
    table[dimensions] = ratings.astype(float)
    marks, evidence, likeness = marks[rated], [""] * len(words), dict[str, np.ndarray]()
    if familiar.words:
        marks, evidence, likeness = _recalled(words, clues, familiar, unrated, look_alikes, shop)
    kept = pd.DataFrame({"filter": KEPT, "evidence": evidence}, pd.Index(words, name="word"))
    provenance: PoolRecord = {
        **candidates.provenance,
        "model": model.name,
        "model_fingerprint": model.fingerprint,
        "screened": screened,
        "sampled": int(sampled[known].sum()),
        "measures": [name for name in MEASURES if name in table],
        "giveaways": dict(zip(dimensions, marks.sum(axis=0).tolist(), strict=True)),
        "giveaway_norms": norms.provenance if norms else None,
        "giveaways_any": int(marks.any(axis=1).sum()),
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
    }
    if model.lessons:
        provenance |= {"model_learned": True, "no_real_ratings": unrated}
    if look_alikes and likeness:
        provenance["resemblance_limit"] = giveaways.RESEMBLANCE_LIMIT
    return Pool(
        table,
        pd.DataFrame(marks, columns=dimensions),
        provenance,
        sampled[known],
        verdicts=pd.concat([candidates.rejected, kept]),
        **{name: pd.DataFrame(values, columns=dimensions) for name, values in likeness.items()},
    )


def _recalled(
    words: list[str],
    clues: np.ndarray,
    familiar: Familiar,
    unrated: list[str],
    look_alikes: bool,
    shop: Workshop,
) -> tuple[np.ndarray, list[str], dict[str, np.ndarray]]:
    """The words' giveaway marks, the evidence for those, and what the words resemble."""
    near = shop.keep("neighbours", lambda: neighbours(words, familiar, shop.progress))
    if look_alikes:
        clues = np.hstack([clues, giveaways.misprinted(words, familiar, near[0].astype(int))])
    near = worth_rating(near, familiar)
    alike = np.union1d(near[0].astype(int), clues[1])
    familiar.learn(alike, lambda some: shop.rate("Rating look-alike words", some))
    measures, recalls = resemblance(near, familiar)
    measures[:, np.isin(familiar.dimensions, unrated)] = 0
    too_like = look_alikes & (measures >= giveaways.RESEMBLANCE_LIMIT)
    marks = giveaways.plain_marks(clues, words, familiar) | too_like
    evidence = giveaways.evidence(clues, words, familiar, np.where(too_like, recalls, ""))
    return marks, evidence, {"resemblance": measures, "recalls": recalls}


def _screens(model: Model, language: Language) -> bool:
    """In English, a model with no form head is one of the paper's kind, which rates every word."""
    return language is not ENGLISH or model.screen([]) is not None


def _real_words(
    model: Model, norms: Norms | None, language: Language
) -> tuple[pd.DataFrame | None, list[str]]:
    """The ratings of real words that the model need not give, and the dimensions with none.

    The shipped ratings serve all the shipped models, which learned from the same norms. They also
    serve a model with lessons, as those say nothing of what a real word means.
    """
    if not (norms or model.lessons or model.card.get("shipped")):
        return None, []
    table = norms.table if norms else rated_familiar_words(language)
    learned = model.dimensions[model.lessons[0].spec["known"] :] if model.lessons else ()
    unrated = [name for name in learned if name not in table]
    return table.assign(**dict.fromkeys(unrated, 0)), unrated


def _check(table: pd.DataFrame, candidates: Candidates, model: Model) -> None:
    check_suits(model.name, model.card, language_code(candidates.provenance))
    if table.empty:
        steps = funnel(candidates.provenance)[1:]
        causes = ", ".join(f"{name} removed {removed:,}" for name, removed, _ in steps if removed)
        raise SenseError(f"No nonce word is left to rate: {causes or 'no seed gave a candidate'}.")
    if taken := {*WORD_COLUMNS, "sampled"} & set(model.dimensions):
        raise SenseError(f"A pool cannot have a dimension named {min(taken)!r}. Rename it.")
