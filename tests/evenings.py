"""An evening of each game, played only through actions, forms and prompts.

`python -m tests.evenings GAME FOLDER` runs in a process of its own, where nothing has loaded Qt.
"""

import sys
from pathlib import Path

from mm_desktop.campaign import actions as gm_actions
from mm_desktop.engine.dice import parse
from mm_desktop.engine.values import Refused
from mm_desktop.games.faunae.rules.tables import Characteristic, Counter
from mm_desktop.games.faunae.views import actions as faunae_actions
from mm_desktop.games.machines.rules.tables import Affliction, Track
from mm_desktop.games.machines.views import gear_actions
from mm_desktop.games.machines.views.card_actions import card_actions
from mm_desktop.games.registry import game_named
from mm_desktop.play.campaign_library import add_files, new_campaign
from mm_desktop.play.open_draft import open_draft
from mm_desktop.play.pack_library import offered_entries
from mm_desktop.views.wizard import KEEP, RollOnce
from tests.json_front_end import FrontEnd, Player
from tests.making import set_next_rolls, workspace_at


def make_character(workspace, game, name, steps):
    """Each step is a list of fields to fill and buttons to press."""
    draft = open_draft(workspace, game)
    draft.rename(name)

    def keep(made, _):
        if isinstance(made, RollOnce):
            draft.keep_roll(made, workspace.roller.throw(parse(made.dice)))
        else:
            draft.keep(made)

    user = FrontEnd(lambda: draft.state, keep)
    for step, moves in zip(draft.wizard.steps, steps, strict=True):
        for move in moves:
            user.open(step.form)
            if isinstance(move, dict):
                user.fill(move)
            user.press(KEEP if isinstance(move, dict) else move)
    assert not any(draft.problems())
    return draft.add_to_library(draft.wizard.create(draft.state))


class Gm(FrontEnd):
    def __init__(self, workspace, *party):
        self.campaign = new_campaign(workspace, "Ashfall")
        add_files(self.campaign, [each.path for each in party])
        self.presenter = game_named(self.campaign.game).gm_presenter
        super().__init__(self.campaign.state, lambda command, _: self.campaign.run(command))

    def act(self, label):
        table = [
            gm_actions.add_foes_action(self.presenter),
            gm_actions.NEXT_TURN,
            gm_actions.END_ENCOUNTER,
        ]
        self.choose(label, [*table, *gm_actions.party_actions(self.presenter)])


def refusal(press, name):
    try:
        press(name)
    except Refused as refused:
        return str(refused)
    return ""


