"""How the stimuli were made, in sentences, from a stimulus set's provenance."""

import pandas as pd

from analysis.report.references import LANCASTER, OLD20, SENSE, WUGGY
from analysis.stats.wording import counted, listing, number, span
from predictor.sense.modalities import MODALITIES, label
from predictor.sense.models.report import encoder_name
from predictor.sense.models.store import MODELS, list_models
from predictor.sense.nonces.verdicts import WORDLIKE, funnel
from predictor.sense.provenance import PoolRecord, StimuliRecord
from predictor.sense.questions.design import picks_in

LANCASTER_WORDS = 39_707


def materials(provenance: StimuliRecord, design: pd.DataFrame) -> list[str]:
    if "pool" not in provenance:
        unknown = "The words and their ratings came from a file, with no record of how they arose."
        return [_layout(design), unknown]
    pool = provenance["pool"]
    sentences = [_layout(design), *_candidates(pool), _model(pool), *_selection(provenance)]
    if excluded := provenance.get("excluded"):
        words = counted(len(excluded), "word")
        sentences.append(f"The {words} of earlier studies and their near twins were left out.")
    if vetoed := {veto["word"] for veto in provenance.get("vetoes", [])}:
        words = counted(len(vetoed), "word")
        sentences.append(f"On review, {words} gave way to others chosen by the same rules.")
        if later := provenance.get("veto_pool"):
            sentences.append(
                f"The new words came from a later build of the pool ({later['created'][:10]}), "
                "rated by the same model but with its own filters and giveaway marks."
            )
    return sentences


def _layout(design: pd.DataFrame) -> str:
    names = [label(modality).lower() for modality in design["modality"].unique()]
    targets = picks_in(design)
    return (
        f"The study has {counted(design['word'].nunique(), 'distinct nonce word')} in "
        f"{counted(len(targets), 'question')} on {counted(len(names), 'modality', 'modalities')} "
        f"({listing(names)}). A question’s words are its targets ({span(targets)}) and its "
        f"distractors ({span(design.groupby('question').size() - targets)})."
    )


def _candidates(pool: PoolRecord) -> list[str]:
    sentences = []
    if generator := pool.get("generator"):
        sentences.append(
            f"Candidates came from a reimplementation of Wuggy’s method ({WUGGY.citation}), up to "
            f"{generator['per_seed']} for each of {generator['seeds']:,} seed words (lexicon: "
            f"{pool['lexicon']['name']}; random seed {generator['seed']})."
        )
    elif "forms" in pool:
        sentences.append(
            f"Candidates came from a reimplementation of Wuggy’s method ({WUGGY.citation}), seeded "
            "with familiar words drawn at random. For targets, each was then given the form "
            f"({listing(pool['forms'])}). Each seed gave its candidate with the commonest bigrams."
        )
    elif "candidates" in pool:
        sentences.append(f"Candidates came from the file {pool['candidates']['name']}.")
    if pool.get("real_words"):
        steps = funnel(pool)
        first, *_, last = (step for step in steps if step[0] not in WORDLIKE)
        lists = "; ".join(source["name"] for source in pool["real_words"])
        sentences.append(
            f"Of {first[2]:,} candidates, {last[2]:,} remained after removing the offensive ones "
            "and those within one edit of, sharing a stem with, or sounding like a real word "
            f"(word lists: {lists})."
        )
        if limits := pool.get("wordlike"):
            sentences.append(
                f"Of those, {steps[-1][2]:,} were word-like: they had {limits['min_letters']} to "
                f"{limits['max_letters']} letters, only letter trigrams and consonant clusters "
                "that the lexicon has, and a mean trigram log probability above that of the least "
                f"likely {limits['floor']:.0%} of its words."
            )
    return sentences


def _model(pool: PoolRecord) -> str:
    """A model is described only if the one in store is the very one that rated the words."""
    fingerprint = pool["model_fingerprint"]
    sentence = f"Ratings are those of the model “{pool['model']}” (fingerprint {fingerprint})"
    cards = list_models() + MODELS.deleted()
    card = next((card for card in cards if card["fingerprint"] == fingerprint), None)
    if card:
        norms = card["norms"]
        source = f"the norms in {norms['file']}"
        if norms["words"] == LANCASTER_WORDS and set(card["dimensions"]) <= set(MODALITIES):
            source = f"the Lancaster Sensorimotor Norms ({LANCASTER.citation})"
        spelling = any(head["kind"] == "form" for head in card["heads"])
        sentence += (
            f", which predicts {source} from a word’s {encoder_name(card)} embedding"
            f"{' and its letter sequences' * spelling}, with a mean squared error of "
            f"{number(card['test']['overall']['model']['mse'], 4)} on held-out real words"
        )
    if first := pool.get("screened_for"):
        sentence += (
            ". It rated only part of the candidates: a random sample, and those that had "
            f"looked most promising for the model “{first}”"
        )
    elif "words_from" in pool:
        sentence += f". It rated the words of the pool “{pool['words_from']}”"
    elif pool.get("screened"):
        sentence += ". A quick screen by spelling chose which candidates the full model rated"
    if extract := pool.get("extract"):
        sentence += (
            f". Of the {extract['words']:,} words that it rated, each modality’s highest and a "
            "random sample were kept to choose from"
        )
    return f"{sentence}."


def _selection(provenance: StimuliRecord) -> list[str]:
    limits, seed = provenance.get("constraints", {}), provenance.get("seed")
    if provenance.get("preset") == "paper":
        threshold = number(limits["threshold"], 1)
        return [
            f"As in the SENSE study ({SENSE.citation}), a modality’s targets were its "
            f"highest-rated words, all above {threshold}, and its distractors rated below "
            f"{threshold} on it and above {threshold} on another (random seed {seed})."
        ]
    if provenance.get("preset") in ("matched", "forms"):
        pool = provenance["pool"]
        measured = "wordlikeness" in pool.get("measures", ())
        covariates = [f"in OLD20 ({OLD20.citation})", "in bigram frequency"]
        covariates += ["in word-likeness"] * measured
        resembled = " or closely resembled" * ("resemblance_limit" in pool)
        barred = measured and provenance["preset"] == "matched"
        kin = ", their first four letters or any five in a row," * barred
        return [
            "Targets were chosen to rate high on their modality, and distractors to rate low on it "
            f"but in the top {limits['high_elsewhere']:.0%} on another (random seed {seed})."
            if provenance["preset"] == "matched"
            else "Targets had the form that their question tests and distractors had no tested "
            f"form. Both were drawn without regard to their ratings (random seed {seed}), and what "
            "follows holds for each form’s words separately.",
            "Within each modality the two groups differed by at most "
            f"{limits['length']} letters in mean length, and by a standardised difference of at "
            f"most {limits['standardised']} {listing(covariates)}, "
            "and were balanced in their endings.",
            f"No word was used twice or held{resembled} a familiar real word that rates high on "
            f"the modality asked about, and no two words of a modality shared a seed{kin} or lay "
            f"within {limits['edits']} edits.",
        ]
    return []
