"""The people of an adventure, as a kind of piece."""

from typing import Any

from mm_desktop.campaign.piece_kind import PieceKind
from mm_desktop.campaign.presenter import AnyGmAction, AnyGmPresenter, GmForm
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.values import require_name
from mm_desktop.storage.adventure import Person
from mm_desktop.storage.disk import new_id
from mm_desktop.views.actions import Action


def _fields(
    presenter: AnyGmPresenter, was: Person | None, form: GmForm[Any, Any], state: CampaignState[Any]
) -> Person:
    was = was or Person(new_id(), "")
    return was.but(
        name=form.text("Name", was.name),
        manner=form.text("Manner", was.manner, placeholder="A few words to play them by"),
        notes=form.text("Notes", was.notes, placeholder="What they want and know", lines=8),
    )


def _play(
    presenter: AnyGmPresenter, person: Person, count: int, state: CampaignState[Any]
) -> list[AnyGmAction]:
    def card(form: GmForm[Any, Any], state: CampaignState[Any]) -> None:
        form.describe(person.name, person.manner)
        form.note(person.notes or "You have no notes on them.", "formatted")

    return [Action("Open", form=card)]


PERSON = PieceKind[Person](
    one="Person",
    many="People",
    fields=_fields,
    checked=lambda person: person.but(name=require_name(person.name)),
    summary=lambda presenter, person: person.manner,
    play=_play,
)
