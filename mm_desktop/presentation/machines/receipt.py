"""What happened, line by line."""

from collections.abc import Iterator

from msgspec import structs

from mm_desktop.presentation.machines import rolls
from mm_desktop.presentation.machines.cards import cards_of, persona_name, status, succumbing_advice
from mm_desktop.presentation.machines.labels import checked_name, label, standing_of
from mm_desktop.presentation.machines.names import HOUSE_RULES, LEVELS, SUCCUMBING, affliction_name
from mm_desktop.presentation.telling import CHECK, HARM, MILESTONE, UNVEILS, Line, Mark, Record, Run
from mm_desktop.presentation.words import counted, listed, named, numeral, one_line
from mm_desktop.rules.flow import Rolled
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines import events as saw
from mm_desktop.rules.machines.character import Character, HouseRules
from mm_desktop.rules.machines.events import Fact, Source
from mm_desktop.rules.machines.tables import LOW_ROLLS_NEEDED, MILD, PRIMARY, Affliction, Track
from mm_desktop.rules.machines.targets import contest_margin
from mm_desktop.rules.values import Table

_GROWTH = (do.GainExperience, do.Improve, do.Reduce)


def receipt(run: Run) -> list[Line]:
    character, gain = run.progress.character, None
    lines: list[Line] = []
    for event in run.progress.events:
        if isinstance(event, saw.Gain):
            gain = event
        elif isinstance(event, saw.Afflicted) and gain:
            line = _afflicted(character, gain, event)
            if event.before < event.after or lines[-1:] != [line]:
                lines.append(line)
        elif told := _line(character, event):
            lines.append(told)
    if isinstance(run.command, do.Override | do.SetHouseRules | do.Amend):
        lines += differences(run.before, character)
    return lines


def sequel(run: Run) -> list[Line]:
    own, told = rolls.own_check(run), saw.Opposed | saw.Advanced
    events = tuple(e for e in run.progress.events if e is not own and not isinstance(e, told))
    return receipt(run.but(progress=run.progress.but(events=events)))


def aftermath(run: Run) -> list[tuple[str, str]]:
    before, after = run.before, run.progress.character
    states = [
        (SUCCUMBING[track][0], succumbing_advice(track))
        for track in after.causes
        if track not in before.causes
    ]
    states += [
        (
            "Corruption lashes out",
            f"Everyone else in melee range takes a hit of {amount} Corruption.",
        )
        for amount in filter(None, map(_aura, run.progress.events))
    ]
    return states + [
        (f"{card.name} ({card.family}, {LEVELS[card.level]})", " ".join(card.effects[held:]))
        for card in cards_of(after)
        if card.level > (held := before.afflictions[card.affliction])
    ]


def _moved(before: int, after: int) -> str:
    return f"{numeral(before)} to {numeral(after)}"


def _afflicted(character: Character, gain: saw.Gain, event: saw.Afflicted) -> Line:
    at = f"{gain.track.title()} {gain.level}"
    if event.before == event.after:
        return Line(Mark.NONE, at, "Severe already, so roll on")
    name = affliction_name(character, event.affliction, event.after)
    return Line(
        Mark.AFFLICTION, f"{at}, {f'rolled {event.face}' if event.face else 'worsened'}", name
    )


