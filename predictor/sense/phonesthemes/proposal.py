"""Ranks word beginnings and endings by their link to each dimension of a set of norms."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from itertools import chain, islice, product

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import false_discovery_control

from predictor.sense.errors import SenseError
from predictor.sense.gaps import rated_together
from predictor.sense.norms import Norms
from predictor.sense.phonesthemes.families import SHORTEST_ROOT, affixed, one_per_family
from predictor.sense.phonesthemes.forms import Form, Shapes
from predictor.sense.phonesthemes.links import Groups
from predictor.sense.phonesthemes.search import Search
from predictor.sense.progress import Progress, silent
from predictor.sense.words.languages import language_named
from predictor.sense.words.offensive import offensive
from predictor.sense.words.recognising import check_language

COLUMNS = [
    *("form", "modality", "words", "effect", "q", "ci_low", "ci_high", "p", "affix", "examples")
]
EXAMPLES = 5


class Side:
    """The forms at one end of the words of norms without gaps, with one word from each family."""

    def __init__(self, norms: pd.DataFrame, ending: bool, search: Search) -> None:
        self.dimensions = list(norms)
        usable = [word for word in norms.index if word.isalpha() and len(word) >= SHORTEST_ROOT]
        self.language = language = language_named(search.language)
        self.words = np.array(one_per_family(usable, ending, language), dtype=object)
        seen = Shapes(language, search.phonemes)
        shapes = seen.of(self.words.tolist())
        wanted = {seen.edge(shape, ending) for shape in shapes}
        if not search.phonemes:
            wanted |= language.suffixes if ending else language.prefixes
        carriers = defaultdict(list)
        for row, shape in enumerate(shapes):
            for text in wanted.intersection(seen.edges(shape, ending)):
                carriers[text].append(row)
        self.rows = {
            str(Form(text, ending, search.phonemes)): np.array(rows)
            for text, rows in sorted(carriers.items())
            if len(rows) >= search.min_words
        }
        sizes = [len(rows) for rows in self.rows.values()]
        columns = np.fromiter(chain(*self.rows.values()), int)
        members = sparse.csr_array(
            (np.ones(len(columns)), columns, np.cumsum([0, *sizes])), (len(sizes), len(shapes))
        )
        self.groups = Groups(members, np.array([len(word) for word in self.words]))
        affixes = members @ np.array(affixed(self.words, ending, language), float)
        self.forms = pd.DataFrame(
            {"form": list(self.rows), "words": sizes, "affix": 2 * affixes > sizes}
        )

    @cached_property
    def _unprintable(self) -> Collection[str]:
        return offensive(self.words.tolist(), self.language)

    def examples(self, form: str, ratings: np.ndarray) -> str:
        rows = self.rows[form]
        best = self.words[rows[np.argsort(-ratings[rows], kind="stable")]]
        return " ".join(islice((word for word in best if word not in self._unprintable), EXAMPLES))


def form_tests(sides: list[Side], norms: pd.DataFrame, progress: Progress = silent) -> pd.DataFrame:
    """Every form against every dimension, with Benjamini and Hochberg's `q` over them all."""
    tables: list[pd.DataFrame] = []
    for side in sides:
        for modality, ratings in norms.loc[side.words, side.dimensions].items():
            progress("Testing forms", len(tables), sum(len(each.dimensions) for each in sides))
            links = side.groups.links(ratings.to_numpy(float))
            tables.append(side.forms.join(links).assign(modality=modality))
    tests = pd.concat(tables, ignore_index=True).dropna(subset="effect")
    return tests.assign(q=false_discovery_control(tests["p"]))


def check_words(norms: Norms, search: Search) -> None:
    language, name = language_named(search.language), norms.provenance.get("file", "The norms")
    check_language(norms.table.index.tolist(), language, bool(search.language), name)


def propose_phonesthemes(
    norms: Norms, search: Search | None = None, progress: Progress = silent
) -> pd.DataFrame:
    """Forms whose words rate higher or lower on a modality than other words of their length.

    `words` counts morphological families. `effect` is the difference in rating, on a scale of
    0 to 1. `affix` marks a form that in most of its words is part of an ordinary prefix or
    suffix. `examples` are the words that show the effect best. Candidates come before other
    discoveries, ranked by the lower end of their interval, so a large and sure effect leads.
    The table's `attrs["untested"]` names the modalities that too few words are rated on.
    """
    search = search or Search()
    check_words(norms, search)
    sides: list[Side] = []
    groups = rated_together(norms.table.to_numpy())
    for (rows, columns), ending in product(groups, (False, True)):
        progress("Grouping words", len(sides), 2 * len(groups))
        sides.append(Side(norms.table.iloc[rows, columns], ending, search))
    sides = [side for side in sides if side.rows]
    if not sides:
        raise SenseError(
            f"No beginning or ending is shared by {search.min_words} unrelated words. "
            "Use larger norms, or ask for fewer words per form."
        )
    tests = form_tests(sides, norms.table, progress)
    tests["doubtful"] = tests["q"] >= search.fdr
    if not search.everything:
        tests = tests[~tests["doubtful"]]

    examples = {}
    for side in sides:
        ratings = {name: column.to_numpy() for name, column in norms.table.loc[side.words].items()}
        own = tests["form"].isin(side.rows) & tests["modality"].isin(side.dimensions)
        for test in tests[own].itertuples():
            signed = np.sign(test.effect) * ratings[test.modality]
            examples[test.Index] = side.examples(test.form, signed)
    tests["lesser"] = ~tests.index.isin(candidates_in(tests, search.fdr).index)
    ranked = tests.sort_values(["doubtful", "lesser", "ci_low"], ascending=[True, True, False])
    table = ranked.assign(examples=pd.Series(examples, dtype=str))[COLUMNS].reset_index(drop=True)
    tested = {name for side in sides for name in side.dimensions}
    table.attrs["untested"] = [name for name in norms.table if name not in tested]
    return table


def candidates_in(table: pd.DataFrame, fdr: float = Search.fdr) -> pd.DataFrame:
    """The discoveries that raise a rating and are no ordinary affix."""
    return table[(table["q"] < fdr) & (table["effect"] > 0) & ~table["affix"]]


def discoveries_note(table: pd.DataFrame, search: Search) -> str:
    if not (untested := ", ".join(table.attrs.get("untested", ()))):
        return _links_note(table, search)
    return (
        f"{_links_note(table, search)} Not tested, as no form is shared by {search.min_words} "
        f"unrelated words that have the rating: {untested}."
    )


def _links_note(table: pd.DataFrame, search: Search) -> str:
    found = table[table["q"] < search.fdr]
    rate = f"at a false discovery rate of {100 * search.fdr:g}%"
    if found.empty:
        return f"No form is linked to any modality {rate}."
    if not (language := language_named(search.language)).suffixes:
        stems = " or stems" * (not language.stemmer)
        return (
            f"Links found {rate}: {len(found):,}. No affixes{stems} or offensive words are known "
            f"for {language.name}, so a form may be an affix, its words one family, and an "
            "example offensive."
        )
    return (
        f"Links found {rate}: {len(found):,}. Candidate phonesthemes, which raise a rating and "
        f"are no ordinary affix: {len(candidates_in(table, search.fdr)):,}."
    )
