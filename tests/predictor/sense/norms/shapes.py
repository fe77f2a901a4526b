"""Simulated rows under the headers of published norms.

A column is its name and how its values run. A rating also has its true scale.
"""

import csv
import io
from typing import NamedTuple

import numpy as np

from tests.predictor.toy import toy_words


class Rated(NamedTuple):
    lowest: float
    highest: float
    scale: tuple | None
    """None if it is open-ended, so that only a question is right."""
    gaps: float = 0


WORD, OTHER_WORD, KIND, SD, SHARE = "word", "other word", "kind", (0.3, 2.9), (0.55, 1.0)
N, ROW, FREQUENCY, LETTERS, MS = (
    range(14, 40),
    range(1, 9999),
    (0.02, 950.0),
    range(3, 12),
    (520.0, 900.0),
)
FIVE, SEVEN, NINE, STRENGTH = (1, 5), (1, 7), (1, 9), (0, 5)
SENSES = ["Auditory", "Gustatory", "Haptic", "Interoceptive", "Olfactory", "Visual"]
EFFECTORS = ["Foot_leg", "Hand_arm", "Head", "Mouth", "Torso"]
AFFECT = [Rated(1.26, 8.53, NINE), Rated(1.6, 7.79, NINE), Rated(1.68, 7.9, NINE)]
GLASGOW = {
    **{"AROU": Rated(2.06, 8.18, NINE), "VAL": Rated(1.03, 8.65, NINE)},
    **{"DOM": Rated(1.94, 8.37, NINE), "CNC": Rated(1.64, 6.94, SEVEN)},
    **{"IMAG": Rated(1.74, 6.94, SEVEN), "FAM": Rated(1.65, 6.94, SEVEN)},
    **{"AOA": Rated(1.22, 6.97, SEVEN), "SIZE": Rated(1.38, 6.91, SEVEN)},
}

