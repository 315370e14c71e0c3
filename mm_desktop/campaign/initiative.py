"""Rolled initiative. The games have no rule for it, so the GM chooses the dice and the score."""

from collections.abc import Callable
from typing import Any

from mm_desktop.campaign import encounter
from mm_desktop.campaign.change import CampaignChange, NewLogLine
from mm_desktop.campaign.foe_numbers import effective
from mm_desktop.campaign.presenter import AnyGmPresenter
from mm_desktop.engine.dice import parse
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Refused
from mm_desktop.storage.campaign import TurnPlace
from mm_desktop.storage.fight import InitiativeRule
from mm_desktop.views.english import numeral

_LIMIT = 999


def added_score(presenter: AnyGmPresenter, rule: InitiativeRule) -> str:
    """The name of the score that a rule adds. Empty if it adds none."""
    if rule.adds == "" or rule.adds in presenter.initiative_scores:
        return rule.adds or ""
    return next(iter(presenter.initiative_scores))


def _scores(change: CampaignChange[C, K]) -> dict[str, int]:
    """What each character in play and each fighting foe adds to the dice, by id."""
    presenter = change.game.gm_presenter
    foes = [foe for foe in change.encounter.foes if not foe.out]
    name = added_score(presenter, change.campaign.initiative)
    if not name:
        return {each.id: 0 for each in change.state.in_play} | {foe.id: 0 for foe in foes}
    score: Callable[[Any], int] = presenter.initiative_scores[name]
    found = {each.id: score(each.character) for each in change.state.in_play}
    return found | {foe.id: effective(foe).rating for foe in foes}


def _roll(change: CampaignChange[C, K], name: str, score: int) -> int:
    dice = parse(change.campaign.initiative.dice)
    total = dice.total(change.throw(dice, f"Initiative: {name}")) + score
    return max(-_LIMIT, min(_LIMIT, total))


def roll_initiative(change: CampaignChange[C, K], rule: InitiativeRule | None) -> None:
    """The highest goes first, and on a tie, the higher score."""
    if rule:
        change.campaign = change.campaign.but(initiative=rule.but(dice=str(parse(rule.dice))))
    scores, names = _scores(change), change.state.names
    if not scores:
        raise Refused("There is nobody to roll for. Add characters or foes.")
    totals = {key: _roll(change, names[key], score) for key, score in scores.items()}
    by_score = sorted(names, key=lambda key: -scores.get(key, 0))
    order = encounter.by_initiative(TurnPlace(key, totals.get(key)) for key in by_score)
    change.set_encounter("rolling initiative", change.encounter.but(order=order, rolled=True))
    told = (f"{names[e.id]} ({numeral(e.initiative)})" for e in order if e.initiative is not None)
    change.log.append(NewLogLine(f"Initiative: {', '.join(told)}"))


def place_new_foes(change: CampaignChange[C, K]) -> None:
    """If initiative has been rolled, roll for the foes that a command adds. Nobody else moves."""
    before = change.state.campaign.encounter
    if not change.encounter.rolled or change.encounter.foes is before.foes:
        return
    known, scores = encounter.foes_by_id(before), _scores(change)
    for foe in change.encounter.foes:
        if foe.id not in known and foe.id in scores:
            total, order = _roll(change, foe.name, scores[foe.id]), list(change.encounter.order)
            slower = (
                at for at, e in enumerate(order) if e.initiative is None or e.initiative < total
            )
            order.insert(next(slower, len(order)), TurnPlace(foe.id, total))
            change.set_encounter(change.label, change.encounter.but(order=tuple(order)))
