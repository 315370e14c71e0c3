"""A phone's Damage page: the tracks, the rests and the afflictions' cards."""

from functools import partial

from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.games.machines.views import actions, rows
from mm_desktop.games.machines.views.card_actions import card_actions, with_odds
from mm_desktop.games.machines.views.cards import NO_AFFLICTIONS, Card, cards_of
from mm_desktop.games.machines.views.names import LEVELS
from mm_desktop.games.machines.views.sheet_types import SheetOffers
from mm_desktop.views.block_lists import button_row, line, menu, menu_buttons
from mm_desktop.views.blocks import Block, Box, Buttons, Meter, Panel, Text
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.marks import Mark, Tone

_GRAVEST_FIRST = (Mark.OUT, Mark.AFFLICTION, Mark.SPILL, Mark.SECONDARY, Mark.FALL)


def damage_blocks(character: Character, offers: SheetOffers) -> list[Block]:
    tracks = rows.rows_of(character)
    _, *rests = actions.time_actions()
    meters = [_meter(character, row, offers) for row in tracks]
    advice = Text("Tap a track to take damage or heal.", "", "small", Tone.QUIET, key="advice")
    cards = [_card(character, card, offers) for card in cards_of(character)]
    none = Panel([Text(NO_AFFLICTIONS, style="muted", key="none")], "Afflictions", key="cards")
    explained = [
        *(_track_line(row, offers) for row in tracks),
        Text(rows.ABOUT_POINTS, style="small", key="points"),
        Text(rows.ABOUT_SCORE, style="small", key="score"),
    ]
    return [
        Panel([*meters, advice, button_row("rests", rests, offers)], key="tracks"),
        *(cards or [none]),
        Panel(explained, "Soak, refreshing and marks", folded=True, key="explained"),
    ]


def _meter(character: Character, row: rows.TrackRow, offers: SheetOffers) -> Meter:
    """A track with its points and its score. Marks beyond the next threshold are left off."""
    track, next_level = row.track, row.next_level
    boxes = [Box(filled=level <= row.score) for level in range(1, len(row.marks) + 1)]
    if next_level:
        mark = min(row.marks[next_level - 1], key=_GRAVEST_FIRST.index)
        boxes[next_level - 1] = Box(mark=mark, is_next=True)
    return Meter(
        track.title(),
        numeral(row.score),
        f"{rows.explain_points(character, track)} {rows.explain_score(character, track)}",
        boxes,
        [Box(filled=at < row.points) for at in range(row.current)],
        row.next,
        opens=offers.action(f"hit {track}", actions.track_hit_action(track)),
        key=track,
    )


def _track_line(row: rows.TrackRow, offers: SheetOffers) -> Block:
    key, title = f"track {row.track}", row.track.title()
    opens = offers.dialog(key, title, title, partial(_about_track, row.track, offers))
    detail = f"{row.points} of {row.current} points · score {row.score}"
    if row.soak:
        detail += f" · soak {numeral(row.soak)}"
    return line(key, title, detail).but(opens=opens)


def _about_track(track: Track, offers: SheetOffers, character: Character) -> list[Block]:
    offered = [actions.track_hit_action(track), actions.refresh_action(character, track)]
    return [
        Text(rows.explain_points(character, track), key="points"),
        Text(rows.explain_score(character, track), key="score"),
        *(
            Text(text, style="muted", mark=mark, key=mark)
            for mark, text in rows.marks_explained(track)
        ),
        menu(f"track {track}", offered, offers),
    ]


def _card(character: Character, card: Card, offers: SheetOffers) -> Panel:
    key, offered = f"card {card.affliction}", card_actions(character, card.affliction)
    buttons = menu_buttons(key, filter(None, (offered.keepsake, offered.write)), offers)
    price = []
    if offered.check:
        check = with_odds(character, offered.check)
        buttons.insert(0, offers.action(f"{key}: check", check))
        price.append(Text(check.help, style="small", tone=Tone.QUIET, key="price"))
    level = Text(card.family, LEVELS[card.level], "strong", mark=Mark.AFFLICTION, key="level")
    effects = [
        Text(one_line(text, 400), style="small", key=LEVELS[at])
        for at, text in enumerate(card.effects, 1)
    ]
    blocks: list[Block] = [level, *effects, *price, Buttons(buttons, key="actions")]
    return Panel(blocks, card.name, Tone.AFFLICTION, key=key)
