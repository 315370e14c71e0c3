"""The screens on which the GM prepares scenes and a library."""

from mm_desktop.campaign.commands import PutFoesInPlay
from mm_desktop.campaign.scene_commands import AddScene, ChooseGame, KeepPiece, TickScene
from mm_desktop.play.campaign_library import new_campaign
from mm_desktop.play.example import own_copy
from mm_desktop.storage.adventure import Person
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.handouts import Handout


def preparing(user, window, game):
    campaign = window.campaign
    campaign.run(AddScene("pithead", "The pithead"))
    campaign.run(TickScene("pithead"))
    campaign.run(KeepPiece(Person("hask", "Foreman Hask", "frightened", "He has **the key**.")))
    user.menu("New scene")
    user.fill("Scene’s name", "The pump hall")
    user.fill("Read aloud", "Brine stands **knee deep** between the engines.")
    user.fill("Private notes", "# The foreman\n- Hides in the valve room\n- Wants a way *out*")
    yield f"{game}-scene-writing", window
    user.click("Done")
    campaign.run(KeepPiece(Foe("hound", "Brine hound"), campaign.value.scene.id, 3))
    user.click("Add to this scene")
    user.menu("From the library")
    yield f"{game}-scene-adding", user.dialog
    user.dialog.reject()
    yield f"{game}-scene", window
    campaign.run(KeepPiece(Handout("rota", "The rota", "**Nights:** Hask")))
    for name, item in {"booklet": "Print the adventure", "handouts": "Print handouts"}.items():
        user.menu(item)
        yield f"{game}-printed-{name}", user.dialog
        user.dialog.reject()
    user.menu("Search the adventure")
    user.fill("Search", "brine")
    yield f"{game}-search", window
    other = new_campaign(user.workspace, "Last winter")
    other.run(ChooseGame(campaign.game))
    other.run(AddScene("ferry", "The ferry"))
    user.workspace.files.release(other)
    user.click("Take from another campaign")
    yield f"{game}-taking", user.dialog
    user.dialog.reject()
    user.turn_to("Party")
    user.menu("Change the game")
    yield f"{game}-change-game", user.dialog
    user.dialog.reject()


def example(user, size):
    """The example adventure, in the middle of a fight."""
    window = user.app.open_gm(campaign=own_copy(user.workspace))
    window.resize(*size)
    for _ in range(2):
        user.click("Next scene", window)
    pieces = window.campaign.value.adventure.pieces_of(window.campaign.value.scene)
    for piece, count in pieces:
        if isinstance(piece, Foe):
            window.campaign.run(PutFoesInPlay(piece.id, count))
    user.click("Start encounter", window)
    user.pause()
    yield "gm", window
    user.click("Enlarge", window)
    yield "gm-scene-enlarged", window
    window.close()
