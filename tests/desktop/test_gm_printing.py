"""Printing the adventure, its handouts and the table's card from the GM's window."""

from mm_desktop.campaign.scene_commands import KeepPiece
from mm_desktop.storage.handouts import Handout
from tests.pdf.test_pdf import pages


def saved(user, path):
    user.click("Export PDF…")
    user.choose_file(path)
    return [" ".join(page.split()) for page in pages(path.read_bytes())]


def test_an_empty_adventure_says_why_nothing_is_printed(user):
    user.start(gm=True)
    user.menu("Print the adventure")
    assert "no adventure to print" in user.reads()


def test_the_booklet_and_the_chosen_handouts_are_saved(user, tmp_path):
    campaign = user.start(gm=True).campaign
    for name in ("Map", "Letter"):
        campaign.run(KeepPiece(Handout(name.lower(), name, f"Words of the {name}")))
    user.menu("Print the adventure")
    first, *rules = saved(user, tmp_path / "booklet.pdf")
    assert "For the GM only" in first and "Words of the Map" in first and rules
    user.menu("Print handouts")
    user.click("None")
    assert "Nothing ticked" in user.reads()
    user.click("Letter")
    (page,) = saved(user, tmp_path / "handouts.pdf")
    assert "Words of the Letter" in page and campaign.value.name not in page
