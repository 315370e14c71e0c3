"""The reference and the printed sheets mark what is ours, and leave out nothing that play needs."""

import pytest

from mm_desktop.cli import main
from mm_desktop.desktop.reference import ReferenceDialog
from mm_desktop.games.faunae.rules import character as faunae
from mm_desktop.games.machines.rules.character import HouseRules, OwnWords
from mm_desktop.games.machines.rules.tables import SEVERE, Affliction
from mm_desktop.games.machines.views.cards import effects_of
from mm_desktop.games.machines.views.names import POOL_USES
from mm_desktop.games.registry import GAMES
from mm_desktop.pdf import export
from mm_desktop.storage.stored import encode
from mm_desktop.views.reference import reference_of
from tests.making import ALL_SEVERE, BRAMBLE, BRANNOCH, document, hero, sample
from tests.pdf.test_pdf import PAPERS, pages, pdf, squeezed


@pytest.fixture(autouse=True)
def qt(qapp):
    export.start_without_a_screen()


def first_page(*documents, **options):
    return squeezed(pages(pdf(*documents, **options))[0])


@pytest.mark.parametrize("game", GAMES)
def test_the_screen_marks_all_that_is_not_the_games_text(user, game):
    dialog = ReferenceDialog(user.start(BRANNOCH), game)
    for topic in reference_of(game).topics:
        dialog.show_topic(topic.key)
        shown = dialog.page.toPlainText().splitlines()
        assert all(paragraph in shown for paragraph in topic.text)
        assert all(f"Ruling. {each}" in shown for each in topic.rulings)
        assert all(f"Departure. {each}" in shown for each in topic.departures)
        assert all(f"In this app. {each}" in shown for each in topic.app)
    dialog.close()


@PAPERS
@pytest.mark.parametrize("game", GAMES)
def test_the_page_marks_its_rulings(game, paper):
    page = first_page(reference=game, paper=paper)
    rulings = [each.brief_rulings for each in reference_of(game).topics if each.brief_rulings]
    assert rulings and all(squeezed(f"Ruling: {each}") in page for each in rulings)


@PAPERS
@pytest.mark.parametrize("what", ["reference", "blank"])
def test_paper_has_every_pools_use(what, paper):
    page = first_page(paper=paper, **{what: "machines"})
    wanted = [*POOL_USES.values(), "when the GM says"]
    assert [each for each in wanted if squeezed(each) not in page] == []


@pytest.mark.parametrize(
    ("affliction", "level", "words"),
    [
        (Affliction.DISSOCIATION, 1, "1 Insanity without soak"),
        (Affliction.SAFETY, 2, "2 Stress without soak"),
        (Affliction.AVOIDANT, 2, "1 Stress without soak"),
        (Affliction.AVOIDANT, 3, "2d3 Stress, less soak"),
        (Affliction.DEPERSONALISATION, 2, "3d3 Stress, less soak"),
        (Affliction.SENSITISATION, 1, "1d3 Stress without soak"),
        (Affliction.SENSITISATION, 1, "2d6 Stress, less soak"),
        (Affliction.SENSITISATION, 3, "1d3 Stress without soak"),
    ],
)
def test_each_affliction_hit_says_whether_soak_applies(affliction, level, words):
    assert words in effects_of(affliction, SEVERE, OwnWords())[level - 1]


@PAPERS
@pytest.mark.parametrize(
    ("house", "true", "false"),
    [
        (HouseRules(), "refreshes every other track", "leaves the other tracks alone"),
        (HouseRules(succumb="own"), "leaves the other tracks alone", "every other track"),
        (HouseRules(halves="up"), "nightmares round up", "nightmares round down"),
        (HouseRules(recross="again"), "each time it is reached", "only the first time"),
    ],
)
def test_the_reminder_follows_the_characters_house_rules(house, true, false, paper):
    page = first_page(document(hero(afflictions=ALL_SEVERE, house=house)), paper=paper)
    assert squeezed(true) in page and squeezed(false) not in page


def test_paper_and_the_command_line_show_an_animals_state(tmp_path, capsys):
    badger = sample(BRAMBLE).character.but(
        lost=faunae.Lost(hp=16), house=faunae.HouseRules("decide"), exact_estimate=True
    )
    path = tmp_path / "badger.mmchar"
    path.write_bytes(encode(document(badger, game="faunae")))
    main(["show", str(path)])
    shown, printed = squeezed(capsys.readouterr().out), first_page(document(badger, game="faunae"))
    for text, hit_points in ((shown, "−5 of 11"), (printed, "-5 left Hit points of 11")):
        for words in (hit_points, "A natural 20 always succeeds", "Your estimate is exact"):
            assert squeezed(words) in text
    assert squeezed("The total decides") in first_page(sample(BRAMBLE))


@PAPERS
def test_a_table_is_not_split_between_columns_when_there_is_room(paper):
    printout = export.compose(export.PrintJob(paper, reference="faunae"))
    assert len(printout.pages) == 1
    assert printout.written(0).count("Meaning") == 1