def _line(character: Character, event: object) -> Line | None:
    match event:
        case saw.Struck(track, amount, soaked, source):
            soak = f", {soaked} soaked" * bool(soaked)
            return Line(Mark.HIT, rolls.SOURCES[source], f"{amount} {track.title()}{soak}")
        case saw.Multiplied(affliction, level, before, after):
            name = affliction_name(character, affliction, level)
            return Line(Mark.AFFLICTION, f"{name} multiplies it", _moved(before, after))
        case saw.PointsChanged(track, before, after, holds):
            mark = Mark.GOOD if after < before else Mark.NONE
            return Line(mark, f"{track.title()} points", f"{_moved(before, after)} (holds {holds})")
        case saw.ScoreChanged(track, before, after, source, points):
            why = f" ({counted(points, 'point')} refreshed)" * (source is Source.REFRESH)
            mark = Mark.GOOD if after < before else Mark.NONE
            return Line(mark, f"{track.title()} score{why}", _moved(before, after))
        case saw.Spilled(track, level, into, before, after):
            text = f"{track.title()} {level} spills into {into.title()}"
            return Line(Mark.SPILL, text, _moved(before, after))
        case saw.AbilityChanged():
            return _ability(character, event)
        case saw.Succumbed(track):
            return Line(Mark.OUT, f"Succumbs to {track.title()}", SUCCUMBING[track][0].lower())
        case saw.Removed(tracks):
            return Line(Mark.OUT, "Removed from play", listed(t.title() for t in tracks))
        case saw.Checked(outcome=outcome, roll=roll, target=target):
            verdict = rolls.verdict(outcome, roll, target)[0].lower()
            return Line(Mark.DIE, checked_name(character, event), f"{roll}, {verdict}")
        case Rolled(purpose="succumbing", total=total):
            return Line(Mark.DIE, rolls.roll_name(character, event), f"rolled {total}")
        case saw.Opposed():
            return Line(Mark.DIE, rolls.contest_words(event))
        case saw.Advanced(task):
            return Line(Mark.NONE, task.name, standing_of(task))
        case saw.Dealt(track, amount, weapon):
            text = f"{weapon.name} deals" if weapon else "All in melee range take"
            return Line(Mark.HIT, text, f"{amount} {track.title()}")
        case saw.PoolChanged(pool, before, after) if before != after:
            return Line(Mark.NONE, f"{pool.title()} points", _moved(before, after))
        case saw.Studied(item):
            said = f"{item.knowledge_left} to go" if item.knowledge_left else "identified"
            return Line(Mark.GOOD, f"Studied {item.name}", said)
        case saw.Paid(price):
            return Line(Mark.NONE, "Experience spent", numeral(price))
        case saw.Happened():
            return _fact(character, event)
    return None


def _ability(character: Character, event: saw.AbilityChanged) -> Line:
    name, mark = event.ability.title(), Mark.FALL
    if isinstance(event.cause, Track):
        name += f", at {event.cause.title()} {listed(map(str, event.levels))}"
        mark = Mark.FALL if PRIMARY[event.cause] is event.ability else Mark.SECONDARY
    elif isinstance(event.cause, Affliction):
        name += f", from {affliction_name(character, event.cause, MILD)}"
    rose = event.after > event.before
    return Line(Mark.GOOD if rose else mark, name, _moved(event.before, event.after))


def _fact(character: Character, event: saw.Happened) -> Line:
    detail, persona = event.detail, persona_name(character)
    return {
        Fact.LOW_ROLL: Line(Mark.GOOD, "Low roll", f"{detail} of {LOW_ROLLS_NEEDED}"),
        Fact.STABILISED: Line(Mark.GOOD, "Stabilised"),
        Fact.RESTORED: Line(Mark.GOOD, "Standing again"),
        Fact.NOTHING_TO_WORSEN: Line(Mark.AFFLICTION, "No affliction can get worse"),
        Fact.PERSONA_TAKES_CONTROL: Line(Mark.AFFLICTION, f"{persona} takes control"),
        Fact.PERSONA_YIELDS: Line(Mark.GOOD, f"{persona} lets go"),
        Fact.OUT_OF_BODY: Line(Mark.AFFLICTION, "Rounds out of body", str(detail)),
        Fact.BACK_IN_BODY: Line(Mark.GOOD, "Control returns"),
        Fact.REHEARSED: Line(Mark.GOOD, "Rehearsed, until the next long rest"),
        Fact.NIGHTMARE: Line(Mark.AFFLICTION, "Nightmares", "half the points return"),
        Fact.RECALLED: Line(Mark.GOOD, "The memories return"),
        Fact.SHY: Line(Mark.AFFLICTION, "Shy of", str(detail)),
        Fact.AT_EASE: Line(Mark.GOOD, "At ease with", str(detail)),
        Fact.TAKES_THE_RISK: Line(Mark.AFFLICTION, "Takes the bodily risk"),
    }[event.fact]


