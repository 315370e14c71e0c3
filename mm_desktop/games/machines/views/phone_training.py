"""Experience, training and features, on a phone's Story page."""

from functools import partial

from mm_desktop.games.machines.rules import derived
from mm_desktop.games.machines.rules.character import Character, Proficiency
from mm_desktop.games.machines.rules.features import Feature
from mm_desktop.games.machines.views import actions, features, gear_actions, rows, training
from mm_desktop.games.machines.views.sheet_types import SheetOffers
from mm_desktop.views.block_lists import LongList, button_row, line, menu
from mm_desktop.views.blocks import Block, Buttons, Panel, Text
from mm_desktop.views.english import numeral
from mm_desktop.views.marks import Tone
from mm_desktop.views.phone_parts import ReadPacks


def training_blocks(character: Character, offers: SheetOffers, packs: ReadPacks) -> list[Block]:
    return [
        _experience(character, offers),
        _training(character, offers),
        _features(character, offers, packs),
    ]


def _experience(character: Character, offers: SheetOffers) -> Panel:
    ledger = LongList(
        "ledger",
        "Experience ledger",
        _latest_first,
        partial(_ledger_row, offers),
        training.NO_LINES,
    )
    spending = actions.experience_actions()
    blocks: list[Block] = [
        Text(numeral(character.experience), style="figure", key="total"),
        Text(rows.explain_rank(character), style="small", tone=Tone.QUIET, key="rank"),
        button_row("experience", spending[:2], offers),
        button_row("advances", spending[2:], offers),
        *ledger.blocks(character, offers, first=3),
    ]
    return Panel(blocks, "Experience", key="experience")


def _latest_first(character: Character) -> range:
    return range(len(character.ledger))[::-1]


def _ledger_row(offers: SheetOffers, character: Character, at: int) -> Block:
    reason, amount = training.ledger_line(character.ledger[at])
    key = f"ledger {at} {amount}"
    opens = offers.action(key, gear_actions.ledger_action(character, at))
    return line(key, reason, value=amount).but(opens=opens)


def _training(character: Character, offers: SheetOffers) -> Panel:
    change = offers.action("affinities", gear_actions.affinities_action())
    held: LongList[Character, Proficiency] = LongList(
        "proficiencies",
        "Proficiencies",
        lambda character: character.proficiencies,
        partial(_proficiency_row, offers),
        "No proficiencies yet",
    )
    add = offers.action("add proficiency", gear_actions.proficiency_action(), "Add a proficiency…")
    blocks: list[Block] = [
        line("affinities", "Affinities", training.affinities_line(character)).but(opens=change),
        *held.blocks(character, offers, first=8),
        Buttons([add], key="add"),
    ]
    return Panel(blocks, "Training", key="training")


def _proficiency_row(offers: SheetOffers, character: Character, held: Proficiency) -> Block:
    key, bonus = f"proficiency {held.id}", derived.proficiency_bonus(character)
    opens = offers.action(key, gear_actions.proficiency_action(held))
    return line(key, held.name, features.training(held, bonus)).but(opens=opens)


def _features(character: Character, offers: SheetOffers, packs: ReadPacks) -> Panel:
    learnt = LongList(
        "features",
        training.FEATURES,
        training.learnt,
        partial(_feature_row, offers),
        training.NO_FEATURES,
        lambda feature: feature.name,
    )

    def kinds(_: Character) -> list[Block]:
        return [menu("add feature", gear_actions.add_actions(packs()), offers)]

    add = Buttons([offers.dialog("add feature", "Add…", training.FEATURES, kinds)], key="add")
    return Panel([*learnt.blocks(character, offers, 10), add], training.FEATURES, key="features")


def _feature_row(offers: SheetOffers, _: Character, feature: Feature) -> Block:
    key, offered = f"feature {feature.id}", gear_actions.feature_actions(feature)
    return line(key, feature.name, training.about(feature)).but(
        opens=offers.action(key, offered.edit),
        button=offers.action(f"{key}: use", offered.use) if offered.use else None,
    )
