"""Pictures and files that one device may fetch, each at an address that cannot be guessed."""

from collections.abc import Callable
from typing import NamedTuple

from mm_desktop.engine.values import Refused
from mm_desktop.table.network import keys

PREFIX = "/files/"
GONE = "That is no longer on offer. Go back to the table’s page."
MOST_FOR_A_DEVICE = 200


class Content(NamedTuple):
    """What a link leads to. With a `file_name`, a browser saves it and does not show it."""

    body: bytes
    media_type: str
    file_name: str = ""


class _Link(NamedTuple):
    url: str
    make: Callable[[], Content]


class Links:
    """All the links of one open table. They are used only on the main thread."""

    def __init__(self) -> None:
        self._by_device: dict[str, dict[str, _Link]] = {}

    def offer(self, device_id: str, key: str, make: Callable[[], Content]) -> str:
        """The device's URL for `key`. Each request for it calls `make`, which may refuse."""
        links = self._by_device.setdefault(device_id, {})
        earlier = links.pop(key, None)
        url = earlier.url if earlier else PREFIX + keys.new_secret()
        links[key] = _Link(url, make)
        if len(links) > MOST_FOR_A_DEVICE:
            del links[next(iter(links))]
        return url

    def revoke(self, device_id: str) -> None:
        """End all of a device's links."""
        self._by_device.pop(device_id, None)

    def fetch(self, url: str) -> Content:
        """What is at a URL now, or `Refused`."""
        for links in self._by_device.values():
            for link in links.values():
                if link.url == url:
                    return link.make()
        raise Refused(GONE)
