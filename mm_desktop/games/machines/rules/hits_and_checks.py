"""Hits and checks.

They share a file because each calls the other: afflictions answer a hit with a check, and a check's
price is a hit.
"""

from mm_desktop.engine.dice import parse
from mm_desktop.engine.flow import all_alike
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import Character, Check
from mm_desktop.games.machines.rules.damage import add_points, raise_score, settle, succumb
from mm_desktop.games.machines.rules.derived import pool_left
from mm_desktop.games.machines.rules.events import (
    Checked,
    DamageSource,
    Happened,
    Incident,
    Multiplied,
    Outcome,
    RitualForeseen,
    Struck,
)
from mm_desktop.games.machines.rules.held import (
    HeldAfflictions,
    holds_affliction,
    reveal_afflictions_for,
)
from mm_desktop.games.machines.rules.pools import CharacterFlow, spend
from mm_desktop.games.machines.rules.rolling import Aim, Demand, aim_of, roll_alone
from mm_desktop.games.machines.rules.succumbing import succumbing_roll
from mm_desktop.games.machines.rules.tables import (
    MILD,
    MODERATE,
    PAIRED,
    REMOVAL,
    SEVERE,
    Ability,
    Affliction,
    Pool,
    Track,
)
from mm_desktop.games.machines.rules.targets import can_buy_advantage, fate_target

REACTION, STRESS = "reaction", "stress"
PLAINLY, HELPED, BY_SCORE, BY_LUCK = "plainly", "helped", "score", "luck"
RITUAL_STRESS = 2


def roll_hit(flow: CharacterFlow, track: Track, amount: str, ignore_soak: bool) -> None:
    """Roll the amount of a hit from outside, and take it."""
    if parse(amount).highest < 0:
        raise Refused("Damage cannot be less than 0. To take points away, heal them instead.")
    soak = 0 if ignore_soak else derived.soak(flow.character, track)
    # Anything from here up overflows the track and removes the character, so it is all alike.
    lethal = max(REMOVAL, derived.holds(flow.character, track) + 1)
    rolled = flow.roll("hit", amount, track, lambda total: min(max(total - soak, 0), lethal))
    has_dice = bool(parse(amount).sides)
    hit(flow, track, max(0, rolled), DamageSource.HIT, ignore_soak=ignore_soak, is_rolled=has_dice)


def affliction_hit(
    flow: CharacterFlow, amount: str, source: DamageSource, *, with_soak: bool = False
) -> None:
    """Take Stress that an affliction deals. Afflictions neither multiply it nor react to it."""
    rolled = flow.roll("price", amount, (Track.STRESS, source))
    hit(flow, Track.STRESS, rolled, source, ignore_soak=not with_soak, by_affliction=True)


def hit(
    flow: CharacterFlow,
    track: Track,
    amount: int,
    source: DamageSource,
    *,
    ignore_soak: bool = False,
    by_affliction: bool = False,
    is_rolled: bool = False,
) -> None:
    """Take damage: soak it, multiply it, add it to the points or the score, and settle.

    Then comes any panic roll, and unless it is `by_affliction`, what afflictions demand.
    """
    held = HeldAfflictions(flow)
    soaked = 0 if ignore_soak else min(amount, derived.soak(flow.character, track))
    flow.note(Struck(track, amount, soaked, source, is_rolled))
    amount -= soaked
    if amount <= 0:
        return
    if track is Track.STRESS and not by_affliction:
        amount = _multiply_stress(flow, amount, held)
    causes = flow.character.causes
    if causes:
        settle(flow, raise_score(flow, track, amount, source))
    else:
        add_points(flow, track, amount)
        settle(flow)
    if Track.STRESS in causes:
        succumbing_roll(flow, Track.STRESS)
    if not by_affliction:
        _afflictions_react(flow, track, held)


def _multiply_stress(flow: CharacterFlow, amount: int, held: HeldAfflictions) -> int:
    """A Stress hit's amount, after a missing keepsake and Sensitisation have multiplied it."""
    if flow.character.keepsake_away and held.include(Affliction.SAFETY):
        flow.note(Multiplied(Affliction.SAFETY, MILD, amount, amount * 2))
        amount *= 2
    if not flow.character.unconscious and held.include(Affliction.SENSITISATION, MODERATE):
        severe = not flow.character.rehearsed and held.include(Affliction.SENSITISATION, SEVERE)
        level, modifier, factor = (SEVERE, -2, 3) if severe else (MODERATE, 0, 2)
        if not resist(flow, (Affliction.SENSITISATION, level), modifier):
            flow.note(Multiplied(Affliction.SENSITISATION, level, amount, amount * factor))
            amount *= factor
    return amount


def _afflictions_react(flow: CharacterFlow, track: Track, held: HeldAfflictions) -> None:
    """After a hit: the ritual, then the checks against the persona and leaving the body."""
    if not flow.character.unconscious and held.include(Affliction.SAFETY, MODERATE):
        ritual(flow)
    if (
        not flow.character.unconscious
        and not flow.character.persona_in_control
        and held.include(Affliction.DISSOCIATION, SEVERE)
        and not resist(flow, (Affliction.DISSOCIATION, SEVERE), 4)
    ):
        yield_to_persona(flow)
    if (
        track is Track.STRESS
        and not flow.character.unconscious
        and not flow.character.out_of_body
        and held.include(Affliction.DEPERSONALISATION, MODERATE)
        and not resist(flow, (Affliction.DEPERSONALISATION, MODERATE), 6)
    ):
        rounds = flow.roll("out_of_body", "d3", alike=all_alike)
        flow.character = flow.character.but(out_of_body=rounds)
        flow.note(Happened(Incident.OUT_OF_BODY, flow.character.out_of_body))


