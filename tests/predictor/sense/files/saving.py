"""Small files, saved in the ways that people save them."""

import csv
import io
import zipfile

import openpyxl


def as_text(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def as_workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(out)
    return out.getvalue()


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


SAVES = {
    "utf-8": lambda rows: as_text(rows).encode(),
    "bom": lambda rows: as_text(rows).encode("utf-8-sig"),
    "utf-16-tabs": lambda rows: as_text(rows, "\t").encode("utf-16"),
    "cp1252-semicolons": lambda rows: as_text(rows, ";").encode("cp1252"),
    "old-mac-lines": lambda rows: as_text(rows).replace("\r\n", "\r").encode(),
    "sep-line": lambda rows: f"sep=;\r\n{as_text(rows, ';')}".encode(),
    "title": lambda rows: as_text([["My study, second wave"], [], *rows, [""] * 3]).encode(),
    "margins": lambda rows: as_text([["", *row, ""] for row in rows]).encode(),
    "xlsx": as_workbook,
    "zip": lambda rows: zipped({"Survey.csv": as_text(rows), "__MACOSX/._Survey.csv": "\0"}),
}


def save(folder, rows, how="utf-8", name="file.csv"):
    path = folder / name
    path.write_bytes(rows if isinstance(rows, bytes) else SAVES[how](rows))
    return path
