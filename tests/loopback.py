"""Laptops that meet on 127.0.0.1, and listeners that note what they hear."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from mm_desktop.table.network.addresses import Destination, Listen, parse_destination
from mm_desktop.table.network.limits import Limits
from mm_desktop.table.network.network import Network

QUICK = Limits(first_retry=0.01, longest_retry=0.05)


class Heard(list):
    """A listener for a host or a guest."""

    def _note(self, *event):
        assert threading.current_thread() is threading.main_thread()
        self.append(event)

    def connected(self, *device):
        self._note("connected", *device)

    def received(self, *details):
        self._note("received", *details)

    def disconnected(self, detail):
        self._note("disconnected", detail)

    def knocked(self, knock):
        self._note("knocked", knock.name)

    @property
    def messages(self):
        return [event[-1] for event in self if event[0] == "received"]


class Room:
    """A context manager that closes all its laptops' networks."""

    def __init__(self, folder):
        self.folder, self.laptops = folder, {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for network in self.laptops.values():
            network.close()

    def laptop(self, name, port=0, **limits):
        """Start a laptop's app, or restart it."""
        if name in self.laptops:
            self.laptops[name].close()
        network = Network(self.folder / name, Listen("127.0.0.1", port), QUICK.but(**limits))
        self.laptops[name] = network
        return network

    def open(self, port=0, campaign="campaign", **limits):
        heard = Heard()
        return self.laptop("gm", port, **limits).open_table(campaign, "Friday", heard), heard

    def join(self, name, link, **limits):
        heard = Heard()
        destination = parse_destination(link)
        return self.laptop(name, **limits).join("character", name, heard, destination), heard

    def knock(self, name, host):
        return self.laptop(name).join("character", name, Heard(), Destination((host.address,)))

    def come_back(self, name):
        return self.laptop(name).come_back("character", name, Heard())

    def deliver(self):
        for network in self.laptops.values():
            network.inbox.deliver()

    def until(self, condition):
        for _ in range(5_000):
            self.deliver()
            if condition():
                return
            time.sleep(0.002)
        raise AssertionError("It never happened.")


def fetch(host, path, until):
    """The status, headers and body at a path. `until` keeps the main thread working meanwhile."""

    def get():
        with closing(HTTPConnection("127.0.0.1", host.port, timeout=10)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.headers, response.read()

    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(get)
        until(answer.done)
        return answer.result()
