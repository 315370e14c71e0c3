"""The GM's forms that every game shares, and the fields that a game's own are built from."""

from collections.abc import Callable, Sequence

from mm_desktop.campaign import commands, encounter
from mm_desktop.campaign.presenter import GmForm, HitDefaults
from mm_desktop.campaign.state import NOBODY_YET, CampaignState, PartyMember
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Refused
from mm_desktop.storage.foes import Foe
from mm_desktop.views.dice import cause_with, split_amount
from mm_desktop.views.english import one_line

MOST_FORECASTS = 8
"""A form prices a command for this many of its targets."""
_EVERYONE, _NOBODY = "The whole party", "Nobody"


def describe_order(
    form: GmForm[C, K], state: CampaignState[C], title: str, intro: str = "", height: int = 0
) -> None:
    """Begin a form that sends something to the party."""
    if not state.in_play and not state.campaign.encounter.foes:
        raise Refused(NOBODY_YET)
    form.describe(title, intro, size=(600, height))


def target_fields(
    form: GmForm[C, K],
    state: CampaignState[C],
    ticked: Sequence[str] | None = None,
    foes: Sequence[Foe] = (),
    left_out: str = "",
) -> tuple[str, ...]:
    """The ids of those ticked. It starts with those selected on the board, or else everyone."""
    party = [each.id for each in state.in_play]
    if ticked is None:
        ticked = state.selected or party
    reset = form.touched(_EVERYONE) or form.touched(_NOBODY)
    if reset:
        ticked = party if form.touched(_EVERYONE) else ()
    names = {each.id: one_line(each.name, 26) for each in state.in_play}
    for foe in foes:
        names[foe.id] = (
            f"{one_line(foe.name, 17)} (hidden)" if foe.hidden else one_line(foe.name, 26)
        )
    names.pop(left_out, None)
    who = form.group("stack", "Who")
    ticks, links = who.tiles(2), who.row()
    links.button(_EVERYONE, style="link")
    links.button(_NOBODY, style="link")
    return tuple(
        key
        for key, name in names.items()
        if ticks.checkbox(name, key in ticked, key=key, reset=reset)
    )


def party_fields(form: GmForm[C, K], state: CampaignState[C]) -> tuple[str, ...]:
    """The ids of those ticked. It starts with everyone, whoever is selected on the board."""
    return target_fields(form, state, [each.id for each in state.in_play])


def member_names(state: CampaignState[C]) -> dict[str, str]:
    """The sheets that can be corrected, by id. That can bring back someone who is out of play."""
    if not state.members:
        raise Refused(NOBODY_YET)
    return {each.id: one_line(each.name, 26) for each in state.members}


def sheet_scope(names: dict[str, str], whose: str) -> str:
    """Gives each sheet fields of its own, or one's numbers would count as changes to the next."""
    return f"{list(names).index(whose) + 1}. {names[whose]}"


def members_among(state: CampaignState[C], ids: Sequence[str]) -> list[PartyMember[C]]:
    return [each for each in state.members if each.id in ids]


def secret_field(form: GmForm[C, K], default: bool = False, forced: bool = False) -> bool:
    name = "Only you see it, and no sheet changes"
    return form.checkbox(name, default or forced, label="Secret", enabled=not forced)


def why_field(form: GmForm[C, K], secret: bool = False) -> str:
    """The reason that players read with a request. A secret roll tells them nothing."""
    return "" if secret else form.text("Why", placeholder="if you like; the players read it")


def called_check(
    form: GmForm[C, K], checks: dict[str, K], secret: bool
) -> commands.CampaignCommand[K]:
    if secret:
        return commands.RollInSecret(checks)
    return commands.AskPlayers("the called check", checks, why_field(form))


def request_form(
    title: str, verb: str, command: K, form: GmForm[C, K], state: CampaignState[C]
) -> None:
    """A form that only asks whose players are to be asked for a command, and why."""
    describe_order(form, state, title)
    orders = dict.fromkeys(target_fields(form, state), command)
    form.submit(verb, commands.AskPlayers(title.lower(), orders, why_field(form)))


def opposed_sides(state: CampaignState[C]) -> tuple[dict[str, str], list[str]]:
    """Who could take a side, with their labels; and their ids, the likeliest first."""
    names = {each.id: each.name for each in state.in_play}
    if not names or len(names) + len(state.fighting_foes) < 2:
        raise Refused("An opposed check needs a character, and another character or a foe.")
    for foe in state.fighting_foes:
        note = "hidden: a secret roll" if foe.hidden else foe.rating
        names[foe.id] = f"{foe.name} ({note})"
    return names, [key for key in dict.fromkeys((*state.selected, *names)) if key in names]


def order_form(
    title: str, verb: str, command: K, form: GmForm[C, K], state: CampaignState[C]
) -> None:
    """A form that only asks who is to be sent a command."""
    describe_order(form, state, title)
    orders = dict.fromkeys(target_fields(form, state), command)
    form.submit(verb, commands.GiveOrders(title.lower(), orders))


def strike_fields(
    form: GmForm[C, K],
    state: CampaignState[C],
    defaults: HitDefaults,
    own_fields: Callable[[str, str], tuple[K, bool]],
) -> commands.Strike[K]:
    """The whole hit form, around a game's own fields.

    `own_fields` is given the amount and its label, and returns the command and whether it ignores
    soak.
    """
    attacker = encounter.foe_of(state.campaign.encounter, defaults.source)
    title = f"{attacker.name} attacks" if attacker else defaults.cause or "Deal damage"
    describe_order(form, state, title, "Dice are rolled apart for each one.", 500)
    amount, label = split_amount(form.text("Amount", defaults.amount, placeholder="4 or 2d3"))
    command, ignore_soak = own_fields(amount, label)
    cause = form.text("Cause", defaults.cause, placeholder="if you like")
    cause = cause_with(cause, label)
    source = defaults.source or _hidden_attacker_field(form, state)
    seen = encounter.public_cause(encounter.foe_of(state.campaign.encounter, source), cause)
    form.note(f"“{one_line(seen, 200)}”" if seen else "No cause", "muted", label="Players read")
    ticked = [defaults.target] if defaults.target else state.selected
    targets = target_fields(
        form, state, () if defaults.source else ticked, state.fighting_foes, defaults.source
    )
    strike = commands.Strike(targets, command, amount, ignore_soak, cause, source, defaults.entry)
    form.submit("Deal it", strike)
    return strike


def _hidden_attacker_field(form: GmForm[C, K], state: CampaignState[C]) -> str:
    """The id of the hidden foe that deals a hit, if one does. In its turn, that is the default."""
    hidden = {foe.id: one_line(foe.name, 40) for foe in state.fighting_foes if foe.hidden}
    if not hidden:
        return ""
    turn = state.campaign.encounter.turn or ""
    return form.choice("Hidden foe", {"": "None deals it"} | hidden, turn if turn in hidden else "")


def rename_form(form: GmForm[C, K], state: CampaignState[C]) -> None:
    form.describe("Rename")
    form.focus("Name", select=True)
    form.submit("Rename", commands.Rename(form.text("Name", state.campaign.name)))
