"""The export formats by name. Commands and forms load this, so it imports nothing heavy."""

from typing import NamedTuple

from predictor.sense.errors import SenseError


class Format(NamedTuple):
    label: str
    ending: str
    options: tuple[str, ...] = ()

    @property
    def has_people(self) -> bool:
        return "simulated" in self.options


FORMATS = {
    "qualtrics": Format(
        "Responses in Qualtrics' layout: one row per person",
        "qualtrics.csv",
        ("simulated", "joined", "choice_text", "recruiter_ids"),
    ),
    "long": Format(
        "Long table for R or Python: one row per item shown",
        "long.csv",
        ("simulated", "recruiter_ids"),
    ),
    "bundle": Format(
        "Psych-DS bundle to publish: data, materials, results and R script, without identifiers",
        "psychds.zip",
        ("simulated",),
    ),
    "norms": Format(
        "Item scores as norms, to train a model or to find phonesthemes",
        "norms.csv",
        ("simulated",),
    ),
    "design": Format("The design: one row per option", "design.csv"),
    "ngrams": Format("The model's ratings of the words' n-grams", "ngrams.csv"),
    "qsf": Format("The survey as a QSF, to host it in Qualtrics", "survey.qsf"),
}

OPTIONS = {
    "simulated": "the simulated people instead of the real ones",
    "joined": "one column per question instead of one per word",
    "choice_text": "words instead of choice numbers",
    "recruiter_ids": "recruiter ids and completion codes, which identify people",
}


def check_options(name: str, options: list[str]) -> None:
    for option in options:
        if option not in FORMATS[name].options:
            raise SenseError(f"The {name} format has no option for {OPTIONS[option]}.")
