"""Loot, as a kind of piece: what is left of it, and the form that hands it out."""

from collections.abc import Iterable, Sequence
from functools import partial

from mm_desktop.campaign import forms, gift_forms
from mm_desktop.campaign.handout_commands import GiveLoot, RestockLoot
from mm_desktop.campaign.loot_fields import loot_fields
from mm_desktop.campaign.piece_kind import PieceKind
from mm_desktop.campaign.presenter import AnyGmAction, AnyGmForm, AnyGmPresenter
from mm_desktop.campaign.state import AnyState
from mm_desktop.engine.values import Refused, require_name
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.handouts import Loot, LootGear, Share
from mm_desktop.views.actions import Action
from mm_desktop.views.english import listed, numeral, one_line, so_many

_NOBODY, _SHARED = "", "*shared"


def left_of(loot: Loot, campaign: Campaign) -> dict[str | None, int]:
    """How much has yet to be given, by the gear's id. The money is under None."""
    left: dict[str | None, int] = {each.id: each.quantity for each in loot.gear}
    left[None] = loot.money
    for share in campaign.given:
        if share.piece == loot.id and share.gear in left:
            left[share.gear] = max(0, left[share.gear] - share.count)
    return left


def _amount(gear: LootGear | None, count: int) -> str:
    """So many of some gear, or with None, so much money."""
    if gear is None:
        return f"{numeral(count)} money"
    return so_many(one_line(gear.name, 40), count)


def share_text(loot: Loot, shares: Iterable[Share], state: AnyState) -> str:
    """Who gets what, such as `Ilse: Key, 20 money; Odo: 20 money`."""
    return "; ".join(share_lines(loot, shares, state))


def share_lines(loot: Loot, shares: Iterable[Share], state: AnyState) -> list[str]:
    """The same, as a line for each character."""
    totals: dict[str, dict[str | None, int]] = {}
    for share in shares:
        theirs = totals.setdefault(share.to, {})
        theirs[share.gear] = theirs.get(share.gear, 0) + share.count
    names, gear, parts = state.names, _stacks(loot), []
    for to, theirs in totals.items():
        if things := [_amount(gear[key], count) for key, count in theirs.items() if key in gear]:
            parts.append(f"{one_line(names.get(to, 'Someone who left'), 30)}: {', '.join(things)}")
    return parts


def _stacks(loot: Loot) -> dict[str | None, LootGear | None]:
    """The loot's gear and then its money, by the keys of `left_of`."""
    stacks: dict[str | None, LootGear | None] = {each.id: each for each in loot.gear}
    return stacks | {None: None}


def _summary(presenter: AnyGmPresenter, loot: Loot) -> str:
    things = [
        f"{_amount(each, each.quantity)} (unidentified)"
        if each.knowledge_needed
        else _amount(each, each.quantity)
        for each in loot.gear
    ]
    if loot.money:
        things.append(_amount(None, loot.money))
    return ", ".join(things)


def _status(loot: Loot, state: AnyState) -> str:
    given = [each for each in state.campaign.given if each.piece == loot.id]
    if not (text := share_text(loot, given, state)):
        return ""
    if any(left_of(loot, state.campaign).values()):
        return f"Partly given. {text}"
    return f"All given. {text}"


def _checked(loot: Loot) -> Loot:
    if not (loot.gear or loot.money):
        raise Refused("Add some gear or some money.")
    gear = tuple(each.but(name=require_name(each.name)) for each in loot.gear)
    return loot.but(name=require_name(loot.name), gear=gear)


def _give_form(loot: Loot, form: AnyGmForm, state: AnyState) -> None:
    intro = "What goes to nobody stays here, to give later. One undo takes it all back."
    gift_forms.describe_gift(form, state, f"Give {one_line(loot.name, 40)}", intro)
    names = {each.id: one_line(each.name, 26) for each in state.in_play}
    chosen = [each for each in form.original.selected if each in names] or list(names)
    # One row of the board is usually selected, which is no reason to give them all the money.
    likely_sharers = chosen if len(chosen) > 1 else list(names)
    stacks, wishes = _stacks(loot), []
    table = form.group("table", shares=(1, 0, 1), key="things")
    for at, (key, left) in enumerate(left_of(loot, form.original.campaign).items(), 1):
        if not left:
            continue
        gear = stacks[key]
        title = f"{at}. {one_line(gear.name, 40)}" if gear else "Money"
        options = {_NOBODY: "Nobody yet"} | names
        if left > 1 and len(names) > 1:
            options[_SHARED] = "Shared out"
        usual = chosen[0] if len(chosen) == 1 else _NOBODY
        if not gear and _SHARED in options:
            usual = _SHARED
        table.note(_amount(gear, left), "strong")
        count = table.number(f"{title}: how much", left, 1, left, label="", enabled=left > 1)
        to = table.choice(f"{title}: to whom", options, usual, label="")
        wishes.append((key, count, to))
    sharers: Sequence[str] = ()
    if any(to == _SHARED for _, _, to in wishes):
        sharers = forms.target_fields(form, state, likely_sharers)
        if not sharers:
            form.refuse("Tick those who share.")
    shares = []
    for key, count, to in wishes:
        if to == _SHARED and sharers:
            counts = gift_forms.even_shares(count, sharers)
            shares += [Share(loot.id, each, n, key) for each, n in counts.items()]
        elif to in names:
            shares.append(Share(loot.id, to, count, key))
    shares = [each for each in shares if each.count]
    outcome = form.group("stack", "They get")
    outcome.note(share_text(loot, shares, state) or "Nothing yet")
    if hidden := [each.name for each in loot.gear if each.knowledge_needed and each.text]:
        secret = f"You keep the description of {one_line(listed(hidden), 120)} until identified."
        outcome.note(secret, "muted")
    told = form.checkbox(
        "Tell everyone who gets what", True, help="In the table’s log, and in the players’ recap"
    )
    form.submit(gift_forms.GIVE, GiveLoot(loot.id, tuple(shares), told))


def _play(presenter: AnyGmPresenter, loot: Loot, count: int, state: AnyState) -> list[AnyGmAction]:
    if any(left_of(loot, state.campaign).values()):
        return [Action("Give…", form=partial(_give_form, loot))]
    return [
        Action("Given", enabled=False),
        Action("Restock", command=RestockLoot(loot.id), help="Let it be found and given again"),
    ]


LOOT = PieceKind[Loot](
    one="Loot",
    many="Loot",
    fields=loot_fields,
    checked=_checked,
    summary=_summary,
    status=_status,
    play=_play,
)
