"""A summary of any file, by which one version of it can be told from another."""

from mm_desktop.games.registry import game_named
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.document import CharacterDocument, JournalPage
from mm_desktop.storage.drafts import Draft
from mm_desktop.storage.packs import Pack
from mm_desktop.storage.stored import StoredFile
from mm_desktop.views.english import counted, day_and_time, listed, one_line
from mm_desktop.views.profile import FIELDS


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
            "Foes kept for reuse": str(len(version.bestiary)),
        }
    elif isinstance(version, Pack):
        facts["Entries"] = str(len(version.entries))
        facts["The last"] = listed(entry.name for entry in version.entries[-3:]) or "–"
    elif isinstance(version, Draft):
        facts["Step"] = str(version.step + 1)
        facts["Follows"] = version.inheritance.predecessor if version.inheritance else "–"
    return facts


def differences(ours: StoredFile, theirs: StoredFile) -> str:
    """A line for each of the main facts on which two versions differ."""
    one, other = overview(ours), overview(theirs)
    lines = [
        f"{label}: {one_line(one[label], 80)} here; {one_line(other[label], 80)} in the other."
        for label in one
        if one[label] != other[label]
    ]
    return "\n".join(lines) or "They differ only in small details."
