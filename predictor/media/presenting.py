"""What a participant meets of each item."""

from typing import NamedTuple

from django.utils.crypto import salted_hmac

from predictor.media.stored import media_of
from predictor.models import StimulusSet
from predictor.models.media import ADDRESS
from predictor.sense.media.kinds import PICTURE, SOUND, Wanted
from predictor.sense.media.tones import COUNTS


class Presented(NamedTuple):
    text: str
    """Empty if the spelling is hidden."""
    sound: str = ""
    picture: str = ""
    width: int = 0
    height: int = 0

    @property
    def alt(self) -> str:
        """Any description would be a stimulus of its own."""
        return "Picture" if self.picture else ""


class SoundCheck(NamedTuple):
    sound: str
    beeps: int


def presented(stimuli: StimulusSet) -> dict[str, Presented]:
    """By word, for the items that name a sound or a picture. Any other is `Presented(word)`."""
    items = stimuli.items.exclude(sound="", picture="").values_list("word", SOUND, PICTURE)
    media, shown = media_of(stimuli), {}
    for word, sound_name, picture_name in items:
        item = Presented(word if stimuli.show_spelling else "")
        if sound := media.get(Wanted(SOUND, sound_name)):
            item = item._replace(sound=sound.address)
        if picture := media.get(Wanted(PICTURE, picture_name)):
            item = item._replace(
                picture=picture.address, width=picture.width, height=picture.height
            )
        shown[word] = item
    return shown


def has_sound(stimuli: StimulusSet) -> bool:
    return stimuli.items.exclude(sound="").exists()


def has_pictures(stimuli: StimulusSet) -> bool:
    return stimuli.items.exclude(picture="").exists()


def sound_check(seed: str) -> SoundCheck:
    """The same for the same seed, such as a participant's token and their number of tries."""
    count = COUNTS[int(_secret(f"seed {seed}"), 16) % len(COUNTS)]
    return SoundCheck(ADDRESS + beeps_file(count), count)


def beeps_file(count: int) -> str:
    return f"{_secret(f'beeps {count}')}.wav"


def _secret(text: str) -> str:
    return salted_hmac("sound check", text, algorithm="sha256").hexdigest()[:32]
