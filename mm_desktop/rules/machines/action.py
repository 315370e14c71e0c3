"""Hits and checks. They share a file because each calls the other: afflictions answer a hit
with a check, and a check's price is a hit."""

from collections.abc import Hashable

from mm_desktop.rules.machines import derived
from mm_desktop.rules.machines.character import Check
from mm_desktop.rules.machines.damage import add_points, raise_score, settle, succumb
from mm_desktop.rules.machines.derived import Part, pool_left
from mm_desktop.rules.machines.events import (
    Checked,
    Fact,
    Happened,
    Multiplied,
    Outcome,
    Source,
    Struck,
)
from mm_desktop.rules.machines.pools import Play, change, spend
from mm_desktop.rules.machines.succumbing import ACCEPT, REROLL, succumbing_roll
from mm_desktop.rules.machines.tables import (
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
from mm_desktop.rules.machines.targets import Target, can_buy_advantage, outcome_of, target_of

PARTIAL = "partial"
REACTION, STRESS = "reaction", "stress"
RITUAL_STRESS = 2

Demand = tuple[Affliction, int]


def roll_hit(play: Play, track: Track, amount: str, ignore_soak: bool) -> None:
    soak = 0 if ignore_soak else derived.soak(play.character, track)
    # Anything from here up overflows the track and removes the character, so it is all alike.
    lethal = max(REMOVAL, derived.holds(play.character, track) + 1)
    rolled = play.roll("hit", amount, track, lambda total: min(max(total - soak, 0), lethal))
    hit(play, track, max(0, rolled), Source.HIT, ignore_soak=ignore_soak)


def affliction_hit(play: Play, amount: str, source: Source, *, with_soak: bool = False) -> None:
    """Stress that an affliction deals."""
    rolled = play.roll("price", amount, (Track.STRESS, source))
    hit(play, Track.STRESS, rolled, source, ignore_soak=not with_soak, by_affliction=True)


def hit(
    play: Play,
    track: Track,
    amount: int,
    source: Source,
    *,
    ignore_soak: bool = False,
    by_affliction: bool = False,
) -> None:
    held = play.character.afflictions
    soaked = 0 if ignore_soak else min(amount, derived.soak(play.character, track))
    play.note(Struck(track, amount, soaked, source))
    amount -= soaked
    if amount <= 0:
        return
    if track is Track.STRESS and not by_affliction:
        amount = _multiply_stress(play, amount, held)
    causes = play.character.causes
    if causes:
        settle(play, raise_score(play, track, amount, source))
    else:
        add_points(play, track, amount)
        settle(play)
    if play.forecasting:
        return
    if Track.STRESS in causes:
        succumbing_roll(play, Track.STRESS)
    if not by_affliction:
        _react(play, track, held)


def _multiply_stress(play: Play, amount: int, held: ByAffliction[int]) -> int:
    if held.safety and play.character.keepsake_away:
        play.note(Multiplied(Affliction.SAFETY, MILD, amount, amount * 2))
        amount *= 2
    if held.sensitisation >= MODERATE and not play.character.unconscious:
        severe = held.sensitisation == SEVERE and not play.character.rehearsed
        level, modifier, factor = (SEVERE, -2, 3) if severe else (MODERATE, 0, 2)
        if not resist(play, (Affliction.SENSITISATION, level), modifier):
            play.note(Multiplied(Affliction.SENSITISATION, level, amount, amount * factor))
            amount *= factor
    return amount


def _react(play: Play, track: Track, held: ByAffliction[int]) -> None:
    if held.safety >= MODERATE and not play.character.unconscious:
        ritual(play)
    if (
        held.dissociation == SEVERE
        and not play.character.unconscious
        and not play.character.persona_in_control
        and not resist(play, (Affliction.DISSOCIATION, SEVERE), 4)
    ):
        yield_to_persona(play)
    if (
        track is Track.STRESS
        and held.depersonalisation >= MODERATE
        and not play.character.unconscious
        and not play.character.out_of_body
        and not resist(play, (Affliction.DEPERSONALISATION, MODERATE), 6)
    ):
        change(play, out_of_body=play.roll("out_of_body", "d3"))
        play.note(Happened(Fact.OUT_OF_BODY, play.character.out_of_body))


def ritual(play: Play) -> None:
    with play.bargain():
        if (
            pool_left(play.character, Pool.REACTION)
            and play.choose("ritual", (REACTION, STRESS), REACTION) == REACTION
        ):
            spend(play, Pool.REACTION)
        else:
            affliction_hit(play, str(RITUAL_STRESS), Source.RITUAL)


def yield_to_persona(play: Play) -> None:
    change(play, persona_in_control=True)
    play.note(Happened(Fact.PERSONA_TAKES_CONTROL))


def resist(play: Play, demand: Demand, modifier: int) -> bool:
    """The Focus check that an affliction demands."""
    return make_check(play, Check(Ability.FOCUS, modifier=modifier), demand).outcome.succeeded


def make_check(
    play: Play, check: Check, demand: Demand | None = None, *, margin_matters: bool = False
) -> Checked:
    if check.buy_advantage and can_buy_advantage(play.character, check.ability):
        affliction_hit(play, "d3", Source.OVER_REACTION)
    elif check.buy_advantage:
        check = check.but(buy_advantage=False)
    track = PAIRED[check.ability]
    reach = 0 if check.damage_check else play.character.scores[track]
    over_reactive = can_buy_advantage(play.character, check.ability)
    with play.bargain():
        target = target_of(play.character, check)
        result = _roll(play, check, demand, target, reach, margin_matters or check.damage_check)
        if result.outcome is Outcome.PARTIAL:
            source = Source.PARTIAL_SUCCESS
            price = play.roll("price", "d3", (track, source))
            hit(play, track, price, source, ignore_soak=True, by_affliction=demand is not None)
            if over_reactive:
                affliction_hit(play, str(price), Source.OVER_REACTION)
        elif check.damage_check and result.outcome.succeeded and result.roll < result.target:
            hit(play, track, result.target - result.roll, Source.DAMAGE_CHECK)
        if result.outcome is Outcome.CRITICAL_SUCCESS and over_reactive:
            affliction_hit(play, "2d6", Source.OVER_REACTION, with_soak=True)
        _flashback(play, result)
    return result


def fate_check(play: Play, replaces_check: bool) -> None:
    if replaces_check:
        spend(play, Pool.FATE)
    target = Target([Part(derived.fate(play.character), "Fate")], edge=0)
    _flashback(play, _roll(play, None, None, target, reach=0, margin_matters=False))


def _roll(
    play: Play,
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
        result = judge(play.roll("check", target.dice, judge(0), alike))
        offers = [PARTIAL] * result.buyable
        if not result.outcome.succeeded and pool_left(play.character, Pool.FATE):
            offers.append(REROLL)
        choice = play.choose("failure", (*offers, ACCEPT), ACCEPT, result) if offers else ACCEPT
        if choice != REROLL:
            break
        spend(play, Pool.FATE)
    if choice == PARTIAL:
        result = result.but(outcome=Outcome.PARTIAL)
    play.note(result)
    return result


def _flashback(play: Play, result: Checked) -> None:
    if (
        result.outcome is Outcome.CRITICAL_FAILURE
        and play.character.afflictions.flashback == SEVERE
    ):
        succumb(play, [Track.STRESS])
