"""The field that takes sounds and pictures: a ZIP, several files or a folder."""

from collections import Counter
from collections.abc import Mapping
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import Any
from zipfile import ZipFile

from django import forms
from django.core.files import File
from django.core.files.uploadedfile import UploadedFile
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from predictor.sense.limits import MAX_FILES_AT_ONCE, MAX_UPLOAD_BYTES
from predictor.sense.media.checking import LIMITS
from predictor.sense.media.kinds import SUFFIXES

ACCEPTED = [suffix for suffixes in SUFFIXES.values() for suffix in suffixes]


class MediaInput(forms.FileInput):
    allow_multiple_selected = True

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        own = {"accept": ",".join([".zip", *ACCEPTED]), "data-most-files": MAX_FILES_AT_ONCE}
        attrs = {"id": name} | (attrs or {}) | own
        files = super().render(name, value, attrs, renderer)
        context = {"files": files, "name": name, "id": attrs["id"], "most": MAX_FILES_AT_ONCE}
        return mark_safe(render_to_string("admin/media/input.html", context))

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[UploadedFile]:
        in_folder = super().value_from_datadict(data, files, f"{name}_folder") or []
        chosen = super().value_from_datadict(data, files, name) or []
        return [*chosen, *(file for file in in_folder if not _is_zip(file))]

    def value_omitted_from_data(self, data: Any, files: Mapping[str, Any], name: str) -> bool:
        return name not in files and f"{name}_folder" not in files

    def use_required_attribute(self, initial: Any) -> bool:
        return False  # either of its two inputs will do


class MediaField(forms.Field):
    """Cleans to one ZIP or None, which a job takes like any other upload."""

    widget = MediaInput

    def __init__(self, **options: Any) -> None:
        limits = f"{LIMITS} One upload takes {MAX_UPLOAD_BYTES // 2**20} MB, and over "
        limits += f"{MAX_FILES_AT_ONCE:,} files must come as a ZIP."
        help_text = f"{options.pop('help_text', '')} {limits}".strip()
        options.setdefault("label", "Sounds and pictures: a ZIP, or several files")
        options.setdefault("required", False)
        super().__init__(help_text=help_text, **options)

    def to_python(self, value: list[UploadedFile] | None) -> File | None:
        if not value:
            return None
        if not any(map(_is_zip, value)):
            return _bundle(value)
        if len(value) > 1:
            raise forms.ValidationError("Choose one ZIP on its own, or files that are not ZIPs.")
        return value[0]


def _is_zip(file: UploadedFile) -> bool:
    return str(file.name).lower().endswith(".zip")


def _bundle(uploads: list[UploadedFile]) -> File:
    """An upload does not say which subfolder it was in, so namesakes are numbered."""
    packed = SpooledTemporaryFile(2**20)  # noqa: SIM115
    totals, seen = Counter(upload.name for upload in uploads), Counter[str | None]()
    with ZipFile(packed, "w") as archive:
        for upload in uploads:
            seen[upload.name] += 1
            folder = f"folder {seen[upload.name]}/" if totals[upload.name] > 1 else ""
            upload.seek(0)
            with archive.open(f"{folder}{upload.name}", "w") as member:
                copyfileobj(upload, member)
    packed.seek(0)
    return File(packed, name="files.zip")
