"""Finding a person's page and storing their answer.

Every answer runs these statements, and the ORM would spend more on building them than the
database does on running them. So they are SQL.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from predictor.sense.questions.task import Asked
from sense_study.survey.models import Participant
from sense_study.survey.models.participant import Answer, options_in
from sense_study.survey.recruitment import endings, recruiters
from sense_study.survey.running import flags
from sense_study.survey.running.balancing import ACTIVE
from sense_study.survey.running.content import Content, background_questions, content_by_id
from sense_study.survey.running.places import changing

_SELECTED = {
    **{name: f"p.{name}" for name in ("kind", "hold", "answered", "finished", "withdrawn_at")},
    **{name: f"p.{name}" for name in ("sound_checks", "played")},
    **{"participant_id": "p.id", "study_id": "s.id", "state": "s.state", "made": "s.created_at"},
    **{"trial_id": "t.id", "question_id": "t.question_id", "order": 't."order"'},
    # A count would read every one of their pages.
    "pages": "(SELECT COALESCE(MAX(position) + 1, 0) FROM survey_trial WHERE participant_id=p.id)",
}
_FIND = f"""
    SELECT {", ".join(_SELECTED.values())}
    FROM survey_participant p
    JOIN survey_study s ON s.id = p.study_id
    LEFT JOIN survey_trial t ON t.participant_id = p.id AND t.position = p.answered
    WHERE p.{{column}} = %s
"""
_QUESTION = "SELECT question_id FROM survey_trial WHERE participant_id = %s AND position = %s"
_ADVANCE = """
    UPDATE survey_participant SET answered = answered + 1, played = 0, last_seen_at = %s
    WHERE id = %s AND answered = %s AND withdrawn_at IS NULL
"""
_STORE = "UPDATE survey_trial SET picks = %s, answered_at = %s, response_ms = %s WHERE id = %s"
_BOTH = f"WITH moved AS ({_ADVANCE} RETURNING 1) {_STORE} AND EXISTS (TABLE moved)"


@dataclass(kw_only=True)
class Position:
    """Where a person stands. The server holds this, never the browser."""

    participant_id: int
    kind: str
    hold: str
    answered: int
    pages: int
    finished: bool
    withdrawn_at: object
    sound_checks: str
    played: int
    study_id: int
    state: str
    made: object
    trial_id: int | None
    question_id: int | None
    order: str

    @cached_property
    def content(self) -> Content:
        return content_by_id(self.study_id, self.state, self.made, self.participant_id)

    def asked(self) -> Asked:
        """The waiting question, with its words in the order shown."""
        asked = self.content.asked(self.question_id)
        return asked._replace(words=tuple(asked.words[at] for at in options_in(self.order)))

    def participant(self) -> Participant:
        return Participant.objects.select_related("study").get(pk=self.participant_id)


def find(token: str, resumed: bool = False) -> Position | None:
    with _cursor() as cursor:
        cursor.execute(_FIND.format(column="resume_token" if resumed else "token"), [token])
        row = cursor.fetchone()
    return Position(**dict(zip(_SELECTED, row, strict=True))) if row else None


def question_at(at: Position, position: int) -> int | None:
    """None for an attention check, and past their last page."""
    with _cursor() as cursor:
        cursor.execute(_QUESTION, [at.participant_id, position])
        row = cursor.fetchone()
    return row and row[0]


def begins_a_block(at: Position) -> bool:
    """Whether the waiting question is on another dimension than the last that they answered."""
    if not (at.content.in_blocks and at.question_id):
        return False
    earlier = (question_at(at, position) for position in reversed(range(at.answered)))
    last = next(filter(None, earlier), at.question_id)
    return at.content.asked(last).modality != at.content.asked(at.question_id).modality


def store(at: Position, marks: Sequence[int], milliseconds: int | None) -> bool:
    """Store the waiting page's answer, unless another request has. The first answer stands."""
    picks = at.content.task.pack_shown(marks, options_in(at.order))
    last = at.answered + 1 == at.pages
    if at.hold == ACTIVE and not last:
        return _write(at, picks, milliseconds)
    # The end, or a return after a silence: either changes the counts that balance the study.
    try:
        with changing(at.study_id, at.participant_id) as person:
            stored = _write(at, picks, milliseconds)
            if stored:
                person.answered, person.last_seen_at = at.answered + 1, timezone.now()
                person.played = 0
                if last and not background_questions(person.study.background_questions):
                    _finish(person)
    except Participant.DoesNotExist:  # Removed a moment ago, for having given no answer.
        return False
    return stored


def finish(at: Position, background: dict[str, str]) -> None:
    """Store the background answers, which come after the last question."""
    with changing(at.study_id, at.participant_id) as person:
        if not (person.finished or person.withdrawn_at):
            person.background = background
            _finish(person)


def _cursor() -> CursorWrapper:
    """PostgreSQL takes longer to plan these than to run them. This cursor lets it plan once."""
    if connection.vendor != "postgresql":
        return connection.cursor()
    from psycopg import Cursor

    connection.ensure_connection()
    connection.connection.prepare_threshold = 0
    return connection.make_cursor(Cursor(connection.connection))  # type: ignore[arg-type]


def _write(at: Position, picks: int, milliseconds: int | None) -> bool:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    advance, answer = [now, at.participant_id, at.answered], [picks, now, milliseconds, at.trial_id]
    with _cursor() as cursor:
        if connection.vendor == "postgresql":  # where each round trip costs more than its work
            cursor.execute(_BOTH, advance + answer)
            return bool(cursor.rowcount)
        with transaction.atomic():
            cursor.execute(_ADVANCE, advance)
            if moved := bool(cursor.rowcount):
                cursor.execute(_STORE, answer)
    return moved


def _finish(person: Participant) -> None:
    answers = map(Answer._make, person.trials.exclude(picks=None).values_list(*Answer._fields))
    by_hand = person.excluded_reason
    for name, value in flags.review(person.study, answers).items():
        setattr(person, name, value)
    person.excluded_reason = by_hand or person.excluded_reason
    person.finished = True
    person.finished_at = person.last_seen_at = now = timezone.now()
    person.duration_seconds = max(0, round((now - (person.consented_at or now)).total_seconds()))
    person.completion_code = recruiters.new_completion_code()
    endings.owe_what_is_due(person, endings.outcome_of(person))
