"""Made-up sounds and pictures, and a study that uses them."""

from io import BytesIO

import numpy as np
import pandas as pd
import soundfile
from PIL import Image

from harness.studies import make_study, task_design
from predictor.media.stored import attach_media, wanted_by
from predictor.sense.media.checking import checked_media


def sound(pitch=440, seconds=0.3, rate=16_000, format="WAV", subtype=None, channels=1, title=None):
    wave = 0.3 * np.sin(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)
    with soundfile.SoundFile(out := BytesIO(), "w", rate, channels, subtype, format=format) as file:
        if title:
            file.title = title
        file.write(np.tile(wave[:, None], channels))
    return out.getvalue()


def picture(colour="red", size=(60, 40), format="PNG", **options):
    Image.new("RGB", size, colour).save(out := BytesIO(), format, **options)
    return out.getvalue()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def shapes_design():
    """Hear bouba or kiki, and pick one of two shapes."""
    asked = {"modality": "shape", "prompt": "Which shape has this name?", "picks": 1}
    rows = [
        {"question": cue, "cue": cue, "cue_sound": f"{cue}.wav", "word": word, "picture": file}
        for cue in ("bouba", "kiki")
        for word, file in (("round", "round.png"), ("spiky", "spiky.bmp"))
    ]
    return pd.DataFrame(rows).assign(**asked)


def shapes_files():
    sounds = {"bouba.wav": sound(220), "kiki.wav": sound(880, 0.5)}
    return sounds | {"round.png": picture(), "spiky.bmp": picture("blue", (30, 50), "BMP")}


SHAPES = """
from harness.media import make_shapes_study
from predictor.sense.files.home import folder
make_shapes_study(folder("own"), state={state!r})
"""
"""For `Live.python`."""


def make_shapes_study(folder, slug="shapes", files=None, **fields):
    """`folder` is an empty place for the researcher's own files."""
    study = make_study(slug, shapes_design(), **fields)
    write_files(folder, shapes_files() if files is None else files)
    with checked_media(folder, wanted_by(study.stimuli), partial=True) as checked:
        attach_media(study.stimuli, checked)
    return study


def make_media_study(
    folder, task, kinds, slug="trial", spelling=False, cue="", names=None, questions=2, **fields
):
    """Three items, each with a file of every kind. A question has all three, or one to rate."""
    design = task_design(task, questions, items=3, options=1 if task == "scale" else 3, cue=cue)
    number, files = design["word"].str.removeprefix("item"), {}
    for kind in kinds:
        suffix = {"sound": "wav", "picture": "png"}[kind]
        design[kind] = "file" + number + f".{suffix}"
        design[f"cue_{kind}"] = f"file0.{suffix}" if cue else ""
        for n, colour in enumerate(["tomato", "teal", "gold"]):
            made = sound(220 * (n + 1), 0.15) if kind == "sound" else picture(colour, (400, 300))
            files[f"file{n}.{suffix}"] = made
    if names:
        design["word"] = [names[int(n)] for n in number]
    study = make_study(slug, design, **{"questions_per_participant": questions} | fields)
    study.stimuli.show_spelling = spelling
    study.stimuli.save()
    with checked_media(write_files(folder / slug, files), wanted_by(study.stimuli)) as checked:
        attach_media(study.stimuli, checked)
    return study
