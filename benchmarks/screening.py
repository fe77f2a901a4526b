"""The shipped pool, which was screened, beside a pool that rates every candidate.

It takes about 20 minutes, and
keeps its ratings in the data folder's cache, so a run that is stopped goes on where it was.
"""

import numpy as np
import pandas as pd

from benchmarks import needs
from benchmarks.design import QUESTIONS
from predictor.sense.files.home import folder
from predictor.sense.files.writing import replacing
from predictor.sense.models.model import Model, chunks, load_model
from predictor.sense.nonces.candidates import Sources, find_candidates
from predictor.sense.norms import LANCASTER, load_norms
from predictor.sense.pools.building import build_pool
from predictor.sense.pools.pool import Pool, load_pool
from predictor.sense.pools.workshop import Workshop
from predictor.sense.progress import Progress, progress_bar
from predictor.sense.selection.design import design_stimuli
from predictor.sense.selection.settings import Settings
from predictor.sense.words.lexicon import MOBY, WUGGY

SOURCES = Sources(needs.downloaded(WUGGY), real_words=[needs.downloaded(MOBY)], keep_installed=True)


class Remembering(Workshop):
    def __init__(self, model: Model, progress: Progress) -> None:
        super().__init__(model, progress)
        self.folder = folder("cache", "screening", model.fingerprint)
        self.known: dict[str, np.ndarray] = {}
        for part in map(np.load, self.folder.glob("[0-9]*.npz")):
            self.known.update(zip(part["words"].tolist(), part["ratings"], strict=True))

    def rate(self, stage: str, words: list[str]) -> np.ndarray:
        new = [word for word in words if word not in self.known]
        for start, chunk in chunks(new):
            self.progress(stage, start, len(new))
            ratings = self.model.rate(chunk)
            with replacing(self.folder / f"{len(self.known)}.npz") as draft:
                np.savez(draft, words=chunk, ratings=ratings)
            self.known.update(zip(chunk, ratings, strict=True))
        return np.array([self.known[word] for word in words])


def means(pool: Pool) -> dict[str, pd.Series]:
    """Each modality's mean rating, for each kind of word that is compared."""
    matched = (
        design_stimuli(pool, Settings(questions=QUESTIONS))
        .groupby(["role", "modality"])["rating"]
        .mean()
    )
    top = {name: pool.table[name].nlargest(12).mean() for name in pool.dimensions}
    return {
        "matched targets": matched["target"],
        "matched distractors": matched["distractor"],
        "top 12, as in the paper": pd.Series(top),
    }


def main() -> None:
    model, norms = load_model(), load_norms(needs.downloaded(LANCASTER))
    with progress_bar() as progress:
        candidates, shop = find_candidates(SOURCES, progress), Remembering(model, progress)
        whole = build_pool(candidates, model, progress, budget=None, norms=norms, workshop=shop)
    print(f"Rated all {len(whole.table):,} candidates.\n")
    print("| Mean rating | screened | exhaustive | largest gap in a modality |\n|---|--:|--:|--:|")
    exhaustive = means(whole)
    for name, ours in means(load_pool()).items():
        gap = (ours - exhaustive[name]).abs().max()
        print(f"| {name} | {ours.mean():.4f} | {exhaustive[name].mean():.4f} | {gap:.4f} |")


if __name__ == "__main__":
    main()
