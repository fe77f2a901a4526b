"""The Results section in APA style: paragraphs, and the numbered tables that they refer to."""

import re
from dataclasses import dataclass, field, replace
from itertools import count

from analysis.report.contents import Contents
from analysis.report.tables.effects import effects_table, held_table
from analysis.report.tables.items import correlations_table, levels_table, scores_table
from analysis.report.tables.table import Table
from analysis.stats.findings import descriptions, objections, too_few, variable_findings
from analysis.stats.findings.claims import tested_effects
from analysis.stats.wording import capitalised

_SMALL_WORDS = {"a", "and", "by", "in", "of", "the"}


@dataclass(frozen=True)
class Section:
    heading: str
    paragraphs: list[str]
    tables: list[tuple[int, Table]] = field(default_factory=list)
    """With their numbers."""


def results_sections(contents: Contents) -> list[Section]:
    results = contents.results
    if few := too_few(results):
        return [Section("", [few])]
    sections: list[Section] = []

    def add(heading: str, points: list[list[str]], tables: dict[str, Table | None]) -> None:
        """`tables` come under what each shows."""
        shown = {shows: table for shows, table in tables.items() if table}
        numbers = count(1 + sum(len(section.tables) for section in sections))
        label = " (simulated data)" * contents.simulated  # a table is often pasted alone
        titled = (replace(t, title=_title_case(t.title + label)) for t in shown.values())
        numbered = [(next(numbers), table) for table in titled]
        pointers = [f"Table {n} shows {s}." for (n, _), s in zip(numbered, shown, strict=True)]
        points = [pointers + points[0], *points[1:]]
        if paragraphs := [" ".join(sentences) for sentences in points if sentences]:
            sections.append(Section(heading, paragraphs, numbered))

    described = descriptions.judgement_findings(results) + descriptions.extreme_findings(results)
    described += descriptions.reliability_findings(results)
    scores = {
        "the distribution of the item scores": scores_table(results),
        "their means by category": levels_table(results),
    }
    add("Item Scores", [described], scores)

    found = variable_findings(results)
    planned = [said for name, said in found.items() if contents.is_planned(name)]
    others = [said for name, said in found.items() if not contents.is_planned(name)]
    tested = tested_effects(results)["p"].notna().any()
    estimates = {"the mixed model’s estimates": effects_table(contents)} if tested else {}
    if planned:
        add("Planned Analysis", [*planned, contents.plan.departures], estimates)
    if others:
        add("Exploratory Analysis", others, {} if planned else estimates)

    controls = [
        objections.held_findings(results),
        objections.resemblance_findings(results),
        objections.role_findings(results),
        objections.crossed_findings(results),
        exclusion_sentences(contents),
    ]
    held = {"each effect with a rival explanation held constant": held_table(results)}
    add("Exploratory Controls", controls, held)
    described = descriptions.correlation_findings(results) + descriptions.target_findings(results)
    described += descriptions.sublexical_findings(results)
    add("Descriptive Results", [described], {"the correlations": correlations_table(results)})
    return sections


def exclusion_sentences(contents: Contents) -> list[str]:
    if not contents.flow.excluded or contents.flow.included < 2:
        return []
    included = tested_effects(contents.results)
    return objections.exclusion_findings(included, contents.effects_unexcluded)


def _title_case(title: str) -> str:
    return re.sub(r"[\w’]+", lambda w: w[0] if w[0] in _SMALL_WORDS else capitalised(w[0]), title)
