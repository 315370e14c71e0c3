"""The screens of handouts and loot: preparing them, giving them, and reading a handout."""

import io

from PIL import Image, ImageDraw

from mm_desktop.campaign.handout_commands import GiveHandout
from mm_desktop.campaign.scene_commands import AddScene, KeepPiece
from mm_desktop.storage.handouts import Handout, Loot, LootGear
from tests.making import BRANNOCH, ILSE, ODO, sample

SCENE = "In this scene"
KEY = LootGear("key", "Humming key", text="It opens the valve room.", knowledge_needed=5)
CHEST = Loot("chest", "The foreman’s box", (KEY, LootGear("oil", "Lamp oil", 4, price=2)), 60)
WORDS = "# To the night shift\nDo **not** open the third valve.\n\n- Count the men\n- Count *again*"


def a_map():
    picture, content = Image.new("RGB", (900, 600), "wheat"), io.BytesIO()
    ImageDraw.Draw(picture).line([(80, 500), (300, 200), (600, 380), (820, 90)], "maroon", 12)
    picture.save(content, "PNG")
    return content.getvalue()


def handouts(user, window, size):
    party = [user.workspace.library.duplicate(sample(path)) for path in (ILSE, ODO, BRANNOCH)]
    window.show_sheet(party[0])
    gm = user.start(gm=True)
    gm.resize(*size)
    gm._new("The Salt Works")
    gm.dropped([each.path for each in party])
    letter = Handout("letter", "The foreman’s letter", WORDS, user.workspace.pictures.add(a_map()))
    gm.campaign.run(AddScene("hall", "The pump hall"))
    for piece in (CHEST, letter):
        gm.campaign.run(KeepPiece(piece, "hall"))
    for at, name in enumerate(("loot-form", "handout-form")):
        user.click_cell(SCENE, at, 1)
        yield name, user.dialog
        user.dialog.reject()
    user.click_cell(SCENE, 0, 2)
    user.pick("1. Humming key: to whom", "Ilse")
    yield "loot-give", user.dialog
    user.click("Give")
    gm.campaign.run(GiveHandout("letter", (party[0].value.id,)))
    user.click_cell(SCENE, 1, 2)
    user.pause()
    yield "handout-display", gm.display
    gm.display.close()
    yield "handouts-given", gm
    gm.close()
    user.workspace.save_settings(user.workspace.settings.but(campaign=""))
    user.turn_to("Story")
    yield "handout-notice", window
    user.click("Read")
    yield "handout-read", user.dialog
    user.dialog.reject()
