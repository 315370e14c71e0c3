"""“Update from paper” for Faunae, set out like page one. The game has no thresholds."""

from contextlib import suppress

from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules.character import Character, Skill, Vision
from mm_desktop.games.faunae.rules.commands import AnyCommand, FromPaper
from mm_desktop.games.faunae.rules.paper import as_written
from mm_desktop.games.faunae.rules.tables import CHARACTERISTICS, Counter
from mm_desktop.games.faunae.views.paper import PAPER, SKILL_LINES
from mm_desktop.views.english import listed
from mm_desktop.views.marks import Tone
from mm_desktop.views.paper_form import PaperScreen, ScreenParts

_VISIONS: dict[Vision, str] = {"wide": "Wide vision", "depth": "Depth vision"}


def _page(screen: PaperScreen, character: Character) -> FromPaper:
    table = screen.form.group("table", shares=(0, 1) * 3, key="numbers")

    def number(name: str) -> int | None:
        table.note(screen.fields[name].label, "strong", wrap=False)
        return screen.number(table, name)

    left = {each: number(f"{each}.left") for each in Counter}
    money = number("money")
    values = {each: number(f"characteristics.{each}") for each in CHARACTERISTICS}
    follows = screen.form.group("stack", key="follows")
    paper = FromPaper(
        {each: value for each, value in values.items() if value is not None},
        {each: value for each, value in left.items() if value is not None},
        screen.jottings(money, character.gear, character.effects),
    )
    with suppress(Refused):  # The form says why.
        if as_written(character, paper).dead and not character.dead:
            follows.note("A characteristic below 0 means death.", tone=Tone.BAD)
    return paper


def _create(screen: PaperScreen, ask: bool) -> tuple[Character, AnyCommand]:
    row = screen.form.tiles(2, key="kind")
    species = screen.labelled(row, "species")
    vision = screen.word(row, "vision", _VISIONS, Character().vision)
    above = screen.form.group("stack", key="above")
    paper = _page(screen, Character())
    if missing := [each for each in CHARACTERISTICS if each not in paper.characteristics]:
        starts = [
            f"{screen.fields[f'characteristics.{each}'].label} {Character().characteristics[each]}"
            for each in missing
        ]
        above.note(f"Left empty, so starting at: {listed(starts)}.", "small", Tone.WARNING)
    section = screen.form.group("stack", key="skills")
    section.note("Special skills", "heading")
    table, skills = section.group("table", shares=(1, 0, 1, 0), key="skill lines"), []
    for at in range(min(SKILL_LINES, screen.lines_used("special_skills"))):
        name = screen.text(table, f"special_skills.{at}.name", "A skill, and its value")
        value = screen.number(table, f"special_skills.{at}.value")
        if name:
            skills.append(Skill(f"written-{at}", name, 1 if value is None else value))
    values = Character().characteristics.updated(paper.characteristics)
    return Character(species, values, vision, skills=tuple(skills)), paper


def _as_written(character: Character, command: AnyCommand) -> Character:
    assert isinstance(command, FromPaper)
    return as_written(character, command)


SCREEN: ScreenParts[Character, AnyCommand] = ScreenParts(
    PAPER,
    lambda character: character.papers,
    lambda screen, character, ask: _page(screen, character),
    _create,
    _as_written,
)
