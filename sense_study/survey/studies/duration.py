"""How long a study takes."""

from django.db.models import Avg

from predictor.media.presenting import has_sound
from predictor.models import StimulusSet
from predictor.sense.media.kinds import SOUND
from predictor.stimuli import asked_in
from sense_study.survey.models import Study
from sense_study.survey.running.content import background_questions, page_count

BACKGROUND_SECONDS, SOUND_CHECK_SECONDS, PLAY_SECONDS = 15, 30, 1
_SAMPLE = 100


def estimated_minutes(study: Study) -> int:
    """For one person's questions, checks and background questions."""
    stimuli, check = study.stimuli, study.stimuli.task.check
    pages = page_count(study) - study.attention_checks
    seconds = (
        pages * _seconds_per_page(stimuli)
        + study.attention_checks * check.task.seconds(len(check.words), check.picks)
        + len(background_questions(study.background_questions)) * BACKGROUND_SECONDS
        + has_sound(stimuli) * SOUND_CHECK_SECONDS
    )
    return max(1, round(seconds / 60))


def _seconds_per_page(stimuli: StimulusSet) -> float:
    """With each sound played once. A large study is judged by questions from all through it."""
    count = stimuli.questions.count()
    some = stimuli.questions.filter(position__in=range(0, count, 1 + count // _SAMPLE))
    questions = asked_in(stimuli, some.values("pk")).values()
    met = [word for asked in questions for word in (*asked.words, asked.cue)]
    sounding = set(stimuli.items.exclude(sound="").values_list("word", flat=True))
    length = stimuli.media.filter(kind=SOUND).aggregate(mean=Avg("seconds"))["mean"] or 1
    listening = sum(word in sounding for word in met) * (length + PLAY_SECONDS)
    answering = sum(asked.task.seconds(len(asked.words), asked.picks) for asked in questions)
    return (answering + listening) / len(questions)
