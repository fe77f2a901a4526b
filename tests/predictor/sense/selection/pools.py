"""Made-up pools whose ratings are confounded with everything that matching must remove."""

import itertools
import random
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein

from predictor.sense.pools.pool import Pool
from predictor.sense.words.ngrams import ngrams

DIMENSIONS = ("auditory", "haptic", "foot_leg")
ENDINGS = ("", "", "", "s", "ing", "ed", "ness", "er", "y", "le")


def make_pool(size=1500, seed=0, dimensions=DIMENSIONS):
    draw, rng = random.Random(seed), np.random.default_rng(seed)
    syllables = [c + v + e for c in "bdfglmnprstvz" for v in "aeiou" for e in ("", "", "n", "k")]
    seeds, appeal = {}, []
    while len(seeds) < size:
        # Siblings and near twins rate alike, so the top of a ranking is full of them.
        stem = "".join(draw.choices(syllables, k=draw.randint(2, 3)))
        family = rng.normal(size=len(dimensions))
        for word in (stem + draw.choice(ENDINGS) for _ in range(3)):
            if word not in seeds:
                seeds[word] = draw.choice([stem, stem, stem[:2]])
                appeal.append(family + rng.normal(0, 0.3, len(dimensions)))
    table = pd.DataFrame({"word": list(seeds), "seed_word": list(seeds.values())})
    length, ing = table.word.str.len().to_numpy(), table.word.str.endswith("ing").to_numpy()
    old20, bigram = rng.normal(size=(2, len(table)))
    table["old20"], table["bigram"] = length / 3 + old20 / 3, 1000 + 200 * bigram
    confound = 0.3 * (length - 8) + ing + 0.4 * old20 - 0.4 * bigram
    signs = np.resize([1, -1], len(dimensions))
    table[list(dimensions)] = 1 / (1 + np.exp(-0.6 * (appeal + confound[:, None] * signs)))
    giveaways = pd.DataFrame(rng.random((len(table), len(dimensions))) < 0.05, columns=dimensions)
    grams = sorted({gram for word in seeds for gram in ngrams(word)})
    rated = pd.DataFrame(rng.random((len(grams), len(dimensions))), grams, list(dimensions))
    provenance = {"model": "made-up", "model_fingerprint": f"seed-{seed}"}
    return Pool(table, giveaways, provenance, stored_ngrams=rated)


def measured(pool):
    """With what release 0.1.0 did not measure. Word-likeness is one more confound."""
    table, rng = pool.table.copy(), np.random.default_rng(1)
    table["wordlikeness"] = 0.1 + 0.3 * table[pool.dimensions[0]] + 0.6 * rng.random(len(table))
    recalls = pd.DataFrame(dict.fromkeys(pool.dimensions, table.word.str[::-1]))
    resemblance = (10 * table[list(pool.dimensions)]).round(1)
    return replace(pool, table=table, resemblance=resemblance, recalls=recalls)


def related(a, b):
    return a[:4] == b[:4] or SequenceMatcher(None, a, b).find_longest_match().size >= 5


def assert_matched(design, pool, settings):
    """The constraints as the documentation states them, from the pool's own figures."""
    facts, giveaways = pool.table.set_index("word"), pool.giveaways.set_index(pool.table.word)
    assert design.word.is_unique
    assert list(design.modality.unique()) == list(settings.modalities or pool.dimensions)
    for modality, rows in design.groupby("modality"):
        targets, distractors = split(rows)
        assert list(rows.rating) == list(facts.loc[rows.word, modality])
        assert facts.loc[targets, modality].min() > facts.loc[distractors, modality].max()
        assert not giveaways.loc[rows.word, modality].any()
        others = [name for name in pool.dimensions if name != modality]
        high = pool.sample[others].quantile(0.9, interpolation="lower")
        assert (facts.loc[distractors, others] >= high).any(axis=1).all()
        assert facts.loc[rows.word, "seed_word"].is_unique
        assert min(Levenshtein.distance(*pair) for pair in itertools.combinations(rows.word, 2)) > 2
        columns = ["old20", "bigram"]
        if "wordlikeness" in facts:
            columns.append("wordlikeness")
            assert not any(related(*pair) for pair in itertools.combinations(rows.word, 2))
        for column in columns if len(rows) > 2 else ():
            a, b = facts.loc[targets, column].to_numpy(), facts.loc[distractors, column].to_numpy()
            sd = np.sqrt((len(a) * a.var() + len(b) * b.var()) / (len(rows) - 2))
            assert abs(a.mean() - b.mean()) <= 0.25 * sd
        assert_alike(targets, distractors, letters=0.3, share=0.2)
        assert rows.question.nunique() == settings.questions
        for _, shown in rows.groupby("question"):
            assert tuple(map(len, split(shown))) == (settings.targets, settings.distractors)
            assert_alike(*split(shown), letters=0.75, share=0.5)


def split(rows):
    return rows.word[rows.role == "target"], rows.word[rows.role == "distractor"]


def assert_alike(targets, distractors, letters, share):
    assert abs(targets.str.len().mean() - distractors.str.len().mean()) <= letters + 1e-9
    share = max(share, 1 / len(targets), 1 / len(distractors)) + 1e-9
    for ending in {word[-n:] for word in [*targets, *distractors] for n in range(1, 5)}:
        a, b = (sum(w.endswith(ending) for w in s) / len(s) for s in (targets, distractors))
        assert abs(a - b) <= share, ending
