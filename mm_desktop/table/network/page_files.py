"""The files of the browser's pages. A request's path is looked up, and never becomes a file's."""

import gzip
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from typing import NamedTuple

from msgspec import structs

from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.storage.folders import RESOURCES
from mm_desktop.views.theme import Colours

_MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "ttf": "font/ttf",
}


class PageFile(NamedTuple):
    """A file, ready to send."""

    body: bytes
    gzipped: bytes
    media_type: str
    etag: str


def page_file(path: str) -> PageFile | None:
    """The file that is served at a path, if one is."""
    return _load(path) if path in _sources() else None


def theme_css(game: str) -> bytes:
    """A game's theme as CSS variables. The player's choice outweighs the device's setting."""
    theme = game_named(game).theme
    dark, light = _variables(theme.dark, "dark"), _variables(theme.light, "light")
    contrast = _variables(theme.contrast, "dark")
    font = theme.heading_font
    return f"""\
@font-face {{
  font-family: "{font}"; font-weight: 700; font-display: swap;
  src: url("/fonts/{font}_700Bold.ttf");
}}
:root {{ --heading-font: "{font}", serif; --radius: {theme.radius}px; {dark} }}
@media (prefers-color-scheme: light) {{ :root {{ {light} }} }}
@media (prefers-contrast: more) {{ :root {{ {contrast} }} }}
:root[data-theme="dark"] {{ {dark} }}
:root[data-theme="light"] {{ {light} }}
:root[data-theme="contrast"] {{ {contrast} }}
""".encode()


def _variables(colours: Colours, scheme: str) -> str:
    roles = structs.asdict(colours).items()
    variables = [f"--{role.replace('_', '-')}: {colour};" for role, colour in roles]
    return " ".join([f"color-scheme: {scheme};", *variables])


@cache
def _sources() -> dict[str, tuple[str, Callable[[], bytes]]]:
    """For each path, its file's extension and how to get its content."""
    web = RESOURCES / "web"
    files = {f"/{file.name}": file for file in (*web.glob("*.js"), *web.glob("*.css"))}
    files |= {f"/{file.stem}": file for file in web.glob("*.html")}
    files["/"] = files.pop("/index")
    files |= {f"/fonts/{file.name}": file for file in (RESOURCES / "fonts").glob("*.ttf")}
    files["/icon.svg"] = RESOURCES / "icons" / "mm-desktop.svg"
    themes = {f"/themes/{game}.css": ("css", partial(theme_css, game)) for game in GAMES}
    return {**themes, **{path: (file.suffix[1:], file.read_bytes) for path, file in files.items()}}


@cache
def _load(path: str) -> PageFile:
    extension, read = _sources()[path]
    body = read()
    return PageFile(body, gzip.compress(body, 6), _MEDIA_TYPES[extension], sha256(body).hexdigest())