def machines(workspace):
    set_next_rolls(workspace, 2, 2, 2, 2, 2)
    dice = ["Roll 2d3 for Fate", {"Fear": True}, "Roll 2d3 for damage"]
    steps = [
        [{"Even": True}],
        [{"Race": "Tunneller"}],
        [{"Weapon": True}],
        dice,
        [],
        [],
        [{"Pronouns": "they"}],
        [],
    ]
    wren = make_character(workspace, "machines", "Wren", steps)
    player = Player(wren)
    assert player.prompt.text == "Fear has reached 4."
    player.answer("Roll a d6")
    player.choose("Name the keepsake", [card_actions(wren.character, Affliction.SAFETY).write])
    player.fill({"Keepsake": "a tin whistle"})
    player.press("Save")

    gear = wren.presenter.gear()
    for verb, amount in (("Gain", 20), ("Spend", 5)):
        player.choose("Gain or spend", [gear.money_action()])
        player.fill({"Amount": amount})
        player.press(verb)
    player.choose("Gain or spend", [gear.money_action()])
    player.fill({"Amount": 16})
    assert "only 15" in refusal(player.press, "Spend")
    player.choose("From a pack", [gear.pack_action(offered_entries(workspace, "machines"))])
    player.fill({"Search": "pry"})
    player.press("Take for free")

    gm = Gm(workspace, wren)
    gm.act("Add foes")
    gm.fill({"Name": "Ghoul", "Attack 1: damage": "7"})
    gm.press("Add")
    gm.act("Next turn")
    workspace.roller.real_dice = True
    player.choose("Attack", [gear_actions.feature_actions(wren.character.features[-1]).use])
    player.type_dice(15)
    player.answer("Reroll with Fate")
    player.type_dice(3)
    player.type_dice(6)
    assert wren.value.chronicle[-1].result == "3, Passed by 5: 6 Wounds"
    workspace.roller.real_dice = False

    (ghoul,) = gm.campaign.value.encounter.foes
    gm.choose("Attack", [gm_actions.foe_actions(gm.presenter, ghoul).attack])
    assert "Succumbs" in gm.reads() and "Wren\n40%\n40%" in gm.reads()
    set_next_rolls(workspace, 3)
    gm.press("Roll to hit")
    player.answer("Take the hit")
    set_next_rolls(workspace, 5, 3, 4)
    while player.prompt:
        player.answer("Roll a d6")
    assert [notice.title for notice in player.notices] == ["Unconscious"]
    player.act("Roll now")
    assert "1 of 3 low rolls" in player.notices[0].text
    gm.campaign.rescan()
    gm.act("End the encounter")

    player.act("Take damage or heal")
    player.fill({"Track": "Fatigue", "Amount": "4"})
    assert "4 of 6 Fatigue points" in player.reads()
    player.press("Take it")
    player.act("Long rest")
    player.press("Plan it for me")
    set_next_rolls(workspace, 3, 3, 3)
    player.press("Rest")
    gm.act("Experience")
    gm.press("Give")
    player.act("Lower a score")
    player.fill({"Price in experience": 4})
    player.press("Lower by 1")

    character = wren.character
    assert (character.scores[Track.WOUNDS], character.points[Track.FATIGUE]) == (6, 0)
    assert (character.money, character.experience) == (15, 6)
    assert character.words.keepsake == "a tin whistle" and not player.notices


def faunae(workspace):
    values = {"Agility": 6, "Constitution": 6, "Size": 5, "Intelligence": 5}
    steps = [
        [{"Species": "Hare", "Vision": "Depth"}],
        [values],
        [],
        [{"Money": 3}],
        [{"Goals": "A warren"}],
    ]
    hazel = make_character(workspace, "faunae", "Hazel", steps)
    player, gm = Player(hazel), Gm(workspace, hazel)
    player.act("Add a special skill")
    assert refusal(player.press, "Save") == "Type a name."
    player.fill({"Name": "Creeping", "Value": 2})
    player.press("Save")

    workspace.roller.real_dice = True
    player.fill({"Common check": "Sneak", "Special skill": "Creeping"})
    assert "d20 +8 to meet d20 +5" in player.reads()
    player.press("Roll")
    player.type_dice(10)
    player.type_dice(9)
    assert hazel.value.chronicle[-1].result == "18, Good success"
    workspace.roller.real_dice = False

    set_next_rolls(workspace, 20, 4, 12)
    player.fill({"Common check": "Poison", "What": "Yew"})
    player.press("Roll")
    gm.act("Estimate, in secret")
    gm.press("Roll")
    assert "Hazel (secret) Estimate (INT) · 17" in gm.campaign.value.log[-1].text
    gm.act("Deal damage")
    gm.fill({"Amount": "11", "Hazel": True})
    gm.press("Deal it")
    assert [notice.title for notice in player.notices] == ["At 0 hit points"]
    player.act("Hit points")
    player.fill({"Amount": "4"})
    player.press("Regain")
    player.choose("+", [faunae_actions.characteristic_step(Characteristic.SIZE, 1)])
    assert hazel.character.left(Counter.HP) == 5
    assert [each.name for each in hazel.character.immunities] == ["Yew"]


if __name__ == "__main__":
    game, folder = sys.argv[1:]
    {"machines": machines, "faunae": faunae}[game](workspace_at(Path(folder)))
    print([name for name in sys.modules if name.startswith(("PySide6", "shiboken6"))])
