"""This game's parts of a phone's pages."""

from functools import partial

from mm_desktop.games.faunae.rules.character import Character, Skill
from mm_desktop.games.faunae.rules.commands import AnyCommand
from mm_desktop.games.faunae.rules.tables import Characteristic, Counter
from mm_desktop.games.faunae.views import actions, rows
from mm_desktop.games.faunae.views.attempt_fields import USING
from mm_desktop.games.faunae.views.sheet_types import SheetAction, SheetOffers
from mm_desktop.views.block_lists import LongList, button_row, line
from mm_desktop.views.blocks import Block, Box, Buttons, Meter, Panel, Text, Tile
from mm_desktop.views.english import numeral, signed
from mm_desktop.views.marks import Tone
from mm_desktop.views.phone_parts import PhoneParts, ReadPacks

_MOST_BOXES = 24


def _tiles(character: Character, offers: SheetOffers) -> list[Tile]:
    return [
        Tile(
            numeral(row.value),
            row.characteristic.title(),
            offers.action(
                f"roll {row.characteristic}",
                actions.characteristic_action(row.characteristic, roll=True),
            ),
            tone=Tone.PLAIN if row.value > 0 else Tone.BAD,
        )
        for row in rows.rows_of(character)
    ]


def _remembered(character: Character, offers: SheetOffers) -> list[Block]:
    def row(_: Character, held: tuple[str, str, SheetAction]) -> Block:
        name, about, forget = held
        key = f"forget {about}: {name}"
        return line(key, name, about).but(button=offers.action(key, forget))

    held = LongList("remembered", rows.REMEMBERED, actions.remembered, row)
    add = offers.action("add immunity", actions.immunity_action(), "Add an immunity…")
    blocks = [*held.blocks(character, offers, first=8), Buttons([add], key="add")]
    return [Panel(blocks, rows.REMEMBERED, key="remembered")]


def _damage(character: Character, offers: SheetOffers) -> list[Block]:
    characteristics = [_characteristic_row(each, offers) for each in rows.rows_of(character)]
    counters = [block for each in Counter for block in _counter(character, each, offers)]
    harm = button_row("harm", [actions.hit_action(), actions.rest_action()], offers)
    return [
        Panel([*counters, harm], key="counters"),
        Panel(characteristics, "Characteristics", key="characteristics"),
    ]


def _counter(character: Character, counter: Counter, offers: SheetOffers) -> list[Block]:
    left, most = character.left(counter), character.maximum(counter)
    boxes = min(most, _MOST_BOXES)
    meter = Meter(
        rows.COUNTERS[counter],
        numeral(left),
        rows.explain_counter(character, counter),
        [Box(filled=at * most < left * boxes) for at in range(boxes)],
        note=f"of {most}: {rows.counter_sum(character, counter)}",
        tone=Tone.GOOD if counter is Counter.HP else Tone.AFFLICTION,
        opens=offers.action(f"counter {counter}", actions.counter_action(counter)),
        key=counter,
    )
    steps = [
        offers.action(
            f"counter {counter} {by}",
            actions.counter_step(counter, by),
            f"{signed(by)} {counter.upper()}",
        )
        for by in (-1, 1)
    ]
    return [meter, Buttons(steps, key=f"{counter} steps")]


def _characteristic_row(row: rows.CharacteristicRow, offers: SheetOffers) -> Block:
    key, title = f"characteristic {row.characteristic}", row.characteristic.title()
    about = partial(_about_characteristic, row.characteristic, offers)
    return line(key, title, f"{row.grade.title()} · {row.about}", numeral(row.value)).but(
        opens=offers.dialog(key, title, title, about)
    )


def _about_characteristic(
    characteristic: Characteristic, offers: SheetOffers, character: Character
) -> list[Block]:
    steps = [actions.characteristic_step(characteristic, by) for by in (-1, 1)]
    buttons = [
        offers.action(step.help, step.but(help=""), step.help) for step in steps if step.enabled
    ]
    set_up = actions.characteristic_action(characteristic, roll=False)
    buttons.append(offers.action(f"set up {characteristic}", set_up, "Set up a check…"))
    return [
        Text(rows.explain(character, characteristic), key="about"),
        Buttons(buttons, "stack", key="actions"),
    ]


def _training(character: Character, offers: SheetOffers, _: ReadPacks) -> list[Block]:
    def row(_: Character, skill: Skill) -> Block:
        key = f"skill {skill.id}"
        opens = offers.action(key, actions.skill_action(skill))
        return line(key, skill.name, value=signed(skill.value)).but(opens=opens)

    skills = LongList("skills", rows.SKILLS, lambda character: character.skills, row)
    blocks = [
        *skills.blocks(character, offers, first=10),
        button_row("skills", [actions.skill_action()], offers),
    ]
    return [Panel(blocks, rows.SKILLS, key="skills")]


PHONE_PARTS: PhoneParts[Character, AnyCommand] = PhoneParts(
    tiles=_tiles,
    tile_field=USING,
    next_turn=actions.next_turn_action(),
    under_actions=_remembered,
    damage=_damage,
    training=_training,
)
