"""Rate limits: limits.md."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from refusals import Unavailable, check
from server import Server
from store import Tally

RULES = {
    "registrations": "LIMIT-1",
    "new_installations": "LIMIT-2",
    "key_challenges": "LIMIT-3",
    "key_answers": "LIMIT-4",
    "scans": "LIMIT-5",
    "failed_step_ups_per_account": "LIMIT-6",
    "failed_step_ups_per_installation": "LIMIT-7",
    "wrong_credentials_per_account": "LIMIT-8",
    "wrong_credentials_per_installation": "LIMIT-9",
    "pin_changes": "LIMIT-10",
    "pin_checks": "LIMIT-11",
    "installation_requests": "LIMIT-12",
}


TRANSLATED = IPv6Network("64:ff9b::/96")
TRANSLATED_LOCALLY = IPv6Network("64:ff9b:1::/48")


def network(address: str) -> object:
    """What an address is counted by."""
    written = "".join(address.split())
    host, _, port = written.rpartition(":")
    parsed = _parse(written)
    if parsed is None and (":" not in host or (port.isascii() and port.isdigit() and int(port) < 65536)):
        parsed = _parse(host)
    if parsed is None:
        raise Unavailable
    if isinstance(parsed, IPv4Address) or parsed in TRANSLATED_LOCALLY:
        return parsed
    if parsed in TRANSLATED:
        return IPv4Address(parsed.packed[12:])
    return parsed.ipv4_mapped or parsed.packed[:8]


def _parse(written: str) -> IPv4Address | IPv6Address | None:
    host = written[1:].partition("]")[0] if written.startswith("[") else written
    try:
        return ip_address(host.partition("%")[0])
    except ValueError:
        return None


def check_under(server: Server, name: str, by: object) -> None:
    if limit := server.settings.limits.get(name):
        tally, wait = _window(server, name, by)
        check(server.store.counters[tally] < limit.count, RULES[name], retry_after_seconds=wait)


def count(server: Server, name: str, by: object) -> Tally | None:
    """Returns what was counted, for `take_back`."""
    if not (limit := server.settings.limits.get(name)):
        return None
    tally, wait = _window(server, name, by)
    check(server.store.raise_counter(tally, limit.count), RULES[name], retry_after_seconds=wait)
    return tally


def count_address(server: Server, name: str, address: str) -> None:
    if name in server.settings.limits:
        count(server, name, network(address))


def take_back(server: Server, tally: Tally | None) -> None:
    if tally:
        server.store.counters[tally] -= 1


def _window(server: Server, name: str, by: object) -> tuple[Tally, int]:
    now, length = server.now(), server.settings.limits[name].window_seconds
    left = length - now % length
    return (name, by, now + left), left
