"""What people made of each item, whatever the task."""

import numpy as np
import pandas as pd

from analysis.stats.responses import Responses
from predictor.sense.questions.design import units_in
from predictor.sense.questions.scoring import Judged


def item_scores(responses: Responses) -> pd.DataFrame:
    """Per dimension and item, its score from `n` judgements, with a 95% interval.

    The score is the selection rate, the best-worst score or the mean rating. An item that nobody
    has judged has none. Where questions have cues, it has a score under each `cue`.

    >>> design = pd.DataFrame({"question": ["Q1", "Q2"], "modality": "round",
    ...                        "word": ["bouba", "kiki"], "task": "scale"})
    >>> long = pd.DataFrame({"response_id": [*"aabb"], "question": ["Q1", "Q2"] * 2,
    ...                      "word": ["bouba", "kiki"] * 2, "response": [7, 2, 6, 2]})
    >>> item_scores(Responses.from_long(design, long))[["dimension", "item", "n", "score"]]
      dimension   item  n  score
    0     round  bouba  2    6.5
    1     round   kiki  2    2.0
    """
    unit_of_row, units = units_in(responses.design)
    unit = unit_of_row.astype(np.int32)[responses.row]
    counts = np.bincount(unit, minlength=len(units))
    scores = np.full((len(units), 3), np.nan)
    dimension, names = pd.factorize(units["modality"])
    on = dimension.astype(np.int16)[unit]
    for each in range(len(names)):
        here, seen = np.flatnonzero(on == each), (dimension == each) & (counts > 0)
        if len(here):
            item = (np.cumsum(seen) - 1)[unit[here]]
            judged = Judged(
                item, responses.person[here], responses.trial[here], responses.mark[here]
            )
            scores[seen] = np.transpose(responses.task.scores(judged))
    table = pd.DataFrame({"dimension": units["modality"], "item": units["word"], "n": counts})
    table[["score", "ci_low", "ci_high"]] = scores
    return table.assign(**units.filter(["cue"]))
