"""The tour's screens of what passes between players."""

from mm_desktop.desktop.sheet.dice_panel import DicePanel
from mm_desktop.engine.passing import Companion
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.tables import Characteristic
from mm_desktop.games.machines.rules import commands, derived
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import Ability
from mm_desktop.storage.post import Roster
from tests.making import BRAMBLE, BRANNOCH, sample

ILSE, ODO = Companion("ilse", "Ilse Varga"), Companion("odo", "Odo")


def _seated(user, window, path):
    window.show_sheet(user.workspace.library.duplicate(sample(path)))
    opened = window.opened
    opened.rename(sample(path).name)
    opened.hear(Roster("salt", (Companion(opened.value.id, opened.value.name), ILSE, ODO)))
    return opened


def _asked(user, window, command):
    window.sheet.controller.run(command)
    yield user.dialog
    window.opened.withdraw()
    if user.dialog:
        user.dialog.close()


def companions(user, window):
    opened = _seated(user, window, BRANNOCH)
    user.menu("Gear")
    user.click("Give to…")
    user.pick("What", opened.character.gear[0].name)
    yield "give", user.dialog
    user.click("Give")
    view = user.shown(DicePanel)[0].form
    view.enter({"Helpers and groups": True, "Oppose someone": True})
    view.enter({"part of ilse": "helps", "Opponent": "odo"})
    yield "with-companions", window
    check = Check(Ability.PHYSIQUE, next(iter(derived.affinities(opened.character))))
    asked = commands.JoinCheck(sender=ILSE, then=commands.MakeCheck(check), helps=True)
    yield from (("asked-to-help", each) for each in _asked(user, window, asked))
    challenge = commands.Challenged(sender=ILSE, theirs=commands.ContestSide("ilse", "", check))
    yield from (("challenged", each) for each in _asked(user, window, challenge))
    _seated(user, window, BRAMBLE)
    user.pick("Against", ODO.name)
    yield "faunae-against-a-companion", window
    attempt = faunae.Attempt((Characteristic.STRENGTH,))
    challenge = faunae.Challenged(sender=ODO, attempt=attempt, theirs=faunae.Side(4, 9))
    yield from (("faunae-challenged", each) for each in _asked(user, window, challenge))
