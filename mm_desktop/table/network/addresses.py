"""Where a table listens, and the links and addresses that lead to it."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from unicodedata import category, normalize

from mm_desktop.engine.values import Refused, Value

USUAL_PORT = 7457
EVERYWHERE = "0.0.0.0"
LOOPBACK = "127.0.0.1"
SECRET_DIGITS = 32

_TYPED = re.compile(
    r"(?<![\w.@-])(?P<ip>localhost|\d+(?:\.\d+){3})(?![\w@-]|\.\w)"
    r"(?: ?: ?(?P<port>[\w-]+))?/?(?:#(?P<secret>\w*))?",
    re.ASCII,
)
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lx[cd]|cni|podman|u?tun|tap|wg|zt|ppp|ipsec|ham|awdl)"
    r"|vpn|virtual|vmware|hyper-v|wsl|tailscale|zerotier|wireguard|wintun|nordlynx|anyconnect"
    r"|hamachi|tunnel|bluetooth",
    re.IGNORECASE,
)
_HOME_NETWORKS = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class Address(Value, frozen=True):
    """An IPv4 address and a port."""

    ip: str
    port: int

    def __str__(self) -> str:
        return f"{self.ip}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        return IPv4Address(self.ip).is_loopback


class Listen(Value, frozen=True):
    """What `--listen` asks for."""

    ip: str = EVERYWHERE
    port: int | None = None
    """0 takes any free port. None takes the table's last one, or a free one if that is in use."""

    @property
    def is_loopback(self) -> bool:
        return IPv4Address(self.ip).is_loopback


class Destination(Value, frozen=True):
    """A table to join. Without the invitation's secret, a device knocks."""

    addresses: tuple[Address, ...]
    secret: str = ""
    table: str = ""
    """The table's id, if it is known."""
    name: str = ""


class OwnAddress(Value, frozen=True):
    """One of this laptop's addresses, and the name of its network adapter."""

    ip: str
    adapter: str

    @property
    def is_virtual(self) -> bool:
        """Whether it seems to belong to a VPN or a virtual machine."""
        return bool(_VIRTUAL_ADAPTER.search(self.adapter))


def parse_listen(typed: str) -> Listen:
    """Read `ADDRESS[:PORT]`, or raise `Refused`."""
    ip, colon, port = _tidy(typed).partition(":")
    return Listen(_ip(ip.strip(), typed), _port(port.strip(), lowest=0) if colon else None)


def parse_destination(typed: str) -> Destination:
    """Find an invitation link or an address in what was typed or pasted, or raise `Refused`."""
    found = _TYPED.search(_tidy(typed))
    if not found:
        raise Refused(
            "That is not a table’s link or address. The GM’s invitation shows both; "
            f"an address looks like 192.168.1.20:{USUAL_PORT}."
        )
    ip, secret = _ip(found["ip"], found["ip"]), found["secret"]
    if IPv4Address(ip).is_unspecified or IPv4Address(ip).is_multicast:
        raise Refused(f"{ip} is not the address of one laptop. Use the GM’s invitation.")
    if secret is not None and not re.fullmatch(f"[0-9a-f]{{{SECRET_DIGITS}}}", secret):
        raise Refused("The part of the link after # is cut short or mistyped. Copy it again.")
    port = _port(found["port"], lowest=1) if found["port"] else USUAL_PORT
    return Destination((Address(ip, port),), secret or "")


def invitation_link(address: Address, secret: str) -> str:
    """A link whose secret is in the fragment, which a browser puts in no request."""
    return f"http://{address}/#{secret}"


def _tidy(typed: str) -> str:
    """Without capitals, wide digits, or the invisible marks that messengers put in links."""
    visible = "".join(each for each in normalize("NFKC", typed) if category(each) != "Cf")
    return " ".join(visible.lower().split())


def _ip(text: str, typed: str) -> str:
    try:
        return LOOPBACK if text == "localhost" else str(IPv4Address(text))
    except ValueError:
        raise Refused(f"“{typed}” is not an IPv4 address, such as 192.168.1.20.") from None


def _port(text: str, lowest: int) -> int:
    if not (re.fullmatch("[0-9]{1,5}", text) and lowest <= int(text) <= 65535):
        raise Refused(f"The port, after the colon, must be a number from {lowest} to 65535.")
    return int(text)


def ranked(addresses: Iterable[OwnAddress]) -> tuple[OwnAddress, ...]:
    """The addresses that other devices might reach, the likeliest first."""

    def rank(address: OwnAddress) -> tuple[bool, bool, int]:
        ip = IPv4Address(address.ip)
        homes = (at for at, network in enumerate(_HOME_NETWORKS) if ip in network)
        return ip.is_link_local, address.is_virtual, next(homes, len(_HOME_NETWORKS))

    return tuple(sorted((a for a in addresses if not IPv4Address(a.ip).is_loopback), key=rank))


def own_addresses(listen: Listen) -> tuple[OwnAddress, ...]:
    """The addresses at which other devices might reach a table that listens as asked."""
    if listen.is_loopback:
        return ()
    import ifaddr

    return ranked(
        OwnAddress(each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and listen.ip in (EVERYWHERE, each.ip)
    )
