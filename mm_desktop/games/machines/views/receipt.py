"""What happened, line by line."""

import operator
from collections.abc import Iterator

from msgspec import structs

from mm_desktop.engine.flow import Rolled
from mm_desktop.engine.highlights import Highlight
from mm_desktop.engine.passing import Sent
from mm_desktop.engine.stakes import StakesSettled
from mm_desktop.engine.values import EnumCounts, Key
from mm_desktop.games.machines.rules import commands, events
from mm_desktop.games.machines.rules.character import Character, HouseRules
from mm_desktop.games.machines.rules.commands import Run
from mm_desktop.games.machines.rules.events import DamageSource, Incident
from mm_desktop.games.machines.rules.tables import (
    LOW_ROLLS_NEEDED,
    MILD,
    PRIMARY,
    Affliction,
    Track,
)
from mm_desktop.games.machines.rules.targets import contest_margin
from mm_desktop.games.machines.views import features, rolls
from mm_desktop.games.machines.views.cards import cards_of, lost_to, persona_name, succumbing_advice
from mm_desktop.games.machines.views.company import (
    ANSWERS,
    figures_of,
    figures_of_answer,
    figures_of_choices,
)
from mm_desktop.games.machines.views.effects import EFFECTS
from mm_desktop.games.machines.views.labels import checked_name, label, progress_of
from mm_desktop.games.machines.views.names import (
    LEVELS,
    SUCCUMBING_STATES,
    affliction_name,
    house_readings,
)
from mm_desktop.storage.fight import DamageDealt
from mm_desktop.storage.party_check import MARGIN
from mm_desktop.views.effects import ended_line
from mm_desktop.views.english import counted, listed, named, numeral, one_line
from mm_desktop.views.marks import Mark
from mm_desktop.views.presenter import (
    CHECK,
    CONTEST,
    DEED,
    EARNED,
    HARM,
    MILESTONE,
    UNSETTLED,
    UNVEILS,
    ChronicleFacts,
)
from mm_desktop.views.results import ReceiptLine
from mm_desktop.views.stakes import FAILED, TAKEN

_GROWTH = (commands.GainExperience, commands.Improve, commands.Reduce)
_BOOKKEEPING = (
    commands.SheetEdit,
    commands.NextTurn,
    commands.EndEncounter,
    commands.RefillPool,
    commands.CrossOffPoint,
    commands.RegainPoint,
    commands.UsePool,
    commands.MoveKeepsake,
)


def _missing_help(command: commands.AnyCommand) -> list[ReceiptLine]:
    if not isinstance(command, commands.MakeCheck | commands.RollExtended) or not command.check:
        return []
    return [
        ReceiptLine(Mark.NONE, f"{one_line(each.name, 40)} lacks the training to help")
        for each in command.check.untrained_helpers
    ]


def receipt(run: Run) -> list[ReceiptLine]:
    """A line for each thing that a command has done so far."""
    character, gain = run.progress.character, None
    lines = _missing_help(run.command)
    for event in run.progress.events:
        if isinstance(event, events.Gain):
            gain = event
        elif isinstance(event, events.Afflicted) and gain:
            line = _affliction_line(character, gain, event)
            if event.before < event.after or lines[-1:] != [line]:
                lines.append(line)
        elif event_line := _line(character, event):
            lines.append(event_line)
    if isinstance(run.command, commands.FromPaper):
        from mm_desktop.games.machines.views.paper_form import written_lines

        return written_lines(run.before, run.command) + lines
    if isinstance(run.command, commands.SheetEdit):
        lines += differences(run.before, character)
    return lines


def consequences(run: Run) -> list[ReceiptLine]:
    """The receipt without the command's own check, which is shown as its result."""
    own, in_result = rolls.own_check(run), events.Opposed | events.Advanced
    others = tuple(e for e in run.progress.events if e is not own and not isinstance(e, in_result))
    return receipt(run.but(progress=run.progress.but(events=others)))


def aftermath(run: Run) -> list[tuple[str, str]]:
    """The new states and affliction levels that a command has left, each with what it means."""
    before, after = run.before, run.progress.character
    states = [
        (SUCCUMBING_STATES[track], succumbing_advice(track))
        for track in after.causes
        if track not in before.causes
    ]
    states += [
        (
            "Corruption lashes out",
            f"Everyone else in melee range takes {amount} Corruption.",
        )
        for amount in filter(None, map(_aura_damage, run.progress.events))
    ]
    return states + [
        (f"{card.name} ({card.family}, {LEVELS[card.level]})", " ".join(card.effects[held:]))
        for card in cards_of(after)
        if card.level > (held := before.afflictions[card.affliction])
    ]


