from collections.abc import Callable
from typing import Any

from django import forms

from predictor.admin.media_field import ACCEPTED, MediaField
from predictor.media.listing import Line
from predictor.media.naming import parts_of
from predictor.media.speaking import language_in, voice_in
from predictor.models import StimulusSet
from predictor.sense.media.checking import LIMITS

VIEWS: dict[str, tuple[str, Callable[[Line], object]]] = {
    "": ("All items", lambda line: True),
    "missing": ("Missing a file", lambda line: line.missing),
    "doubtful": ("Doubtful pronunciations", lambda line: line.doubt),
    "corrected": ("Corrected", lambda line: line.spoken and line.spoken.respelling),
    "uploaded": ("Uploaded", lambda line: any(s.row and not s.row.voice for s in line.slots)),
}


class FilterForm(forms.Form):
    q = forms.CharField(label="Word or file name", required=False)
    show = forms.ChoiceField(choices={key: view[0] for key, view in VIEWS.items()}, required=False)

    def chosen(self, lines: list[Line]) -> list[Line]:
        asked = self.cleaned_data if self.is_valid() else {}
        text, (_, keep) = asked.get("q", "").casefold(), VIEWS[asked.get("show", "")]
        return [
            line
            for line in lines
            if keep(line)
            and text in f"{line.item.word}\n{line.sound.name}\n{line.picture.name}".casefold()
        ]


class UploadForm(forms.Form):
    media = MediaField(  # type: ignore[assignment]
        required=True, error_messages={"required": "Choose the files first."}
    )


class ReplaceForm(forms.Form):
    file = forms.FileField(
        label="A recording or a picture, of any name",
        help_text=LIMITS,
        widget=forms.FileInput({"accept": ",".join(ACCEPTED)}),
    )


class SpeakForm(forms.Form):
    voice = forms.ChoiceField()
    only = forms.ChoiceField(
        label="What to speak",
        required=False,
        choices={"": "Cues and options", "cues": "Only the cues", "options": "Only the options"},
    )

    def __init__(self, data: Any, stimuli: StimulusSet) -> None:
        super().__init__(data, initial={"voice": (voice := voice_in(stimuli))})
        voices = {name: name for name in (*language_in(stimuli).speakers, voice)}
        self.fields["voice"] = forms.ChoiceField(choices=voices)
        if len(parts_of(stimuli)) < 2:
            del self.fields["only"]
