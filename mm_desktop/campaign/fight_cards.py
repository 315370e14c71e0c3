"""The cards among the GM's cues: players' damage, the extended check, and a handout left up."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from mm_desktop.campaign import encounter, party_check, player_damage
from mm_desktop.campaign.fight_commands import (
    ApplyDamage,
    CallRound,
    ClosePartyCheck,
    CorrectDamage,
)
from mm_desktop.campaign.foe_numbers import effective
from mm_desktop.campaign.handout_commands import ShowHandout
from mm_desktop.campaign.party_check_forms import round_form
from mm_desktop.campaign.player_damage import DamageRoll
from mm_desktop.campaign.presenter import AnyGmAction, AnyGmPresenter
from mm_desktop.campaign.state import CampaignState
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.fight import AppliedDamage, DamageDealt
from mm_desktop.storage.foes import Foe
from mm_desktop.views.actions import Action
from mm_desktop.views.english import one_line, signed
from mm_desktop.views.marks import Tone

_MOST_CARDS = 8
_MOST_LINKS = 4


class FightCard(NamedTuple):
    """Something that waits for the GM, with what can be done about it."""

    title: str
    text: str
    actions: Sequence[AnyGmAction]
    """The first is the likeliest."""
    links: Sequence[AnyGmAction] = ()
    """The same as the first, at other targets."""
    tone: Tone = Tone.PLAIN


def _state_of(foe: Foe) -> str:
    return "drops" if foe.out else f"is at {foe.damage} of {foe.toughness}"


def _outcome(foe: Foe, amount: int, ignore_soak: bool = False) -> str:
    struck = encounter.after_hit(foe, amount, ignore_soak)
    soaked = amount - (struck.damage - foe.damage)
    if soaked == amount:
        return "it soaks it all"
    return f"it soaks {soaked} and {_state_of(struck)}" if soaked else f"it {_state_of(struck)}"


def _deals(dealt: DamageDealt) -> str:
    return f"{one_line(dealt.source, 40)} deals {dealt.amount} {dealt.kind}".rstrip()


def _damage_card(
    state: CampaignState[Any], roll: DamageRoll, dealt: DamageDealt, selected: str | None
) -> FightCard:
    def at(foe: Foe, ignore_soak: bool = False) -> AnyGmAction:
        outcome = f"{one_line(foe.name, 40)}: {_outcome(foe, dealt.amount, ignore_soak)}"
        command = ApplyDamage(roll.id, foe.id, ignore_soak)
        return Action(f"At {one_line(foe.name, 24)}", help=outcome, command=command)

    target = player_damage.likely_target(state, roll.member.id, selected)
    others = [at(foe) for foe in state.fighting_foes if foe is not target]
    actions = [at(target).but(label="Apply")]
    actions.append(Action("Dismiss", command=ApplyDamage(roll.id, None)))
    more = others[_MOST_LINKS:]
    if armoured := [at(foe, True) for foe in state.fighting_foes if effective(foe).soak]:
        more.append(Action("Ignoring soak", within=armoured))
    if more:
        actions.append(Action("More", within=more))
    text = f"{one_line(roll.member.name, 30)}, at {actions[0].help}"
    return FightCard(_deals(dealt), text, actions, others[:_MOST_LINKS])


def _correction_card(foe: Foe, roll: DamageRoll, was: AppliedDamage) -> FightCard:
    title = f"{one_line(roll.member.name, 30)}’s roll no longer deals {was.amount}"
    if roll.dealt:
        title = f"{_deals(roll.dealt)}, not {was.amount}"
    outcome = _state_of(player_damage.corrected(foe, was, roll.amount))
    actions: list[AnyGmAction] = [
        Action("Correct it", command=CorrectDamage(roll.id)),
        Action("Leave it", command=CorrectDamage(roll.id, keep=True)),
    ]
    text = f"{one_line(foe.name, 40)} took the earlier roll. Corrected, it {outcome}."
    return FightCard(title, text, actions, tone=Tone.WARNING)


def _contributions(now: party_check.PartyProgress) -> list[str]:
    """A line for each character, with what each of their rolls has added."""
    names, results = {}, dict[str, list[str]]()
    for roll in now.rolls:
        if roll.id in now.awaited:
            result = "to roll"
        elif roll.margin is None:
            result = "no roll"
        else:
            result = signed(roll.margin)
        names[roll.member] = one_line(roll.name, 24)
        results.setdefault(roll.member, []).append(result)
    return [f"{names[key]}: {', '.join(each)}" for key, each in results.items()]


def _party_check_card(presenter: AnyGmPresenter, now: party_check.PartyProgress) -> FightCard:
    text = "\n".join((now.totals, *_contributions(now)))
    if now.verdict:
        tone = Tone.GOOD if now.passed else Tone.BAD
        return FightCard(now.title, text, [Action("Put away", command=ClosePartyCheck())], (), tone)
    ready = not now.awaited
    actions: list[AnyGmAction] = [
        Action("Next round", enabled=ready, command=CallRound()),
        Action("Change…", enabled=ready, form=partial(round_form, presenter.party_check)),
        Action("Give up", command=ClosePartyCheck()),
    ]
    return FightCard(now.title, text, actions)


def _display_card(campaign: Campaign) -> FightCard | None:
    """For a handout that still covers the players' display after its scene has been left."""
    shown = next((e for e in campaign.adventure.handouts if e.id == campaign.on_display), None)
    if shown is None or (campaign.scene and any(e.id == shown.id for e in campaign.scene.pieces)):
        return None
    take_down: AnyGmAction = Action("Take down", command=ShowHandout(None))
    return FightCard("On the players’ display", one_line(shown.name, 60), [take_down])


def fight_cards(
    presenter: AnyGmPresenter, state: CampaignState[Any], selected_foe: str | None = None
) -> list[FightCard]:
    """The earliest first, so that a new one moves none of the others."""
    now = party_check.standing_of(state)
    cards = [_party_check_card(presenter, now)] if now else []
    for roll, was in player_damage.open_rolls(state)[:_MOST_CARDS]:
        if was and was.foe:
            cards.append(_correction_card(state.foe(was.foe), roll, was))
        elif roll.dealt:
            cards.append(_damage_card(state, roll, roll.dealt, selected_foe))
    if still_shown := _display_card(state.campaign):
        cards.append(still_shown)
    return cards
