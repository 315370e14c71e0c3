"""Announcing a table on the local network, and finding those that are announced."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address

from zeroconf import DNSQuestionType, Error, IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from mm_desktop.storage.disk import new_id
from mm_desktop.table.network import addresses
from mm_desktop.table.network.addresses import Address, Destination, Listen, OwnAddress
from mm_desktop.table.network.greetings import Table, plain

SERVICE = "_mm-desktop._tcp.local."
_ADDRESS_CHECK_SECONDS = 2
_SEARCH_SECONDS = 10
_MOST_TABLES = 20
_MOST_ADDRESSES = 6


async def announce(
    table: Table, listen: Listen, moved: Callable[[Sequence[OwnAddress]], None]
) -> None:
    """Announce a table until cancelled, and afresh whenever this laptop's addresses change."""
    while True:
        own = addresses.own_addresses(listen)
        moved(own)
        if own:
            with suppress(OSError, Error):  # The link and the address work without discovery.
                async with AsyncZeroconf([each.ip for each in own]) as zeroconf:
                    await zeroconf.async_register_service(_service(table, own, listen.port))
                    await _until_moved(listen, own)
                continue
        await asyncio.sleep(_ADDRESS_CHECK_SECONDS)


async def _until_moved(listen: Listen, own: Sequence[OwnAddress]) -> None:
    while addresses.own_addresses(listen) == own:
        await asyncio.sleep(_ADDRESS_CHECK_SECONDS)


def _service(table: Table, own: Sequence[OwnAddress], port: int | None) -> AsyncServiceInfo:
    # A new name each time, so that nobody's cache holds an old address or port for it.
    label = f"table-{new_id()}"
    return AsyncServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        port=port,
        properties={"id": table.id, "name": table.name},
        server=f"{label}.local.",
        parsed_addresses=[each.ip for each in own],
    )


async def search(listen: Listen, found: Callable[[tuple[Destination, ...]], None]) -> None:
    """Report the open tables whenever they change, until cancelled.

    The search starts afresh every few seconds. That drops a table whose laptop has crashed, and
    follows this laptop to another network.
    """
    tables: dict[str, Destination] = {}

    def report() -> None:
        newest = {table.table: table for table in tables.values()}
        found(tuple(sorted(newest.values(), key=lambda table: (table.name, table.table))))

    while True:
        heard: set[str] = set()
        if own := addresses.own_addresses(listen):
            with suppress(OSError, Error):
                await _search_once(own, tables, heard, report)
        if not heard:
            await asyncio.sleep(_ADDRESS_CHECK_SECONDS)
        for name in tables.keys() - heard:
            del tables[name]
        report()


async def _search_once(
    own: Sequence[OwnAddress],
    tables: dict[str, Destination],
    heard: set[str],
    report: Callable[[], None],
) -> None:
    changes: asyncio.Queue[tuple[str, ServiceStateChange]] = asyncio.Queue()

    def changed(name: str, state_change: ServiceStateChange, **_: object) -> None:
        changes.put_nowait((name, state_change))

    # Multicast answers reach every program that shares the port; unicast ones reach only one.
    asking = DNSQuestionType.QM
    async with (
        AsyncZeroconf([each.ip for each in own]) as zeroconf,
        AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, [changed], question_type=asking),
        asyncio.timeout(_SEARCH_SECONDS),  # Its TimeoutError is an OSError, and ends the round.
    ):
        while True:
            name, change = await changes.get()
            if change is ServiceStateChange.Removed:
                tables.pop(name, None)
            elif name in tables or len(tables) < _MOST_TABLES:
                service = AsyncServiceInfo(SERVICE, name)
                await service.async_request(zeroconf.zeroconf, 1500, asking)
                if table := destination_of(service):
                    tables[name] = table
                    heard.add(name)
            report()


def destination_of(service: AsyncServiceInfo) -> Destination | None:
    """The table in an announcement, unless that is incomplete or leads to no other laptop."""
    table, name = (service.decoded_properties.get(key) or "" for key in ("id", "name"))
    reachable = addresses.ranked(
        OwnAddress(ip, "")
        for ip in service.parsed_addresses(IPVersion.V4Only)
        if not (IPv4Address(ip).is_unspecified or IPv4Address(ip).is_multicast)
    )
    if not (table and reachable and service.port):
        return None
    where = tuple(Address(each.ip, service.port) for each in reachable[:_MOST_ADDRESSES])
    return Destination(where, table=table, name=plain(name) or "A table")
