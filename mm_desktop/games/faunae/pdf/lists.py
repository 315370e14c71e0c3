"""The lists of a Faunae sheet: actions, effects, immunities, loot and gear."""

from functools import partial

from PySide6.QtCore import QRectF

from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle, ThemedPainter
from mm_desktop.games.faunae import reference
from mm_desktop.games.faunae.pdf.numbers import Fields, place
from mm_desktop.games.faunae.rules.character import Character, Skill
from mm_desktop.games.faunae.rules.checks import bonus_of
from mm_desktop.games.faunae.rules.commands import Attempt
from mm_desktop.games.faunae.rules.contest import DODGE
from mm_desktop.games.faunae.rules.tables import COMMON_CHECKS, Characteristic, CommonCheck
from mm_desktop.games.faunae.views import rows
from mm_desktop.games.faunae.views.action_rows import ACTIONS, action_rows
from mm_desktop.games.faunae.views.checks import PURPOSES
from mm_desktop.games.faunae.views.effects import EFFECTS
from mm_desktop.games.faunae.views.paper import SKILL_LINES
from mm_desktop.pdf.page_one import PENCIL_LINE, PrintedAction
from mm_desktop.pdf.pages import (
    BODY,
    SMALL,
    STRONG,
    Block,
    PageLayout,
    side_by_side,
    space,
    stacked,
)
from mm_desktop.views.english import one_line, signed
from mm_desktop.views.gear import facts, weight_line
from mm_desktop.views.paper import EFFECT_LINES, GEAR_LINES, LOOT_LINES, PaperField

_NUMBER_WIDTH, _MONEY_WIDTH = 44, 90
_NAME, _ABOUT = TextStyle(11, bold=True), TextStyle(10)


def actions(character: Character | None) -> list[PrintedAction]:
    """The sheet's actions in the player's order. A skill is printed even if its row is hidden."""
    animal = character or Character()
    arrangement, found = ACTIONS.arrangement(animal), []
    skills = {skill.id: skill for skill in animal.skills}
    for row in arrangement.ordered(action_rows(animal, DODGE)):
        kind, _, key = row.key.partition(" ")
        if kind == "skill":
            found.append(_skill(animal, skills[key]))
        elif row.key not in arrangement.hidden:
            found.append(_common(character, row.name, CommonCheck(kind), Characteristic(key)))
    dodge = "AGL against a foe’s attack, which hits on a tie"
    return [*found, PrintedAction("Dodge", _bonus(character, DODGE), dodge)]


def _bonus(character: Character | None, attempt: Attempt) -> str:
    return signed(bonus_of(character, attempt)) if character else ""


def _skill(character: Character, skill: Skill) -> PrintedAction:
    if not (used := skill.characteristic):
        return PrintedAction(skill.name, signed(skill.value), "Skill: add a characteristic too")
    bonus = _bonus(character, Attempt((used,)).but(skill=skill.id))
    return PrintedAction(
        skill.name, bonus, f"{rows.short(used)} and the skill’s {signed(skill.value)}"
    )


def _common(
    character: Character | None, name: str, check: CommonCheck, used: Characteristic
) -> PrintedAction:
    detail = f"{rows.short(used)} against {reference.against(COMMON_CHECKS[check])}"
    bonus = _bonus(character, Attempt((used,), action=check))
    return PrintedAction(name, bonus, f"{detail}. {PURPOSES[check]}")


def _line(field: PaperField, width: float, style: TextStyle = BODY) -> Block:
    """A line of writing."""
    return Block(
        PENCIL_LINE,
        lambda painter, x, y: place(
            painter, QRectF(x, y + 1, width, PENCIL_LINE - 2), field, style
        ),
    )


def _number(field: PaperField, width: float, painter: ThemedPainter, x: float, y: float) -> None:
    box = QRectF(x, y + 2, width, PENCIL_LINE - 3)
    painter.box(box, line="edge", radius=3, weight=0.6)
    place(painter, box.adjusted(2, 0, -2, 0), field, STRONG, CENTRE, ruled=False)


