"""Importing and exporting spreadsheets at the windows."""

from mm_desktop.play.pack_library import own_packs
from mm_desktop.play.pack_sheets import read_sheet


def names(workspace):
    return sorted([each.name for each in pack.entries] for pack in own_packs(workspace).values())


def test_a_spreadsheet_is_previewed_mended_imported_and_replaced(user, workspace, tmp_path):
    (path := tmp_path / "Market.csv").write_text("Name;Price;Stall\nPick;4;North\nRope;lots\n")
    window = user.start(path)
    assert "Row 3, column B (Price)" in user.reads()
    assert not user.dialog._add.isEnabled()
    path.write_text("Name;Price;Stall\nPick;4;North\nRope;3\n")
    user.click("Read the file again")
    assert "Price 3" in user.reads() and "column “Stall”" in user.reads()
    assert not names(workspace)
    user.click("Import")
    assert names(workspace) == [["Pick", "Rope"]]
    path.write_text("Name\nLamp\n")
    for button, after in {
        "Cancel": [["Pick", "Rope"]],
        "Replace my pack": [["Lamp"]],
        "Add as a new pack": [["Lamp"], ["Lamp"]],
    }.items():
        window.dropped([path])
        user.click(button)
        assert names(workspace) == after


def test_entries_are_added_in_a_row_exported_and_imported(user, workspace, tmp_path):
    user.start()
    user.menu("Content packs")
    user.click("New pack")
    user.fill("Name", "Our world")
    user.click("Create")
    user.click("Add an entry")
    user.fill("Name", "=Pick")
    user.click("Save and add another")
    assert user.find("Name").text() == ""
    user.fill("Name", "Rope")
    user.click("Save")
    assert names(workspace) == [["=Pick", "Rope"]]
    user.click("More")
    user.menu("Export as a workbook")
    user.choose_file(path := tmp_path / "ours.xlsx")
    (ours,) = own_packs(workspace).values()
    assert read_sheet(path).pack.entries == ours.entries
    user.click("Done")
    user.click("Import a spreadsheet")
    user.choose_file(path)
    user.click("Add as a new pack")
    assert user.reads().count("2 items") == 2


def test_enter_reads_a_faulty_spreadsheet_again_and_imports_a_sound_one(user, workspace, tmp_path):
    (path := tmp_path / "Market.csv").write_text("Name;Price\nRope;lots\n")
    user.start(path)
    path.write_text("Name;Price\nRope;3\n")
    user.press("Return")
    assert "Price 3" in user.reads() and not names(workspace)
    user.press("Return")
    assert names(workspace) == [["Rope"]]
