"""How a pool's words were made and rated, in sentences."""

from analysis.report.references import LANCASTER, WUGGY
from analysis.stats.wording import listing, number
from predictor.sense.modalities import MODALITIES
from predictor.sense.models.card import is_simulated
from predictor.sense.models.report import encoder_name
from predictor.sense.models.store import MODELS, list_models
from predictor.sense.nonces.verdicts import WORDLIKE, funnel
from predictor.sense.provenance import PoolRecord

LANCASTER_WORDS = 39_707


def candidates(pool: PoolRecord) -> list[str]:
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


def rater(pool: PoolRecord) -> str:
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
            f"{' and its letter sequences' * spelling}"
        )
        if "test" in card:
            error = number(card["test"]["overall"]["model"]["mse"], 4)
            sentence += f", with a mean squared error of {error} on held-out real words"
    if pool.get("model_learned"):
        who = "simulated" if card and is_simulated(card) else "earlier participants’"
        sentence += (
            f". It had also been fitted to {who} answers about words that were not used here"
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
