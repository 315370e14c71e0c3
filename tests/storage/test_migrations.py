"""The `1-` fixtures were written by release 0.1.0 and never change. Each has a `2-` counterpart."""

import json
import shutil
from typing import get_args

import msgspec
import pytest

from mm_desktop.games.machines.rules import commands
from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.play.campaign_library import open_campaign
from mm_desktop.play.pack_library import open_pack
from mm_desktop.storage import (
    archive,
    campaign,
    document,
    drafts,
    migrations,
    orders,
    packs,
    settings,
)
from mm_desktop.storage.attachment import read_characters
from mm_desktop.storage.backups import Backups
from mm_desktop.storage.folders import RESOURCES
from mm_desktop.storage.stored import FORMAT, encode
from tests import making
from tests.making import DATA, workspace_at

FORMATS = DATA / "formats"
KINDS = {
    ".mmchar": ("character", document.decode),
    ".mmcampaign": ("campaign", campaign.decode),
    ".mmpack": ("pack", packs.decode),
    ".mmdraft": ("draft", drafts.decode),
    ".mmorder": ("order", orders.decode),
    ".json": ("settings", settings.decode),
}
FIXTURES = sorted(path for path in FORMATS.iterdir() if path.suffix in KINDS)
TODAYS = [path for path in FIXTURES if path.name.startswith(f"{FORMAT}-")]
EARLIER = [path for path in FIXTURES if path not in TODAYS]
# What release 0.1.0 asked next for each waiting edit, and how it ended with these answers.
ENDINGS = [json.loads(line) for line in (DATA / "format-1-endings.jsonl").read_bytes().splitlines()]
TAGS = {
    "machines": """
        FromPaper Attacked AskFirst ContestStep CrossOffPoint
        JoinCheck Challenged ShareOutcome
        Give Receive AddFeatures Trade Carry StartEffect EndEffect
        DescribeGear CorrectExperience RefundExperience ArrangeActions
        AddFavourite AddFeature ChangeAffinities ChangeMoney ChangeQuantity EditFeature
        EndEncounter Equip FateCheck ForgetChecks GainExperience Heal Hit Improve MakeCheck Meet
        MoveKeepsake NextTurn Override PlannedRest Recall Reduce RefillPool Refresh RegainControl
        RegainPoint RemoveFeature RemoveProficiency ResistRisk Rest Restore RollExtended
        SaveProficiency SetAbilities SetHouseRules SetRank StartExtended StartingDamage
        SuccumbingRoll UsePool UsePower WriteOnCard
    """,
    "faunae": """
        AddImmunity Attempt ChangeCharacteristic ConfirmEstimate ForgetEstimate ForgetHiding
        ForgetImmunity Lose Regain RemoveItem RemoveSkill SaveItem SaveSkill SetHouseRules
        Give Receive Challenged SettleContest Dodge
        Override SetSpecies BuyItem Carry ChangeMoney ChangeQuantity Trade ArrangeActions
        FromPaper StartEffect EndEffect NextTurn EndEncounter Rest
    """,
}


def read(path):
    return KINDS[path.suffix][1](path.read_bytes())


