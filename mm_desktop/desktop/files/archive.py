"""Saving everything or one campaign as an archive, and restoring what was saved."""

from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files.report import ReportDialog
from mm_desktop.desktop.widgets.dialogs import Dialog, ask_where, inform
from mm_desktop.desktop.widgets.text import show_message
from mm_desktop.play import restoring
from mm_desktop.play.campaign_library import campaigns
from mm_desktop.play.exporting import export_campaign, export_everything
from mm_desktop.play.open_campaign import OpenCampaign
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import disk
from mm_desktop.storage.archive import Archive
from mm_desktop.storage.kinds import ARCHIVE_SUFFIX
from mm_desktop.storage.settings import Settings
from mm_desktop.views.english import counted, one_line
from mm_desktop.views.file_results import FileResult
from mm_desktop.views.marks import Tone


def ask_export(parent: QWidget, workspace: Workspace) -> None:
    """Ask where to save everything, and say what was saved."""

    def write(path: Path) -> None:
        saved, left_out = export_everything(workspace, path)
        text = (
            f"{path.name} holds {counted(len(saved.characters), 'character')}, "
            f"{counted(len(saved.campaigns), 'campaign')}, "
            f"{counted(len(saved.packs), 'content pack')} and your preferences.\n\n"
            "To restore them, open it with MM Desktop on any laptop. It has your private notes "
            "in it, so keep it to yourself."
        )
        if left_out:
            problems = "\n".join(f"{each.name}: {each.detail}" for each in left_out)
            inform(parent, "Not everything is exported", f"{text}\n\nLeft out:\n{problems}")
        else:
            inform(parent, "Everything is exported", text)

    ask_where(parent, "Export everything", f"MM Desktop {date.today()}{ARCHIVE_SUFFIX}", write)


def ask_move(parent: QWidget, opened: OpenCampaign) -> None:
    """Ask where to save a campaign with all that it needs, and say what was saved."""

    def write(path: Path) -> None:
        saved, left_out = export_campaign(opened, path)
        party = len(saved.characters) + len(saved.parties)
        text = (
            f"{path.name} holds this campaign, {counted(party, 'character')}, "
            f"{counted(len(saved.packs), 'content pack')} and "
            f"{counted(len(saved.pictures), 'picture')}.\n\n"
            "Open it with MM Desktop on the other laptop. Players will need a new invitation "
            "there. It has your secrets in it, so keep it from them."
        )
        if left_out:
            problems = "\n".join(f"{each.name}: {each.detail}" for each in left_out)
            inform(parent, "Not everything is saved", f"{text}\n\nLeft out:\n{problems}")
        else:
            inform(parent, "The campaign is saved", text)

    name = disk.safe_stem(opened.value.name) + ARCHIVE_SUFFIX
    ask_where(parent, "Save for another laptop", name, write)


def open_moved(
    parent: QWidget, workspace: Workspace, contents: Archive, show: Callable[[Path], QWidget]
) -> None:
    """Restore one campaign and `show` it. What was done is listed unless all of it was new."""
    results = list(restoring.restore(workspace, contents))
    (moved,) = contents.campaigns.values()
    path = next((at for at, each in campaigns(workspace).items() if each.id == moved.id), None)
    if path:
        parent = show(path)
    if all(each.outcome == "Added" and each.tone is Tone.GOOD for each in results):
        show_message(parent, f"{one_line(moved.name, 60)} is now on this laptop.")
    else:
        ReportDialog(parent, one_line(moved.name, 60), results)


def restore_archive(
    parent: QWidget,
    workspace: Workspace,
    name: str,
    contents: Archive,
    apply_settings: Callable[[Settings], None],
) -> Dialog:
    """Restore the archive of this name, listing what is done."""
    settings = restoring.with_preferences(workspace.settings, contents.preferences)
    has_new_preferences = settings != workspace.settings
    if has_new_preferences:
        apply_settings(settings)

    def results() -> Iterator[FileResult]:
        yield from restoring.restore(workspace, contents)
        if has_new_preferences:
            yield FileResult("Preferences", "Updated", "Those that you had not set on this laptop.")

    return ReportDialog(parent, f"Restored from {name}", results())
