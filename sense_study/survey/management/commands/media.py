from pathlib import Path
from typing import Any

from predictor.cli.arguments import OUT, SPELLING, STUDY, pairs, switch, values
from predictor.cli.command import SenseCommand
from predictor.media.listing import Line, Slot, lines_of
from predictor.sense.files.safe_csv import write_rows
from predictor.sense.media.sources import entry_of
from sense_study.survey.media import changes
from sense_study.survey.media.uploading import replace_file, upload_media
from sense_study.survey.studies.access import COMMAND_LINE, study_named

COLUMNS = ("item", "kind", "name", "state", "voice", "correction", "phonemes", "doubt", "file")


class Command(SenseCommand):
    help = "Add or change a study's sounds and pictures. With no change, list them as CSV."
    arguments = [
        STUDY,
        values("sources", "what to add", type=Path, nargs="*", metavar="FOLDER_ZIP_OR_FILE"),
        values("--replace", "an item's new file, of any name", metavar="WORD=FILE"),
        values("--remove", "delete an item's files, which are then missing", metavar="WORD"),
        switch("--written", "remove every file that is named after its word, and write the word"),
        SPELLING,
        OUT,
    ]

    def handle(self, slug: str, sources: list[Path], out: Path | None, **options: Any) -> None:
        study, told = study_named(slug), []
        files = pairs(options["replace"], "WORD=FILE")
        replacements = {word: entry_of(Path(file).expanduser()) for word, file in files.items()}
        try:
            if options["written"]:
                told.append(changes.back_to_writing(study, COMMAND_LINE))
            if options["remove"]:
                told.append(changes.remove_files(study, COMMAND_LINE, options["remove"]))
            if sources:
                told += upload_media(study, COMMAND_LINE, sources, self.progress)
            for word, file in replacements.items():
                told += replace_file(study, COMMAND_LINE, word, file)
            if options["show_spelling"] is not None:
                told.append(changes.show_spelling(study, COMMAND_LINE, options["show_spelling"]))
        finally:  # what was done before a refusal stays done
            for sentence in dict.fromkeys(told):
                self.note(sentence)
        if out or not told:
            lines = lines_of(study.stimuli)
            rows = [_row(line, slot) for line in lines for slot in line.slots if slot.name]
            with self.output(out) as stream:
                write_rows(stream, [COLUMNS, *rows])


def _row(line: Line, slot: Slot) -> tuple[object, ...]:
    named = line.item.word, slot.kind, slot.name
    if not (slot.there and (row := slot.row)):
        return *named, "missing", "", "", "", "", ""
    state, doubt = ("synthetic", line.doubt) if row.voice else ("uploaded", "")
    return *named, state, row.voice, row.respelling, row.phonemes, doubt, str(row.path)
