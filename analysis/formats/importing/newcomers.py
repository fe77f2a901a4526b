"""Which of a file's responses a study does not hold yet, and the rows that they become."""

from collections import Counter

from analysis.formats.found import Response
from analysis.people.reading import in_chunks, trial_table
from analysis.people.storing import Person
from predictor.sense.errors import SenseError
from sense_study.survey.models import Participant, Study
from sense_study.survey.models.participant import Answer
from sense_study.survey.running.content import background_questions
from sense_study.survey.running.flags import review


def newcomers(study: Study | None, responses: list[Response], file: str) -> list[Response]:
    """A repeated id is skipped only if its answers are known: otherwise they would be lost."""
    new: dict[str, Response] = {}
    for response in responses:
        first = new.setdefault(response.fields["response_id"], response)
        if first is not response and _picks(first) != _picks(response):
            raise _clash(file, response, f"row {first.row}")
    if study is None:
        return list(new.values())
    places = {pk: at for at, pk in enumerate(study.stimuli.questions.values_list("pk", flat=True))}
    stored = study.participants.exclude(kind=Participant.Kind.ARRIVING)
    for people in in_chunks(stored, "response_id", "withdrawn_at"):
        known = people[[name in new for name in people["response_id"]]]
        repeats = {pk: new.pop(name) for pk, name in known["response_id"].items()}
        # Someone who withdrew has no answers to compare, and must not come back.
        lacking = {pk: _picks(repeats[pk]) for pk in known.index[known["withdrawn_at"].isna()]}
        trials = trial_table(lacking, "question", "picks").dropna()
        for pk, question, picks in trials.to_numpy("int64").tolist():
            lacking[pk][places[question], picks] -= 1
        for pk, picks in lacking.items():
            if +picks:
                raise _clash(file, repeats[pk], "someone in the study")
    return list(new.values())


def _picks(response: Response) -> Counter[tuple[int, int]]:
    return Counter((answer.question, answer.picks) for answer in response.answers)


def _clash(file: str, response: Response, other: str) -> SenseError:
    return SenseError(
        f"{file}, row {response.row}: {response.fields['response_id']!r} is "
        f"also the id of {other}, with other answers. If they are two people, change this id; "
        "otherwise remove it from the file."
    )


def as_person(study: Study, response: Response, questions: list[int]) -> Person:
    """The study's rules flag and exclude a finisher, unless the file says how that came out."""
    answers = [Answer(questions[at], order, picks, ms) for at, order, picks, ms in response.answers]
    answers += response.checks
    fields = response.fields | {"background": _as_text(study, response.fields["background"])}
    if fields["finished"]:
        reviewed = {} if "flag_speeding" in fields else review(study, answers)
        fields = reviewed | {"finished_at": fields["last_seen_at"]} | fields
    return Participant(**fields), answers


def _as_text(study: Study, background: dict[str, str]) -> dict[str, str]:
    """A numeric export has the numbers of the answers that a background question offers."""
    labels = {
        (question.text, str(number)): answer
        for question in background_questions(study.background_questions)
        for number, answer in enumerate(question.answers, 1)
        if str(number) not in question.answers
    }
    return {question: labels.get((question, cell), cell) for question, cell in background.items()}
