"""A summary of any file, by which one version of it can be told from another."""

from itertools import takewhile

from mm_desktop.games.registry import game_named
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import AnyDocument, CharacterDocument, JournalPage
from mm_desktop.storage.drafts import Draft
from mm_desktop.storage.packs import Pack
from mm_desktop.storage.stored import StoredFile
from mm_desktop.views.english import counted, day_and_time, listed, numeral, one_line
from mm_desktop.views.gear import gear_title
from mm_desktop.views.profile import FIELDS

_WORDS_OF_CONTEXT = 3


def _notes(notes: str) -> dict[str, str]:
    return {"Notes": counted(len(notes.split()), "word"), "Notes end": one_line(notes[-50:]) or "–"}


def _in_brief(text: str) -> str:
    """A short text itself, or a long one's length and end."""
    line = " ".join(text.split())
    if len(line) > 60:
        return f"{counted(len(line.split()), 'word')}, ending …{line[-40:]}"
    return line or "–"


def _journal(pages: tuple[JournalPage, ...]) -> dict[str, str]:
    text = "\n".join(page.text for page in pages).strip()
    size = f"{counted(len(text.split()), 'word')} on {counted(len(pages), 'page')}"
    return {"Journal": size, "Journal ends": one_line(text[-50:]) or "–"}


def overview(version: StoredFile) -> dict[str, str]:
    """The main facts about one version of a file, by their labels."""
    facts = {"Name": version.name, "Saved": day_and_time(version.saved) if version.saved else "–"}
    if isinstance(version, CharacterDocument):
        presenter, character = game_named(version.game).presenter, version.so_far()
        levels = presenter.levels(character)
        facts |= {"Who": presenter.subtitle(character), "State": presenter.status(character)[0]}
        facts |= {"In brief": presenter.brief(character)}
        facts |= {label: str(levels[key]) for key, label in presenter.series.items()}
        gear = presenter.gear()
        facts["Money"] = numeral(gear.money(character))
        facts["Gear"] = counted(len(gear.gear(character)), "item")
        facts |= {field.label: _in_brief(field.read(version.profile)) for field in FIELDS}
        facts |= _journal(version.journal)
        facts["Chronicle"] = counted(len(version.chronicle), "line")
        facts["Last event"] = version.chronicle[-1].title if version.chronicle else "–"
    elif isinstance(version, Campaign):
        facts |= _notes(version.notes) | {
            "Characters added": str(len(version.files)),
            "Folder": version.folder or "none",
            "Round": str(version.encounter.round),
            "Foes": listed(foe.name for foe in version.encounter.foes) or "none",
            "Foes kept for reuse": str(len(version.adventure.foes)),
        }
    elif isinstance(version, Pack):
        facts["Entries"] = str(len(version.entries))
        facts["The last"] = listed(entry.name for entry in version.entries[-3:]) or "–"
    elif isinstance(version, Draft):
        facts["Step"] = str(version.step + 1)
        facts["Follows"] = version.inheritance.predecessor if version.inheritance else "–"
    return facts


def _from_first_difference(one: str, other: str) -> tuple[str, str]:
    """Two texts, each from a few words before they part."""
    ours, theirs = one.split(), other.split()
    alike = sum(
        1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))
    )
    start = max(0, alike - _WORDS_OF_CONTEXT)
    lead = "…" if start else ""
    return lead + " ".join(ours[start:]) or "–", lead + " ".join(theirs[start:]) or "–"


def _gear_only_in(one: AnyDocument, other: AnyDocument) -> str:
    """The stacks that one version has, and the other lacks or has differently."""
    gear_of = game_named(one.game).presenter.gear().gear
    theirs = {each.id: each for each in gear_of(other.so_far())}
    own = (each for each in gear_of(one.so_far()) if theirs.get(each.id) != each)
    return listed(map(gear_title, own)) or "–"


def _details(ours: AnyDocument, theirs: AnyDocument) -> dict[str, tuple[str, str]]:
    """The differences that a summary of each version could hide."""
    found = {}
    gear = _gear_only_in(ours, theirs), _gear_only_in(theirs, ours)
    if gear != ("–", "–"):
        found["Gear that differs"] = gear
    for field in FIELDS:
        one, other = field.read(ours.profile), field.read(theirs.profile)
        if one.split() != other.split():
            found[field.label] = _from_first_difference(one, other)
    if ours.portrait != theirs.portrait:
        other = "Another picture" if ours.portrait else "A picture"
        found["Portrait"] = "A picture" if ours.portrait else "–", other if theirs.portrait else "–"
    return found


def differing(ours: StoredFile, theirs: StoredFile) -> dict[str, tuple[str, str]]:
    """The main facts on which two versions differ, by their labels: ours, and then theirs."""
    one, other = overview(ours), overview(theirs)
    found = {label: (one[label], other[label]) for label in one if one[label] != other[label]}
    if isinstance(ours, CharacterDocument) and isinstance(theirs, CharacterDocument):
        found |= _details(ours, theirs)
    return found


def differences(ours: StoredFile, theirs: StoredFile) -> str:
    """A line for each of the main facts on which two versions differ."""
    lines = [
        f"{label}: {one_line(one, 80)} here; {one_line(other, 80)} in the other."
        for label, (one, other) in differing(ours, theirs).items()
    ]
    return "\n".join(lines) or "They differ only in small details."