def _moved(before: int, after: int) -> str:
    return f"{numeral(before)} to {numeral(after)}"


def _affliction_line(
    character: Character, gain: events.Gain, event: events.Afflicted
) -> ReceiptLine:
    at = f"{gain.track.title()} {gain.level}"
    if event.before == event.after:
        return ReceiptLine(Mark.NONE, at, "Severe already, so roll on")
    name = affliction_name(character, event.affliction, event.after)
    return ReceiptLine(
        Mark.AFFLICTION, f"{at}, {f'rolled {event.face}' if event.face else 'worsened'}", name
    )


def _line(character: Character, event: object) -> ReceiptLine | None:
    """The receipt's line for an event, if it has one."""
    match event:
        case events.Struck(track, amount, soaked, source):
            damage = f"{amount} {track.title()}"
            value = f"{damage}, {soaked} soaked" if soaked else damage
            return ReceiptLine(Mark.HIT, rolls.SOURCES[source], value)
        case events.Multiplied(affliction, level, before, after):
            name = affliction_name(character, affliction, level)
            return ReceiptLine(Mark.AFFLICTION, f"{name} multiplies it", _moved(before, after))
        case events.PointsChanged(track, before, after, holds):
            mark = Mark.GOOD if after < before else Mark.NONE
            return ReceiptLine(
                mark, f"{track.title()} points", f"{_moved(before, after)} (room for {holds})"
            )
        case events.ScoreChanged(track, before, after, source, points):
            text = f"{track.title()} score"
            if source is DamageSource.REFRESH:
                text = f"{track.title()} score ({counted(points, 'point')} refreshed)"
            mark = Mark.GOOD if after < before else Mark.NONE
            return ReceiptLine(mark, text, _moved(before, after))
        case events.Spilled(track, level, into, before, after):
            text = f"{track.title()} {level} spills into {into.title()}"
            return ReceiptLine(Mark.SPILL, text, _moved(before, after))
        case events.AbilityChanged():
            return _ability_line(character, event)
        case events.Succumbed(track):
            return ReceiptLine(
                Mark.OUT, f"Succumbs to {track.title()}", SUCCUMBING_STATES[track].lower()
            )
        case events.Removed(tracks):
            return ReceiptLine(Mark.OUT, "Removed from play", listed(t.title() for t in tracks))
        case events.Checked(outcome=outcome, roll=roll, target=target):
            verdict = rolls.verdict(outcome, roll, target)[0].lower()
            return ReceiptLine(Mark.DIE, checked_name(character, event), f"{roll}, {verdict}")
        case Rolled(purpose="succumbing", total=total):
            return ReceiptLine(Mark.DIE, rolls.roll_name(character, event), f"rolled {total}")
        case events.Opposed():
            return ReceiptLine(Mark.DIE, rolls.contest_words(event))
        case events.Joined(way):
            return ReceiptLine(Mark.NONE, ANSWERS[way])
        case Sent(to, wants_reply=True):
            return ReceiptLine(Mark.NONE, "Goes on with an answer from", to.name)
        case events.Advanced(task):
            return ReceiptLine(Mark.NONE, task.name, progress_of(task))
        case events.Dealt(track, amount, weapon):
            text = f"{weapon.name} deals" if weapon else "All in melee range take"
            return ReceiptLine(Mark.HIT, text, f"{amount} {track.title()}")
        case events.PoolChanged(pool, before, after) if before != after:
            return ReceiptLine(Mark.NONE, f"{pool.title()} points", _moved(before, after))
        case events.Studied(item):
            left = f"{item.knowledge_left} to go" if item.knowledge_left else "identified"
            return ReceiptLine(Mark.GOOD, f"Studied {item.name}", left)
        case events.Used(feature) if feature.uses:
            return ReceiptLine(Mark.NONE, feature.name, features.uses_left(feature))
        case events.Recharged(feature):
            return ReceiptLine(Mark.GOOD, feature.name, f"{counted(feature.uses, 'use')} again")
        case events.UsedUp(name, left):
            return ReceiptLine(Mark.NONE, name, f"{numeral(left)} left" if left else "none left")
        case events.EffectStarted(effect):
            return EFFECTS.started_line(effect)
        case events.EffectEnded(effect):
            return ended_line(effect)
        case events.Paid(price):
            return ReceiptLine(Mark.NONE, "Experience spent", numeral(price))
        case events.Happened():
            return _incident_line(character, event)
    return None


