"""The choice between parrying a blow and taking it, with the price of each."""

from mm_desktop.engine.dice import parse
from mm_desktop.engine.forecast import chance_of, forecast
from mm_desktop.engine.requests import AS_ASKED
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.commands import Attacked
from mm_desktop.games.machines.rules.derived import pool_left
from mm_desktop.games.machines.rules.events import Opposed
from mm_desktop.games.machines.rules.parry import parry_check, why_no_parry
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import Pool
from mm_desktop.games.machines.rules.targets import target_of
from mm_desktop.games.machines.rules.uses import PARRY
from mm_desktop.games.machines.views import prices
from mm_desktop.games.machines.views.action_rows import explain_target
from mm_desktop.games.machines.views.check_fields import bargain_fields
from mm_desktop.games.machines.views.sheet_types import SheetForm, SheetSection
from mm_desktop.views.dice import written
from mm_desktop.views.english import counted, percent
from mm_desktop.views.prompts import Option, Prompt
from mm_desktop.views.results import HOW_FORECASTS_WORK

_TAKE_IT = "Take the hit"


def _heading(attack: Attacked) -> str:
    return f"Attacked for {written(parse(attack.hit.amount))} {attack.hit.track.title()}"


def parry_prompt(character: Character, attack: Attacked, effort: int) -> Prompt:
    heading = _heading(attack)
    taken = prices.price(character, prices.endings_of(character, attack.hit, effort=effort))
    if reason := why_no_parry(character):
        return Prompt(
            heading, options=(Option(AS_ASKED, _TAKE_IT, f"No parry: {reason}. {taken}"),)
        )
    parried = _price_of(character, attack.but(parry=parry_check(character)), effort)
    return Prompt(
        heading, options=(Option(PARRY.key, PARRY.name, parried), Option(AS_ASKED, _TAKE_IT, taken))
    )


def _price_of(character: Character, parried: Attacked, effort: int = prices.EFFORT) -> str:
    results = forecast(perform, character, parried, until=lambda e: type(e) is Opposed)
    stops = chance_of(results, lambda end: any(each.winner >= 0 for each in end.all(Opposed)))
    left = counted(pool_left(character, Pool.REACTION) - 1, "Reaction point", spell=True)
    follows = prices.price(character, prices.endings_of(character, parried, effort=effort))
    return f"Stops it {percent(stops)}, and leaves {left}. {follows}"


def parry_form(attack: Attacked, form: SheetForm, character: Character) -> None:
    """A parry with the bargains of any other check, each with its price."""
    form.describe(PARRY.name, f"{_heading(attack)}.", topic="bargains", size=(560, 0))
    plain = parry_check(character)
    ways = form.group("stack", name="Ways to roll", framed=True)

    def price(key: str, way: Check) -> None:
        def fill(place: SheetSection) -> None:
            text = _price_of(character, attack.but(parry=way))
            place.note(text, "muted", help=HOW_FORECASTS_WORK)

        ways.slow(f"price of {key}", fill)

    ways.note("Plainly, with nothing ticked")
    price("plainly", plain)
    check = bargain_fields(ways, ways, [character], plain, explain=price)
    if check.damage_check and check.buy_advantage:
        ways.note("With both")
        price("both", check)
    form.note(explain_target(character, target_of(character, check)), "strong")
    form.submit(PARRY.name, attack.but(parry=check))
