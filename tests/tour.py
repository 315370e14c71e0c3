"""Every screen of the app, one after another, for tests and for screenshots."""

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QTabBar

from mm_desktop.desktop.reference import ReferenceDialog
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.play import bin, copies
from mm_desktop.play.campaign_library import new_campaign
from mm_desktop.play.exporting import export_everything
from mm_desktop.play.pack_library import EXAMPLES
from mm_desktop.storage.document import decode
from mm_desktop.storage.stored import encode
from tests.driver import settle
from tests.making import (
    BRAMBLE,
    BRANNOCH,
    ILSE,
    ODO,
    document,
    set_next_rolls,
    workspace_at,
)
from tests.tour_of_a_fight import fight
from tests.tour_of_an_adventure import example, preparing
from tests.tour_of_companions import companions
from tests.tour_of_handouts import handouts
from tests.tour_of_hazards import hazards
from tests.tour_of_my_table import my_table
from tests.tour_of_the_gms_table import getting_in, gm_table, requests


def dialogs(user, prefix, *items):
    for item in items:
        user.menu(item)
        name = f"{prefix}{item.lower().strip('…').replace(' ', '-')}"
        yield name, user.dialog
        for bar in user.shown(QTabBar):
            for at in range(1, bar.count()):
                bar.setCurrentIndex(at)
                yield f"{name}-{at}", user.dialog
        user.dialog.reject()


def wizard(user):
    user.window.show_wizard("machines")
    user.type("Wren")
    steps = (
        [],
        ["Scout"],
        [],
        ["Stealth"],
        ["Roll 2d3 for Fate", "Fear", "Roll 2d3 for damage"],
        ["From a pack", "Take"],
        ["From a pack", "Take", "Pay for the gear"],
        [],
        [],
    )
    for at, clicks in enumerate(steps):
        user.window.opened.go_to(at)
        settle()
        if at == 6:
            user.fill("Money", 40)
        for name in clicks:
            user.click(name)
        yield f"wizard-{at + 1}", user.window
        if at == 2:
            user.click("From a pack")
            yield "wizard-races", user.dialog
            user.click("Take")
    user.window.show_wizard("faunae")
    for at in range(6):
        user.window.opened.go_to(at)
        yield f"faunae-wizard-{at + 1}", user.window


def gear(user, window):
    user.menu("Gear")
    user.click("From a pack")
    for row in (0, 2, 5, 4):
        user.click_cell("Entries", row, 0, at=0.05)
    yield "gear-from-a-pack", user.dialog
    user.click("Take for free")
    for row, place in enumerate(("Worn", "Pack", "Pack", "Belt")):
        user.click_cell("Gear", row, 2)
        if not row:
            yield "gear-move", user.dialog
        user.click(place)
    yield "gear", window
    for name, act in {
        "gear-new": lambda: user.click("Add or buy"),
        "gear-sell": lambda: user.click_cell("Gear", 1, 9),
        "gear-into-a-pack": lambda: (user.click_cell("Gear", 1, 11), user.menu("Save into")),
    }.items():
        act()
        yield name, user.dialog
        user.dialog.reject()


