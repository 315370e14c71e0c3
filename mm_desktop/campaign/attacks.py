"""A foe's attack: its roll to hit, and the order that lets each target defend and take damage."""

from functools import partial

from mm_desktop.campaign import calls, commands, encounter, rolls
from mm_desktop.campaign.attack_rules import Aimed
from mm_desktop.campaign.change import CampaignChange, NewLogLine
from mm_desktop.campaign.foe_numbers import effective
from mm_desktop.campaign.presenter import GmPresenter
from mm_desktop.campaign.price import IfHit, Threat
from mm_desktop.engine.dice import parse_labelled
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Refused
from mm_desktop.storage.foes import Attack, Foe
from mm_desktop.views.dice import cause_with, written
from mm_desktop.views.english import one_line


def aim(presenter: GmPresenter[C, K], foe: Foe, attack: Attack, target: C) -> Aimed[C, K]:
    """The attack as it is both priced and rolled.

    A hidden foe's is settled on the GM's side, since a defence would need its numbers.
    """
    rules = presenter.attacks
    stand_in, _ = presenter.stand_in(effective(foe, attack.rating).rating)
    amount = str(parse_labelled(attack.damage).dice)
    harm = rules.harm(rules.track_of(attack), amount, attack.ignore_soak)
    defended = not foe.hidden and (attack.can_be_parried or not rules.has_parry_and_soak)
    return Aimed(stand_in, target, harm, defended)


def threat(presenter: GmPresenter[C, K], foe: Foe, attack: Attack) -> Threat[C, K]:
    """An attack to be priced. A parry costs a point, so the price is that of making none."""

    def if_hit(target: C) -> IfHit[K]:
        aimed = aim(presenter, foe, attack, target)
        return IfHit(aimed.harm, presenter.attacks.hit_chance(aimed))

    return Threat(f"{foe.name}: {attack.name}", if_hit)


def public_cause(foe: Foe, attack: Attack) -> str:
    """What a target's player reads of an attack."""
    cause = f"{one_line(foe.name, 60)}: {one_line(attack.name, 60)}"
    return encounter.public_cause(foe, cause_with(cause, parse_labelled(attack.damage).label))


def make_attack(change: CampaignChange[C, K], command: commands.MakeAttack) -> None:
    """Roll apart for each target. One who is missed is sent nothing."""
    presenter, state = change.game.gm_presenter, change.state
    rules, foe, attack = presenter.attacks, state.foe(command.foe), command.attack
    if foe.out:
        raise Refused(f"{foe.name[:60]} is out of the fight.")
    rolls.require_targets(command.targets)
    change.label, change.cause = "the attack", public_cause(foe, attack)
    name, to_hit = f"{one_line(foe.name, 60)}: {one_line(attack.name, 60)}", {}
    dice = parse_labelled(attack.damage).dice
    for member in map(state.member, dict.fromkeys(command.targets)):
        aimed = aim(presenter, foe, attack, member.character)
        title = f"{name} at {member.name[:60]}"
        rolled = rules.roll(aimed, partial(rolls.run_aside, change, title))
        if rolled.defence is not None:
            change.orders[member.id] = rolled.defence
            if rolled.asks:
                change.asked.add(member.id)
        elif rolled.hits and foe.hidden:
            amount = max(0, dice.total(change.throw(dice, f"{title}, damage")))
            harm = rules.harm(rules.track_of(attack), str(amount), attack.ignore_soak)
            change.orders[member.id] = harm
        elif rolled.hits:
            change.orders[member.id] = aimed.harm
        change.log.append(NewLogLine(f"{title} · {rolled.text}", True, foe.id))
        to_hit[member.id] = rolled.text
    track = presenter.hazards.tracks[rules.track_of(attack)]  # As short as on a hazard's card.
    calls.gather_results(change, name, f"{written(dice)} {track} on a hit", track, to_hit)
