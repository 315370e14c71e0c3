"""Writing an OpenDocument spreadsheet. The libraries for it are far larger than this."""

import io
import re
from collections.abc import Sequence
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from mm_desktop.engine.values import Refused

_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_XML = '<?xml version="1.0" encoding="UTF-8"?>'
_URN = "urn:oasis:names:tc:opendocument:xmlns"
_MANIFEST = f"""{_XML}
<manifest:manifest xmlns:manifest="{_URN}:manifest:1.0" manifest:version="1.2">
<manifest:file-entry manifest:full-path="/" manifest:media-type="{_TYPE}"/>
<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/>
</manifest:manifest>"""
# The text style keeps a cell from becoming a formula or a date when it is edited.
_BEFORE_ROWS = f"""{_XML}
<office:document-content office:version="1.2" xmlns:office="{_URN}:office:1.0"
 xmlns:table="{_URN}:table:1.0" xmlns:text="{_URN}:text:1.0" xmlns:style="{_URN}:style:1.0"
 xmlns:number="{_URN}:datastyle:1.0"><office:automatic-styles>
<number:text-style style:name="as-typed"><number:text-content/></number:text-style>
<style:style style:name="text" style:family="table-cell" style:data-style-name="as-typed"/>
</office:automatic-styles><office:body><office:spreadsheet>
<table:table table:name="Entries"><table:table-column/>"""
_AFTER_ROWS = "</table:table></office:spreadsheet></office:body></office:document-content>"
_NOT_IN_XML = re.compile("[\0-\b\v\f\x0e-\x1f\ufffe\uffff]")
_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}


def written(rows: Sequence[Sequence[str | float]]) -> bytes:
    """An ODS file. Text is stored as text, never as a formula."""
    body = "".join(f"<table:table-row>{''.join(map(_cell, row))}</table:table-row>" for row in rows)
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as book:
        book.writestr("mimetype", _TYPE, ZIP_STORED)  # The standard wants it first, and plain.
        book.writestr("META-INF/manifest.xml", _MANIFEST)
        book.writestr("content.xml", _BEFORE_ROWS + body + _AFTER_ROWS)
    return content.getvalue()


def _cell(value: str | float) -> str:
    if not isinstance(value, str):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    if not value:
        return "<table:table-cell/>"
    if _NOT_IN_XML.search(value):
        raise Refused("Its text has a control character that ODS cannot hold. Export it as XLSX.")
    kind = 'table:style-name="text" office:value-type="string"'
    if "\t" in value or "\r" in value:  # Not every reader finds these in a paragraph.
        kind += f' office:string-value="{escape(value, _ENTITIES)}"'
    # Readers collapse a run of plain spaces.
    lines = (re.sub("(?<![^ ]) ", "<text:s/>", line) for line in escape(value).split("\n"))
    paragraphs = "".join(f"<text:p>{line}</text:p>" for line in lines)
    return f"<table:table-cell {kind}>{paragraphs}</table:table-cell>"
