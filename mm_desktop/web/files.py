"""The URLs in a browser's `Picture` and `Download` blocks, and of its portraits."""

import io
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256

from PIL import Image, ImageOps

from mm_desktop.engine.values import Refused
from mm_desktop.storage import pictures
from mm_desktop.storage.disk import safe_stem
from mm_desktop.storage.pictures import PictureStore
from mm_desktop.table.network.links import GONE, Content, Links

SMALL_PORTRAIT = 144
"""Sharp at 48 px on a phone's screen, in a few kilobytes."""


class Files:
    """Makes links for one device. They work while `may_see` holds, and the device is let in.

    A picture is read, and a file made, only when a browser asks for it.
    """

    def __init__(self, links: Links, device_id: str, may_see: Callable[[], bool]) -> None:
        self._links, self._device_id, self._may_see = links, device_id, may_see

    def only_while(self, condition: Callable[[], bool]) -> "Files":
        """The same, for links that also end with something else, such as a handout."""
        return Files(self._links, self._device_id, lambda: self._may_see() and condition())

    def portrait(self, content: bytes, side: int = SMALL_PORTRAIT) -> str:
        """The URL of a portrait as a square of `side` pixels. Empty if there is none to show."""
        if not _square(content, side):
            return ""
        key = f"portrait {side} {sha256(content).hexdigest()}"
        return self._offer(key, lambda: Content(_square(content, side), "image/jpeg"))

    def picture(self, store: PictureStore, name: str) -> str:
        """The URL of a picture in the library's store."""

        def read() -> Content:
            content = store.read(name)
            if content is None:
                raise Refused(pictures.MISSING)
            return Content(content, "image/png" if name.endswith(".png") else "image/jpeg")

        return self._offer(f"picture {name}", read)

    def download(self, name: str, suffix: str, make: Callable[[], bytes]) -> str:
        """The URL of a file to save as `name`, which may be any text, and a suffix such as `.pdf`.

        `make` is called on the main thread for each request, and may raise `Refused`.
        """
        file_name = safe_stem(name) + suffix
        media_type = "application/pdf" if suffix == ".pdf" else "application/octet-stream"
        return self._offer(f"file {file_name}", lambda: Content(make(), media_type, file_name))

    def _offer(self, key: str, make: Callable[[], Content]) -> str:
        def guarded() -> Content:
            if not self._may_see():
                raise Refused(GONE)
            return make()

        return self._links.offer(self._device_id, key, guarded)


@lru_cache(maxsize=64)
def _square(content: bytes, side: int) -> bytes:
    """A portrait cropped and scaled, as a JPEG. Empty if it is not a picture."""
    target = io.BytesIO()
    try:
        with Image.open(io.BytesIO(content), formats=("JPEG", "PNG")) as source:
            # A small file from another laptop can claim a huge picture.
            if max(source.size) > pictures.MAX_SIDE:
                return b""
            ImageOps.fit(source.convert("RGB"), (side, side)).save(target, "JPEG", quality=80)
    except (OSError, EOFError, SyntaxError, ValueError, Image.DecompressionBombError):
        return b""
    return target.getvalue()