def _ability_line(character: Character, event: events.AbilityChanged) -> ReceiptLine:
    name, mark = event.ability.title(), Mark.FALL
    if isinstance(event.cause, Track):
        name += f", at {event.cause.title()} {listed(map(str, event.levels))}"
        mark = Mark.FALL if PRIMARY[event.cause] is event.ability else Mark.SECONDARY
    elif isinstance(event.cause, Affliction):
        name += f", from {affliction_name(character, event.cause, MILD)}"
    rose = event.after > event.before
    return ReceiptLine(Mark.GOOD if rose else mark, name, _moved(event.before, event.after))


def _incident_line(character: Character, event: events.Happened) -> ReceiptLine:
    detail, persona = event.detail, persona_name(character)
    return {
        Incident.LOW_ROLL: ReceiptLine(Mark.GOOD, "Low roll", f"{detail} of {LOW_ROLLS_NEEDED}"),
        Incident.STABILISED: ReceiptLine(Mark.GOOD, "Stabilised"),
        Incident.RESTORED: ReceiptLine(Mark.GOOD, "Standing again"),
        Incident.NOTHING_TO_WORSEN: ReceiptLine(Mark.AFFLICTION, "No affliction can get worse"),
        Incident.PERSONA_TAKES_CONTROL: ReceiptLine(Mark.AFFLICTION, f"{persona} takes control"),
        Incident.PERSONA_YIELDS: ReceiptLine(Mark.GOOD, f"{persona} lets go"),
        Incident.OUT_OF_BODY: ReceiptLine(Mark.AFFLICTION, "Rounds out of body", str(detail)),
        Incident.BACK_IN_BODY: ReceiptLine(Mark.GOOD, "Control returns"),
        Incident.REHEARSED: ReceiptLine(Mark.GOOD, "Rehearsed, until the next long rest"),
        Incident.NIGHTMARE: ReceiptLine(Mark.AFFLICTION, "Nightmares", "half the points return"),
        Incident.RECALLED: ReceiptLine(Mark.GOOD, "The memories return"),
        Incident.SHY: ReceiptLine(Mark.AFFLICTION, "Shy of", str(detail)),
        Incident.AT_EASE: ReceiptLine(Mark.GOOD, "At ease with", str(detail)),
        Incident.TAKES_THE_RISK: ReceiptLine(Mark.AFFLICTION, "Takes the bodily risk"),
    }[event.incident]


def differences(before: Character, after: Character) -> Iterator[ReceiptLine]:
    """Each number or switch that was changed by hand."""
    for name, was in structs.asdict(before).items():
        now = getattr(after, name)
        if was == now:
            continue
        if isinstance(was, HouseRules):
            for rule, reading in house_readings(now).items():
                if reading != house_readings(was)[rule]:
                    yield ReceiptLine(Mark.NONE, rule, reading.lower())
        elif isinstance(was, EnumCounts):
            for key, old in structs.asdict(was).items():
                if old != (new := getattr(now, key)):
                    if name == "afflictions":
                        key = affliction_name(after, Affliction(key))
                        old, new = LEVELS[old], LEVELS[new]
                    yield ReceiptLine(Mark.NONE, f"{named(name)}, {named(key)}", f"{old} to {new}")
        elif isinstance(was, bool):
            yield ReceiptLine(Mark.NONE, named(name), "yes" if now else "no")
        elif isinstance(was, int):
            yield ReceiptLine(Mark.NONE, named(name), _moved(was, now))
        elif name in ("causes", "affinities"):
            text = "Succumbing to" if name == "causes" else named(name)
            yield ReceiptLine(Mark.NONE, text, listed(each.title() for each in now) or "none")


def headline(name: str, run: Run) -> str:
    """The title of a receipt, which names the worst thing that has happened."""
    name, happened = one_line(name, 40), run.progress.events
    if run.progress.character.removed and not run.before.removed:
        return f"{name} is lost to {lost_to(run.progress.character)}"
    if tracks := {event.track: None for event in happened if isinstance(event, events.Succumbed)}:
        return f"{name} succumbs to {listed(track.title() for track in tracks)}"
    if any(isinstance(event, events.Gain) for event in happened):
        return f"It leaves its mark on {name}"
    return f"{name} · {one_line(label(run.before, run.command), 60)}"