def holds(whole, part):
    """Whether every value in some JSON is in other JSON too, which may have more fields."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def copied(name, folder):
    folder.mkdir(parents=True, exist_ok=True)
    return folder / shutil.copy(FORMATS / name, folder)


def originals(backups):
    return [each.path.read_bytes() for each in backups.all() if each.label == "format 1"]


@pytest.mark.parametrize("game", GAMES)
def test_the_stored_names_of_commands_never_change(game):
    configs = [command.__struct_config__ for command in get_args(game_named(game).rules.command)]
    assert sorted(config.tag for config in configs) == sorted(TAGS[game].split())
    assert {config.tag_field for config in configs} == {"do"}


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_every_kind_and_game_has_a_fixture_in_every_format(version):
    names = [game + kind for game in GAMES for kind in KINDS if kind not in (".mmpack", ".json")]
    for name in [*names, "machines.mmpack", "settings.json"]:
        assert FORMATS / f"{version}-{name}" in FIXTURES
    assert {kind for kind, _ in KINDS.values()} == {kind for kind, _ in migrations.STEPS}


@pytest.mark.parametrize("version", range(2, FORMAT + 1))
def test_an_archive_of_every_format_since_the_first_opens_whole(version):
    saved = archive.read(FORMATS / f"{version}-library.mmlibrary")
    assert len(saved.characters) == len(saved.campaigns) == len(saved.packs) == 1


@pytest.mark.parametrize("path", TODAYS, ids=lambda path: path.name)
def test_a_file_of_todays_format_opens_whole(path):
    stored, opened = json.loads(path.read_bytes()), read(path)
    if path.suffix == ".mmchar" and "notes" in stored:
        assert making.journal_text(opened) == stored.pop("notes")
    assert holds(json.loads(encode(opened)), stored)


@pytest.mark.parametrize("path", EARLIER, ids=lambda path: path.name)
def test_an_earlier_file_becomes_its_counterpart(path):
    assert read(path) == read(path.with_name(f"{FORMAT}-{path.name.partition('-')[2]}"))


@pytest.mark.parametrize(
    ("key", "step"), [(key, step) for key, steps in migrations.STEPS.items() for step in steps]
)
def test_no_step_goes_untested(key, step, monkeypatch):
    kind, version = key
    paths = [p for p in EARLIER if p.name.startswith(f"{version}-") and KINDS[p.suffix][0] == kind]

    def upgraded():
        return [migrations.current_text(path.read_bytes(), kind) for path in paths]

    with_it = upgraded()
    others = tuple(each for each in migrations.STEPS[key] if each is not step)
    monkeypatch.setitem(migrations.STEPS, key, others)
    assert upgraded() != with_it, "Add a fixture that needs this step."


@pytest.mark.parametrize("ending", ENDINGS, ids=lambda ending: ending["edit"])
def test_a_waiting_edit_goes_on_and_ends_as_it_did_in_format_1(ending, workspace):
    path = copied(f"1-machines-waiting-{ending['edit']}.mmchar", workspace.folders.library)
    workspace.roller.real_dice = True
    opened = workspace.library.open(path)
    assert (
        type(opened.value.pending.command)
        is {
            "add": commands.AddFeature,
            "edit": commands.EditFeature,
            "equip": commands.Equip,
            "put-away": commands.Equip,
            "remove": commands.RemoveFeature,
            "count": commands.ChangeQuantity,
            "rebuy": commands.SetAbilities,
        }[ending["edit"]]
    )
    assert opened.question.key == ending["question"] and len(opened.waiting.progress.answers) == 1
    for answer in ending["answers"]:
        opened.answer(opened.question_id, answer if isinstance(answer, str) else tuple(answer))
    assert not opened.question
    assert holds(json.loads(msgspec.json.encode(opened.character)), ending["ends_as"])


def test_the_character_in_a_pdf_of_format_1_still_has_its_question():
    (printed,) = read_characters(FORMATS / "1-machines-waiting-add.pdf")
    saved = read(FORMATS / "1-machines-waiting-add.mmchar")
    assert (printed.character, printed.pending) == (saved.character, saved.pending)
    assert printed.format == FORMAT and printed.progress().question


def test_orders_that_waited_in_format_1_are_carried_out(workspace):
    wren = making.document(making.hero(spent={"fate": 2, "focus": 3})).but(id="wren")
    opened = workspace.library.add(wren)
    opened.receive(read(FORMATS / "1-machines-orders-waiting.mmcampaign").outbox)
    after = opened.character
    assert (after.spent.fate, after.spent.focus, after.points.wounds) == (0, 2, 2)


@pytest.mark.parametrize(
    ("name", "open_it"),
    [
        ("1-machines.mmchar", lambda workspace, path: workspace.library.open(path)),
        ("1-machines-waiting-add.mmchar", lambda workspace, path: workspace.library.open(path)),
        ("1-machines.mmcampaign", open_campaign),
        ("1-machines.mmpack", open_pack),
    ],
)
def test_a_file_of_format_1_is_rewritten_only_by_a_change_and_kept_as_it_was(
    name, open_it, workspace, tmp_path
):
    path, original = copied(name, tmp_path / "old"), (FORMATS / name).read_bytes()
    opened = open_it(workspace, path)
    workspace.sync()
    assert path.read_bytes() == original
    for new_name in ("Once", "Twice"):
        opened.change("rename", opened.value.but(name=new_name))
        workspace.files.save()
    assert json.loads(path.read_bytes())["format"] == FORMAT
    assert originals(opened.file.backups) == [original]


def test_a_file_of_format_1_is_left_alone_while_it_can_have_no_backup(workspace):
    path = copied("1-faunae.mmchar", workspace.folders.library)
    workspace.folders.backups.write_bytes(b"a file where the folder should be")
    opened = workspace.library.open(path)
    opened.rename("Changed")
    workspace.files.save()
    assert opened.file.failure and path.read_bytes() == (FORMATS / path.name).read_bytes()


def test_settings_of_format_1_are_used_and_kept_as_they_were(tmp_path):
    path = copied("1-settings.json", tmp_path / "laptop").rename(tmp_path / "laptop/settings.json")
    original = path.read_bytes()
    workspace = workspace_at(path.parent)
    assert workspace.settings.laptop == json.loads(original)["laptop"]
    assert (workspace.settings.zoom, path.read_bytes()) == (125, original)
    for zoom in (150, 175):
        workspace.save_settings(workspace.settings.but(zoom=zoom))
    assert json.loads(path.read_bytes())["format"] == FORMAT
    assert originals(Backups(workspace.folders.backups, path)) == [original]


def test_the_samples_and_the_example_pack_need_no_upgrade():
    shipped = [*RESOURCES.glob("samples/*"), *RESOURCES.glob("packs/*")]
    assert {json.loads(path.read_bytes())["format"] for path in shipped} == {FORMAT}
