"""The GM's log page and the recap, in the real window."""

from datetime import timedelta

import pytest
from hypothesis import given, strategies as st
from pypdf import PdfReader
from PySide6.QtGui import QGuiApplication, QTextDocument

from mm_desktop.campaign import commands
from mm_desktop.campaign.handout_commands import GiveHandout
from mm_desktop.campaign.scene_commands import AddScene, KeepPiece, TickScene
from mm_desktop.desktop.gm import log_page, recap_page
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.tables import Counter
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.commands import ContestSide, GainExperience, Hit
from mm_desktop.games.machines.rules.contest import first_steps
from mm_desktop.games.machines.rules.tables import Ability, Track
from mm_desktop.games.machines.views.cards import cards_of
from mm_desktop.play.campaign_library import watch_folder
from mm_desktop.storage import campaign as campaign_file
from mm_desktop.storage.campaign import LogLine
from mm_desktop.storage.document import ChronicleEntry
from mm_desktop.storage.foes import Foe
from mm_desktop.storage.handouts import Handout
from mm_desktop.storage.stored import now
from mm_desktop.table.log import line_for
from mm_desktop.table.whispers import Conversation
from mm_desktop.views.campaign_log import LogFilter, by_evening
from mm_desktop.views.recap import as_markdown
from tests.making import BRAMBLE, decline_all, document, sample, set_next_rolls


@pytest.fixture
def gm(user, workspace):
    party = [workspace.library.add(document(name=name)) for name in ("Ann", "Bob")]
    return user.start(*(each.path for each in party), gm=True)


def listed(user):
    return [
        cells[0].accessible_text().splitlines()[0]
        for cells in user.find("Log", Grid).cells.rows[:50]
    ]


def recap(user):
    return user.find("Recap").clean_text


def last_week(campaign):
    line = LogLine(now() - timedelta(days=7), "The café burns", public=True)
    campaign.put_quietly(campaign.value.but(log=(line, *campaign.value.log)))


def test_the_log_is_searched_and_filtered_and_says_each_thing_once(user, gm):
    campaign, (ann, _) = gm.campaign, gm.campaign.names
    last_week(campaign)
    campaign.run(
        commands.GiveOrders("it", dict.fromkeys(campaign.names, GainExperience(5, "Ferry")))
    )
    campaign.run(commands.GiveOrders("it", {ann: Hit(Track.FEAR, "1")}, "a bat"))
    user.press("Ctrl+2")
    _, hit, experience, *_, earlier, fire = listed(user)
    assert experience == "Ann and Bob: Experience: +5, Ferry" and "a bat" in hit
    user.fill("Search the log", "CAFE")
    assert listed(user) == [earlier, fire]
    user.fill("Search the log", "")
    user.pick("Show", "Harm")
    assert listed(user)[1:] == [hit]
    user.pick("Show", "Everything")
    user.pick("Character", "Bob")
    assert listed(user)[1:] == ["Bob: Experience: +5, Ferry", "Bob: The story begins"]
    user.pick("Character", "Everyone")
    user.pick("Evening", earlier)
    assert listed(user) == [earlier, fire]


def test_what_came_before_joining_was_not_seen_at_this_table(user, workspace):
    user.start(workspace.library.add(sample(BRAMBLE)).path, gm=True)
    user.turn_to("Log")
    user.pick("Show", "The party’s rolls")
    assert "Construct" in user.reads() and "seen by players" not in user.reads()


@given(st.lists(st.tuples(st.sampled_from([1, 1, 30]), st.booleans()), max_size=12))
def test_evenings_that_are_remembered_read_as_if_worked_out_afresh(steps):
    def rows(found):
        return [row for each in found for row in each.rows(LogFilter(query="line"))]

    lines, known, when = [], [], now()
    for number, (hours, undoes_first) in enumerate(steps):
        when += timedelta(hours=hours)
        lines = [*lines, LogLine(when, f"Line {number}")]
        lines[0] = lines[0].but(undone=undoes_first)
        known = by_evening(lines, {}, known)
        assert rows(known) == rows(by_evening(lines, {}))