def _aura_damage(event: object) -> int:
    """The damage of Corruption's aura, or 0 for any other event."""
    return event.amount if isinstance(event, events.Dealt) and not event.weapon else 0


def needs_receipt(run: Run) -> bool:
    """Whether the player should be shown the receipt even when there is nothing to decide."""
    return any(
        isinstance(event, events.Succumbed | events.Removed | events.Gain) or _aura_damage(event)
        for event in run.progress.events
    )


def _rose(was: EnumCounts[Key], now: EnumCounts[Key]) -> bool:
    return any(map(operator.gt, structs.astuple(now), structs.astuple(was)))


def _is_bookkeeping(command: commands.AnyCommand) -> bool:
    """Whether a command only edits the sheet, counts a pool or passes time."""
    if isinstance(command, commands.SetRank | commands.Trade | commands.Give | commands.Receive):
        return False
    return isinstance(command, _BOOKKEEPING)


def chronicle_facts(run: Run) -> ChronicleFacts:
    """The tags by which the chronicle filters a command, and the figures that the GM reads."""
    tags, figures, dealt = [], {}, None
    is_a_blow = isinstance(run.command, commands.Hit | commands.Attacked)
    for event in run.progress.events:
        match event:
            case StakesSettled(failed):
                figures[FAILED] = int(failed)
            case events.Struck(_, amount, soaked, source):
                tags.append(HARM)
                if (is_a_blow or FAILED in figures) and source is DamageSource.HIT:
                    figures[TAKEN] = amount - soaked
            case events.Multiplied(_, _, _, after) if TAKEN in figures:
                figures[TAKEN] = after
            case events.ScoreChanged(_, before, after) if after > before:
                tags.append(HARM)
            case events.Afflicted(_, before, after) if after > before:
                tags.append(MILESTONE)
            case events.Happened(Incident.RECALLED):
                tags.append(UNVEILS)
            case events.Dealt(_, amount, None):
                figures["aura"] = amount
            case events.Dealt(track, amount, weapon) if weapon:
                dealt = DamageDealt(weapon.name, amount, track.title())
            case events.Contested(side):
                figures |= figures_of(side)
                tags.append(CONTEST)
                if isinstance(run.command, commands.Challenged):
                    figures |= figures_of_choices(side.check)
            case events.Joined():
                figures |= figures_of_answer(event)
            case commands.ShareOutcome():
                tags.append(CHECK)
    if own := rolls.own_check(run):
        if isinstance(run.command, commands.MakeCheck) and not run.command.opponent:
            figures[FAILED] = int(not own.outcome.succeeded)
        if isinstance(run.command, commands.MakeCheck) and run.command.for_party:
            figures[MARGIN] = contest_margin(own.outcome, own.roll, own.target)
        tags.append(UNSETTLED if "roll" in figures else CHECK)  # A contest counts once, at its end.
    if isinstance(run.command, commands.Rest | commands.PlannedRest):
        tags.append("rest")
    elif isinstance(run.command, _GROWTH):
        tags.append("growth")
    elif isinstance(run.command, commands.Override | commands.FromPaper):
        was, now = run.before, run.progress.character
        tags.append("override" if isinstance(run.command, commands.Override) else DEED)
        if _rose(was.scores, now.scores) or _rose(was.points, now.points):
            tags.append(HARM)
        if _rose(was.afflictions, now.afflictions):
            tags.append(MILESTONE)
    if isinstance(run.command, commands.GainExperience):
        figures[EARNED] = run.progress.character.experience - run.before.experience
    if isinstance(run.command, commands.FromPaper) and run.command.experience > 0:
        figures[EARNED] = run.command.experience
    if not tags and not _is_bookkeeping(run.command):
        tags.append(DEED)
    if isinstance(run.command, commands.ContestStep):
        tags.append(CONTEST)
    return ChronicleFacts(tuple(dict.fromkeys(tags)), figures, tuple(_highlights(run)), dealt)


def _highlights(run: Run) -> Iterator[Highlight]:
    before, after = run.before, run.progress.character
    for card in cards_of(after):
        if card.level > before.afflictions[card.affliction]:
            yield Highlight("gain", f"{card.name} ({card.family}, {LEVELS[card.level]})")
    if after.removed and not before.removed:
        yield Highlight("fall", f"was lost to {lost_to(after)}")
    if isinstance(run.command, commands.GainExperience):
        yield Highlight("experience", amount=after.experience - before.experience)