def sheet(user, window):
    window.open_path(BRANNOCH)
    settle()
    set_next_rolls(user.workspace, 13, 5, 3, 6)
    user.pick("Training", "Weapon")
    user.pick("Difficulty", "Ordinary")
    user.press("Ctrl+Return")
    yield "sheet", window
    user.click("Forgot a modifier")
    yield "judge-again", user.dialog
    user.dialog.reject()
    user.click("Accept failure")
    user.menu("Add an effect")
    user.type("Smoke in the eyes")
    user.pick("Modifier 1: Changes", "Checks")
    user.pick("Modifier 1: With ability", "Observation")
    user.pick("Modifier 1: Dice", "Disadvantage")
    user.click("Some turns")
    yield "effect", user.dialog
    user.click("Add")
    yield "chips", window
    window.opened.undo()
    user.click("Arrange")
    yield "arrange", user.dialog
    user.dialog.reject()
    user.press("Ctrl+K")
    user.type("re")
    yield "finder", user.dialog
    user.dialog.reject()
    user.menu("Take damage or heal")
    user.type("2d3")
    yield "hit", window
    user.fill("Amount", "3")
    user.click("Take it")
    yield "affliction", user.dialog
    user.click("Roll the rest")
    yield "aftermath", user.dialog
    user.click("Done")
    yield "succumbing", window
    window.opened.undo()
    yield from dialogs(
        user,
        "",
        *("Long rest", "Gain experience", "Raise an ability", "Lower a score", "Rank"),
        *("Abilities and Fate", "House rules", "Override", "Rename", "Earlier versions"),
        "Update from paper",
        *("Export PDF", "Content packs", "Keys", "About"),
    )
    yield from gear(user, window)
    user.menu("Training")
    yield "training", window
    for name, act in {
        "feature": lambda: user.click_cell("Origins", 1, 0),
        "ledger-line": lambda: user.click_cell("Experience ledger", 0, 0),
        "affinities": lambda: user.click("Change…"),
    }.items():
        act()
        yield name, user.dialog
        user.dialog.reject()
    window.open_path(ILSE)
    yield "nearly-lost", window
    user.click("What do the marks mean?")
    yield "marks", user.dialog
    user.click("Close")
    user.menu("Tour of the sheet")
    yield "tour", window
    user.click("End the tour")
    for tab in ("Chronicle", "Story"):
        user.menu(tab)
        yield tab.lower(), window
    window.offer_portrait(picture())
    user.press("+", "+", "Left")
    yield "crop", user.dialog
    user.click("Use it")
    window.sheet.portrait.setFocus()
    user.press("Return")
    yield "portrait", user.dialog
    user.click("Close")
    window.opened.undo()
    user.menu("Rules")
    yield "rules", (reference := window.findChild(ReferenceDialog))
    reference.close()
    window.sheet.controller.run(commands.Hit(Track.CORRUPTION, "9"), "the black engine")
    yield "epitaph", user.dialog
    user.click("Make the next character")
    yield "succession", user.dialog
    user.click("Cancel")
    window.opened.undo()


def picture():
    image = QImage(900, 600, QImage.Format.Format_RGB32)
    image.fill("steelblue")
    return image


def gm(user, paths, size, game, *items):
    window = user.start(*paths, gm=True)
    user.pause()
    window = user.window
    window.resize(*size)
    twin = user.workspace.library.duplicate(window.campaign.party.members[0].document)
    user.menu("Add from my library")
    yield f"{game}-library", user.dialog
    user.dialog.reject()
    user.workspace.files.release(twin)
    bin.move_to_bin(user.workspace, twin.path, ".mmchar")
    user.menu("Add foes")
    user.fill("Name", "Ghoul" if game == "gm" else "Stoat")
    user.fill("How many", 2)
    user.fill("Attack 1: name", "Bite")
    user.fill("Attack 1: damage", "1d6+2")
    yield f"{game}-foes", user.dialog
    user.click("Add")
    user.pause()
    turns = window.page.turns
    turns.list.set_current(len(turns.places) - 1)
    user.click("Attack…", turns)
    yield f"{game}-attack", user.dialog
    user.dialog.reject()
    user.menu("Next turn")
    user.menu("Call a check")
    set_next_rolls(user.workspace, 3, 2, 4, 3)
    user.click("Roll")
    yield f"{game}-screen", window
    for title in ("Log", "Recap"):
        user.turn_to(title)
        yield f"{game}-{title.lower()}", window
    user.turn_to("Party")
    yield from dialogs(
        user,
        f"{game}-",
        "Deal damage…",
        "Call a check",
        "Opposed check",
        "Party PDF",
        "Put an effect",
        *("Give an item", "Give or take money", "Heal", "Override", "Update from paper"),
        *items,
    )
    yield from preparing(user, window, game)
    window.show_display()
    for shown in ("condition", "everything"):
        window.campaign.change("what players see", window.campaign.value.but(shown=shown))
        yield f"{game}-display-{shown}", window.display
    window.close()
    user.workspace.save_settings(user.workspace.settings.but(campaign=""))


