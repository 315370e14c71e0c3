"""The GM's commands that need dice: hits, foes' checks, secret and opposed checks."""

from collections.abc import Collection

from mm_desktop.campaign import calls, commands, encounter
from mm_desktop.campaign.change import CampaignChange, NewLogLine
from mm_desktop.campaign.foe_numbers import effective
from mm_desktop.engine.dice import parse, parse_labelled
from mm_desktop.engine.flow import Answer, C, CommandRun, K, Roll, resolve
from mm_desktop.engine.values import Refused
from mm_desktop.storage.foes import Foe
from mm_desktop.views.dice import roll_title, working, written
from mm_desktop.views.english import listed, one_line
from mm_desktop.views.results import RollResult


def require_targets(ids: Collection[str]) -> None:
    if not ids:
        raise Refused("Tick at least one name.")


def ask_players(change: CampaignChange[C, K], label: str, orders: dict[str, K], why: str) -> None:
    require_targets(orders)
    change.label, change.orders = label, orders
    change.asks, change.cause = True, one_line(why, 200)


def log_dice(change: CampaignChange[C, K], command: commands.LogDice) -> None:
    roll = parse_labelled(command.dice)
    dice, who = roll.dice, "GM" if command.public else "GM (secret)"
    if not dice.fits(command.faces):
        raise Refused(f"Those are not the faces of {written(dice)}.")
    text = f"{who}: {one_line(roll_title(roll), 300)} · {working(dice, command.faces)[-300:]}"
    change.log.append(NewLogLine(text, command.public))


def run_aside(change: CampaignChange[C, K], name: str, character: C, check: K) -> CommandRun[C, K]:
    """Roll a check that changes nobody's sheet. Every offer is declined."""
    perform = change.game.rules.perform
    progress = resolve(perform, character, check)
    while question := progress.question:
        if isinstance(question, Roll):
            answer = Answer(question.key, change.throw(question.dice, name))
        else:
            answer = Answer(question.key, question.declined)
        progress = resolve(perform, character, check, (*progress.answers, answer))
    return CommandRun(character, check, progress)


def _roll_aside(
    change: CampaignChange[C, K], name: str, character: C, check: K
) -> tuple[CommandRun[C, K], RollResult]:
    run = run_aside(change, name, character, check)
    result = change.game.presenter.result(run)
    if result is None:
        raise Refused("Only a check can be rolled in this way.")
    return run, result


def roll_for_foe(
    change: CampaignChange[C, K], foe: Foe, check: K | None = None, public: bool = True
) -> None:
    character, plain = change.game.gm_presenter.stand_in(effective(foe).rating)
    party = [each.character for each in change.state.in_play]
    character = change.game.gm_presenter.under_house_rules(character, party)
    _, result = _roll_aside(change, foe.name, character, check or plain)
    what = change.game.presenter.label(character, check) if check else "a check"
    change.message = f"{foe.name}: {what} · {result.number}, {result.headline}"
    change.log.append(NewLogLine(change.message, public, foe.id))


def roll_in_secret(change: CampaignChange[C, K], checks: dict[str, K], why: str = "") -> None:
    require_targets(checks)
    for member_id, check in checks.items():
        member = change.state.member(member_id)
        run, result = _roll_aside(change, member.name, member.character, check)
        if news := change.game.gm_presenter.disclosure(run):
            change.label, change.orders[member_id] = "the secret roll", news
        label = change.game.presenter.label(member.character, check)
        if why:
            label += f" ({why})"
        outcome = f"{result.number}, {result.headline}"
        change.log.append(NewLogLine(f"{member.name} (secret) {label} · {outcome}"))
        change.secret_results.append(f"{member.name[:60]}: {outcome}\n{result.detail}")


def oppose(change: CampaignChange[C, K], contest: commands.OpposedCheck[K]) -> None:
    """A check against a hidden foe is always secret."""
    if contest.one == contest.other:
        raise Refused("Choose two different sides.")
    starter = encounter.foe_of(change.encounter, contest.one)
    opponent = encounter.foe_of(change.encounter, contest.other)
    secret = contest.secret or any(foe and foe.hidden for foe in (starter, opponent))
    if starter:
        roll_for_foe(change, starter, contest.checks[starter.id], public=not secret)
        return
    against = f"against {one_line(opponent.name, 60)}" if opponent else ""
    if secret:
        roll_in_secret(change, contest.checks, against)
        return
    why = ", ".join(filter(None, (contest.why, against)))
    ask_players(change, "the opposed check", contest.checks, why)
    change.opposed = len(contest.checks) == 2
    if opponent:
        calls.gather_answers(change)


def strike(change: CampaignChange[C, K], hit: commands.Strike[K]) -> None:
    dice = parse(hit.amount)
    if dice.highest < 0:
        raise Refused("Damage cannot be less than 0.")
    require_targets(hit.targets)
    members = [each for each in change.state.members if each.id in hit.targets]
    change.label, change.orders = "the damage", {each.id: hit.command for each in members}
    attacker = encounter.foe_of(change.encounter, hit.attacker)
    change.cause = encounter.public_cause(attacker, hit.cause)
    # What the players' chronicles may not say, the GM's own log does.
    if attacker and attacker.hidden and members:
        text = f"{attacker.name} harms {listed(each.name for each in members)}"
        change.log.append(NewLogLine(f"{text} ({hit.cause})" if hit.cause else text))
    foes, targets = list(change.encounter.foes), set(hit.targets)
    for at, foe in enumerate(foes):
        if foe.id in targets:
            amount = dice.total(change.throw(dice, foe.name))
            struck = foes[at] = encounter.after_hit(foe, amount, hit.ignore_soak)
            text = f"{foe.name} takes {amount}"
            if struck.out:
                text += " and drops out"
            change.log.append(NewLogLine(text, True, foe.id))
    change.set_encounter(change.label, change.encounter.but(foes=tuple(foes)))
    if hit.cue:
        change.mark_handled(hit.cue)
