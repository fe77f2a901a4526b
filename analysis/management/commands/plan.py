from typing import Any

from predictor.cli.arguments import STUDY, switch, value, values
from predictor.cli.command import SenseCommand
from sense_study.survey.studies.access import COMMAND_LINE, study_named


class Command(SenseCommand):
    help = (
        "State a draft's planned analysis, which is fixed when the study opens. What you leave out "
        "stays as it was. Prints the plan, and what departs from it."
    )
    arguments = [
        STUDY,
        value("--hypothesis", "in your own words", metavar="TEXT"),
        values("--predictor", "the model's variables (default: the rating, or else the role)"),
        value(
            "--effect", "the first one's expected correlation with appeal, from -1 to 1", type=float
        ),
        switch("--reset", "start again from the design's own plan"),
    ]

    def handle(self, slug: str, reset: bool, **options: Any) -> None:
        from analysis.people.reading import study_design
        from analysis.planning.planned import expectation, planned_analysis
        from analysis.planning.stating import checked, state_plan

        study = study_named(slug)
        blank: dict[str, Any] = {"hypothesis": "", "predictors": [], "expected_effect": None}
        changes = blank if reset else {}
        names = {"hypothesis": "hypothesis", "predictors": "predictor", "expected_effect": "effect"}
        changes |= {name: options[key] for name, key in names.items() if options[key] is not None}
        if changes:
            state_plan(study, COMMAND_LINE, checked(study, **changes))
        design = study_design(study)
        plan = planned_analysis(study, design, simulated=not study.frozen)
        lines = [plan.statement]
        if plan.exists:
            lines.append(f"Hypothesis: {plan.hypothesis or 'not stated'}")
            if expected := expectation(design, study.predictors, study.expected_effect):
                lines.append(f"Expected effect: r = {study.expected_effect}. {expected}")
        self.stdout.write("\n".join([*lines, *plan.departures]))
