"""Finding a campaign's party again, after the campaign has moved to another laptop or folder."""

from pathlib import Path, PureWindowsPath

from mm_desktop.storage import disk
from mm_desktop.storage.campaign import Campaign
from mm_desktop.storage.folders import Folders


def found_again(campaign: Campaign, path: Path, folders: Folders) -> Campaign:
    """The campaign, with each path that leads nowhere replaced if its file has come along."""
    roots = [path.parent, path.parent / campaign.id, path.parent.parent]
    roots += [folders.library, folders.campaigns]

    def find(stored: str) -> str:
        if not stored or disk.stamp_of(Path(stored)):
            return stored
        parts = PureWindowsPath(stored).parts[1:]  # It reads the separators of every system.
        tails = (parts[-length:] for length in range(min(len(parts), 3), 0, -1))
        places = (root.joinpath(*tail) for tail in tails for root in roots)
        return next((str(disk.real(at)) for at in places if disk.stamp_of(at)), stored)

    seats = {key: seat.but(stand_in=find(seat.stand_in)) for key, seat in campaign.seats.items()}
    return campaign.but(files=tuple(map(find, campaign.files)), seats=seats)
