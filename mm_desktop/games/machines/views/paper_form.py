"""“Update from paper” for Machines and Magic, set out like page one."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import MAX_RATING, Character, Experience, Proficiency
from mm_desktop.games.machines.rules.commands import AnyCommand, FromPaper
from mm_desktop.games.machines.rules.creation import COSTS, require_legal_buy
from mm_desktop.games.machines.rules.damage import Reached, overflowing
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.paper import as_written, levels_gained, reached
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    AFFLICTIONS,
    PAIRED,
    PRIMARY,
    SECONDARY,
    SPILLS_INTO,
    Ability,
    Affinity,
    ByAbility,
    Pool,
    Threshold,
    Track,
)
from mm_desktop.games.machines.views.effects import EFFECTS
from mm_desktop.games.machines.views.names import affliction_name
from mm_desktop.games.machines.views.paper import PAPER, PROFICIENCY_LINES, uses_field
from mm_desktop.views.effects import ended_line
from mm_desktop.views.english import counted, listed, one_line
from mm_desktop.views.marks import Tone
from mm_desktop.views.paper_form import AnySection, PaperScreen, ScreenParts
from mm_desktop.views.paper_receipt import changed_boxes, changed_gear
from mm_desktop.views.results import ReceiptLine

A = TypeVar("A")
B = TypeVar("B")

QUESTION = "Were these dealt with at the table?"
YES, NO, SOME = "yes", "no", "some"
_ANSWERS = {YES: "Yes, the paper has it all", NO: "No, apply them now", SOME: "Some of them"}
_BARE = Character(ByAbility(*[min(COSTS)] * len(ABILITIES)), 0)
_MOST_USES_SHOWN = 24


def _given(values: Mapping[A, B | None]) -> dict[A, B]:
    return {key: value for key, value in values.items() if value is not None}


def _tracks(screen: PaperScreen) -> FromPaper:
    """A row for each ability and its track, and one for Fate."""
    headings = ["Ability", "Now", "To spend", "Track", "Points", "Score", "Soak", ""]
    if not (has_soak := screen.is_written("soak.")):
        headings.remove("Soak")
    table = screen.form.group("table", shares=[1] * len(headings), key="tracks")
    for heading in headings:
        table.note(heading, "muted", wrap=False)
    abilities, pools, points, scores, soak, causes = {}, {}, {}, {}, {}, {}
    for ability, track in PAIRED.items():
        table.note(ability.title(), "strong", wrap=False)
        abilities[ability] = screen.number(table, f"abilities.{ability}")
        pools[Pool(ability)] = screen.number(table, f"pools.{ability}")
        table.note(track.title(), "strong", wrap=False)
        points[track] = screen.number(table, f"points.{track}")
        scores[track] = screen.number(table, f"scores.{track}")
        if has_soak:
            soak[track] = screen.number(table, f"soak.{track}")
        causes[track] = screen.tick(table, f"causes.{track}", "Succumbing")
    table.note("Fate", "strong", wrap=False)
    fate = screen.number(table, "fate")
    pools[Pool.FATE] = screen.number(table, "pools.fate")
    table.note("Low rolls", "strong", wrap=False)
    low_rolls = screen.number(table, "low_rolls")
    for _ in headings[5:-1]:
        table.group("stack")
    return FromPaper(
        abilities=_given(abilities),
        pools=_given(pools),
        points=_given(points),
        scores=_given(scores),
        soak=_given(soak),
        causes=_given(causes),
        fate=fate,
        low_rolls=low_rolls,
        stabilised=screen.tick(table, "stabilised", "Stabilised"),
    )


def _uses_left(screen: PaperScreen, character: Character) -> dict[str, int]:
    """A box for each power or other feature whose uses are limited."""
    limited = [each for each in character.features if each.uses]
    if not limited:
        return {}
    panel = screen.form.group("stack", name="Uses left", framed=True)
    table, left = panel.group("table", shares=(0, 1) * 3, key="uses"), {}
    for at, each in enumerate(limited):
        if at < _MOST_USES_SHOWN or screen.is_written(uses_field(each)):
            table.note(one_line(each.name, 20), wrap=False)
            left[each.id] = screen.number(table, uses_field(each))
    return _given(left)


def _page(screen: PaperScreen, character: Character) -> tuple[FromPaper, AnySection]:
    """Every field, and an empty place for what follows from the tracks.

    For a filled sheet that comes first. Otherwise it is below them, so that typing moves no box.
    """
    above = screen.form.group("stack", key="above")
    paper = _tracks(screen)
    is_filled = screen.reading.record or screen.is_new
    follows = above if is_filled else screen.form.group("stack", key="below")
    table = screen.form.group("table", shares=(0, 1) * 3, key="others")

    def number(name: str, label: str) -> int | None:
        table.note(label, wrap=False)
        return screen.number(table, name)

    levels = {
        each: number(f"afflictions.{each}", one_line(affliction_name(character, each), 20))
        for each in AFFLICTIONS
    }
    money = number("money", "Money")
    total, gained = number("experience", "Experience"), number("experience_gained", "Gained")
    rank = number("rank", "Rank")
    change = 0 if total is None else total - character.experience
    if change <= 0 or screen.is_new:  # A total that has risen has the gain in it already.
        change += gained or 0
    elif gained and gained != change:
        follows.note(f"Experience is taken from its total, {total:,}.", "small", Tone.WARNING)
    paper = paper.but(uses_left=_uses_left(screen, character))
    jottings = screen.jottings(money, character.gear, character.effects)
    paper = paper.but(afflictions=_given(levels), rank=rank, experience=change, jottings=jottings)
    return paper, follows


def _what_it_does(track: Track, level: int, effect: Threshold) -> str:
    does = []
    if effect.primary:
        does.append(f"{PRIMARY[track].title()} −{effect.primary}")
    if effect.secondary:
        does.append(f"{SECONDARY[track].title()} −{effect.secondary}")
    if effect.spill:
        does.append(f"{SPILLS_INTO[track].title()} +{effect.spill}")
    if effect.gains:
        does.append(counted(effect.gains, "affliction"))
    return f"{track.title()} {level} ({', '.join(does)})"


def _shows_it_all(was: Character, now: Character, crossed: Reached) -> bool:
    """Whether the paper has the afflictions and the spill that these thresholds bring."""
    spilled = all(
        now.scores[SPILLS_INTO[track]] - was.scores[SPILLS_INTO[track]] >= effect.spill
        for track, _, effect in crossed
        if effect.spill
    )
    gains = sum(effect.gains for _, _, effect in crossed)
    return spilled and levels_gained(was, now) >= gains and not overflowing(now)


def _ask(section: AnySection, was: Character, now: Character, paper: FromPaper) -> FromPaper:
    """Name the thresholds that are crossed, if any are, and ask who deals with them."""
    crossed, full = reached(was, now), overflowing(now)
    if now.removed or not (crossed or full):
        return paper
    names = {(track, level): _what_it_does(track, level, does) for track, level, does in crossed}
    overflows = [f"more {track.title()} points than it holds" for track in full]
    panel = section.group("stack", key="thresholds")
    panel.note(f"Crossed: {listed([*names.values(), *overflows])}.", "strong", Tone.WARNING)
    row = panel.row(shares=(0, 1), key="question")
    row.note(QUESTION, wrap=False)
    # The answer follows the paper's evidence, until the user gives one.
    chosen = row.has_shown("answered") or row.touched(QUESTION)
    guess = YES if _shows_it_all(was, now, crossed) else NO
    answers = {key: text for key, text in _ANSWERS.items() if key != SOME or len(names) > 1}
    answer = row.choice(QUESTION, answers, guess, style="toggles", reset=not chosen)
    if chosen:
        row.remember("answered")
    else:
        row.must_see(QUESTION)
    if answer == SOME:
        ticks = panel.tiles(3, key="dealt with")
        done = [at for at, name in names.items() if ticks.checkbox(f"{name}: dealt with")]
        return paper.but(fire=True, dealt_with=tuple(done))
    gained = levels_gained(was, now)
    if answer == NO and gained and any(effect.gains for _, _, effect in crossed):
        levels = counted(gained, "new level")
        panel.note(f"The paper has {levels} of affliction, so that many gains are not rolled.")
    return paper.but(fire=answer == NO)


def _update(screen: PaperScreen, character: Character, ask: bool) -> AnyCommand:
    paper, follows = _page(screen, character)
    with suppress(Refused):  # The form says why.
        now = as_written(character, paper)
        if ask:
            paper = _ask(follows, character, now, paper)
        for ability in ABILITIES:
            if by := now.adjustments[ability] - character.adjustments[ability]:
                text = f"No score explains {by:+} {ability.title()}: it is kept as the GM’s change."
                follows.group("stack", key=ability).note(text, "small", Tone.WARNING)
        if now.removed and not character.removed:
            follows.group("stack", key="out").note("A score of 20 removes them.", tone=Tone.BAD)
    return paper


def _training(screen: PaperScreen, section: AnySection) -> Character:
    section.note("Affinities", "heading")
    ticks = section.tiles(6, key="affinities")
    held = [each for each in Affinity if screen.tick(ticks, f"affinities.{each}", each.title())]
    section.note("Proficiencies", "heading")
    table = section.group("table", shares=(1, 0, 1, 0), key="proficiencies")
    abilities, trained = {each: each.title() for each in ABILITIES}, []
    for at in range(min(PROFICIENCY_LINES, screen.lines_used("proficiencies"))):
        name = screen.text(table, f"proficiencies.{at}.name", "A tool, weapon or language")
        ability = screen.word(table, f"proficiencies.{at}.ability", abilities, Ability.PHYSIQUE)
        if name:
            trained.append(Proficiency(f"written-{at}", name, ability))
    return _BARE.but(affinities=tuple(held), proficiencies=tuple(trained))


def _create(screen: PaperScreen, ask: bool) -> tuple[Character, AnyCommand]:
    row = screen.form.tiles(2, key="origin")
    origin = {kind: screen.labelled(row, kind) for kind in (Kind.RACE, Kind.CLASS)}
    paper, follows = _page(screen, _BARE)
    made = _training(screen, screen.form.group("stack", key="training")).but(
        features=tuple(Feature(str(kind), kind, name) for kind, name in origin.items() if name),
        fate=paper.fate or 0,
    )
    if paper.fate is None:
        follows.group("stack", key="fate").note(
            "Fate is left empty, so it is 0.", "small", Tone.WARNING
        )
    written, paper = paper.abilities, paper.but(abilities={}, fate=None)
    if missing := [each.title() for each in ABILITIES if each not in written]:
        text = f"Left empty, so starting at {min(COSTS)}: {listed(missing)}."
        follows.group("stack", key="missing").note(text, "small", Tone.WARNING)
    # An ability is written as it is now, so what the scores have taken from it is given back.
    strong = made.but(bought=ByAbility(*[MAX_RATING] * len(ABILITIES)))
    hurt = strong.but(
        scores=made.scores.updated(paper.scores),
        afflictions=made.afflictions.updated(paper.afflictions),
    )
    bought = {
        each: min(MAX_RATING, value + MAX_RATING - derived.current(hurt, each))
        for each, value in written.items()
    }
    made = made.but(bought=made.bought.updated(bought))
    try:
        require_legal_buy(made.bought)
    except Refused as reason:
        text = f"The abilities are kept, but are not a new character’s point buy. {reason}"
        follows.group("stack", key="buy").note(text, "small", Tone.WARNING)
    # No command runs up a debt, so the character starts with it.
    if paper.jottings.money < 0:
        made = made.but(money=paper.jottings.money)
        paper = paper.but(jottings=paper.jottings.but(money=0))
    if paper.experience < 0:
        made = made.but(ledger=(Experience(paper.experience, "From paper"),))
        paper = paper.but(experience=0)
    # A table that rounds halves up has a point more, but its house rules are not on the paper.
    now = hurt.but(bought=made.bought)
    generous = now.but(house=now.house.but(halves="up"))
    pools = {
        pool: derived.pool_size(now, pool) if left == derived.pool_size(generous, pool) else left
        for pool, left in paper.pools.items()
    }
    paper = paper.but(pools=pools)
    with suppress(Refused):  # The form says why.
        if ask:
            paper = _ask(follows, made, as_written(made, paper), paper)
    return made, paper


def written_lines(was: Character, paper: FromPaper) -> list[ReceiptLine]:
    """The receipt for what the paper says, before any threshold is fired."""
    now = as_written(was, paper)
    return [
        *changed_boxes(PAPER.of_character(was), PAPER.of_character(now)),
        *changed_gear(was.gear, now.gear),
        *(ended_line(each) for each in was.effects if each not in now.effects),
        *(EFFECTS.started_line(each) for each in now.effects if each not in was.effects),
    ]


def _as_written(character: Character, command: AnyCommand) -> Character:
    assert isinstance(command, FromPaper)
    return as_written(character, command)


SCREEN: ScreenParts[Character, AnyCommand] = ScreenParts(
    PAPER, lambda character: character.papers, _update, _create, _as_written
)
