"""The choice between parrying a blow and taking it, with the price of each."""

from mm_desktop.engine.dice import parse
from mm_desktop.engine.flow import Answer
from mm_desktop.engine.forecast import chance_of, forecast
from mm_desktop.engine.requests import AS_ASKED
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import Attacked
from mm_desktop.games.machines.rules.derived import pool_left
from mm_desktop.games.machines.rules.events import Opposed
from mm_desktop.games.machines.rules.parry import DEFENCE, why_no_parry
from mm_desktop.games.machines.rules.perform import perform
from mm_desktop.games.machines.rules.tables import Pool
from mm_desktop.games.machines.rules.uses import PARRY
from mm_desktop.games.machines.views import prices
from mm_desktop.views.dice import written
from mm_desktop.views.english import counted, percent
from mm_desktop.views.prompts import Option, Prompt

_TAKE_IT = "Take the hit"


def parry_prompt(character: Character, attack: Attacked, effort: int) -> Prompt:
    heading = f"Attacked for {written(parse(attack.hit.amount))} {attack.hit.track.title()}"
    taken = prices.price(character, prices.endings_of(character, attack.hit, effort=effort))
    if reason := why_no_parry(character):
        return Prompt(
            heading, options=(Option(AS_ASKED, _TAKE_IT, f"No parry: {reason}. {taken}"),)
        )
    answers = (Answer(DEFENCE, PARRY.key),)
    results = forecast(perform, character, attack, answers, until=lambda e: type(e) is Opposed)
    stops = chance_of(results, lambda end: any(each.winner >= 0 for each in end.all(Opposed)))
    left = counted(pool_left(character, Pool.REACTION) - 1, "Reaction point", spell=True)
    follows = prices.price(character, prices.endings_of(character, attack, answers, effort))
    parried = f"Stops it {percent(stops)}, and leaves {left}. {follows}"
    return Prompt(
        heading, options=(Option(PARRY.key, PARRY.name, parried), Option(AS_ASKED, _TAKE_IT, taken))
    )
