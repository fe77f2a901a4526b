"""The manuscript as a Word file, in APA style."""

import io
import re
from typing import Any

from docx import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH as Align
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches, Pt, RGBColor

from analysis.report.italics import runs
from analysis.report.manuscript import Section
from analysis.report.references import Reference
from analysis.report.tables.table import Table

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_INDENT = Inches(0.5)


def word_file(
    title: str, warning: str, parts: dict[str, list[Section]], references: list[Reference]
) -> bytes:
    """`warning` heads every page."""
    document = Document()
    _style(document)
    document.core_properties.author = document.core_properties.comments = ""
    document.core_properties.title = _NOT_XML.sub("", title)
    _write(document.sections[0].header.paragraphs[0], [(warning, False)])
    if warning:
        _write(document.add_paragraph(), [(warning, False)], bold=True)
    for name, sections in parts.items():
        document.add_heading(name, 1)
        for section in sections:
            if section.heading:
                document.add_heading(section.heading, 2)
            for text in section.paragraphs:
                _write(document.add_paragraph(style="Body Text"), runs(text))
            for number, table in section.tables:
                _table(document, number, table)
    if references:
        document.add_heading("References", 1)
    for work in references:
        paragraph = _write(document.add_paragraph(), runs(work.reference, also=work.italic))
        paragraph.paragraph_format.left_indent = _INDENT
        paragraph.paragraph_format.first_line_indent = -_INDENT
    document.save(file := io.BytesIO())
    return file.getvalue()


def _style(document: Any) -> None:
    page = document.sections[0]
    page.left_margin = page.right_margin = Inches(1)
    styles = document.styles
    styles.add_style("Table Text", 1).base_style = styles["Normal"]
    for name in ("Normal", "Body Text", "Heading 1", "Heading 2", "Table Text"):
        font, spacing = styles[name].font, styles[name].paragraph_format
        styles[name].element.get_or_add_rPr().clear()  # a theme's font would override ours
        font.name, font.size, font.color.rgb = "Times New Roman", Pt(12), RGBColor(0, 0, 0)
        font.bold = name.startswith("Heading")
        spacing.line_spacing, spacing.space_before, spacing.space_after = 2, 0, 0
    styles["Heading 1"].paragraph_format.alignment = Align.CENTER
    styles["Body Text"].paragraph_format.first_line_indent = _INDENT
    styles["Table Text"].font.size = Pt(9)
    cells = styles["Table Text"].paragraph_format
    cells.line_spacing, cells.space_before, cells.space_after = 1, Pt(2), Pt(2)


def _table(document: Any, number: int, table: Table) -> None:
    for text, italic in (f"Table {number}", False), (table.title, True):
        title = _write(document.add_paragraph(), [(text, italic)], bold=not italic)
        title.paragraph_format.keep_with_next = True
    rows = [(table.header, False), *table.rows]
    grid = document.add_table(len(rows), len(table.header))
    letters = [max(len(texts[at]) for texts, _ in table.rows) for at in range(len(table.header))]
    letters = [
        min(max(n, *map(len, name.split())), 18) + 3
        for n, name in zip(letters, table.header, strict=True)
    ]
    widths = [Inches(6.5 * n / sum(letters)) for n in letters]
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = width
    style = document.styles["Table Text"].style_id
    for at, (row, (texts, bold)) in enumerate(zip(grid.rows, rows, strict=True)):
        sides = ["top", "bottom"] if at == 0 else ["bottom"] * (at == len(rows) - 1)
        lines = "".join(f'<w:{side} w:val="single" w:sz="6"/>' for side in sides)
        for place, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            cell.width = widths[place]
            paragraph = _write(
                cell.paragraphs[0], runs(text, True) if at == 0 else [(text, False)], bold
            )
            paragraph._p.style = style  # by name, each cell would search the styles
            paragraph.alignment = Align.LEFT if place < table.stubs else Align.CENTER
            if lines:
                cell._tc.tcPr.append(
                    parse_xml(f"<w:tcBorders {nsdecls('w')}>{lines}</w:tcBorders>")
                )
    grid.rows[0]._tr.get_or_add_trPr().append(parse_xml(f"<w:tblHeader {nsdecls('w')}/>"))
    note = [("Note.", True), *runs(f" {table.note}")] if table.note else []
    _write(document.add_paragraph(), note)


def _write(paragraph: Any, pieces: list[tuple[str, bool]], bold: bool = False) -> Any:
    for text, italic in pieces:
        run = paragraph.add_run(_NOT_XML.sub("", text))
        if italic:
            run.italic = True
        if bold:
            run.bold = True
    return paragraph
