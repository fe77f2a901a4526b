"""Synthetic speech for 100 of the paper's words, and uploading and listing 5,000 recordings.

Loudness is measured by `pyloudnorm`, which the product does not use. The words are from the folder
in SENSE_TEST_DATA.
"""

import os
import tempfile
from io import BytesIO
from pathlib import Path

from benchmarks import needs
from benchmarks.formats import beside_writes
from benchmarks.timing import command, timed

WORDS, FILES = 100, 5_000
ASKED = ("--task", "scale", "--ask", "size=How big?")


def speech() -> None:
    import numpy as np
    import pandas as pd
    import pyloudnorm
    import soundfile

    from predictor.sense import speak_words
    from predictor.sense.words.languages import ENGLISH

    design = pd.read_csv(needs.data("paper_study/design.csv"))
    words = design["word"].drop_duplicates().sample(WORDS, random_state=0)
    print("\n| Voice | CPU a word | SD, 100 ms blocks | SD, 400 ms blocks | SD of RMS | Peak |")
    print("|---|" + "--:|" * 5)
    for voice in ENGLISH.speakers:
        speak_words(["a"], voice=voice)
        seconds, table = timed(speak_words, words, None, voice)
        levels, peak = [], 0
        for samples, rate in (soundfile.read(BytesIO(wav)) for wav in table["wav"]):
            meters = (pyloudnorm.Meter(rate, block_size=size) for size in (0.1, 0.4))
            rms = 10 * np.log10(np.mean(np.trim_zeros(samples) ** 2))
            levels.append([*(meter.integrated_loudness(samples) for meter in meters), rms])
            peak = max(peak, np.abs(samples).max())
        spread = " | ".join(f"{sd:.2f} dB" for sd in np.std(levels, axis=0))
        print(f"| {voice} | {seconds / WORDS:.3f} s | {spread} | {peak:.2f} |", flush=True)


def uploading(home: Path) -> None:
    os.environ |= {"SENSE_HOME": str(home), "DJANGO_SETTINGS_MODULE": "sense_study.settings"}
    import django

    django.setup()
    from django.contrib.auth.models import User
    from django.test import Client

    from harness.media import sound, write_files

    words = [f"word{n}" for n in range(FILES)]
    (home / "items.csv").write_text("\n".join(["item", *words]))
    write_files(
        home / "own", dict.fromkeys((f"{word}.wav" for word in words), sound(440, 0.7, 44_100))
    )
    for slug in ("running", "big"):
        command(str(home), "compose", slug, "--items", home / "items.csv", *ASKED)
    print("\n| Step | Wall | CPU | Peak memory | Longest wait |\n|---|" + "--:|" * 4)
    print(f"| Upload {FILES:,} recordings | {beside_writes(home, 'media', 'big', home / 'own')} |")
    client = Client(SERVER_NAME="localhost")
    client.force_login(
        User.objects.create_superuser("a"), "django.contrib.auth.backends.ModelBackend"
    )
    client.get(tab := "/admin/studies/big/media/")
    seconds, page = timed(client.get, tab)
    assert page.text.count("<audio") == 50
    print(f"| A page of the tab | | {seconds:.2f} s | | |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        uploading(Path(folder))
    speech()
