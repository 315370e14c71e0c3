"""The screens of a hazard: its form, its price in a scene, its request and its results."""

from mm_desktop.campaign.commands import AddFoes, MakeAttack
from mm_desktop.campaign.hazard_commands import CallHazard
from mm_desktop.campaign.scene_commands import AddScene, KeepPiece
from mm_desktop.desktop.gm.prices import PriceTable
from mm_desktop.engine.stakes import Stakes
from mm_desktop.storage.foes import Attack, Foe
from mm_desktop.storage.hazards import Hazard
from tests.making import BRAMBLE, BRANNOCH, ILSE, ODO, sample, set_next_rolls

HYMN = Hazard("hymn", "The hymn from below", "focus", Stakes("fear", "2d3"), -2)
STEAM = Hazard("steam", "Split steam pipe", "reaction", Stakes("wounds", "1d6", "1"), 2)
ICE = Hazard("ice", "Thin ice", "dexterity", Stakes("hp", "3d6"), value=18)


def until_priced(user):
    for _ in range(100):
        user.pause()
        if all(table.is_ready for table in user.shown(PriceTable)):
            return
    raise AssertionError("the prices never came")


def attacked(user, gm, window, target, game):
    bite = Attack("Bite", "1d6")
    gm.campaign.run(AddFoes(Foe("hound", "Brine Hound", attacks=(bite,))))
    (hound,) = gm.campaign.value.encounter.foes
    set_next_rolls(user.workspace, 3)
    gm.campaign.run(MakeAttack(hound.id, bite, (target.value.id,)))
    del user.workspace.roller.throw
    until_priced(user)
    yield f"{game}attack-results", gm
    user.click("Choose how", window)
    yield f"{game}defence-choices", user.dialog
    user.dialog.reject()
    gm.campaign.undo()


def hazards(user, window, size):
    tables = (("", (ILSE, ODO, BRANNOCH), (HYMN, STEAM)), ("faunae-", (BRAMBLE,), (ICE,)))
    for game, samples, pieces in tables:
        party = [user.workspace.library.duplicate(sample(path)) for path in samples]
        window.show_sheet(party[0])
        gm = user.start(gm=True)
        gm.resize(*size)
        gm._new("The Salt Works")
        gm.dropped([each.path for each in party])
        gm.campaign.run(AddScene("hall", "The pump hall"))
        for hazard in pieces:
            gm.campaign.run(KeepPiece(hazard, "hall"))
        user.pause()
        user.menu("Call a hazard")
        user.fill("Name", "Falling slates")
        user.fill("On a failure", "2d6")
        user.pause()
        yield f"{game}hazard-on-the-spot", user.dialog
        user.dialog.reject()
        until_priced(user)
        yield f"{game}scene-price", gm
        gm.campaign.run(CallHazard(pieces[0]))
        until_priced(user)
        yield f"{game}hazard-results", gm
        yield f"{game}hazard-request", window
        gm.campaign.undo()
        yield from attacked(user, gm, window, party[0], game)
        gm.close()
        user.workspace.save_settings(user.workspace.settings.but(campaign=""))
