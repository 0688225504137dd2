"""The eight calls, and how each begins: installations.md."""

from collections.abc import Callable

from encoding import Object, read_object
from installations import key_challenge, key_proof, register
from messages import Message
from pin import enter_pin, set_pin
from refusals import check, need
from scans import scan_challenge, scan_report
from server import Request, Server
from sessions import Caller, Takes, prove
from stepup import reenrol

WITHOUT_SESSION = {
    "/v1/installations/register": register,
    "/v1/installations/challenge": key_challenge,
    "/v1/installations/verify": key_proof,
}
WITH_SESSION: dict[str, tuple[Takes, Callable[[Server, Caller, Message], Object]]] = {
    "/v1/integrity/challenge": ("either", scan_challenge),
    "/v1/integrity/report": ("either", scan_report),
    "/v1/account/app-pin": ("account", set_pin),
    "/v1/account/app-pin/proof": ("account", enter_pin),
    "/v1/installations/stepup-key": ("account", reenrol),
}


def answer(server: Server, request: Request) -> Object:
    paths = {server.settings.path_prefix + path: path for path in (*WITHOUT_SESSION, *WITH_SESSION)}
    path = paths.get(request.target.partition("?")[0])
    if request.method != "POST" or path is None:
        raise LookupError("none of the eight calls")
    check(len(request.body) <= (103_766 if path == "/v1/integrity/report" else 16_384), "MESSAGE-1")
    if path in WITHOUT_SESSION:
        return WITHOUT_SESSION[path](server, request.address, _body(request))
    takes, call = WITH_SESSION[path]
    caller = prove(server, request, takes)
    return call(server, caller, _body(request))


def _body(request: Request) -> Message:
    return Message(need(read_object(request.body or b"{}"), "MESSAGE-2"), "MESSAGE-3")
