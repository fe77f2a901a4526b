"""A photograph stays a JPEG, and any other picture becomes a PNG, upright and with no tags."""

import warnings
from io import BytesIO
from typing import Any

from PIL import ExifTags, Image, ImageOps

from predictor.sense.limits import MAX_PICTURE_PIXELS, MAX_SHOWN_SIDE
from predictor.sense.media.kinds import FORMATS, PICTURE, Broken, Clean

_TOO_LARGE = f"has more than the limit of {MAX_PICTURE_PIXELS // 10**6} million pixels"


def clean_picture(content: bytes) -> Clean:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _rewritten(Image.open(BytesIO(content), formats=["PNG", "JPEG", "BMP"]))
    except Image.DecompressionBombError:
        raise Broken(_TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Broken(f"is damaged, or is not a {FORMATS[PICTURE]} file") from None


def _rewritten(original: Image.Image) -> Clean:
    if original.width * original.height > MAX_PICTURE_PIXELS:
        raise Broken(_TOO_LARGE)
    if original.format == "PNG" and getattr(original, "is_animated", False):
        raise Broken("is animated, and only still pictures are shown")
    image = original
    image.load()
    if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        image = ImageOps.exif_transpose(image)
    if image.mode == "CMYK":
        image = image.convert("RGB")
        image.info = {}
    if max(image.size) > MAX_SHOWN_SIDE:
        if image.mode in ("1", "P") or "transparency" in image.info:
            image = image.convert("RGBA")
        scale = MAX_SHOWN_SIDE / max(image.size)
        width, height = (max(1, round(side * scale)) for side in image.size)
        image = image.resize((width, height), Image.Resampling.LANCZOS)
    # These two say how it looks. Whatever else the file said of itself is dropped.
    looks = {key: image.info[key] for key in ("icc_profile", "transparency") if key in image.info}
    image.info = {}
    how: dict[str, Any] = {"format": "PNG"}
    if original.format in ("JPEG", "MPO"):
        how = {"format": "JPEG", "quality": 95, "subsampling": 0}
        if image.format == "JPEG":  # untouched, so its own tables reproduce it best
            how |= {"quality": "keep", "subsampling": "keep"}
    image.save(out := BytesIO(), **how, **looks)
    suffix = ".png" if how["format"] == "PNG" else ".jpg"
    return Clean(out.getvalue(), suffix, {"width": image.width, "height": image.height})
