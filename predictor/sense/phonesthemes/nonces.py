"""A small pool made for some forms, for when an ordinary pool has too few words with them."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from statistics import median_low, mode

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.models.model import Model
from predictor.sense.nonces.candidates import Sources, find_candidates
from predictor.sense.nonces.generator import generate
from predictor.sense.phonesthemes.forms import Form, Hypothesis, Shapes
from predictor.sense.pools.building import build_pool
from predictor.sense.pools.pool import Pool
from predictor.sense.progress import Progress
from predictor.sense.provenance import PoolRecord
from predictor.sense.questions.design import DISTRACTOR, TARGET
from predictor.sense.selection.settings import Settings
from predictor.sense.words.languages import Language
from predictor.sense.words.lexicon import Lexicon, familiar_words
from predictor.sense.words.wordlikeness import bigram_frequency

SHORTEST, LONGEST = 5, 9
"""Letters. Most shorter words are one edit from a real one, and a longer one dilutes a form."""

SPARE = {TARGET: 5, DISTRACTOR: 20}
"""Words rated for each one needed, which leaves room for giveaways, matching and vetoes."""

_SEEDS_PER_WORD = 3


def form_pool(
    hypotheses: Sequence[Hypothesis],
    model: Model,
    settings: Settings,
    progress: Progress,
    language: Language,
) -> Pool:
    """Words with each form, and words with none of them in mind.

    All are generated alike, from familiar words drawn at random, and some are then given a form.
    Seeding from the words that have it would yield near copies of `wrestle` and `wriggle`, and
    test those words and not the form.
    """
    sources = Sources(language=language.code)
    lexicon, _ = sources.read_lexicon()
    uses = Counter(hypothesis.form for hypothesis in hypotheses)
    needed, rng = settings.needed, random.Random(settings.seed)
    # The longer the form, the fewer letters are left to keep its words three edits apart.
    wanted: dict[Form | None, int] = {
        form: count * SPARE[TARGET] * max(len(form.text), 2) * needed[TARGET]
        for form, count in uses.items()
    }
    wanted[None] = (len(hypotheses) + SPARE[DISTRACTOR]) * needed[DISTRACTOR]
    hosts = [w for w in sorted(familiar_words(lexicon.language)) if SHORTEST <= len(w) <= LONGEST]
    syllables = [len(lexicon.syllables(word)) for word in hosts]
    usual = median_low(syllables)
    hosts = [word for word, count in zip(hosts, syllables, strict=True) if count <= usual]
    made = []
    for form, count in wanted.items():
        some = rng.sample(hosts, min(_SEEDS_PER_WORD * count, len(hosts)))
        table = generate(lexicon, some, seed=settings.seed, progress=progress).table
        table = _given(form, table, lexicon) if form else table
        made.append(table[table["word"].str.len().between(SHORTEST, LONGEST)])

    candidates = find_candidates(sources, progress, table=pd.concat(made), generated=True)
    kept = []
    for words, count in zip(made, wanted.values(), strict=True):
        passed = words[words["word"].isin(candidates.table["word"])]
        # A graft can be hard to say, so each seed gives its likeliest.
        likeliest = np.argsort(
            -bigram_frequency(passed["word"].tolist(), lexicon.words), stable=True
        )
        best = passed.iloc[likeliest].drop_duplicates("seed_word").drop_duplicates("word")
        kept.append(best.sample(min(count, len(best)), random_state=settings.seed))
    table = pd.concat(kept).drop_duplicates("word", ignore_index=True)
    record = candidates.provenance | PoolRecord(forms=[str(form) for form in uses])
    chosen = replace(candidates, table=table, provenance=record)
    return build_pool(chosen, model, progress, look_alikes=False)


def _given(form: Form, table: pd.DataFrame, lexicon: Lexicon) -> pd.DataFrame:
    """The candidates with the form grafted on. Phonemes get their commonest spelling."""
    name, spelled = lexicon.language.name, Shapes(lexicon.language)
    seen = Shapes(lexicon.language, form.phonemic)
    if not (carriers := list(compress(lexicon.words, seen.carrying(form, seen.of(lexicon.words))))):
        raise SenseError(f"No {name} word has {form}, so no {name}-like word can have it.")
    letters = form.text
    if form.phonemic:
        letters = mode(spelled.edge(word, form.ending) for word in carriers)
    words = [spelled.graft(letters, form.ending, word) for word in table["word"]]
    return table.assign(word=words).loc[seen.carrying(form, seen.of(words))]
