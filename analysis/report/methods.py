"""The methods section, from what was stored. What the study does not record is not claimed."""

from importlib.metadata import version

import pandas as pd

from analysis.report.flow import Flow
from analysis.report.materials import materials
from analysis.report.references import FREEDMAN_LANE, HOLM, SENSE
from analysis.stats.reliability import SPLITS
from analysis.stats.results import Results
from analysis.stats.wording import counted, listing, span
from predictor.sense.questions.design import picks_in
from sense_study.survey.models import Study


def methods(study: Study, flow: Flow, results: Results, simulated: bool) -> dict[str, str]:
    parts = {
        "Participants": _participants(study, flow, simulated),
        "Materials": materials(study.stimuli.provenance, results.rates),
        "Procedure": _procedure(study, flow, results),
        "Analysis": _analysis(results),
    }
    return {name: " ".join(sentences) for name, sentences in parts.items()}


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
    if rules := _rules(study):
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


def _rules(study: Study) -> list[str]:
    rules = []
    if study.exclude_speeders:
        rules.append(f"had a median response time under {study.speeding_ms:,} ms")
    if study.exclude_same_positions:
        rules.append(study.stimuli.task.same_positions_rule)
    if study.exclude_after_failed_checks is not None and study.attention_checks:
        failed = counted(max(study.exclude_after_failed_checks, 1), "attention check")
        rules.append(f"failed at least {failed}")
    return rules


def _procedure(study: Study, flow: Flow, results: Results) -> list[str]:
    questions = results.rates.groupby("question", sort=False)
    picks = picks_in(results.rates)
    example = study.stimuli.questions.values_list("prompt", flat=True).first()
    sentences = [
        f"Each question asked people to choose {span(picks)} of {span(questions.size())} words, "
        f"for example: “{example}”"
    ]
    if flow.started > flow.imported or not flow.started:
        offered = results.rates.groupby("modality")["question"].nunique()
        each = offered.clip(upper=study.questions_per_participant)
        where = "In the online survey, each" if flow.imported else "Each"
        sentences.append(
            f"{where} person answered {span(each)} of each modality’s {span(offered)} questions, "
            f"{each.sum()} in all, assigned so as to balance the usable completions. Questions and "
            "words came in a new random order for each person."
        )
        if study.attention_checks:
            sentences.append(
                f"The survey held {counted(study.attention_checks, 'attention check')}."
            )
    if flow.included:
        sentences.append(f"Each question has {span(questions['shown'].first())} included answers.")
    return sentences


def _analysis(results: Results) -> list[str]:
    sentences = [
        f"Following the SENSE study ({SENSE.citation}), a word’s selection rate is the share of "
        "included people who chose it, among those who answered its question, and rates were "
        "correlated with the model’s ratings within each modality (Pearson’s r, with Fisher’s 95% "
        "interval).",
        f"Two-sided p values come from {results.permutations:,} shuffles within questions (seed "
        f"{results.seed}), corrected over modalities ({HOLM.citation}).",
        "Partial correlations given length in letters were tested by shuffling residuals "
        f"({FREEDMAN_LANE.citation}).",
        "The targets’ rate was compared with chance by regressing the words’ rates on their role, "
        "with a constant for each question.",
        f"Reliability is the mean correlation between halves over {SPLITS} random splits of the "
        "people, with the Spearman–Brown correction.",
    ]
    if pd.notna(results.sublexical_correlations["r"]).any():
        sentences.append(
            f"The sublexical analysis took the 2- to 4-grams found in at least {results.min_words} "
            "of a modality’s words, dropped any that a longer n-gram with the same words "
            "contained, kept those whose words had a mean rate above the modality’s, and "
            "correlated that mean with the model’s rating of the n-gram. Its permutation test "
            "repeated this selection in every shuffle."
        )
    libraries = f"NumPy {version('numpy')} and SciPy {version('scipy')}"
    return [*sentences, f"The analysis was run in sense-study, on {libraries}."]
