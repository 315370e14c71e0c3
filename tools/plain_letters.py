"""Stop the fonts from swapping letters: `python -m tools.plain_letters`, with fontTools.

Qt finds the text of a PDF by looking each glyph up in its font's table of characters, so a glyph
that the font swapped in has no text. Run this on fresh copies of the fonts. None of them has a
Reserved Font Name, so their licence lets a changed copy keep its name.
"""

from fontTools.ttLib import TTFont  # type: ignore[import-not-found, unused-ignore]

from mm_desktop.storage.folders import RESOURCES

_NOTE = "Modified for MM Desktop: each letter keeps its own glyph."
_DESCRIPTION = (10, 3, 1, 1033)
_SPLITS = 2
"""The type of lookup that replaces one glyph with several."""
# Devanagari cannot be written without its swaps.
_PLAIN_SCRIPTS = {"DFLT", "latn", "grek", "cyrl"}
_SWAPS = {"rvrn", "liga", "calt", "locl"}


def _lookups(font: TTFont, tag: str) -> set[int]:
    features = font["GSUB"].table.FeatureList.FeatureRecord
    return {
        at for each in features if each.FeatureTag == tag for at in each.Feature.LookupListIndex
    }


def adopt_variants(font: TTFont) -> None:
    """Make the shapes that are always swapped in, as Fraunces' h, m, n and s, the letters' own."""
    for at in _lookups(font, "rvrn"):
        for swap in font["GSUB"].table.LookupList.Lookup[at].SubTable:
            for table in font["cmap"].tables:
                table.cmap = {code: swap.mapping.get(old, old) for code, old in table.cmap.items()}


def keep_accents_on(font: TTFont) -> None:
    """Stop letters such as ị from being split into a letter and a mark."""
    for at in _lookups(font, "ccmp"):
        lookup = font["GSUB"].table.LookupList.Lookup[at]
        if lookup.LookupType == _SPLITS:
            for split in lookup.SubTable:
                split.mapping = {}


def drop_swaps(font: TTFont) -> None:
    """Switch off variants, ligatures, and swaps that depend on neighbours or on the language."""
    table = font["GSUB"].table
    tags = [each.FeatureTag for each in table.FeatureList.FeatureRecord]
    for record in table.ScriptList.ScriptRecord:
        if record.ScriptTag in _PLAIN_SCRIPTS:
            others = [each.LangSys for each in record.Script.LangSysRecord]
            for language in filter(None, [record.Script.DefaultLangSys, *others]):
                language.FeatureIndex = [i for i in language.FeatureIndex if tags[i] not in _SWAPS]


if __name__ == "__main__":
    for path in sorted((RESOURCES / "fonts").glob("*.ttf")):
        font = TTFont(path)
        described = str(font["name"].getName(*_DESCRIPTION) or "")
        if "Emoji" not in path.name and _NOTE not in described:
            adopt_variants(font)
            keep_accents_on(font)
            drop_swaps(font)
            font["name"].setName(f"{described} {_NOTE}".strip(), *_DESCRIPTION)
            font.save(path)
