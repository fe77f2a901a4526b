"""A table as text, and the cells that many tables have."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from analysis.stats.naming import Row, dimension_noun, dimension_title, variable_name
from analysis.stats.results import Results
from analysis.stats.wording import capitalised

Columns = dict[str, Callable[[Row], str]]
HOLM = "Holm’s p"


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[tuple[list[str], bool]]
    """Each row's cells, and whether it is bold."""
    stubs: int
    """How many columns name the row. The rest hold numbers."""
    note: str


def table_of(
    title: str, rows: pd.DataFrame, stubs: Columns, columns: Columns, note: str = ""
) -> Table | None:
    """A row is bold if it is `claimed`. With no rows there is no table."""
    every = stubs | columns
    cells = [
        ([cell(row) for cell in every.values()], bool(row.get("claimed")))
        for row in rows.to_dict("records")
    ]
    return Table(title, list(every), cells, len(stubs), note) if cells else None


def heading(results: Results) -> str:
    return capitalised(dimension_noun(results.design))


def where(results: Results) -> Columns:
    """The first column, unless it would say the same in every row."""
    several = len(results.reliability) > 1 or len(results.form_tests)
    return {heading(results): place} if several else {}


def place(row: Row) -> str:
    return dimension_title(row["dimension"]) + f", {row.get('form')}" * ("form" in row)


def measure(name: str) -> str:
    return "Resemblance" if name == "resemblance" else capitalised(variable_name(name))


def count(key: str, row: Row) -> str:
    return f"{row[key]:,.0f}"