def _line_and_number(name: PaperField, number: PaperField, width: float) -> Block:
    return side_by_side(
        (0, [_line(name, width - _NUMBER_WIDTH - 6, STRONG)]),
        (width - _NUMBER_WIDTH, [Block(PENCIL_LINE, partial(_number, number, _NUMBER_WIDTH))]),
    )


def blank_skills(fields: Fields, width: float) -> list[Block]:
    """Lines for a name and a value, two to a row."""
    half = width / 2 - 6
    lines = [
        _line_and_number(
            fields[f"special_skills.{at}.name"], fields[f"special_skills.{at}.value"], half
        )
        for at in range(SKILL_LINES)
    ]
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return [side_by_side((0, [first]), (width - half, [second])) for first, second in pairs]


def _in_full(page: PageLayout, name: str, style: TextStyle, width: float) -> str:
    """A name once more, if it is too long for its field. Otherwise empty."""
    return name if page.style.width(name, style._replace(size=9)) > width else ""


def effects(
    page: PageLayout, character: Character | None, fields: Fields, width: float
) -> list[Block]:
    """The effects that are held, and then lines for new ones."""
    held, blocks = EFFECTS.printed(character) if character else [], []
    for at, (name, about) in enumerate(held):
        lines = page.lines(_in_full(page, name, _NAME, width), _ABOUT, width)
        lines += page.lines(about, _ABOUT, width)
        top = _line(fields[f"effects.{at}.name"], width, _NAME)
        blocks += [stacked([top, *lines[:1]]), *lines[1:]]
    new = range(len(held), len(held) + EFFECT_LINES)
    return blocks + [_line(fields[f"effects.{at}.name"], width) for at in new]


def remembered(page: PageLayout, character: Character | None, width: float) -> list[Block]:
    """Immunities, hidden things, and the news of an exact estimate."""
    if not character:
        return []
    lines = [f"{rows.EXACT_ESTIMATE}."] if character.exact_estimate else []
    lines += [f"Immune to {one_line(each.name)} ({each.to})" for each in character.immunities]
    lines += [
        f"Hidden: {one_line(rows.hiding_name(each))}. A Search must meet {each.value}"
        for each in character.hidings
    ]
    return [stacked([space(3), *page.lines(line, TextStyle(11), width)]) for line in lines]


def loot(fields: Fields, width: float) -> list[Block]:
    """Lines for what is found, and a box for the money."""

    def money(painter: ThemedPainter, x: float, y: float) -> None:
        label = QRectF(x, y + 6, width - _MONEY_WIDTH - 8, PENCIL_LINE - 3)
        painter.text(label, "Money", TextStyle(12, heading=True), RIGHT)
        _number(fields["money"], _MONEY_WIDTH, painter, x + width - _MONEY_WIDTH, y + 4)

    lines = [_line(fields[f"loot.{at}"], width) for at in range(LOOT_LINES)]
    return [*lines, Block(PENCIL_LINE + 4, money)]


def gear(page: PageLayout, character: Character | None, fields: Fields) -> list[Block]:
    """Each piece of gear with its quantity, or lines for a blank sheet. Empty if there is none."""
    if character and not character.gear:
        return []
    width = page.width * 0.4 if character else page.width

    def name_and_quantity(at: int) -> Block:
        return _line_and_number(fields[f"gear.{at}.name"], fields[f"gear.{at}.quantity"], width)

    blocks = page.lines("Quantity", SMALL, width, RIGHT)
    if not character:
        for at in range(GEAR_LINES):
            blocks += [name_and_quantity(at), space(4)]
        return blocks
    indent = width + 12
    for at, item in enumerate(character.gear):
        name = _in_full(page, item.name, STRONG, width - _NUMBER_WIDTH - 6)
        about = "\n".join(filter(None, (name, facts(item), item.text)))
        lines = page.lines(about, BODY, page.width - indent)
        blocks.append(side_by_side((0, [name_and_quantity(at)]), (indent, [space(3), *lines[:2]])))
        blocks += [side_by_side((indent, [line])) for line in lines[2:]]
        blocks += [space(2), page.rule(height=3)]
    if weight := weight_line(character.gear):
        blocks += page.lines(f"Total weight {weight}", STRONG)
    return blocks
