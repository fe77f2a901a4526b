"""The kind of Qualtrics question that each task is. Nothing else here asks which task it has."""

from analysis.formats.qualtrics.question_types.base import QuestionType
from analysis.formats.qualtrics.question_types.max_diff import MaxDiff
from analysis.formats.qualtrics.question_types.multiple_choice import MultipleChoice
from analysis.formats.qualtrics.question_types.rating import Rating
from predictor.sense.questions import Asked, BestWorst, Choose, Scale

_TYPES: dict[str, type[QuestionType]] = {
    Choose.name: MultipleChoice,
    BestWorst.name: MaxDiff,
    Scale.name: Rating,
}


def type_of(asked: Asked) -> QuestionType:
    return _TYPES[asked.task.name](asked)
