"""Export everything, and restoring what it saved."""

from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files.report import ReportDialog
from mm_desktop.desktop.widgets.dialogs import Dialog, ask_where, inform
from mm_desktop.play import restoring
from mm_desktop.play.exporting import export_everything
from mm_desktop.play.workspace import Workspace
from mm_desktop.storage import archive
from mm_desktop.storage.kinds import ARCHIVE_SUFFIX
from mm_desktop.storage.settings import Settings
from mm_desktop.views.english import counted
from mm_desktop.views.file_results import FileResult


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


def restore_archive(
    parent: QWidget, workspace: Workspace, path: Path, apply_settings: Callable[[Settings], None]
) -> Dialog:
    """Restore an archive, listing what is done. One with any fault raises `Unreadable`."""
    contents = archive.read(path)
    settings = restoring.with_preferences(workspace.settings, contents.preferences)
    has_new_preferences = settings != workspace.settings
    if has_new_preferences:
        apply_settings(settings)

    def results() -> Iterator[FileResult]:
        yield from restoring.restore(workspace, contents)
        if has_new_preferences:
            yield FileResult("Preferences", "Updated", "Those that you had not set on this laptop.")

    return ReportDialog(parent, f"Restored from {path.name}", results())
