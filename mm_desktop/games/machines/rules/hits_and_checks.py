"""Hits and checks.

They share a file because each calls the other: afflictions answer a hit with a check, and a check's
price is a hit.
"""

from collections.abc import Hashable

from mm_desktop.engine.dice import parse
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.damage import add_points, raise_score, settle, succumb
from mm_desktop.games.machines.rules.derived import Contribution, pool_left
from mm_desktop.games.machines.rules.events import (
    Checked,
    DamageSource,
    Happened,
    Incident,
    Multiplied,
    Outcome,
    Struck,
)
from mm_desktop.games.machines.rules.pools import CharacterFlow, spend
from mm_desktop.games.machines.rules.succumbing import ACCEPT, REROLL, succumbing_roll
from mm_desktop.games.machines.rules.tables import (
    MILD,
    MODERATE,
    PAIRED,
    REMOVAL,
    SEVERE,
    Ability,
    Affliction,
    ByAffliction,
    Pool,
    Track,
)
from mm_desktop.games.machines.rules.targets import Target, can_buy_advantage, outcome_of, target_of

PARTIAL = "partial"
REACTION, STRESS = "reaction", "stress"
RITUAL_STRESS = 2

Demand = tuple[Affliction, int]
"""The affliction that demands a check, and the level of it that does so."""


def roll_hit(flow: CharacterFlow, track: Track, amount: str, ignore_soak: bool) -> None:
    """Roll the amount of a hit from outside, and take it."""
    if parse(amount).highest < 0:
        raise Refused("A hit cannot be less than 0. To take points away, heal them instead.")
    soak = 0 if ignore_soak else derived.soak(flow.character, track)
    # Anything from here up overflows the track and removes the character, so it is all alike.
    lethal = max(REMOVAL, derived.holds(flow.character, track) + 1)
    rolled = flow.roll("hit", amount, track, lambda total: min(max(total - soak, 0), lethal))
    hit(flow, track, max(0, rolled), DamageSource.HIT, ignore_soak=ignore_soak)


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
) -> None:
    """Take damage: soak it, multiply it, add it to the points or the score, and settle.

    Then comes any panic roll, and unless it is `by_affliction`, what afflictions demand.
    """
    held = flow.character.afflictions
    soaked = 0 if ignore_soak else min(amount, derived.soak(flow.character, track))
    flow.note(Struck(track, amount, soaked, source))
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
    if flow.forecasting:
        return
    if Track.STRESS in causes:
        succumbing_roll(flow, Track.STRESS)
    if not by_affliction:
        _afflictions_react(flow, track, held)


def _multiply_stress(flow: CharacterFlow, amount: int, held: ByAffliction[int]) -> int:
    """A Stress hit's amount, after a missing keepsake and Sensitisation have multiplied it."""
    if held.safety and flow.character.keepsake_away:
        flow.note(Multiplied(Affliction.SAFETY, MILD, amount, amount * 2))
        amount *= 2
    if held.sensitisation >= MODERATE and not flow.character.unconscious:
        severe = held.sensitisation == SEVERE and not flow.character.rehearsed
        level, modifier, factor = (SEVERE, -2, 3) if severe else (MODERATE, 0, 2)
        if not resist(flow, (Affliction.SENSITISATION, level), modifier):
            flow.note(Multiplied(Affliction.SENSITISATION, level, amount, amount * factor))
            amount *= factor
    return amount


def _afflictions_react(flow: CharacterFlow, track: Track, held: ByAffliction[int]) -> None:
    """After a hit: the ritual, then the checks against the persona and leaving the body."""
    if held.safety >= MODERATE and not flow.character.unconscious:
        ritual(flow)
    if (
        held.dissociation == SEVERE
        and not flow.character.unconscious
        and not flow.character.persona_in_control
        and not resist(flow, (Affliction.DISSOCIATION, SEVERE), 4)
    ):
        yield_to_persona(flow)
    if (
        track is Track.STRESS
        and held.depersonalisation >= MODERATE
        and not flow.character.unconscious
        and not flow.character.out_of_body
        and not resist(flow, (Affliction.DEPERSONALISATION, MODERATE), 6)
    ):
        flow.character = flow.character.but(out_of_body=flow.roll("out_of_body", "d3"))
        flow.note(Happened(Incident.OUT_OF_BODY, flow.character.out_of_body))