def ritual(flow: CharacterFlow) -> None:
    """Perform Safety's ritual, which costs a Reaction point or some Stress."""
    is_ahead = flow.forecasting
    if (
        pool_left(flow.character, Pool.REACTION)
        and flow.choose("ritual", (REACTION, STRESS), REACTION) == REACTION
    ):
        spend(flow, Pool.REACTION)
        if is_ahead:
            flow.note(RitualForeseen())
    else:
        affliction_hit(flow, str(RITUAL_STRESS), DamageSource.RITUAL)


def yield_to_persona(flow: CharacterFlow) -> None:
    """Hand control to the character's other self."""
    flow.character = flow.character.but(persona_in_control=True)
    flow.note(Happened(Incident.PERSONA_TAKES_CONTROL))


def resist(flow: CharacterFlow, demand: Demand, modifier: int, ask: bool = False) -> bool:
    """Make the Focus check that an affliction demands, and say whether it succeeded."""
    check = Check(Ability.FOCUS, modifier=modifier)
    return affliction_check(flow, check, demand, ask).outcome.succeeded


def affliction_check(flow: CharacterFlow, check: Check, demand: Demand, ask: bool) -> Checked:
    """An affliction's check. It is rolled plainly, unless the player is to be asked how."""
    character = flow.character
    if ask or character.asks_first:
        ways = {PLAINLY: check, HELPED: check.but(advantage=True)}
        if character.scores[PAIRED[check.ability]]:
            ways[BY_SCORE] = check.but(damage_check=True)
        if pool_left(character, Pool.FATE):
            ways[BY_LUCK] = check.but(luck=True)
        check = ways[flow.choose("approach", tuple(ways), PLAINLY, (demand, check))]
    return make_check(flow, check, demand)


def make_check(
    flow: CharacterFlow, check: Check, demand: Demand | None = None, *, margin_matters: bool = False
) -> Checked:
    """Roll a check, offer its bargains, and take all the damage that it costs.

    `margin_matters` tells forecasts that the caller uses the margin as well as the outcome.
    """
    aim = prepare_check(flow, check, demand)
    before = flow.character
    result = roll_alone(flow, aim, margin_matters or check.damage_check)
    flow.note(result)
    pay_for_result(flow, before, result)
    return result


def prepare_check(flow: CharacterFlow, check: Check, demand: Demand | None = None) -> Aim:
    """Pay what comes before the die, for luck or for advantage, and fix the target."""
    if check.luck:
        spend(flow, Pool.FATE)
        check = check.but(damage_check=False, buy_advantage=False)
    elif check.buy_advantage and can_buy_advantage(flow.character, check.ability):
        affliction_hit(flow, "d3", DamageSource.OVER_REACTION)
    elif check.buy_advantage:
        check = check.but(buy_advantage=False)
    reveal_afflictions_for(flow, check.ability)
    return aim_of(flow.character, check, demand)


def pay_for_result(flow: CharacterFlow, before: Character, result: Checked) -> None:
    """Take all the damage that a result costs. Afflictions act as they were `before` the roll."""
    if result.outcome is Outcome.PARTIAL:
        pay_for_partial(flow, before, result)
    pay_for_roll(flow, before, result)


def pay_for_partial(flow: CharacterFlow, before: Character, result: Checked) -> None:
    assert result.check
    track, source = PAIRED[result.check.ability], DamageSource.PARTIAL_SUCCESS
    price = flow.roll("price", "d3", (track, source))
    hit(flow, track, price, source, ignore_soak=True, by_affliction=bool(result.demanded_by))
    if can_buy_advantage(before, result.check.ability):
        affliction_hit(flow, str(price), DamageSource.OVER_REACTION)


def pay_for_roll(flow: CharacterFlow, before: Character, result: Checked) -> None:
    """The costs that go by the die itself: a damage check's margin, and those of criticals."""
    check = result.check
    if check and not check.luck:
        if check.damage_check and result.outcome.succeeded and result.roll < result.target:
            margin = result.target - result.roll
            hit(flow, PAIRED[check.ability], margin, DamageSource.DAMAGE_CHECK)
        if result.outcome is Outcome.CRITICAL_SUCCESS and can_buy_advantage(before, check.ability):
            affliction_hit(flow, "2d6", DamageSource.OVER_REACTION, with_soak=True)
    _panic_on_critical_failure(flow, result)


def fate_check(flow: CharacterFlow, replaces_check: bool) -> None:
    """Roll against the Fate score. It costs a Fate point if it replaces another check."""
    if replaces_check:
        spend(flow, Pool.FATE)
    target = fate_target(flow.character)
    aim = Aim(None, None, target.number, target.score, target.dice)
    result = roll_alone(flow, aim, margin_matters=False)
    flow.note(result)
    _panic_on_critical_failure(flow, result)


def _panic_on_critical_failure(flow: CharacterFlow, result: Checked) -> None:
    """With Severe Flashbacks, a critical failure makes the character succumb to Stress."""
    if result.outcome is Outcome.CRITICAL_FAILURE and holds_affliction(
        flow, Affliction.FLASHBACK, SEVERE
    ):
        succumb(flow, [Track.STRESS])