SHAPES = {
    "Lancaster": [
        ("Word", WORD),
        *((f"{name}.mean", Rated(0, 4.8, STRENGTH)) for name in SENSES + EFFECTORS),
        *((f"{name}.SD", SD) for name in SENSES + EFFECTORS),
        *[("Max_strength.perceptual", (1.0, 5.0)), ("Mean_age.action", (28.0, 44.0))],
    ],
    "Glasgow": [
        *[("Words|", WORD), ("Length|", LETTERS)],
        *(
            c
            for name, rated in GLASGOW.items()
            for c in [(f"{name}|M", rated), ("|SD", SD), ("|N", N)]
        ),
    ],
    "Warriner": [
        *[("", ROW), ("Word", WORD)],
        *(
            (f"{name}.{statistic}.{group}", values)
            for group in ("Sum", "M", "F", "Y", "O", "L", "H")
            for name, rated in zip("VAD", AFFECT, strict=True)
            for statistic, values in [
                ("Mean", rated if group == "Sum" else (1.0, 9.0)),
                ("SD", SD),
                ("Rat", N),
            ]
        ),
    ],
    "Brysbaert's concreteness": [
        *[("Word", WORD), ("Bigram", range(2)), ("Conc.M", Rated(1.04, 5, FIVE)), ("Conc.SD", SD)],
        *[
            ("Unknown", range(5)),
            ("Total", N),
            ("Percent_known", SHARE),
            ("SUBTLEX", ROW),
            ("Dom_Pos", KIND),
        ],
    ],
    "Kuperman's age of acquisition": [
        *[("Word", WORD), ("OccurTotal", N), ("OccurNum", N), ("Freq_pm", FREQUENCY)],
        *[("Rating.Mean", Rated(1.58, 25, None)), ("Rating.SD", SD), ("Dunno", SHARE)],
    ],
    "Binder": [
        *[("No", ROW), ("Word", WORD), ("WC", range(1, 4)), ("N", N), ("Mean R", (0.45, 0.95))],
        *[("Vision", Rated(0.03, 6, (0, 6))), ("Slow", Rated(0, 4.9, (0, 6)))],
        *[("Head", Rated(0, 5.9, (0, 6))), ("Practice", Rated(0.1, 5.9, (0, 6), 0.2))],
        *[("Number", Rated(0, 5.8, (0, 6))), ("Time", Rated(0, 6, (0, 6)))],
        *[("Duration", Rated(0, 5.7, (0, 6))), ("Attention", Rated(0.5, 5.6, (0, 6)))],
        *[("LEN", LETTERS), ("FREQ", FREQUENCY), ("L10 FREQ", (0.0, 3.2)), ("Orth", range(25))],
        *[("Orth_F", FREQUENCY), ("N1_F", (900.0, 70000.0)), ("Category", KIND)],
    ],
    "Winter's iconicity": [
        *[("word", WORD), ("n_ratings", N), ("n", N), ("prop_known", SHARE)],
        *[("rating", Rated(1.3, 6.9, SEVEN)), ("rating_sd", SD)],
    ],
    "Lynott and Connell": [
        *[("Noun", WORD), ("Auditory_mean", Rated(0, 5, STRENGTH))],
        *[
            ("Visual_mean", Rated(1.2, 5, STRENGTH)),
            ("Dominant_modality", KIND),
            ("Modality_exclusivity", SHARE),
        ],
    ],
    "Vergallito": [
        *[("Ita_Word", WORD), ("Eng_Word", OTHER_WORD), ("Auditory", Rated(0, 5, STRENGTH))],
        *[("Visual", Rated(0.4, 5, STRENGTH)), ("lexical decision time", MS)],
    ],
    "Speed and Brysbaert": [
        *[("Woord", WORD), ("Horen", Rated(0, 5, STRENGTH)), ("Zien", Rated(0.1, 5, STRENGTH))],
        *[("Ruiken", Rated(0, 4.9, STRENGTH)), ("Modality", KIND), ("ModalityExclusivity", SHARE)],
        *[("MaxPercStrength", (0.4, 5.0)), ("Minkowski3", (0.5, 7.0)), ("PoS", KIND)],
    ],
    "Guasch": [
        *[("Word", WORD), ("English Translation", OTHER_WORD), ("POS", KIND)],
        *[("VAL_M", Rated(1.15, 8.7, NINE)), ("VAL_SD", SD), ("VAL_N", N)],
        *[("ARO_M", Rated(1.7, 8.3, NINE)), ("ARO_SD", SD), ("CON_M", Rated(1.7, 6.9, SEVEN))],
        *[("CON_SD", SD), ("IMA_M", Rated(1.4, 7, SEVEN)), ("IMA_SD", SD)],
    ],
    "ANEW": [
        *[("Description", WORD), ("Word No.", ROW), ("Valence Mean", Rated(1.25, 8.82, NINE))],
        *[("Valence SD", SD), ("Arousal Mean", Rated(2.39, 8.17, NINE)), ("Arousal SD", SD)],
        *[
            ("Dominance Mean", Rated(2.27, 7.88, NINE)),
            ("Dominance SD", SD),
            ("Word Frequency", ROW),
        ],
    ],
    "NRC VAD": [
        ("Word", WORD),
        ("Valence", Rated(0, 1, (0, 1))),
        ("Arousal", Rated(0.05, 0.99, (0, 1))),
    ],
    "NRC VAD 2": [
        ("term", WORD),
        ("valence", Rated(-1, 1, (-1, 1))),
        ("arousal", Rated(-1, 1, (-1, 1))),
    ],
    "BAWL-R": [
        *[("WORD", WORD), ("WORD_LOWER", OTHER_WORD), ("WORD_CLASS", KIND)],
        *[("EMO_MEAN", Rated(-3, 2.9, (-3, 3))), ("EMO_STD", SD)],
        *[("AROUSAL_MEAN", Rated(1.11, 4.7, FIVE)), ("AROUSAL_STD", SD)],
        *[("IMAGE_MEAN", Rated(1.22, 6.89, SEVEN)), ("IMAGE_STD", SD), ("LETTERS", LETTERS)],
        *[
            ("Ftot/1MIL", FREQUENCY),
            ("N", range(20)),
            ("FN", ROW),
            ("BIGmean(TOKEN)", (900.0, 70000.0)),
        ],
    ],
    "Stadthagen-Gonzalez": [
        *[
            ("Word", WORD),
            ("ValenceMean", Rated(1.15, 8.85, NINE)),
            ("ArousalMean", Rated(1.4, 8.45, NINE)),
        ],
        *[("ValenceSD", SD), ("ArousalSD", SD), ("% ValenceRaters", (40.0, 100.0))],
    ],
    "Moors": [
        *[
            ("|Words", WORD),
            ("|Translation", OTHER_WORD),
            ("All|M V", Rated(1.2, 6.6, SEVEN)),
            ("|SD V", SD),
        ],
        *[
            ("|M A", Rated(1.6, 6.5, SEVEN)),
            ("|SD A", SD),
            ("Women|M V", (1.1, 6.8)),
            ("|SD V", SD),
        ],
        *[("|M A", (1.4, 6.7)), ("|SD A", SD)],
    ],
    "Engelthaler and Hills": [
        *[
            ("word", WORD),
            ("mean", Rated(1.18, 4.32, FIVE)),
            ("sd", SD),
            ("n", N),
            ("mean_M", (1.0, 4.7)),
        ],
        *[
            ("sd_M", SD),
            ("mean_F", (1.0, 4.5)),
            ("sd_F", SD),
            ("mean_young", (1.0, 4.5)),
            ("sd_young", SD),
        ],
    ],
    "Montefinese": [
        *[("Ita_Word", WORD), ("M_Val", Rated(1.2, 8.7, NINE)), ("SD_Val", SD)],
        *[
            ("M_Aro", Rated(2.1, 8.2, NINE)),
            ("SD_Aro", SD),
            ("Let", LETTERS),
            ("Ln_Colfis", (0.0, 8.9)),
        ],
    ],
    "Pexman's body-object interaction": [
        *[("Word", WORD), ("Mean", Rated(1.12, 6.88, SEVEN)), ("SD", SD), ("N", N), ("PoS", KIND)],
    ],
    "VanArsdall and Blunt": [
        *[("Word", WORD), ("Category", KIND), ("Living", Rated(100, 700, (100, 700)))],
        *[("Thought", Rated(100, 690, (100, 700))), ("LivingN", N), ("ThoughtN", N)],
    ],
}


def simulated(columns, rows=200, seed=0):
    """The file's text, and each column's values. A bar in a name parts two header rows."""
    rng, words = np.random.default_rng(seed), toy_words(2 * rows)

    def spread(low, high):
        inside = low + (high - low) * rng.beta(2, 2, rows - 2)
        return rng.permutation([low, high, *inside]).round(2).tolist()

    def values(kind):
        if isinstance(kind, Rated):
            return ["na" if rng.random() < kind.gaps else x for x in spread(*kind[:2])]
        if isinstance(kind, str):
            return {WORD: words[:rows], OTHER_WORD: words[rows:]}.get(kind) or rng.choice(
                ["noun", "verb"], rows
            )
        return rng.choice(kind, rows) if isinstance(kind, range) else spread(*kind)

    table = [values(kind) for _, kind in columns]
    out = io.StringIO()
    csv.writer(out).writerows(zip(*(name.split("|") for name, _ in columns), strict=True))
    csv.writer(out).writerows(zip(*table, strict=True))
    return out.getvalue(), table
