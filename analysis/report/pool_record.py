"""How a pool's words were made and rated, in sentences."""

from analysis.report.references import LANCASTER, MULTILINGUAL_ENCODER, WUGGY
from analysis.stats.wording import number
from predictor.sense.embeddings.names import MULTILINGUAL
from predictor.sense.modalities import MODALITIES
from predictor.sense.models.card import caveat, is_simulated
from predictor.sense.models.report import encoder_name
from predictor.sense.models.store import MODELS, list_models
from predictor.sense.nonces.verdicts import WORDLIKE, funnel
from predictor.sense.provenance import PoolRecord, language_code
from predictor.sense.wording import listing
from predictor.sense.words.languages import language_of

LANCASTER_WORDS = 39_707
_NEAR = {
    "one edit": "within one edit of",
    "shared stem": "sharing a stem with",
    "homophone": "sounding like",
}


def words_language(pool: PoolRecord) -> str:
    return f"The language of the nonce words was {language_of(pool).name}."


def candidates(pool: PoolRecord) -> list[str]:
    sentences = [words_language(pool)]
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
    return [*sentences, *_filters(pool), *limits_of(pool)]


def _filters(pool: PoolRecord) -> list[str]:
    """Only those in the funnel ran."""
    if not pool.get("real_words") and "unchecked" not in pool:
        return []
    steps, ran = funnel(pool), pool["funnel"]["removed"]
    first, *_, last = (step for step in steps if step[0] not in WORDLIKE)
    *ways, way = (told for name, told in _NEAR.items() if name in ran)
    near = f"{', '.join(ways)}{',' * (len(ways) > 1)} or {way}" if ways else way
    lists = "; ".join(source["name"] for source in pool["real_words"] or [pool["lexicon"]])
    sentences = [
        f"Of {first[2]:,} candidates, {last[2]:,} remained after removing "
        f"{'the offensive ones and ' * ('offensive' in ran)}those {near} a real word "
        f"(word lists: {lists})."
    ]
    if limits := pool.get("wordlike"):
        clusters = " and consonant clusters" * ("hard to say" in ran)
        sentences.append(
            f"Of those, {steps[-1][2]:,} were word-like: they had {limits['min_letters']} to "
            f"{limits['max_letters']} letters, only letter trigrams{clusters} "
            "that the lexicon has, and a mean trigram log probability above that of the least "
            f"likely {limits['floor']:.0%} of its words."
        )
    if (language := language_of(pool)).productive:
        joined = ", or two real words joined," * bool(language.links)
        sentences.append(f"A real word with a prefix{joined} counted as sharing a stem.")
    return sentences


def limits_of(pool: PoolRecord) -> list[str]:
    """What a reader should know of the checks: who made them, and which were not made."""
    name, sentences = language_of(pool).name, []
    if "offensive" in pool.get("funnel", {}).get("removed", ()):
        sentences.append(f"The list of offensive {name} terms was made by a language model.")
    if sought := list(pool.get("unchecked", {}).values()):
        sentences.append(
            f"For want of resources for {name}, the software made no check for the following: "
            f"{'; '.join(sought)}."
        )
    return sentences


def rater(pool: PoolRecord) -> str:
    """A model is described only if the one in store is the very one that rated the words."""
    fingerprint = pool["model_fingerprint"]
    sentence = f"Ratings are those of the model “{pool['model']}” (fingerprint {fingerprint})"
    cards = list_models() + MODELS.deleted()
    card = next((card for card in cards if card["fingerprint"] == fingerprint), None)
    if card:
        norms, english = card["norms"], ""
        source = f"the norms in {norms['file']}"
        if norms["words"] == LANCASTER_WORDS and set(card["dimensions"]) <= set(MODALITIES):
            english = "English " * (language_code(pool) != "en")
            source = f"the {english}Lancaster Sensorimotor Norms ({LANCASTER.citation})"
        encoder = card["encoders"][0].get("name")
        cited = f" ({MULTILINGUAL_ENCODER.citation})" * (encoder == MULTILINGUAL)
        spelling = any(head["kind"] == "form" for head in card["heads"])
        sentence += (
            f", which predicts {source} from a word’s {encoder_name(card)} embedding{cited}"
            f"{' and its letter sequences' * spelling}"
        )
        if "test" in card:
            error = number(card["test"]["overall"]["model"]["mse"], 4)
            sentence += f", with a mean squared error of {error} on held-out real {english}words"
        if "began_as" in card:
            sentence += (
                ". It had first been trained on the English Lancaster Sensorimotor Norms "
                f"({LANCASTER.citation})"
            )
        if limit := caveat(card):
            sentence += f". {limit.rstrip('.')}"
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
