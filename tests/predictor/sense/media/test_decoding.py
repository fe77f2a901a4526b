from io import BytesIO

import numpy as np
import pytest
import soundfile
from PIL import Image, PngImagePlugin

from harness.media import picture, sound
from predictor.sense.media.kinds import Broken
from predictor.sense.media.pictures import clean_picture
from predictor.sense.media.sounds import clean_sound


def samples(content):
    return soundfile.read(BytesIO(content))[0]


def saved(image, format, **options):
    image.save(out := BytesIO(), format, **options)
    return out.getvalue()


@pytest.mark.parametrize(
    ("format", "subtype", "served", "error"),
    [
        ("WAV", "PCM_16", "PCM_16", 0),
        ("WAV", "PCM_U8", "PCM_16", 0),
        ("WAV", "ULAW", "PCM_16", 0),
        ("WAVEX", "PCM_24", "PCM_24", 0),
        ("WAV", "FLOAT", "PCM_24", 2**-24),
        ("MP3", None, "PCM_16", 2**-15),
        ("OGG", "VORBIS", "PCM_16", 2**-15),
        ("OGG", "OPUS", "PCM_16", 2**-15),
    ],
)
def test_a_recording_keeps_its_samples_and_loses_its_tags(format, subtype, served, error):
    given = sound(format=format, subtype=subtype, channels=2, title="round one")
    clean = clean_sound(given)
    info = soundfile.info(BytesIO(clean.content))
    assert (info.format, info.subtype, info.samplerate, info.channels) == ("WAV", served, 16000, 2)
    assert np.abs(samples(clean.content) - samples(given)).max() <= error
    assert b"round one" in given
    assert b"round one" not in clean.content


@pytest.mark.parametrize("format", ["WAV", "MP3", "OGG"])
def test_half_a_recording_is_refused(format):
    whole = sound(seconds=20, format=format)
    with pytest.raises(Broken, match="cut short"):
        clean_sound(whole[: len(whole) * 6 // 10])


def noise_then_silence(rate, channels, format):
    """Its first MP3 frame is among its largest, and as an OGG it has several pages."""
    wave = np.random.default_rng(0).uniform(-0.5, 0.5, (3 * rate, channels))
    wave[rate:-rate] = 0
    soundfile.write(out := BytesIO(), wave, rate, format=format)
    return out.getvalue()


@pytest.mark.parametrize(("rate", "channels"), [(44_100, 2), (48_000, 1), (22_050, 2), (8_000, 1)])
def test_an_mp3_that_does_not_state_its_length_is_read_to_its_end(rate, channels):
    stated = noise_then_silence(rate, channels, "MP3")
    bare = stated[stated.index(stated[:2], stated.index(b"LAME")) :]
    assert b"Xing" in stated and b"Xing" not in bare
    for given in (bare, b"ID3\3\0\0\0\0\1\0" + bytes(128) + bare + b"TAG" + bytes(125)):
        assert 3 <= clean_sound(given).facts["seconds"] < 3.25
    with pytest.raises(Broken, match="cut short"):
        clean_sound(bare[:-5])
    with pytest.raises(Broken, match="part of the way"):
        clean_sound(bare[:3000] + bare[3007:])


def test_an_ogg_that_lacks_its_last_page_or_holds_two_recordings_is_refused():
    whole = noise_then_silence(44_100, 1, "OGG")
    for end in (-5, whole.rindex(b"OggS") + 10):
        with pytest.raises(Broken, match="cut short"):
            clean_sound(whole[:end])
    with pytest.raises(Broken, match="several"):
        clean_sound(whole + sound(format="OGG"))


def test_a_wav_that_was_streamed_states_no_length_and_is_whole():
    given = bytearray(sound())
    given[4:8] = given[40:44] = b"\xff" * 4
    assert clean_sound(bytes(given)).facts == {"seconds": 0.3}


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (lambda: b"<html><script>alert(1)</script>", "damaged"),
        (picture, "damaged"),
        (lambda: sound(seconds=0), "no sound"),
        (lambda: sound(seconds=61), "60 seconds"),
        (lambda: sound(channels=6), "6 channels"),
        (lambda: sound(rate=2000), "2,000 Hz"),
        (lambda: sound(format="AIFF"), "is AIFF"),
    ],
)
def test_an_unusable_sound_says_why(content, fault):
    with pytest.raises(Broken, match=fault):
        clean_sound(content())


@pytest.mark.parametrize(
    ("format", "mode"),
    [*(("PNG", m) for m in ("1", "L", "P", "RGBA", "I;16")), ("BMP", "P"), ("BMP", "RGB")],
)
def test_a_drawing_keeps_every_pixel_and_loses_its_tags(format, mode):
    image = Image.radial_gradient("L").convert(mode)
    (tags := PngImagePlugin.PngInfo()).add_text("Title", "spiky one")
    clean = clean_picture(saved(image, format, pnginfo=tags) + b"<script>spiky one")
    served = Image.open(BytesIO(clean.content))
    assert served.format == "PNG"
    assert served.convert("RGBA").tobytes() == image.convert("RGBA").tobytes()
    assert b"spiky one" not in clean.content


@pytest.mark.parametrize("size", [(8, 8), (4000, 8)])
def test_a_transparent_colour_stays_transparent(size):
    clean = clean_picture(saved(Image.new("P", size), "PNG", transparency=0))
    assert Image.open(BytesIO(clean.content)).convert("RGBA").getpixel((0, 0))[3] == 0


@pytest.mark.parametrize(("orientation", "size", "red"), [(1, (60, 40), 5), (6, (40, 60), 35)])
def test_a_photograph_is_upright_and_untagged(orientation, size, red):
    image = Image.new("RGB", (60, 40), "blue")
    image.paste("red", (0, 0, 20, 20))
    (exif := Image.Exif()).update({0x0112: orientation, 0x010E: "spiky one"})
    clean = clean_picture(saved(image, "JPEG", exif=exif, comment="spiky one", xmp=b"spiky one"))
    served = Image.open(BytesIO(clean.content))
    assert (served.format, served.size, dict(served.getexif())) == ("JPEG", size, {})
    assert served.getpixel((red, 5)) == pytest.approx((255, 0, 0), abs=8)
    assert b"spiky one" not in clean.content


def test_a_large_or_printers_picture_is_fitted_to_a_screen():
    clean = clean_picture(saved(Image.new("CMYK", (4000, 1000), (0, 255, 255, 0)), "JPEG"))
    served = Image.open(BytesIO(clean.content))
    assert (served.mode, clean.facts) == ("RGB", {"width": 2000, "height": 500})
    assert served.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=8)


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>', "damaged"),
        (lambda: picture(format="GIF"), "not a PNG, JPEG or BMP"),
        (lambda: saved(Image.radial_gradient("L"), "JPEG")[:2000], "damaged"),
        (lambda: saved(Image.radial_gradient("L"), "PNG")[:2000], "damaged"),
        (lambda: saved(Image.new("1", (8000, 7000)), "PNG"), "50 million pixels"),
        (lambda: picture(save_all=True, append_images=[Image.new("RGB", (60, 40))]), "animated"),
    ],
)
def test_an_unusable_picture_says_why(content, fault):
    with pytest.raises(Broken, match=fault):
        clean_picture(content())
