"""The library's pictures. Each is a file named after its content, and is written only once.

A campaign or a character holds only the name, in a field that is called `picture`.
"""

import io
import re
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from mm_desktop.engine.values import Refused, Value
from mm_desktop.storage import disk

MAX_SIDE = 1_920
MAX_BYTES = 600_000
"""Small enough for an order to carry one."""
MAX_PIXELS = 120_000_000
MISSING = "The picture is not on this laptop."
NAME_PATTERN = r"[0-9a-f]{32}\.(?:jpg|png)"

PictureName = Annotated[str, Meta(pattern=rf"^(?:{NAME_PATTERN})?\Z")]
"""A picture in the store, or empty for none."""
PictureBytes = Annotated[bytes, Meta(max_length=MAX_BYTES)]

_PICTURE_FIELD = re.compile(rf'"picture":"({NAME_PATTERN})"'.encode())
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def name_of(content: bytes) -> str:
    """The name that the store gives to this content."""
    from hashlib import sha256  # It loads OpenSSL, which takes 3 MiB and few starts need.

    suffix = "png" if content.startswith(b"\x89PNG") else "jpg"
    return f"{sha256(content).hexdigest()[:32]}.{suffix}"


def used_by(value: Value) -> list[str]:
    """The names of the pictures that a campaign, a character or any part of one uses."""
    found = _PICTURE_FIELD.findall(msgspec.json.encode(value))
    return [name.decode() for name in dict.fromkeys(found)]


def prepared(content: bytes, title: str) -> bytes:
    """A picture upright, within the limits, and with no metadata. `title` is for messages."""
    from PIL import Image, ImageOps  # Imported here, since few starts need it.

    too_large = f"{title} has more than the limit of {MAX_PIXELS // 10**6} megapixels."
    Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow would warn of smaller ones.
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as source:
            if source.width * source.height > MAX_PIXELS:
                raise Refused(too_large)
            is_photo = source.format in ("JPEG", "MPO")
            source.draft("RGB", (MAX_SIDE, MAX_SIDE))
            upright = ImageOps.exif_transpose(source)
            if upright.mode == "I;16":  # Converting these greys would clip nearly all to white.
                upright = upright.point(lambda level: level / 256)
            colours = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise Refused(too_large) from None
    except (OSError, EOFError, SyntaxError, ValueError):
        raise Refused(f"{title} cannot be read as a picture. Save it as PNG or JPEG.") from None
    colours.thumbnail((MAX_SIDE, MAX_SIDE))
    # A fresh image leaves behind the photo's comments and where it was taken.
    clean = Image.new("RGB", colours.size, "white")
    clean.paste(colours, mask=colours)

    def saved(kind: str) -> bytes:
        target = io.BytesIO()
        clean.save(target, kind, quality=85)
        return target.getvalue()

    if not is_photo and len(lossless := saved("PNG")) <= MAX_BYTES:
        return lossless
    while len(result := saved("JPEG")) > MAX_BYTES:
        side = max(clean.size) * 4 // 5
        clean.thumbnail((side, side))
    return result


class PictureStore:
    """The folder of pictures."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add_file(self, path: Path) -> str:
        """Store a file of the user's, and return the picture's name."""
        try:
            content = disk.read(path)
        except disk.Unreadable as error:
            raise Refused(f"{path.name} cannot be used. {error}") from None
        return self.add(content, path.name)

    def add(self, content: bytes, title: str = "That") -> str:
        """Store a picture of the user's, and return its name."""
        return self.keep(prepared(content, title))

    def keep(self, content: bytes) -> str:
        """Store a picture that comes from another store as it is, so that its name holds."""
        name = name_of(content)
        if self.read(name) is None:
            try:
                disk.write_own(self._folder / name, content)
            except OSError as error:
                raise Refused(f"The picture was not saved. {disk.cause_of(error)}") from error
        return name

    def read(self, name: str) -> bytes | None:
        """A picture's content, or None if it is missing or damaged."""
        if not re.fullmatch(NAME_PATTERN, name):
            return None
        try:
            content = disk.read(self._folder / name)
        except disk.Unreadable:
            return None
        return content if name_of(content) == name else None

    def gather(self, value: Value) -> dict[str, bytes]:
        """The pictures that a campaign or a character uses, by name, less any that are missing."""
        return {name: content for name in used_by(value) if (content := self.read(name))}
