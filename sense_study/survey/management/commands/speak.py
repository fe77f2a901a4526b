from typing import Any

from predictor.cli.arguments import SPELLING, STUDY, pairs, value, values
from predictor.cli.command import SenseCommand
from predictor.media.listing import lines_of
from predictor.media.naming import PARTS
from predictor.sense.wording import listed
from sense_study.survey.media.changes import show_spelling
from sense_study.survey.media.speaking import speak_study
from sense_study.survey.studies.access import COMMAND_LINE, study_named


class Command(SenseCommand):
    help = "Give a draft's words synthetic recordings. Your own recordings are never replaced."
    arguments = [
        STUDY,
        value("--voice", "a Piper voice (default: the study's, or its language's first)", ""),
        values(
            "--say",
            "a correction, such as bouba=BOO-buh or bouba=/ˈbuːbə/; an empty one undoes it",
            metavar="WORD=PRONUNCIATION",
        ),
        value("--only", "leave the other part of each question written", "", choices=PARTS),
        SPELLING,
    ]

    def handle(
        self, slug: str, voice: str, say: list[str] | None, only: str, **options: Any
    ) -> None:
        study, corrections = study_named(slug), pairs(say, "WORD=PRONUNCIATION")
        told = speak_study(study, COMMAND_LINE, voice, corrections, only, self.progress)
        if options["show_spelling"] is not None:
            told.append(show_spelling(study, COMMAND_LINE, options["show_spelling"]))
        lines = lines_of(study.stimuli)
        said = [(line.item.word, line.spoken.phonemes) for line in lines if line.spoken]
        told += [f"{word} is now /{ipa}/." for word, ipa in said if word in corrections]
        if doubts := [f"{line.item.word} ({line.doubt.lower()})" for line in lines if line.doubt]:
            told.append(f"Listen first to {listed(doubts, 20)}.")
        self.note("\n".join(told))