def ritual(flow: CharacterFlow) -> None:
    """Perform Safety's ritual, which costs a Reaction point or some Stress."""
    with flow.bargain():
        if (
            pool_left(flow.character, Pool.REACTION)
            and flow.choose("ritual", (REACTION, STRESS), REACTION) == REACTION
        ):
            spend(flow, Pool.REACTION)
        else:
            affliction_hit(flow, str(RITUAL_STRESS), DamageSource.RITUAL)


def yield_to_persona(flow: CharacterFlow) -> None:
    """Hand control to the character's other self."""
    flow.character = flow.character.but(persona_in_control=True)
    flow.note(Happened(Incident.PERSONA_TAKES_CONTROL))


def resist(flow: CharacterFlow, demand: Demand, modifier: int) -> bool:
    """Make the Focus check that an affliction demands, and say whether it succeeded."""
    return make_check(flow, Check(Ability.FOCUS, modifier=modifier), demand).outcome.succeeded


def make_check(
    flow: CharacterFlow, check: Check, demand: Demand | None = None, *, margin_matters: bool = False
) -> Checked:
    """Roll a check, offer its bargains, and take all the damage that it costs.

    `margin_matters` tells forecasts that the caller uses the margin as well as the outcome.
    """
    if check.buy_advantage and can_buy_advantage(flow.character, check.ability):
        affliction_hit(flow, "d3", DamageSource.OVER_REACTION)
    elif check.buy_advantage:
        check = check.but(buy_advantage=False)
    track = PAIRED[check.ability]
    reach = 0 if check.damage_check else flow.character.scores[track]
    over_reactive = can_buy_advantage(flow.character, check.ability)
    with flow.bargain():
        target = target_of(flow.character, check)
        result = _roll(flow, check, demand, target, reach, margin_matters or check.damage_check)
        if result.outcome is Outcome.PARTIAL:
            source = DamageSource.PARTIAL_SUCCESS
            price = flow.roll("price", "d3", (track, source))
            hit(flow, track, price, source, ignore_soak=True, by_affliction=demand is not None)
            if over_reactive:
                affliction_hit(flow, str(price), DamageSource.OVER_REACTION)
        elif check.damage_check and result.outcome.succeeded and result.roll < result.target:
            hit(flow, track, result.target - result.roll, DamageSource.DAMAGE_CHECK)
        if result.outcome is Outcome.CRITICAL_SUCCESS and over_reactive:
            affliction_hit(flow, "2d6", DamageSource.OVER_REACTION, with_soak=True)
        _panic_on_critical_failure(flow, result)
    return result


def fate_check(flow: CharacterFlow, replaces_check: bool) -> None:
    """Roll against the Fate score. It costs a Fate point if it replaces another check."""
    if replaces_check:
        spend(flow, Pool.FATE)
    target = Target([Contribution(derived.fate(flow.character), "Fate")], edge=0)
    _panic_on_critical_failure(flow, _roll(flow, None, None, target, reach=0, margin_matters=False))


def _roll(
    flow: CharacterFlow,
    check: Check | None,
    demand: Demand | None,
    target: Target,
    reach: int,
    margin_matters: bool,
) -> Checked:
    """Roll until the result stands. A failure by `reach` or less can be bought."""
    number = target.number

    def judge(roll: int) -> Checked:
        outcome = outcome_of(roll, number)
        buyable = outcome is Outcome.FAILURE and roll - number <= reach
        return Checked(check, demand, number, target.score, roll, outcome, buyable)

    def alike(roll: int) -> Hashable:
        return roll if margin_matters else (outcome_of(roll, number), roll - number <= reach)

    while True:
        result = judge(flow.roll("check", target.dice, judge(0), alike))
        offers = [PARTIAL] if result.buyable else []
        if not result.outcome.succeeded and pool_left(flow.character, Pool.FATE):
            offers.append(REROLL)
        choice = flow.choose("failure", (*offers, ACCEPT), ACCEPT, result) if offers else ACCEPT
        if choice != REROLL:
            break
        spend(flow, Pool.FATE)
    if choice == PARTIAL:
        result = result.but(outcome=Outcome.PARTIAL)
    flow.note(result)
    return result


def _panic_on_critical_failure(flow: CharacterFlow, result: Checked) -> None:
    """With Severe Flashbacks, a critical failure makes the character succumb to Stress."""
    if (
        result.outcome is Outcome.CRITICAL_FAILURE
        and flow.character.afflictions.flashback == SEVERE
    ):
        succumb(flow, [Track.STRESS])
