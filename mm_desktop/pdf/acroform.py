"""The objects of a PDF's interactive form (ISO 32000-1, 12.7). It has no scripts or actions."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from pypdf import PageObject, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)

from mm_desktop.pdf.fields import Field, FieldKind

_POINTS_PER_UNIT = 72 / 96
# Flags of an annotation, and of a field.
_HIDDEN, _PRINT = 2, 4
_READ_ONLY, _MULTILINE, _NO_SPELL_CHECK = 1, 1 << 12, 1 << 22
_ON, _OFF = NameObject("/Yes"), NameObject("/Off")
_TICK_IN_DINGBATS = "4"
# A reader draws what is typed in one of these, which every reader has.
_FONTS = {"Helv": "/Helvetica", "HeBo": "/Helvetica-Bold", "ZaDb": "/ZapfDingbats"}

_Plain: TypeAlias = "PdfObject | str | float | Sequence[_Plain] | Mapping[str, _Plain]"


def _object(value: _Plain) -> PdfObject:
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, str):
        return TextStringObject(value)
    if isinstance(value, int):
        return NumberObject(value)
    if isinstance(value, float):
        return FloatObject(round(value, 2))
    if isinstance(value, Mapping):
        return _dictionary(**value)
    return ArrayObject(map(_object, value))


def _dictionary(**entries: _Plain) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): _object(each) for key, each in entries.items()})


def _append(owner: DictionaryObject, key: str, item: IndirectObject) -> None:
    before = owner[key] if key in owner else None  # noqa: SIM401 (`get` follows no reference.)
    if isinstance(before, ArrayObject):
        before.append(item)
    else:
        owner[NameObject(key)] = ArrayObject([item])


class AcroForm:
    """Adds a form to a PDF, and fields to the form. A dotted name makes a tree of fields."""

    def __init__(self, writer: PdfWriter) -> None:
        self._writer = writer
        self._groups: dict[str, DictionaryObject] = {}
        self._named: dict[str, DictionaryObject] = {}
        fonts = {}
        for key, name in _FONTS.items():
            font = _dictionary(
                Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject(name)
            )
            if key != "ZaDb":
                font.update(_dictionary(Encoding=NameObject("/WinAnsiEncoding")))
            fonts[key] = self._stored(font)
        self._form = _dictionary(DA="/Helv 9 Tf 0 g", DR={"Font": fonts})
        writer.root_object[NameObject("/AcroForm")] = self._stored(self._form)

    def add(self, page: int, field: Field, picture: PageObject) -> None:
        """Add a field. `picture` is a page that shows only its value, or its tick, in its place."""
        left = field.rect.left() * _POINTS_PER_UNIT
        bottom = float(picture.mediabox.top) - field.rect.bottom() * _POINTS_PER_UNIT
        size = field.rect.width() * _POINTS_PER_UNIT, field.rect.height() * _POINTS_PER_UNIT
        contents = picture.get_contents()
        assert contents is not None
        drawing = b"q 1 0 0 1 %.2f %.2f cm\n%b\nQ" % (-left, -bottom, contents.get_data())
        resources = picture["/Resources"]
        if field.kind is FieldKind.TICK:
            state = _ON if field.value else _OFF
            looks = {"Yes": self._look(size, drawing, resources), "Off": self._look(size, b"")}
            widget = _dictionary(
                FT=NameObject("/Btn"), V=state, DV=state, AS=state, AP={"N": looks}
            )
            widget.update(_dictionary(DA="/ZaDb 0 Tf 0 g", MK={"CA": _TICK_IN_DINGBATS}))
        else:
            if field.value:
                look = self._look(size, b"/Tx BMC\n%b\nEMC" % drawing, resources)
            else:
                look = self._look(size, b"/Tx BMC\nEMC")
            font = "HeBo" if field.style.bold or field.style.heading else "Helv"
            widget = _dictionary(
                FT=NameObject("/Tx"),
                V=field.value,
                DV=field.value,
                AP={"N": look},
                DA=f"/{font} {field.style.size * _POINTS_PER_UNIT:g} Tf 0 g",
                Q=round(field.align * 2),
                Ff=_MULTILINE if field.kind is FieldKind.LINES else _NO_SPELL_CHECK,
            )
        corners = left, bottom, left + size[0], bottom + size[1]
        widget.update(_dictionary(Rect=corners, F=_PRINT, TU=field.label))
        self._place(page, field.name, widget)

    def add_hidden(self, page: int, name: str, label: str, value: str) -> None:
        """Add a field that cannot be seen or changed. It has a widget, so that readers keep it."""
        widget = _dictionary(
            FT=NameObject("/Tx"),
            V=value,
            DV=value,
            TU=label,
            DA="/Helv 1 Tf 0 g",
            Ff=_READ_ONLY,
            F=_HIDDEN | _PRINT,
            Rect=(1, 1, 5, 5),
            AP={"N": self._look((4, 4), b"/Tx BMC\nEMC")},
        )
        self._place(page, name, widget)

    def set_namesakes_apart(self) -> None:
        """Keep pypdf, when it is told to fill `name`, from also filling each `gear.0.name`.

        It compares the last part of a name as well as the whole, but follows no reference to it.
        """
        for name, field in self._named.items():
            group, _, last = name.rpartition(".")
            if group and last in self._named and name not in self._groups:
                field.update(_dictionary(T=self._stored(TextStringObject(last)), TM=name))

    def _place(self, number: int, name: str, widget: DictionaryObject) -> None:
        if name in self._groups:
            raise ValueError(f"{name} names both a field and a group of fields")
        page = self._writer.pages[number]
        widget.update(_dictionary(Type=NameObject("/Annot"), Subtype=NameObject("/Widget")))
        widget.update(_dictionary(P=self._stored(page)))
        self._name(name, widget)
        _append(page, "/Annots", self._stored(widget))
        page.update(_dictionary(Tabs=NameObject("/S")))  # With no tags, the order of /Annots.

    def _name(self, name: str, field: DictionaryObject) -> None:
        """Put a field, or a group of them, in the tree."""
        if name in self._named:
            raise ValueError(f"{name} names two fields")
        self._named[name] = field
        group, _, last = name.rpartition(".")
        field.update(_dictionary(T=last))
        if not group:
            _append(self._form, "/Fields", self._stored(field))
            return
        if group not in self._groups:
            self._groups[group] = DictionaryObject()
            self._name(group, self._groups[group])
        field.update(_dictionary(Parent=self._stored(self._groups[group])))
        _append(self._groups[group], "/Kids", self._stored(field))

    def _look(
        self, size: tuple[float, float], drawing: bytes, resources: PdfObject | None = None
    ) -> IndirectObject:
        """An appearance stream. None is shared, as readers overwrite them when a value changes."""
        stream = DecodedStreamObject()
        stream.set_data(drawing)
        stream.update(_dictionary(Type=NameObject("/XObject"), Subtype=NameObject("/Form")))
        own = resources.clone(self._writer) if resources else DictionaryObject()
        stream.update(_dictionary(BBox=(0, 0, *size), Resources=own))
        return self._stored(stream.flate_encode() if resources else stream)

    def _stored(self, item: PdfObject) -> IndirectObject:
        """The reference to an object, which is added to the file if it is new."""
        return self._writer._add_object(item)  # pypdf has no public call for this.