def library(user, window):
    """Copies, the bin and the archive, with files from a second laptop."""
    folder = user.workspace.folders.home.with_name("stick")
    folder.mkdir()
    window.open_path(BRANNOCH)
    user.menu("Save a copy")
    yield "save-a-copy", user.dialog
    user.click("Save without notes")
    user.choose_file(copy := folder / "Brannoch.mmchar")
    other = workspace_at(folder.with_name("other"))
    (theirs,) = other.library.receive(copy)
    theirs.run(commands.GainExperience(50, "The ferry"))
    theirs.run(commands.Hit(Track.FEAR, "2"))
    copies.save_for_others(other, theirs, copy)
    other.library.duplicate(theirs.value).rename("Tamsin Roe")
    new_campaign(other, "The Salt Road")
    export_everything(other, folder / "Old laptop.mmlibrary")
    window.open_path(copy)
    yield "later-copy", user.dialog
    user.click("Keep mine")
    user.menu("Move to the bin")
    (folder / "Wren.mmchar").write_bytes(encode(document()))
    window.open_path(folder / "Wren.mmchar")
    window.opened.file.back_up()
    user.app.sync()
    window.open_path(ILSE)
    (folder / "Wren.mmchar").unlink()
    user.menu("Move to the bin")
    yield "binned", window
    yield from dialogs(user, "", "Deleted")
    window.open_path(folder / "Wren.mmchar")
    yield "out-of-reach", user.dialog
    user.dialog.reject()
    pack = (EXAMPLES / "example.mmpack").read_bytes()
    (folder / "faulty.mmpack").write_bytes(pack.replace(b'"race"', b'"hat"'))
    (folder / "map.zip").write_bytes(b"PK\3\4")
    window.dropped([EXAMPLES / "example.mmpack", folder / "faulty.mmpack", folder / "map.zip"])
    yield "several-files", user.dialog
    user.click("Done")
    market = "Name;Kind;Price;Weight;Damage;Stall\nPick;;4;2,5;1d6;North\nGlare;power;;;1d3 fear\n"
    for name, more in (("spreadsheet", ""), ("spreadsheet-faults", "Rope;hat;lots\n;;3\n")):
        (folder / "Market.csv").write_text(market + more)
        window.dropped([folder / "Market.csv"])
        yield name, user.dialog
        user.click("Cancel")
    window.dropped([folder / "Old laptop.mmlibrary"])
    user.wait_for_report()
    yield "restored", user.dialog
    user.click("Done")
    user.menu("Export everything")
    user.choose_file(folder / "All.mmlibrary")
    yield "exported", user.dialog
    user.dialog.reject()


def tour(user, size):
    """Yields each screen's name and window, ready to be looked at."""
    window = user.start()
    window.resize(*size)

    def screens():
        yield from wizard(user)
        yield from sheet(user, window)
        for path in (ODO, BRAMBLE):
            window.open_path(path)
        user.pick("Common check", "Sneak")
        set_next_rolls(user.workspace, 20, 7, 9)
        user.press("Ctrl+Return")
        yield "faunae", window
        user.menu("Gear")
        yield "faunae-gear", window
        window.show_welcome()
        yield "welcome", window
        games = {
            path: user.workspace.files.peek(path, decode).game
            for path in user.workspace.library.paths()
        }
        party = [path for path, game in games.items() if game == "machines"]
        yield from gm(user, party, size, "gm", "Group check", "Rest…", "Give from", "Give a weapon")
        twin = user.workspace.library.duplicate(
            user.workspace.files.peek(next(iter(games.keys() - party)), decode)
        )
        twin.rename("Sorrel")
        yield from gm(user, [*(games.keys() - party), twin.path], size, "faunae-gm")
        yield from library(user, window)
        yield from getting_in(user, window)
        yield from my_table(user, window)
        yield from companions(user, window)
        yield from requests(user, window)
        yield from gm_table(user, size)
        yield from fight(user, size)
        yield from hazards(user, window, size)
        yield from handouts(user, window, size)
        yield from example(user, size)

    for name, shown in screens():
        user.pause()
        if hasattr(shown, "toast"):
            shown.toast.hide()
        yield name, shown
