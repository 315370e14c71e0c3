"""Telling whether a copy of a file is later than ours, by its saves and never by a clock."""

from enum import Enum, auto
from typing import TypeVar
from zlib import crc32

from mm_desktop.storage.stored import StoredFile, compact

S = TypeVar("S", bound=StoredFile)


class Standing(Enum):
    """How a copy stands to the version that is kept on this laptop."""

    SAME = auto()
    """It has nothing to add."""
    LATER = auto()
    EARLIER = auto()
    DIVERGED = auto()
    """Each may have changes that the other lacks."""


def content_of(file: S) -> S:
    """The file without the record of its saves, for comparing."""
    return file.but(saved=None, versions={}, imported="", taken_back={})


def checksum_of(file: StoredFile) -> str:
    return f"{crc32(compact(content_of(file))):08x}"


def as_imported(file: S, laptop: str) -> S:
    """The file, marked as one that this laptop has taken from a copy and not changed."""
    others = {other: saves for other, saves in file.versions.items() if other != laptop}
    versions = others | {laptop: file.versions.get(laptop, 0)}
    return file.but(versions=versions, imported=checksum_of(file))


def own_work(file: S) -> S:
    """The file without the saves of a laptop that has only taken it in."""
    if file.imported and file.imported == checksum_of(file):
        return file.but(versions=dict(list(file.versions.items())[:-1]))
    return file


def relocated(file: S, with_new_paths: S) -> S:
    """`with_new_paths`, which counts as unchanged since its import if `file` does."""
    if file.imported == checksum_of(file):
        return with_new_paths.but(imported=checksum_of(with_new_paths))
    return with_new_paths


def has_work_of(file: StoredFile, other: StoredFile) -> bool:
    """Whether a file has all the other's saves, and has not undone an update that brought any."""
    undone = (
        other.versions.get(laptop, 0) >= first and other.taken_back.get(laptop) != first
        for laptop, first in file.taken_back.items()
    )
    return file.descends_from(other) and not any(undone)


def standing_of(copy: S, ours: S) -> Standing:
    if content_of(copy) == content_of(ours):
        return Standing.SAME
    if not copy.versions:  # Written by hand, so it has no history to go by.
        return Standing.DIVERGED
    later, earlier = has_work_of(copy, own_work(ours)), has_work_of(ours, own_work(copy))
    if later and earlier:
        later, earlier = copy.descends_from(ours), ours.descends_from(copy)
    if later == earlier:
        return Standing.DIVERGED
    return Standing.LATER if later else Standing.EARLIER
