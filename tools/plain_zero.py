"""Take the slash out of the body font's zero: `python -m tools.plain_zero`, with fontTools.

Atkinson Hyperlegible Next has no plain zero, as a feature or as an alternate glyph, and on a
sheet full of noughts the slashed one reads as a mark. Run this on fresh copies of the font.
"""

from fontTools.ttLib import TTFont  # type: ignore[import-not-found, unused-ignore]
from fontTools.ttLib.tables import ttProgram  # type: ignore[import-not-found, unused-ignore]

from mm_desktop.storage.folders import RESOURCES

_ON_CURVE = 1


def replace_counters(font: TTFont) -> None:
    """Give the zero one oval hole in place of the two on either side of its slash."""
    zero = font["glyf"]["zero"]
    outline_ends = zero.endPtsOfContours[0] + 1
    outline, holes = list(zero.coordinates[:outline_ends]), list(zero.coordinates[outline_ends:])

    def fitted(value: int, axis: int) -> int:
        """A coordinate of the outline, moved to the same place in the box around the holes."""
        low, high = min(p[axis] for p in outline), max(p[axis] for p in outline)
        start, end = min(p[axis] for p in holes), max(p[axis] for p in holes)
        moved: float = start + (value - low) * (end - start) / (high - low)
        return round(moved)

    hole = [(fitted(x, 0), fitted(y, 1)) for x, y in reversed(outline)]
    flags = zero.flags[:outline_ends]
    zero.coordinates = type(zero.coordinates)(outline + hole)
    # The first point also flags overlaps. Browsers refuse a font with that flag on any other.
    zero.flags = flags + bytearray(flag & _ON_CURVE for flag in reversed(flags))
    zero.endPtsOfContours, zero.numberOfContours = [outline_ends - 1, 2 * outline_ends - 1], 2
    zero.program = ttProgram.Program()
    zero.program.fromBytecode(b"")


if __name__ == "__main__":
    for path in sorted((RESOURCES / "fonts").glob("AtkinsonHyperlegibleNext_*.ttf")):
        font = TTFont(path)
        if font["glyf"]["zero"].numberOfContours == 3:
            replace_counters(font)
            font["name"].setName("Modified for MM Desktop: its zero has no slash.", 10, 3, 1, 1033)
            font.save(path)
