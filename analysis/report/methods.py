"""The methods section, from what was stored. What the study does not record is not claimed."""

from importlib.metadata import version

from analysis.report.contents import Contents
from analysis.report.flow import Flow
from analysis.report.manuscript import Section, exclusion_sentences
from analysis.report.materials import materials
from analysis.report.procedure import procedure
from analysis.report.references import FREEDMAN_LANE, HOLM, SENSE
from analysis.stats.effects import model_told
from analysis.stats.findings.claims import SINGULAR
from analysis.stats.naming import dimension_noun, variable_name
from analysis.stats.rates import has_own_questions
from analysis.stats.reliability import SPLITS
from analysis.stats.results import Results
from analysis.stats.wording import amount
from predictor.media.methods import media_sentences
from predictor.sense.wording import counted, listing
from sense_study.survey.models import Study

FITS = (
    "A fit that fails, or has too few items to tell the effect from their own differences, gives "
    f"no test. {SINGULAR}"
)


def methods(contents: Contents) -> list[Section]:
    study, flow, results = contents.study, contents.flow, contents.results
    people = _participants(study, flow, contents.simulated)
    made = materials(study.stimuli.provenance, results.design) + _matching(results)
    libraries = ["NumPy", "SciPy"]
    if results.effects["p"].notna().any():
        libraries.append("GPBoost")
    versions = listing(f"{name} {version(name)}" for name in libraries)
    software = f"The analysis was run in sense-study {version('sense-study')}, on {versions}."
    parts = {
        "Participants": [people, [summary.sentence for summary in contents.background]],
        "Materials": [made, media_sentences(study.stimuli, shown_here=not flow.elsewhere)],
        "Procedure": [procedure(study, flow, results.design)],
        "Analysis": [
            contents.standing,
            _scoring(results),
            _models(results),
            _controls(contents),
            [*_papers_analysis(results), software],
        ],
    }
    return [
        Section(heading, [" ".join(sentences) for sentences in paragraphs if sentences])
        for heading, paragraphs in parts.items()
    ]


def _participants(study: Study, flow: Flow, simulated: bool) -> list[str]:
    sentences = [flow.summary]
    if simulated:
        sentences.append(f"They are simulated, not real ({study.simulation or 'no record'}).")
    elif flow.imported:
        whose = "The" if flow.imported == flow.started else f"{flow.imported:,} of the"
        sentences.append(f"{whose} responses were collected elsewhere and imported from a file.")
    if not simulated and flow.started > flow.imported:
        if study.recruiter != Study.Recruiter.LINK:
            sentences.append(f"The survey recruited through {study.get_recruiter_display()}.")
        signed = study.participants.people().filter(consent__isnull=False)
        protocols = sorted(set(signed.values_list("consent__protocol_number", flat=True)))
        under = f" under protocol {listing(protocols)}" if any(protocols) else ""
        sentences.append(f"Everyone who took the survey consented online{under}.")
    if rules := exclusion_rules(study):
        sentences.append(f"The study’s rules excluded anyone who {' or who '.join(rules)}.")
    if flow.excluded:
        reasons = [f"“{reason}” ({count:,})" for reason, count in flow.exclusions.items()]
        sentences.append(f"Exclusions were recorded as {listing(reasons)}.")
    if flow.beyond_quota:
        sentences.append(
            "People who had begun could finish after the quota was met. They were left out by "
            "their order of finishing alone."
        )
    return sentences


def exclusion_rules(study: Study) -> list[str]:
    rules = []
    if study.exclude_speeders:
        rules.append(f"had a median response time under {study.speeding_ms:,} ms")
    if study.exclude_same_positions:
        rules.append(study.stimuli.task.same_positions_rule)
    if study.exclude_after_failed_checks is not None and study.attention_checks:
        failed = counted(max(study.exclude_after_failed_checks, 1), "attention check")
        rules.append(f"failed at least {failed}")
    return rules


def _matching(results: Results) -> list[str]:
    """What was achieved, which a replaced word or a file's own design may have changed."""
    if results.matching.empty:
        return []
    rows = results.matching[results.matching["variable"] != "rating"]
    gaps = [
        f"{amount(measured['difference'].abs().max())} letters in mean length"
        if name == "length"
        else f"d = {amount(measured['d'].abs().max())} in {variable_name(str(name))}"
        for name, measured in rows.dropna(subset="d").groupby("variable", sort=False)
    ]
    most = f"within any {dimension_noun(results.design)} by at most"
    by = most if len(results.reliability) > 1 or "form" in rows else "by"
    return gaps and [f"The targets and distractors that were used differed {by} {listing(gaps)}."]


def _scoring(results: Results) -> list[str]:
    sentences = [results.task.scoring]
    if results.reliability["reliability"].notna().any() or not results.people:
        sentences.append(
            "Reliability is the mean correlation between the items’ mean responses in two halves "
            f"of the people, over {SPLITS} random splits, with the Spearman–Brown correction."
        )
    return sentences


def _models(results: Results) -> list[str]:
    if results.effects.empty:
        return []
    most = int(results.effects["people"].max())
    return [
        model_told(results.design, results.predictors, people=most),
        *["Each form was tested in a model of its own words."] * bool(len(results.form_tests)),
        *_levels(results),
        "Tests were two-sided, at the .05 level.",
        FITS,
    ]


def _levels(results: Results) -> list[str]:
    if not (results.effects["df_term"] > 1).any():
        return []
    return [
        "A category of three or more levels had an F test. Only if that was significant was a "
        "level said to differ from the first in alphabetical order, with p adjusted over those "
        f"comparisons ({HOLM.citation})."
    ]


def _controls(contents: Contents) -> list[str]:
    results, sentences = contents.results, []
    controls, noun = results.controls, dimension_noun(results.design)
    if held := list(controls.held["control"].unique()):
        added = f"{listing(map(variable_name, held))} added{', each in turn' * (len(held) > 1)}"
        sentences.append(f"As a control, the model was fitted again with {added}.")
    if len(controls.resemblance):
        sentences.append(
            "Resemblance is how strongly a word’s spelling recalls real words that rate high on "
            f"the {noun}; it was also tested alone."
        )
    if len(controls.within_roles):
        sentences.append("Another model had role, and a slope of the rating within each role.")
    if controls.crossed["r"].notna().any():
        sentences.append(f"Each {noun}’s scores were correlated with the ratings for every {noun}.")
    if exclusion_sentences(contents):
        sentences.append("The tests were repeated with the excluded people put back.")
    return sentences


def _papers_analysis(results: Results) -> list[str]:
    if results.correlations.empty:
        return []
    within = " within questions" * has_own_questions(results.design)
    sentences = [
        f"As in the SENSE study ({SENSE.citation}), scores were also correlated with the predicted "
        "ratings over items (Pearson’s r, with Fisher’s 95% interval). Its two-sided p values come "
        f"from {results.permutations:,} shuffles{within} (random seed {results.seed}).",
        "Partial correlations given length in letters were tested by shuffling residuals "
        f"({FREEDMAN_LANE.citation}).",
    ]
    if len(results.sublexical) and results.sublexical_correlations["r"].notna().any():
        sentences.append(
            f"The sublexical analysis took the 2- to 4-grams found in at least {results.min_words} "
            "of a modality’s words, dropped any that a longer n-gram with the same words "
            "contained, kept those whose words had a mean rate above the modality’s, and "
            "correlated that mean with the predicted rating of the n-gram. Its permutation test "
            "repeated this selection in every shuffle."
        )
    return sentences
