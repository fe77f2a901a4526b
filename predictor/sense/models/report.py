"""A model's card as tables, for the command line and the admin."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from predictor.sense.modalities import label
from predictor.sense.models.card import Card, Errors, caveat, is_simulated
from predictor.sense.models.recipes import RECIPES
from predictor.sense.models.store import language_name

METHODS = {"baseline": "Mean baseline", "knn": "k-NN", "model": "Model"}


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]


def encoder_name(card: Card) -> str:
    return PurePath(card["encoders"][0]["name"]).name


def summary(card: Card) -> dict[str, object]:
    """The card, with its headline figures worked out."""
    shown = {
        **card,
        "encoder_name": encoder_name(card),
        "language_name": language_name(card),
        "purpose": RECIPES[card["recipe"]].summary,
        "simulated": is_simulated(card),
    }
    if "test" not in card:
        return shown
    errors = card["test"]["overall"]
    baseline = errors["baseline"]["mse"]
    return shown | {"explained": 1 - errors["model"]["mse"] / baseline if baseline else 0}


def comparison(card: Card, others: list[Card]) -> Table | None:
    """Errors side by side, for the models that were tested on the same words and ratings."""

    def test_set(card: Card) -> tuple[Any, ...]:
        test = card["test"]
        return list(test["dimensions"]), test["words"], round(test["overall"]["baseline"]["mse"], 6)

    tested = (c for c in others if "test" in c and c["name"] != card["name"])
    rivals = [c for c in tested if test_set(c) == test_set(card)]
    if not rivals:
        return None
    results = {model["name"]: _results(model) for model in [card, *rivals]}
    return Table(
        "Mean squared error on the same test words",
        ["Dimension", *results],
        [
            [rows[0][0], *(f"{result['model']['mse']:.4f}" for _, result in rows)]
            for rows in zip(*results.values(), strict=True)
        ],
    )


def result_tables(card: Card) -> list[Table]:
    header = [*METHODS.values(), "t against baseline", "p", "t against k-NN", "p"]
    test = card["test"]
    untested = [label(name) for name in card["dimensions"] if name not in test["dimensions"]]
    errors = Table(
        f"Mean squared error (and its standard error) on {test['words']:,} test words"
        + f". Too few of them to test: {', '.join(untested)}" * bool(untested),
        ["Dimension", *header],
        [[name, *_cells(result)] for name, result in _results(card)],
    )
    if "rated" in test:
        errors.header.insert(1, "Words")
        for cells, words in zip(errors.rows, [*test["rated"].values(), test["words"]], strict=True):
            cells.insert(1, f"{words:,}")
    tables = [errors]
    if rows := card["table3"]:
        common = sum(rows[0]["split"].values())
        tables.append(
            Table(
                f"The paper's Table 3, refitted on the {common:,} words that all the vectors have",
                ["Vectors", *header],
                [[row["vectors"], *_cells(row["test"]["overall"])] for row in rows],
            )
        )
    return tables


def as_text(card: Card) -> str:
    lines = [f"{card['name']}: recipe {card['recipe']} on {encoder_name(card)}"]
    lines.append(f"Language: {language_name(card)}. {caveat(card)}".rstrip())
    if base := card.get("began_as"):
        lines.append(f"It began as the shipped model {base}.")
    if missing := card["norms"]["missing"]:
        lines.append(f"Words left out because they have no vector: {missing:,}")
    for table in result_tables(card):
        rows = [table.header, *table.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["", table.title]
        lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join(lines)


def _results(card: Card) -> list[tuple[str, Errors]]:
    by_dimension = [(label(name), errors) for name, errors in card["test"]["dimensions"].items()]
    return [*by_dimension, ("Overall", card["test"]["overall"])]


def _cells(result: Errors) -> list[str]:
    cells = [f"{result[method]['mse']:.4f} ({result[method]['se']:.4f})" for method in METHODS]
    for rival in ("baseline", "knn"):
        t, p = result[rival]["t"], result[rival]["p"]
        cells += ["–", "–"] if t is None else [f"{t:.1f}", "<.001" if p < 0.001 else f"{p:.3f}"]
    return cells
