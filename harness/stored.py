"""What is stored of people's answers, in the words of `markup.answer_to`."""

from predictor.stimuli import asked_in
from sense_study.survey.models import Trial


def said_in(study):
    """(token, page, answer) for each answered question."""
    questions, task = asked_in(study.stimuli), study.stimuli.task
    trials = Trial.objects.filter(participant__study=study, question__isnull=False)
    fields = "participant__token", "position", "question", "picks"
    for token, page, pk, picks in trials.exclude(picks=None).order_by("pk").values_list(*fields):
        words = questions[pk].words
        marked = dict(zip(words, task.unpack(picks, range(len(words))), strict=True))
        said = sorted(filter(marked.get, words), key=lambda word: (-marked[word], word))
        yield token, page, said if task.relative else [words[0], str(marked[words[0]])]
