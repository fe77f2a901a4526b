"""Where an MP3 or an OGG ends. The decoder gives part of either without a word."""

import re

from predictor.sense.media.kinds import Broken

CUT_SHORT = "is cut short"
_LAYER_3 = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x10-\xef].", re.DOTALL)
_KBPS = {
    True: (32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320),
    False: (8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160),
}


def stating_length(mp3: bytes) -> bytes:
    """With a Xing header. Without one, the decoder stops at a guess from the first frame's size."""
    tag = 10 + sum(byte << 7 * n for n, byte in enumerate(mp3[9:5:-1])) if mp3[:3] == b"ID3" else 0
    if not (first := _LAYER_3.search(mp3, tag)) or re.search(
        b"Xing|Info", mp3[first.start() : first.start() + 42]
    ):
        return mp3
    at, frames = first.start(), 0
    while header := _LAYER_3.match(mp3, at):
        at, frames = at + _frame_size(header[0]), frames + 1
    if at > len(mp3):
        raise Broken(CUT_SHORT)
    later = _LAYER_3.finditer(mp3, at)  # A tag may follow the sound, but no two more frames.
    if any(_LAYER_3.match(mp3, more.start() + _frame_size(more[0])) for more in later):
        raise Broken("is damaged part of the way through")
    _, version, rates, mode = first[0]
    head = bytes([0xFF, version | 1, 0x90 | rates & 0x0C, mode])  # no checksum, and room enough
    side = ((17, 9), (32, 17))[version & 0x18 == 0x18][mode >> 6 == 3]
    xing = head + bytes(side) + b"Xing" + (1).to_bytes(4) + frames.to_bytes(4)
    return xing.ljust(_frame_size(head), b"\0") + mp3[first.start() : at]


def _frame_size(header: bytes) -> int:
    version = header[1] >> 3 & 3  # 3 is MPEG-1, 2 is MPEG-2 and 0 is MPEG-2.5
    rate = (44_100, 48_000, 32_000, 1)[header[2] >> 2 & 3] >> (2, 0, 1, 0)[version] or 1
    kbps = _KBPS[version == 3][(header[2] >> 4) - 1]
    return (144_000 if version == 3 else 72_000) * kbps // rate + (header[2] >> 1 & 1)


def check_pages(ogg: bytes) -> None:
    at, streams, ended = 0, 0, False
    while ogg.startswith(b"OggS", at) and len(ogg) > at + 26:
        streams, ended = streams + (ogg[at + 5] >> 1 & 1), bool(ogg[at + 5] & 4)
        sizes = ogg[at + 27 : at + 27 + ogg[at + 26]]
        at += 27 + ogg[at + 26] + sum(sizes)
    if streams > 1:
        raise Broken("holds several recordings")
    # Some recorders never mark the last page, so a whole one at the very end will do.
    if at > len(ogg) or (at < len(ogg) and not ended):
        raise Broken(CUT_SHORT)
