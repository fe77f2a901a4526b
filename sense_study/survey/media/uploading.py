"""Giving a study the researcher's own files."""

from django.db import transaction

from predictor.media.naming import is_written, name_with_fellows
from predictor.media.stored import attach_media, media_of, missing_media, put_back, wanted_by
from predictor.models import MediaFile
from predictor.sense.errors import SenseError
from predictor.sense.media.checking import Checked, Staged, checked_media, staging
from predictor.sense.media.kinds import FORMATS, KINDS, SOUND, SUFFIXES, Broken, Wanted
from predictor.sense.media.sources import Entry, Source
from predictor.sense.progress import LastStep, Progress, silent
from predictor.sense.wording import listed
from sense_study.survey.media.changes import FIXED, changing, check_draft, item_of
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit

Unnamed = dict[Wanted, str]
"""Files for items that name none yet, each with its item's word."""


def upload_media(
    study: Study,
    actor: Actor,
    source: Source,
    progress: Progress = silent,
    last_step: LastStep = transaction.atomic,
    told: list[str] | None = None,
) -> list[str]:
    """Store each file that an item names, or that is named after a written item.

    `told` gets what to tell the researcher before the last step ends, and is returned.
    """
    told, named = [] if told is None else told, wanted_by(study.stimuli)
    if study.frozen and not named:
        raise SenseError(FIXED)
    written = [] if study.frozen else filter(is_written, study.stimuli.items.all())
    unnamed = {Wanted(kind, item.word): item.word for item in written for kind in KINDS}
    with checked_media(source, [*named, *unnamed], progress, partial=True) as checked:
        if not checked.files:
            names = {want.name for want in named} or {f"{word}.wav" for word in unnamed.values()}
            given = listed(checked.unused, 5) or "no sound or picture"
            raise SenseError(
                f"Nothing was stored: that holds {given}, but the items want "
                f"{listed(sorted(names), 3)}."
            )
        _level(study, checked)
        with last_step(), changing(study):
            told += _store(study, actor, checked, unnamed)
    return told


def replace_file(study: Study, actor: Actor, word: str, file: Entry) -> list[str]:
    """An item's sound or picture, from a file of any name."""
    kind = next((kind for kind in KINDS if file.path.lower().endswith(SUFFIXES[kind])), None)
    if not kind:
        sounds, pictures = FORMATS.values()
        raise SenseError(f"{file.path} is neither a sound in {sounds} nor a picture in {pictures}.")
    wanted = Wanted(kind, getattr(item_of(study, word), kind))
    with staging() as checked:
        try:
            checked.decode(wanted, file.read())
        except Broken as fault:
            raise SenseError(f"{file.path} {fault}.") from None
        _level(study, checked)
        with changing(study):
            return _store(study, actor, checked, {} if wanted.name else {wanted: word})


def _level(study: Study, checked: Checked) -> None:
    """Among synthetic recordings, hers would stand out by being louder or softer."""
    media = media_of(study.stimuli)
    among = any(row.voice for wanted, row in media.items() if wanted not in checked.files)
    for wanted, staged in list(checked.files.items()):
        row = media.get(wanted)
        if study.frozen:
            needed = bool(row and row.levelled and row.sha256 != staged.facts["sha256"])
        else:
            needed = among and wanted.kind == SOUND and not staged.facts.get("levelled")
        if needed:
            from predictor.sense.media.loudness import level_file

            given = staged.facts["source_sha256"]
            checked.add(wanted, level_file(staged.path.read_bytes()), source_sha256=given)


def _store(study: Study, actor: Actor, checked: Checked, unnamed: Unnamed) -> list[str]:
    stimuli, told = study.stimuli, []
    for kind in KINDS:
        if own := {unnamed[w]: w for w in checked.files if w in unnamed and w.kind == kind}:
            check_draft(study)
            names = name_with_fellows(stimuli, kind, set(own))
            staged = {word: checked.files.pop(wanted) for word, wanted in own.items()}
            checked.files |= {names[word]: staged[word] for word in staged if word in names}
    named = set(wanted_by(stimuli))  # A word may have been vetoed meanwhile.
    checked.files = {wanted: staged for wanted, staged in checked.files.items() if wanted in named}
    if study.frozen:
        checked.show_spelling = None
        told += _put_back(study, actor, checked)
    if checked.files:
        attach_media(stimuli, checked)
        names_said = listed([wanted.name for wanted in checked.files], 10)
        audit(study, actor, "uploaded media", names_said)
        told.append(f"Stored: {names_said}.")
        if any(s.facts.get("levelled") and "voice" not in s.facts for s in checked.files.values()):
            told.append("Your recordings were brought to the loudness of the synthetic voice.")
    checked.missing = missing_media(stimuli)
    return (told or ["The study has these very files already."]) + checked.notes()


def _put_back(study: Study, actor: Actor, checked: Checked) -> list[str]:
    """Leaves only the files that it never had, as a study that was run elsewhere may not."""
    media = {want: row for want, row in media_of(study.stimuli).items() if want in checked.files}
    given = {wanted: checked.files.pop(wanted) for wanted in media}
    if other := [want.name for want, row in media.items() if not _same(row, given[want])]:
        raise SenseError(
            f"Nothing was stored, as these differ from what the study opened with: "
            f"{listed(other, 10)}. {FIXED}"
        )
    if not (lost := [wanted for wanted, row in media.items() if not row.path.exists()]):
        return []
    for wanted in lost:
        put_back(media[wanted], given[wanted].path)
    names = listed([want.name for want in lost], 10)
    audit(study, actor, "put back lost media", names)
    return [f"Put back: {names}."]


def _same(row: MediaFile, staged: Staged) -> bool:
    hashes = {staged.facts["sha256"], staged.facts["source_sha256"]}
    return bool(hashes & {row.sha256, row.source_sha256})