def differences(before: Character, after: Character) -> Iterator[Line]:
    """Each number or switch that was changed by hand."""
    for name, was in structs.asdict(before).items():
        now = getattr(after, name)
        if was == now:
            continue
        if isinstance(was, HouseRules):
            for key, (said, readings) in HOUSE_RULES.items():
                if getattr(was, key) != getattr(now, key):
                    yield Line(Mark.NONE, said, readings[getattr(now, key)].lower())
        elif isinstance(was, Table):
            for key, old in structs.asdict(was).items():
                if old != (new := getattr(now, key)):
                    if name == "afflictions":
                        key = affliction_name(after, Affliction(key))
                        old, new = LEVELS[old], LEVELS[new]
                    yield Line(Mark.NONE, f"{named(name)}, {named(key)}", f"{old} to {new}")
        elif isinstance(was, bool):
            yield Line(Mark.NONE, named(name), "yes" if now else "no")
        elif isinstance(was, int):
            yield Line(Mark.NONE, named(name), _moved(was, now))
        elif name in ("causes", "affinities"):
            said = "Succumbing to" if name == "causes" else named(name)
            yield Line(Mark.NONE, said, listed(each.title() for each in now) or "none")


def headline(name: str, run: Run) -> str:
    """The worst of what has happened."""
    name, events = one_line(name, 40), run.progress.events
    if run.progress.character.removed and not run.before.removed:
        return f"{name} is {status(run.progress.character)[0].replace('Lost', 'lost')}"
    if tracks := {event.track: None for event in events if isinstance(event, saw.Succumbed)}:
        return f"{name} succumbs to {listed(track.title() for track in tracks)}"
    if any(isinstance(event, saw.Gain) for event in events):
        return f"It leaves its mark on {name}"
    return f"{name} · {one_line(label(run.before, run.command), 60)}"


def _aura(event: object) -> int:
    return event.amount if isinstance(event, saw.Dealt) and not event.weapon else 0


def is_weighty(run: Run) -> bool:
    """Whether the player should be shown the receipt even when there is nothing to decide."""
    return any(
        isinstance(event, saw.Succumbed | saw.Removed | saw.Gain) or _aura(event)
        for event in run.progress.events
    )


def _rose(was: Table, now: Table) -> bool:
    return any(now[key] > number for key, number in structs.asdict(was).items())


def record(run: Run) -> Record:
    tags, figures = [], {}
    for event in run.progress.events:
        match event:
            case saw.Struck():
                tags.append(HARM)
            case saw.ScoreChanged(_, before, after) if after > before:
                tags.append(HARM)
            case saw.Afflicted(_, before, after) if after > before:
                tags.append(MILESTONE)
            case saw.Happened(Fact.RECALLED):
                tags.append(UNVEILS)
            case saw.Dealt(_, amount, None):
                figures["aura"] = amount
    if checked := rolls.own_check(run):
        tags.append(CHECK)
        figures["margin"] = contest_margin(checked.outcome, checked.roll, checked.target)
        figures["score"] = checked.score
    tags += ["rest"] * isinstance(run.command, do.Rest)
    tags += ["growth"] * isinstance(run.command, _GROWTH)
    if isinstance(run.command, do.Override):
        was, now = run.before, run.progress.character
        tags.append("override")
        tags += [HARM] * (_rose(was.scores, now.scores) or _rose(was.points, now.points))
        tags += [MILESTONE] * _rose(was.afflictions, now.afflictions)
    return Record(tuple(dict.fromkeys(tags)), figures)
