"""The screens of a fight: damage to apply, initiative, foes' effects and an extended check."""

from mm_desktop.campaign.commands import AddFoes
from mm_desktop.engine.dice import parse_labelled
from mm_desktop.storage.foes import Attack, Foe
from tests.making import BRAMBLE, BRANNOCH, decline_all, sample, set_next_rolls


def fight(user, size):
    for path, game in ((BRANNOCH, ""), (BRAMBLE, "faunae-")):
        opened = user.workspace.library.duplicate(sample(path))
        gm = user.start(gm=True)
        gm._new("The Salt Works")
        gm.resize(*size)
        gm.dropped([opened.path])
        hound = Foe("hound", "Brine Hound", soak=1, attacks=(Attack("Bite", "1d6"),))
        gm.campaign.run(AddFoes(hound, 3))
        user.pause()
        user.click("More", gm.page.turns)
        user.menu("Choose how initiative")
        yield f"{game}gm-initiative", user.dialog
        set_next_rolls(user.workspace, 3, 18, 9, 5, 2)
        user.click("Roll")
        user.click_cell("Turn order", 0, 0, at=0.2)
        user.click("More", gm.page.turns)
        user.menu("Put an effect on")
        user.fill("Name", "Netted")
        user.fill("Checks and attacks", "-2")
        yield f"{game}gm-foe-effect", user.dialog
        user.click("Put it on")
        user.menu("Extended check")
        user.fill("The task", "Drain the lift")
        yield f"{game}gm-extended-check", user.dialog
        user.click("Call round 1")
        del user.workspace.roller.throw
        decline_all(opened)
        opened.log_dice(parse_labelled("1d6 stone"), (4,))
        user.pause()
        yield f"{game}gm-fight", gm
