"""The Results section in APA style: paragraphs, and the numbered tables that they refer to."""

from dataclasses import dataclass, field, replace

from analysis.report.contents import Contents
from analysis.report.tables.effects import effects_table, held_table
from analysis.report.tables.items import correlations_table, scores_table
from analysis.report.tables.table import Table
from analysis.stats.findings import descriptions, objections, too_few, variable_findings
from analysis.stats.findings.claims import tested_effects
from analysis.stats.wording import capitalised

_SMALL_WORDS = {"a", "and", "in", "of", "the"}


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

    def add(heading: str, points: list[list[str]], *tables: Table | None, shows: str = "") -> None:
        before = sum(len(section.tables) for section in sections)
        titled = (replace(table, title=_title_case(table.title)) for table in tables if table)
        numbered = list(enumerate(titled, before + 1))
        pointers = [f"Table {number} shows {shows}." for number, _ in numbered]
        points = [pointers + points[0], *points[1:]]
        if paragraphs := [" ".join(sentences) for sentences in points if sentences]:
            sections.append(Section(heading, paragraphs, numbered))

    described = descriptions.judgement_findings(results) + descriptions.extreme_findings(results)
    described += descriptions.reliability_findings(results)
    add("Item Scores", [described], scores_table(results), shows="the scores’ distribution")

    found = variable_findings(results)
    planned = [said for name, said in found.items() if contents.is_planned(name)]
    others = [said for name, said in found.items() if not contents.is_planned(name)]
    table, shows = effects_table(contents), "the mixed model’s estimates"
    shows += ", and each p in the text has Holm’s correction" * (len(results.reliability) > 1)
    if planned:
        add("Planned Analysis", [*planned, contents.plan.departures], table, shows=shows)
        table = None
    if others:
        add("Exploratory Analysis", others, table, shows=shows)

    controls = [
        objections.held_findings(results),
        objections.resemblance_findings(results),
        objections.role_findings(results),
        objections.crossed_findings(results),
        exclusion_sentences(contents),
    ]
    shows = "each effect with a rival explanation held constant"
    add("Exploratory Controls", controls, held_table(results), shows=shows)
    described = descriptions.correlation_findings(results) + descriptions.target_findings(results)
    shows = "the correlations that the SENSE study reports"
    add("Descriptive Results", [described], correlations_table(results), shows=shows)
    return sections


def exclusion_sentences(contents: Contents) -> list[str]:
    if not contents.flow.excluded or contents.flow.included < 2:
        return []
    included = tested_effects(contents.results)
    return objections.exclusion_findings(included, contents.effects_unexcluded)


def _title_case(title: str) -> str:
    words = (word if word in _SMALL_WORDS else capitalised(word) for word in title.split())
    return " ".join(words)
