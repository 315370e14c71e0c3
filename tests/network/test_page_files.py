"""What the host serves to a browser."""

import gzip
import re

import pytest

from mm_desktop.games.registry import GAMES, game_named
from mm_desktop.table.network.page_files import page_file
from tests.network.test_guards import request

_NAMED_FILE = re.compile(r'(?:from |href=|src=|src: |url\()"\.?(/[\w./]+)"')


def needed_by(*paths):
    found = list(paths)
    for path in found:
        assert page_file(path), path
        if not path.endswith(".ttf"):
            found += set(_NAMED_FILE.findall(page_file(path).body.decode())) - set(found)
    return found


@pytest.mark.parametrize("game", GAMES)
def test_all_that_the_page_names_is_served_and_fits_in_300_kb(game):
    paths = needed_by("/", f"/themes/{game}.css")
    assert "/taps.js" in paths and sum(path.endswith(".ttf") for path in paths) >= 3
    assert sum(len(page_file(path).gzipped) for path in paths) < 250_000  # Screens need the rest.


@pytest.mark.parametrize("game", GAMES)
def test_a_theme_has_the_game_s_colours(game):
    css, theme = page_file(f"/themes/{game}.css").body.decode(), game_named(game).theme
    for name, colours in (("dark", theme.dark), ("light", theme.light)):
        rule = next(line for line in css.splitlines() if f'data-theme="{name}"' in line)
        assert f"--on-accent: {colours.on_accent};" in rule


def test_a_file_is_compressed_and_sent_only_once(room):
    host, _ = room.open()
    _, headers, body = request(host, "/page.js", **{"Accept-Encoding": "gzip"})
    assert gzip.decompress(body) == request(host, "/page.js")[2]
    again = {"If-None-Match": headers["ETag"]}
    assert request(host, "/page.js", **again)[::2] == (304, b"")
    assert request(host, "/dom.js", **again)[0] == 200


@pytest.mark.parametrize(
    "path", ["/themes/chess.css", "/fonts/../rules/machines.toml", "/fonts/", "/index"]
)
def test_nothing_else_is_served(path):
    assert page_file(path) is None
