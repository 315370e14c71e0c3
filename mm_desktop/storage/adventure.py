"""What the GM prepares ahead: scenes, and the pieces that they are made of."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from mm_desktop.engine.values import LIST_LENGTH, Id, Many, Name, Text, Value
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.handouts import Handout, Loot
from mm_desktop.storage.hazards import Hazard

MOST_IN_A_SCENE = 30
"""Of one foe."""


class Person(Value, frozen=True):
    """Someone whom the party may meet, and need not fight."""

    id: Id
    name: Name
    manner: Name = ""
    """A few words to play them by."""
    notes: Text = ""


Piece = Foe | Hazard | Person | Loot | Handout


class Placed(Value, frozen=True, omit_defaults=True):
    """A piece's place in a scene. Several scenes can share one piece."""

    id: Id
    count: Annotated[int, Meta(ge=1, le=MOST_IN_A_SCENE)] = 1
    """How many there are, if it is a foe."""


class Scene(Value, frozen=True):
    """One stretch of an adventure, with all that the GM needs to run it."""

    id: Id
    name: Name
    read_aloud: Text = ""
    notes: Text = ""
    pieces: Many[Placed] = ()
    done: bool = False


class Adventure(Value, frozen=True):
    """The scenes in their order, and the library of pieces."""

    scenes: Many[Scene] = ()
    foes: Many[Foe] = ()
    hazards: Many[Hazard] = ()
    people: Many[Person] = ()
    loot: Many[Loot] = ()
    handouts: Many[Handout] = ()

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """The whole library."""
        return (*self.foes, *self.people, *self.hazards, *self.loot, *self.handouts)

    def with_pieces(self, pieces: Sequence[Piece]) -> "Adventure":
        """The same scenes, with these pieces as the whole library."""
        return self.but(
            foes=tuple(each for each in pieces if isinstance(each, Foe)),
            hazards=tuple(each for each in pieces if isinstance(each, Hazard)),
            people=tuple(each for each in pieces if isinstance(each, Person)),
            loot=tuple(each for each in pieces if isinstance(each, Loot)),
            handouts=tuple(each for each in pieces if isinstance(each, Handout)),
        )

    def changed_since(self, was: "Adventure") -> "Adventure":
        """Only the scenes and pieces that are new or edited, which is all that needs validating."""
        if max(len(self.scenes), len(self.pieces)) > LIST_LENGTH:
            return self  # One of its lists may be too long, which only the whole would show.
        known = set(map(id, (*was.scenes, *was.pieces)))
        scenes = tuple(each for each in self.scenes if id(each) not in known)
        return Adventure(scenes).with_pieces([p for p in self.pieces if id(p) not in known])

    def pieces_of(self, scene: Scene) -> list[tuple[Piece, int]]:
        """Those of a scene's pieces that the library has, each with its count."""
        by_id = {each.id: each for each in self.pieces}
        return [(by_id[each.id], each.count) for each in scene.pieces if each.id in by_id]
