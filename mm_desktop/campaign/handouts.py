"""Handouts, as a kind of piece."""

from functools import partial

from mm_desktop.campaign import forms, gift_forms
from mm_desktop.campaign.handout_commands import GiveHandout, ShowHandout
from mm_desktop.campaign.piece_kind import PieceKind
from mm_desktop.campaign.presenter import AnyGmAction, AnyGmForm, AnyGmPresenter
from mm_desktop.campaign.state import AnyState
from mm_desktop.engine.values import TEXT_LENGTH, Refused, require_name
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.handouts import Handout
from mm_desktop.views import formatted
from mm_desktop.views.actions import Action
from mm_desktop.views.english import listed, one_line
from mm_desktop.views.handouts import contents


def _fields(
    presenter: AnyGmPresenter, was: Handout | None, form: AnyGmForm, state: AnyState
) -> Handout:
    was = was or Handout(new_id(), "")
    return was.but(
        name=form.text("Name", was.name, placeholder="The players see this too"),
        text=form.text("Text", was.text, placeholder=formatted.HINT, lines=7),
        picture=form.picture("Picture", was.picture),
    )


def _checked(handout: Handout) -> Handout:
    name, length = require_name(handout.name), len(handout.text)
    if not (handout.text.strip() or handout.picture):
        raise Refused("Type its text, or choose a picture.")
    if length > TEXT_LENGTH:
        raise Refused(f"The text has {length:,} characters; the most is {TEXT_LENGTH:,}.")
    return handout.but(name=name)


def _holders(handout: Handout, state: AnyState) -> list[str]:
    """The ids of those in the party who have been given it."""
    given = {each.to for each in state.campaign.given if each.piece == handout.id}
    return [each.id for each in state.members if each.id in given]


def _status(handout: Handout, state: AnyState) -> str:
    """Who has it, whom it has yet to reach, and whether it is on the display."""
    campaign, parts = state.campaign, []
    if campaign.on_display == handout.id:
        parts.append("On the display")
    if holders := _holders(handout, state):
        coming = (each for each in campaign.outbox if each.handout and not each.withdrawn)
        waiting = {each.to for each in coming if each.handout and each.handout.id == handout.id}
        names = {each: one_line(state.member(each).name, 30) for each in holders}
        if have := [name for key, name in names.items() if key not in waiting]:
            parts.append(f"Given to {listed(have)}")
        if wait := [name for key, name in names.items() if key in waiting]:
            parts.append(f"On its way to {listed(wait)}")
    return " · ".join(parts)


def _give_form(handout: Handout, form: AnyGmForm, state: AnyState) -> None:
    intro = "Only those who are ticked can read it, and they keep it. Undo takes it back."
    gift_forms.describe_gift(form, state, f"Give {one_line(handout.name, 40)}", intro)
    holders = _holders(handout, form.original)
    lacking = [each.id for each in state.in_play if each.id not in holders]
    to = forms.target_fields(form, state, state.selected or lacking)
    form.note(_status(handout, state), "muted")
    form.submit(gift_forms.GIVE, GiveHandout(handout.id, to))


def _play(
    presenter: AnyGmPresenter, handout: Handout, count: int, state: AnyState
) -> list[AnyGmAction]:
    show: AnyGmAction = Action(
        "Show", command=ShowHandout(handout.id), help="Put it on the players’ display"
    )
    if state.campaign.on_display == handout.id:
        show = Action("Take down", command=ShowHandout(None), help="Take it off the display")
    return [show, Action("Give…", form=partial(_give_form, handout))]


HANDOUT = PieceKind[Handout](
    one="Handout",
    many="Handouts",
    fields=_fields,
    checked=_checked,
    summary=lambda presenter, handout: contents(handout),
    status=_status,
    play=_play,
)
