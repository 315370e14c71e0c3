"""Hazards: their fields, their summary, and the ways to call one."""

from functools import partial
from typing import Any

from mm_desktop.campaign import forms
from mm_desktop.campaign.hazard_commands import CallHazard
from mm_desktop.campaign.piece_kind import PieceKind
from mm_desktop.campaign.presenter import AnyGmAction, AnyGmForm, AnyGmPresenter
from mm_desktop.campaign.price import Threat, price_section
from mm_desktop.campaign.state import AnyState
from mm_desktop.engine.dice import parse_labelled
from mm_desktop.engine.stakes import Stakes
from mm_desktop.engine.values import Refused, require_name
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.hazards import UNNAMED, Hazard
from mm_desktop.views.actions import Action
from mm_desktop.views.dice import refuse_other_kind, split_amount
from mm_desktop.views.stakes import stakes_text

_FAILURE, _CRITICAL, _SUCCESS = "On a failure", "On a critical failure", "On a success"


def _checked_amount(typed: str, result: str) -> str:
    if not typed.strip():
        return ""
    try:
        dice = parse_labelled(typed).dice
    except Refused as refusal:
        raise Refused(f"{result}: {refusal}") from None
    if dice.highest < 0:
        raise Refused(f"{result}: damage cannot be less than 0.")
    return str(dice) if dice.highest else ""


def _checked_stakes(stakes: Stakes[str]) -> Stakes[str]:
    return stakes.but(
        failure=_checked_amount(stakes.failure, _FAILURE),
        critical_failure=_checked_amount(stakes.critical_failure, _CRITICAL),
        success=_checked_amount(stakes.success, _SUCCESS),
    )


def checked(hazard: Hazard) -> Hazard:
    """A hazard tidied for keeping or calling, or `Refused`."""
    return hazard.but(
        name=require_name(hazard.name),
        training=" ".join(hazard.training.split()),
        stakes=_checked_stakes(hazard.stakes),
    )


def summary(presenter: AnyGmPresenter, hazard: Hazard) -> str:
    """Such as `Focus −2; 2d3 Fear on a failure`."""
    try:
        check = presenter.hazards.check_name(hazard)
        damage = stakes_text(hazard.stakes, presenter.hazards.track(hazard))
    except Refused as refusal:
        return str(refusal)
    return f"{check}; {damage}" if damage else check


def _stakes_fields(presenter: AnyGmPresenter, form: AnyGmForm, was: Stakes[str]) -> Stakes[str]:
    tracks, row = presenter.hazards.tracks, form.row("Damage to")
    track = row.choice("Damage to", tracks, was.track if was.track in tracks else None)
    ignore_soak = presenter.hazards.has_soak and row.checkbox("No soak", was.ignore_soak)

    def amount(name: str, earlier: str, hint: str) -> str:
        dice, label = split_amount(form.text(name, earlier, placeholder=hint))
        refuse_other_kind(form, label, tracks[track], tracks.values())
        return dice

    return Stakes(
        track,
        failure=amount(_FAILURE, was.failure, "such as 2d3; empty for no damage"),
        critical_failure=amount(_CRITICAL, was.critical_failure, "as on a failure"),
        success=amount(_SUCCESS, was.success, "no damage"),
        ignore_soak=ignore_soak,
    )


def _check_fields(presenter: AnyGmPresenter, hazard: Hazard, form: AnyGmForm) -> Hazard:
    name = form.text("Name", hazard.name, placeholder="the players read it")
    hazard = presenter.hazards.fields(form, hazard.but(name=name))
    return hazard.but(stakes=_stakes_fields(presenter, form, hazard.stakes))


def _command_for(presenter: AnyGmPresenter, hazard: Hazard, character: object) -> object:
    """The command that a hazard would be, as it has been typed so far."""
    return presenter.hazards.command(hazard.but(stakes=_checked_stakes(hazard.stakes)), character)


def _fields(
    presenter: AnyGmPresenter, was: Hazard | None, form: AnyGmForm, state: AnyState
) -> Hazard:
    hazard = _check_fields(presenter, was or Hazard(new_id(), ""), form)
    hazard = hazard.but(notes=form.text("Notes", hazard.notes, placeholder="yours alone", lines=3))
    price_section(form, presenter, state.in_play, partial(_command_for, presenter, hazard))
    return hazard


def _call_fields(
    presenter: AnyGmPresenter, hazard: Hazard, form: AnyGmForm, state: AnyState
) -> tuple[str, ...]:
    """Who is to roll, and the price for each of them."""
    targets = forms.target_fields(form, state)
    members = forms.members_among(state, targets)
    price_section(form, presenter, members, partial(_command_for, presenter, hazard))
    return targets


def _call_on_form(
    presenter: AnyGmPresenter, hazard: Hazard, form: AnyGmForm, state: AnyState
) -> None:
    forms.describe_order(form, state, hazard.name, summary(presenter, hazard), 420)
    form.note(hazard.notes, "muted")
    form.submit("Call it", CallHazard(hazard, _call_fields(presenter, hazard, form, state)))


def _on_the_spot_form(presenter: AnyGmPresenter, form: AnyGmForm, state: AnyState) -> None:
    intro = "Each player rolls, and takes the damage that their result brings."
    forms.describe_order(form, state, "Call a hazard", intro, 680)
    hazard = _check_fields(presenter, Hazard(new_id(), ""), form)
    keep = form.checkbox("Keep it in the library", label="Reuse")
    if not (keep or hazard.name.strip()):
        hazard = hazard.but(name=UNNAMED)
    form.submit("Call it", CallHazard(hazard, _call_fields(presenter, hazard, form, state), keep))


def on_the_spot_action(presenter: AnyGmPresenter) -> AnyGmAction:
    return Action("Call a hazard…", "Ctrl+Shift+J", form=partial(_on_the_spot_form, presenter))


def _play(
    presenter: AnyGmPresenter, hazard: Hazard, count: int, state: AnyState
) -> list[AnyGmAction]:
    return [
        Action("Call it", help="On everyone who is in play.", command=CallHazard(hazard)),
        Action("Call it on…", form=partial(_call_on_form, presenter, hazard)),
    ]


def _play_unpriced(presenter: AnyGmPresenter, hazard: Hazard) -> list[AnyGmAction]:
    form = partial(_call_on_form, presenter, hazard)
    return [Action("Call it…", help="Shows everyone’s odds first.", form=form)]


def _threats(presenter: AnyGmPresenter, hazard: Hazard) -> list[Threat[Any, Any]]:
    return [Threat(hazard.name, partial(presenter.hazards.command, hazard))]


HAZARD: PieceKind[Hazard] = PieceKind(
    one="Hazard",
    many="Hazards",
    fields=_fields,
    checked=checked,
    summary=summary,
    play=_play,
    play_unpriced=_play_unpriced,
    threats=_threats,
)
