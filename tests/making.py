"""Characters, workspaces and dice for tests."""

import random
from pathlib import Path

from mm_desktop.engine.flow import Answer, Roll, resolve
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import ByAbility, ByAffliction, ByPool, ByTrack
from mm_desktop.play.dice_roller import DiceRoller
from mm_desktop.play.entries import first_entry
from mm_desktop.play.library import SAMPLES
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk
from mm_desktop.storage.document import FIRST_PAGE, CharacterDocument, ChronicleEntry, decode
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.stored import now
from mm_desktop.table.network.addresses import LOOPBACK, Listen

DATA = Path(__file__).parent / "data"
ODO, BRANNOCH, ILSE, BRAMBLE = sorted(SAMPLES.glob("*.mmchar"))
ALL_SEVERE = dict.fromkeys(ByAffliction.__struct_fields__, 3)
_COUNT_TYPES = {"scores": ByTrack, "points": ByTrack, "soak": ByTrack, "highest": ByTrack}
_COUNT_TYPES |= {"afflictions": ByAffliction, "spent": ByPool}


def hero(fate=4, **fields):
    """A character with 6 in every ability. Counts such as `points` are given as dicts."""
    fields = {
        key: _COUNT_TYPES[key](**v) if key in _COUNT_TYPES else v for key, v in fields.items()
    }
    return Character(**{"bought": ByAbility(*[6] * 7), "fate": fate} | fields)


def document(character=None, name="Wren", game="machines", **fields):
    """A character's file content, with a new id and a first chronicle entry."""
    new = CharacterDocument(
        game=game, name=name, id=disk.new_id(), character=character or hero(), **fields
    )
    return new if "chronicle" in fields else first_entry(new, "The story begins")


def journal(text):
    """A journal of one page."""
    return (FIRST_PAGE.but(text=text),)


def journal_text(document):
    return "\n".join(page.text for page in document.journal)


def sample(path):
    return decode(path.read_bytes())


def long_chronicle(count):
    scores = dict.fromkeys(ByTrack.__struct_fields__, 2)
    return tuple(
        ChronicleEntry(
            f"entry-{at}",
            now(),
            "Damage: 3 Wounds",
            detail="Damage: 3 Wounds\nWounds points: 0 to 3 of 6",
            cause="a steam vent",
            tags=("harm",),
            figures=scores if at % 5 == 0 else {},
        )
        for at in range(count)
    )


def workspace_at(home, seed=1):
    """A laptop whose library is in `home`, with seeded dice. Its tables open only on loopback."""
    home = disk.real(home)
    workspace = Workspace(
        Folders(home, home.with_name(f"{home.name}-spare")), DiceRoller(random.Random(seed))
    )
    workspace.listen = Listen(LOOPBACK, 0)
    return workspace


def play(character, command, *script, perform=perform):
    """Resolve a command, answering from `script`, which must be used up exactly.

    Numbers in the script are the faces of dice, and words are choices.
    """
    script, progress = list(script), resolve(perform, character, command)
    while question := progress.question:
        assert script, f"nothing left to answer {question.key}"
        if isinstance(question, Roll):
            value = tuple(script.pop(0) for _ in question.dice.sides)
        else:
            value = script.pop(0)
        answer = Answer(question.key, value)
        assert answer.fits(question), f"{value} does not answer {question.key}"
        progress = resolve(perform, character, command, (*progress.answers, answer))
    assert not script, f"{script} was not asked for"
    return progress


def events_of(progress, kind):
    return [event for event in progress.events if isinstance(event, kind)]


def decline_all(opened):
    """Give every open question its default answer."""
    while opened.question:
        opened.answer(opened.question_id, opened.question.declined)


class ScriptedRoller(DiceRoller):
    """A dice roller that rolls the given faces in order, and ones after that."""

    def __init__(self, *faces):
        super().__init__()
        self.faces = list(faces)

    def throw(self, dice):
        return tuple(self.faces.pop(0) if self.faces else 1 for _ in dice.sides)


def set_next_rolls(workspace, *faces):
    """Make the workspace's dice roll these faces next."""
    workspace.roller.throw = ScriptedRoller(*faces).throw