def test_a_line_does_not_repeat_its_title():
    entry = ChronicleEntry("a", now(), "Damage: 3 Fear", detail="Damage: 3 Fear, 1 soaked")
    assert line_for(document(name="Ann"), entry, now()).text == "Ann: Damage: 3 Fear · 1 soaked"


def test_pages_out_of_view_do_no_work(user, gm, monkeypatch):
    for title in ("Log", "Recap", "Party"):
        user.turn_to(title)
    refreshed = []
    for page in (log_page.LogPage, recap_page.RecapPage):
        monkeypatch.setattr(page, "refresh", lambda self: refreshed.append(type(self)))
    gm.campaign.run(commands.LogDice("1d6", (3,), public=True))
    user.pause()
    assert not refreshed
    user.turn_to("Log")
    assert refreshed == [log_page.LogPage]


@pytest.mark.parametrize("game", ["machines", "faunae"])
def test_a_recap_has_no_secret_in_any_form(user, workspace, tmp_path, game):
    sheet = document(name="Ann") if game == "machines" else sample(BRAMBLE)
    opened = workspace.library.add(sheet)
    gm = user.start(opened.path, gm=True)
    user.pause()
    campaign, who = gm.campaign, opened.value.id
    campaign.record_typing(lambda was: was.but(notes="MARKER notes"))
    opened.add_entry("MARKER diary", "MARKER note")
    Conversation(campaign, who).say("MARKER whisper")
    campaign.run(commands.AddFoes(Foe("a", "MARKER lurker", hidden=True)))
    campaign.run(commands.AddFoes(Foe("b", "<b>Ghoul</b> *x*")))
    lurker, ghoul = campaign.value.encounter.foes
    hit = Hit(Track.FEAR, "1") if game == "machines" else faunae.Lose(Counter.HP, "1")
    campaign.run(commands.Strike((who,), hit, "1", cause="MARKER cause"))
    campaign.run(commands.Strike((who,), hit, "1", attacker=lurker.id))
    campaign.run(commands.Strike((lurker.id, ghoul.id), hit, "2"))
    campaign.run(commands.RollForFoe(lurker.id))
    campaign.run(commands.LogDice("1d6 MARKER", (3,)))
    _, check = gm.page.controller.presenter.stand_in(8)
    set_next_rolls(workspace, 3)
    campaign.run(commands.RollInSecret({who: check}))
    campaign.run(commands.Strike((ghoul.id,), hit, "3"))
    campaign.undo()
    campaign.run(commands.DropOutFoe(ghoul.id, True))
    campaign.run(commands.DropOutFoe(lurker.id, True))
    campaign.run(commands.EndEncounter())
    user.turn_to("Recap")
    user.click("Copy as text")
    for button, name in (("Save as Markdown", "a.md"), ("Save as PDF", "a.pdf")):
        user.click(button)
        user.choose_file(tmp_path / name)
    shown, pdf = QTextDocument(), PdfReader(tmp_path / "a.pdf")
    shown.setMarkdown((tmp_path / "a.md").read_text("utf-8"))
    printed = " ".join(pdf.pages[0].extract_text().split())
    for text in (QGuiApplication.clipboard().text(), shown.toPlainText(), printed):
        assert "<b>Ghoul</b> *x*" in text
        assert "MARKER" not in text and "secret" not in text and "takes 3" not in text
    assert not pdf.attachments
    user.click("Include what only you")
    assert all(each in recap(user) for each in ("MARKER lurker", "MARKER cause", "(secret)"))
    (folder := tmp_path / "table").mkdir()
    watch_folder(campaign, folder)
    user.click("Save as Markdown")
    user.choose_file(folder / "a.md")
    assert not (folder / "a.md").exists() and "could read" in gm.toast.text()


