"""How the stimuli were made, in sentences, from a stimulus set's provenance."""

import pandas as pd

from analysis.formats.trials.roles import DEFAULT_DIMENSION
from analysis.report.pool_record import candidates, rater
from analysis.report.references import OLD20, SENSE
from analysis.stats.naming import dimension_name, dimensions_counted
from analysis.stats.wording import number, spanned
from predictor.sense.provenance import StimuliRecord
from predictor.sense.questions.design import has_ratings, has_roles, is_target
from predictor.sense.wording import counted, listing


def materials(provenance: StimuliRecord, design: pd.DataFrame) -> list[str]:
    sentences = [*_layout(provenance, design), *_origin(provenance, design)]
    if pool := provenance.get("pool"):
        sentences += candidates(pool)
        if has_ratings(design):
            sentences.append(rater(pool))
        if "preset" in provenance:
            sentences.append(_selection(provenance, design))
        if provenance.get("preset") in ("matched", "forms"):
            sentences += _matching(provenance, design)
    sentences += _dealing(provenance, design)
    if excluded := provenance.get("excluded"):
        words = counted(len(excluded), "word")
        sentences.append(f"The {words} of earlier studies and their near twins were left out.")
    if vetoed := {veto["word"] for veto in provenance.get("vetoes", [])}:
        words = counted(len(vetoed), "word")
        sentences.append(f"On review, {words} gave way to others picked in the same way.")
        if later := provenance.get("veto_pool"):
            sentences.append(
                f"The new words came from a later build of the pool ({later['created'][:10]}), "
                "rated by the same model but with its own filters and giveaway marks."
            )
    return sentences


def item_noun(provenance: StimuliRecord) -> str:
    """Only a study's record can tell that its items are made-up words."""
    made_up = "pool" in provenance or provenance.get("composed", {}).get("made_up")
    return "nonce word" if made_up else "item"


def _layout(provenance: StimuliRecord, design: pd.DataFrame) -> list[str]:
    names = [dimension_name(modality) for modality in design["modality"].unique()]
    items = counted(design["word"].nunique(), f"distinct {item_noun(provenance)}")
    sizes = design.groupby("question").size()
    asked = f" on {dimensions_counted(design, len(names))} ({listing(names, 20)})"
    about = "" if names == [DEFAULT_DIMENSION] else asked
    sentences = [f"The study had {items} in {counted(len(sizes), 'question')}{about}."]
    if "cue" in design and (cues := set(design["cue"].dropna()) - {""}):
        named = listing((f"“{cue}”" for cue in sorted(cues)), 8)
        sentences.append(f"Questions were asked about {counted(len(cues), 'cue')} ({named}).")
    if has_roles(design) and sizes.max() > 1:
        targets = is_target(design).groupby(design["question"]).sum()
        both = spanned(targets, "target"), spanned(sizes - targets, "distractor")
        sentences.append(f"Each question had {listing(both)}.")
    return sentences


def _origin(provenance: StimuliRecord, design: pd.DataFrame) -> list[str]:
    if "composed" not in provenance:
        what = "items and their predicted ratings" if has_ratings(design) else "items"
        unknown = f"The {what} came from a file, with no record of how they arose."
        return [] if "pool" in provenance else [unknown]
    if "pool" in provenance:
        return ["The words were drawn at random from a pool, not chosen for their ratings."]
    return [f"The researchers supplied the items{' and their ratings' * has_ratings(design)}."]


def _dealing(provenance: StimuliRecord, design: pd.DataFrame) -> list[str]:
    record = provenance.get("composed", {})
    if record.get("set_size", 1) == 1:
        return []
    sets = design.groupby(["modality", "word"]).size()
    return [
        f"They were dealt into sets of {record['set_size']} (random seed {provenance['seed']}), so "
        f"that{' on each dimension' * (design['modality'].nunique() > 1)} each stood in "
        f"{spanned(sets, 'set')} and any two shared at most "
        f"{record['meetings'][-1]}."
    ]


def _selection(provenance: StimuliRecord, design: pd.DataFrame) -> str:
    # A model with one dimension has no other for a distractor to rate high on.
    elsewhere = "other_modality" in design
    limits, seed = provenance["constraints"], f"(random seed {provenance['seed']})"
    if provenance["preset"] == "paper":
        threshold = number(limits["threshold"], 1)
        other = f" and above {threshold} on another" if elsewhere else ""
        return (
            f"As in the SENSE study ({SENSE.citation}), a modality’s targets were its "
            f"highest-rated words, all above {threshold}, and its distractors rated below "
            f"{threshold} on it{other} {seed}."
        )
    if provenance["preset"] == "matched":
        other = f" but in the top {limits['high_elsewhere']:.0%} on another" if elsewhere else ""
        return (
            "Targets were chosen to rate high on their modality, and distractors to rate low on "
            f"it{other} {seed}."
        )
    return (
        "Targets had the form that their question tests and distractors had no tested form. Both "
        f"were drawn without regard to their ratings {seed}, and what follows holds for each "
        "form’s words separately."
    )


def _matching(provenance: StimuliRecord, design: pd.DataFrame) -> list[str]:
    limits, pool = provenance["constraints"], provenance["pool"]
    covariates, kin, held = [f"in OLD20 ({OLD20.citation})", "in bigram frequency"], "", ""
    if "wordlikeness" in pool.get("measures", ()):
        covariates.append("in word-likeness")
        if provenance["preset"] == "matched":
            kin = ", their first four letters or any five in a row,"
    if "giveaways" not in pool.get("unchecked", ()):
        resembled = " or closely resembled" if "resemblance_limit" in pool else ""
        held = (
            f" or held{resembled} a familiar real word that rates high on the modality asked about"
        )
        asked = set(design["modality"])
        if unrated := [name for name in pool.get("no_real_ratings", ()) if name in asked]:
            held += f" (which could not be checked for {listing(unrated)})"
    return [
        "Within each modality the two groups were allowed to differ by at most "
        f"{limits['length']} letters in mean length, and by a standardised difference of at "
        f"most {limits['standardised']} {listing(covariates)}, and were balanced in their endings.",
        f"No word was used twice{held}, and no two words of a modality shared a seed{kin} or "
        f"lay within {limits['edits']} edits.",
    ]
