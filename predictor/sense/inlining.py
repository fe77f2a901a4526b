from base64 import b64encode


def data_uri(svg: bytes) -> str:
    """An SVG as the `src` of an image, so that a page needs no other file."""
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