def test_a_recap_tells_the_story_of_the_evening(user, gm, workspace):
    campaign, (ann, bob) = gm.campaign, gm.campaign.names
    for key, name in (("a", "The ferry"), ("b", "Ticked by mistake"), ("c", "Next week")):
        campaign.run(AddScene(key, name))
    for tick in (TickScene("a"), TickScene("b"), TickScene("b", False)):
        campaign.run(tick)
    campaign.run(commands.AddFoes(Foe("r", "Rat"), count=3))
    rats = [each.id for each in campaign.value.encounter.foes]
    campaign.run(commands.Strike(tuple(rats), Hit(Track.WOUNDS, "9"), "9"))
    campaign.run(commands.DropOutFoe(rats[0], False))
    for amount in (2, 3):
        campaign.run(commands.GiveOrders("it", dict.fromkeys((ann, bob), GainExperience(amount))))
    for member, amount in ((ann, "12"), (bob, "99")):
        opened = campaign.party.member(member).opened
        opened.run(Hit(Track.FEAR, amount))
        decline_all(opened)
    user.turn_to("Recap")
    _, *paragraphs = recap(user).split("\n\n")
    present, scenes, foes, marks, fallen, experience = paragraphs
    assert (present, scenes) == ("With Ann and Bob.", "Scenes played\n• The ferry")
    assert foes == "Foes beaten\n• 2 × Rat"
    assert f"Ann gained {cards_of(campaign.party.member(ann).character)[0].name}" in marks
    assert fallen.startswith("The fallen\n• Bob was lost to")
    assert experience == "Experience\n• Ann and Bob each earned 5."
    assert "\n## Foes beaten\n\n- 2 × Rat\n" in as_markdown(recap(user))
    campaign.run(commands.ShowPlayers("names"))
    user.pause()
    assert "gained" not in recap(user)


def test_a_handout_is_in_the_recap_only_once_everyone_has_it(user, gm):
    campaign, (ann, bob) = gm.campaign, gm.campaign.names
    campaign.run(KeepPiece(Handout("letter", "The bribe", "Ten coins")))
    campaign.run(GiveHandout("letter", (ann,)))
    user.turn_to("Recap")
    assert "bribe" not in recap(user)
    campaign.run(GiveHandout("letter", (bob,)))
    assert "Handouts\n• The bribe" in recap(user)


def test_an_opposed_check_is_one_line(user, gm):
    campaign = gm.campaign
    sides = [ContestSide(*each, Check(Ability.PHYSIQUE)) for each in campaign.names.items()]
    steps = {step.own.id: step for step in first_steps(*sides)}
    for _ in range(2):
        campaign.run(commands.OpposedCheck(*steps, steps))
        for member in campaign.party.members * 3:
            decline_all(member.opened)
            campaign.rescan()
    user.turn_to("Log")
    told = [line for line in listed(user) if "Physique" in line or "Opposed" in line]
    assert len(told) == 2 and all(line.startswith("Opposed check: ") for line in told)


def test_edits_are_kept_for_their_evening_and_their_reader(user, gm):
    last_week(gm.campaign)
    gm.campaign.run(commands.LogDice("1d6", (3,), public=True))
    user.turn_to("Recap")
    drafted = recap(user)
    assert "1d6" in drafted and "café" not in drafted
    user.click("Include what only you")
    user.fill("Recap", "Mine alone")
    user.click("Include what only you")
    assert recap(user) == drafted
    user.fill("Recap", "We won")
    user.find("Evening").setCurrentIndex(1)
    assert "café" in recap(user)
    user.find("Evening").setCurrentIndex(0)
    assert recap(user) == "We won"
    saved = campaign_file.decode(gm.campaign.path.read_bytes())
    assert set(saved.recaps.values()) == {"Mine alone", "We won"}
    user.click("Start again")
    user.click("Discard my edits")
    assert recap(user) == drafted


@given(st.text("ab1 \\`*_[]()<>#|~&;!-+=.:/", min_size=1).filter(str.strip))
def test_markdown_reads_back_as_what_was_typed(qapp, typed):
    shown = QTextDocument()
    shown.setMarkdown(as_markdown(f"{typed}\n{typed}\n• {typed}"))
    assert shown.toPlainText().split() == typed.split() * 3
