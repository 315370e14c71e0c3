"""What the GM does in the browser tests, in the real window."""

from mm_desktop.campaign.commands import NextTurn, SetInitiative
from mm_desktop.campaign.handout_commands import GiveHandout
from mm_desktop.campaign.scene_commands import KeepPiece
from mm_desktop.storage.handouts import Handout
from tests.tour_of_handouts import a_map


def call_a_check(table, why):
    table.gm.menu("Call a check")
    table.gm.fill("Why", why)
    table.gm.click("Roll")


def whisper(table, text):
    """To the first of the party."""
    table.gm.menu("Whispers")
    table.gm.fill("Your whisper", text)
    table.gm.click("Whisper")
    table.gm.click("Close")


def give_handout(table, name, text):
    """With a picture, to everyone. Returns its id."""
    picture = table.gm.workspace.pictures.add(a_map())
    table.campaign.run(KeepPiece(Handout("map", name, text).but(picture=picture)))
    table.campaign.run(GiveHandout("map", tuple(table.campaign.names)))
    return "map"


def start_a_fight(table):
    """The party act in the order in which they joined."""
    table.campaign.run(SetInitiative({key: 9 - at for at, key in enumerate(table.campaign.names)}))
    table.campaign.run(NextTurn())
