"""The `nonces` recipe beside k-NN on norms of every size, and on norms with gaps.

A sample of the Lancaster norms is tested on all of their test words, since its own few would say
little. The paper's participants show what the spelling head is worth for made-up words.
The data is in the folder in SENSE_TEST_DATA. It takes about 10 minutes.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import ttest_rel

from benchmarks import needs
from predictor.sense.embeddings.encoders import Encoder
from predictor.sense.models.evaluation import nearest_neighbours
from predictor.sense.models.fitting import Part, fit_and_test, has_vectors
from predictor.sense.models.recipes import RECIPES
from predictor.sense.models.split import TEST, TRAIN, part_of
from predictor.sense.norms import LANCASTER, load_norms
from predictor.sense.progress import silent

SIZES, DRAWS = (150, 400, 1_000, 4_000), range(5)
RECIPE = RECIPES["nonces"]
ENCODER = Encoder.pin(RECIPE.encoder, RECIPE.poolings)
RATES = pd.read_csv(needs.data("paper_study/expected_selection_rates.csv"))


def cases() -> Iterator[tuple[str, list[pd.DataFrame]]]:
    """Each draw has its own seed. A published file is whole in all of them."""
    for path in sorted(needs.data("other_norms").glob("en*")):
        yield path.stem, [load_norms(path).table] * len(DRAWS)
    lancaster = load_norms(needs.downloaded(LANCASTER)).table
    test = lancaster[lancaster.index.map(part_of) == TEST]

    def sample(size: int, seed: int, kept: float = 1) -> pd.DataFrame:
        words = lancaster.sample(size, random_state=seed).drop(test.index, errors="ignore")
        words = words.where(np.random.default_rng(seed).random(words.shape) < kept)
        return pd.concat([words.dropna(how="all"), test])

    for size in SIZES:
        yield f"Lancaster, {size:,}", [sample(size, seed) for seed in DRAWS]
    for kept in (0.5, 0.1):
        yield f"Lancaster, 4,000, {kept:.0%} of cells", [sample(4_000, s, kept) for s in DRAWS]
    yield "Lancaster, all", [lancaster]


def part(table: pd.DataFrame) -> Part:
    return Part(list(table.index), table.to_numpy(), ENCODER.embed(list(table.index), keep=True))


def agreement(ratings: np.ndarray, dimensions: pd.Index) -> float:
    """The mean r with the paper's selection rates, over the modalities that the norms have."""
    table = pd.DataFrame(ratings, columns=dimensions)
    groups = RATES[RATES["modality"].isin(dimensions)].groupby("modality")["rate"]
    return float(np.mean([rates.corr(table[name]) for name, rates in groups]))


def trial(norms: pd.DataFrame, seed: int) -> tuple[pd.DataFrame, dict[str, float]]:
    """Each test word's error by each method, and the figures for made-up words."""
    vectors, belongs = part(norms).vectors, norms.index.map(part_of)
    heads, _ = fit_and_test(RECIPE, norms, vectors, has_vectors(vectors), seed, silent)
    train, test = part(norms[belongs == TRAIN]), part(norms[belongs == TEST])
    nonces = part(RATES.set_index("word"))

    def methods(words: Part) -> dict[str, np.ndarray]:
        network, *_, spelling = words.read_by(heads).swapaxes(0, 1)
        return {
            "network": network,
            "mean": (network + spelling) / 2,
            "model": words.rated_by(heads),
        }

    knn = nearest_neighbours(train.vectors[:, 0], train.ratings, test.vectors[:, 0])
    rated = {"knn": knn, **methods(test)}
    errors = {name: ((each - test.ratings) ** 2).mean(axis=1) for name, each in rated.items()}
    figures = {name: agreement(each, norms.columns) for name, each in methods(nonces).items()}
    *meaning, spelling = (head.weights["weight"].item() for head in heads)
    return pd.DataFrame(errors), figures | {"spelling": spelling / sum(meaning)}


def main() -> None:
    print(
        "| Norms | k-NN | Network | Mean of network and spelling | Model | Paired t, against k-NN "
        "| Draws won | Spelling's weight, to meaning's | r: network | r: that mean | r: model |"
    )
    print("|---" + "|--:" * 10 + "|")
    for name, draws in cases():
        errors, figures = zip(*map(trial, draws, DRAWS), strict=False)
        by_word, made_up = pd.concat(errors).groupby(level=0).mean(), pd.DataFrame(figures).mean()
        won = sum(each["model"].mean() < each["knn"].mean() for each in errors)
        cells = [
            *(f"{error:.4f}" for error in by_word.mean()),
            f"{ttest_rel(by_word['knn'], by_word['model']).statistic:.1f}",
            f"{won} of {len(draws)}",
            f"{made_up.pop('spelling'):.2f}",
            *(f"{r:.3f}" for r in made_up),
        ]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
