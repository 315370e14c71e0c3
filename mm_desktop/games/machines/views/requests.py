"""A check or a rest that the GM asks for: what it would cost, and the player's own choices."""

from functools import partial

from mm_desktop.engine.requests import AS_ASKED
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import AnyCommand
from mm_desktop.games.machines.rules.derived import pool_left
from mm_desktop.games.machines.rules.parry import parry_check, why_no_parry
from mm_desktop.games.machines.rules.planning import plan_rest
from mm_desktop.games.machines.rules.tables import PAIRED, Pool
from mm_desktop.games.machines.rules.targets import can_buy_advantage, target_of
from mm_desktop.games.machines.views import prices, resting
from mm_desktop.games.machines.views.action_rows import explain_target
from mm_desktop.games.machines.views.cards import cannot_act
from mm_desktop.games.machines.views.check_fields import (
    TRAINING,
    Training,
    bargain_fields,
    trainings,
)
from mm_desktop.games.machines.views.consequences import Consequences
from mm_desktop.games.machines.views.labels import check_name, label
from mm_desktop.games.machines.views.parry import parry_form
from mm_desktop.games.machines.views.rest_form import has_choices, rest_form
from mm_desktop.games.machines.views.sheet_types import SheetForm, SheetSection
from mm_desktop.views.actions import ROLL
from mm_desktop.views.form_builder import FormOf
from mm_desktop.views.prompts import Option, PriceWithBar, Prompt
from mm_desktop.views.results import HOW_FORECASTS_WORK
from mm_desktop.views.stakes import stakes_text

_Called = commands.MakeCheck | commands.ContestStep


def request_prompt(character: Character, command: AnyCommand, effort: int) -> Prompt:
    """What is asked for, with the price of doing just that."""
    heading = label(character, command)
    if isinstance(command, commands.PlannedRest):
        plan = plan_rest(character, command.long)
        endings = prices.endings_of(character, plan, effort=effort)
        price = f"The plan: {resting.doings(character, plan)}. {prices.price(character, endings)}"
        return Prompt(heading, options=(Option(AS_ASKED, "Rest", price),))
    if not isinstance(command, _Called | commands.FateCheck):
        return Prompt(heading, options=(Option(AS_ASKED, ROLL),))
    target = ""
    if isinstance(command, _Called):
        target = explain_target(character, target_of(character, _check_of(command)))
    rolled, proviso = _unopposed(command)
    terms = _joined(_stakes_of(command), target, proviso)
    follows = Consequences(character, prices.endings_of(character, rolled, effort=effort)).price()
    with_bar = PriceWithBar(terms, tuple(prices.shares(character, rolled)), follows)
    price = _joined(terms, prices.odds(character, rolled), follows)
    warning = cannot_act(character) if isinstance(command, _Called) else ""
    return Prompt(heading, warning, (Option(AS_ASKED, ROLL, price, with_bar),))


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _stakes_of(command: AnyCommand) -> str:
    """The damage that hangs on a check, as a sentence. Empty if none does."""
    stakes = command.stakes if isinstance(command, commands.MakeCheck) else None
    text = stakes_text(stakes, stakes.track.title()) if stakes else ""
    return f"You take {text}." if text else ""


def request_form(character: Character, command: AnyCommand) -> FormOf[Character, AnyCommand] | None:
    """The form with the player's choices, if they have any."""
    if isinstance(command, commands.PlannedRest) and has_choices(character):
        return partial(rest_form, command.long, from_the_plan=True)
    if isinstance(command, _Called) and (
        _trainings(character, command) or _has_bargains(character, _check_of(command))
    ):
        return partial(_check_form, command)
    if (
        isinstance(command, commands.Attacked)
        and not why_no_parry(character)
        and _has_bargains(character, parry_check(character))
    ):
        return partial(parry_form, command)
    return None


def _has_bargains(character: Character, check: Check) -> bool:
    return bool(
        pool_left(character, Pool.FATE)
        or character.scores[PAIRED[check.ability]]
        or can_buy_advantage(character, check.ability)
    )


def _check_of(command: _Called) -> Check:
    return command.check if isinstance(command, commands.MakeCheck) else command.own.check


def _with_check(command: _Called, check: Check) -> _Called:
    if isinstance(command, commands.MakeCheck):
        return command.but(check=check)
    return command.but(own=command.own.but(check=check))


def _unopposed(command: AnyCommand) -> tuple[AnyCommand, str]:
    """The roll whose odds can be given, and any words that must go before them."""
    if isinstance(command, commands.ContestStep):
        # This laptop does not have the other side's sheet.
        return commands.MakeCheck(command.own.check), "If it were unopposed:"
    return command, ""


def _odds_and_price(character: Character, command: AnyCommand) -> str:
    rolled, proviso = _unopposed(command)
    return _joined(proviso, prices.odds_and_price(character, rolled))


def _trainings(character: Character, command: _Called) -> dict[Training, str]:
    """What the player may bring to the check. A weapon, a group or a contest has fixed that."""
    check = _check_of(command)
    in_group = check.trained_followers or check.untrained_followers
    if check.weapon or in_group or isinstance(command, commands.ContestStep):
        return {}
    held = trainings([character], every_affinity=False)
    return {each: name for each, name in held.items() if each != Training() and not each.weapon}


def _check_form(command: _Called, form: SheetForm, character: Character) -> None:
    intro = "The GM has set the ability and the difficulty. How you roll is up to you."
    intro = f"{_stakes_of(command)} {intro}".strip()
    form.describe(label(character, command), intro, topic="bargains", size=(560, 0))
    check = _check_of(command)
    if held := _trainings(character, command):
        options: dict[Training | None, str] = {None: f"As asked: {check_name(character, check)}"}
        options.update(held.items())
        if training := form.choice(TRAINING, options):
            trained = training.check_for(character, check.ability)
            check = check.but(affinity=trained.affinity, proficiency=trained.proficiency)

    def price(section: SheetSection, key: str, way: Check) -> None:
        def fill(place: SheetSection) -> None:
            text = _odds_and_price(character, _with_check(command, way))
            place.note(text, "muted", help=HOW_FORECASTS_WORK)

        section.slow(f"price of {key}", fill)

    ways = form.group("stack", name="Ways to roll", framed=True)
    ways.note("Plainly, with nothing ticked")
    price(ways, "plainly", check.but(damage_check=False, luck=False, buy_advantage=False))
    check = bargain_fields(ways, ways, [character], check, explain=partial(price, ways))
    form.note(explain_target(character, target_of(character, check)), "strong")
    if isinstance(command, commands.MakeCheck):
        chosen = command.but(check=check)
        form.slow("odds", lambda section: section.odds(prices.shares(character, chosen)))
    if check.damage_check and check.buy_advantage:
        price(form, "both", check)
    form.submit(ROLL, _with_check(command, check))
