"""How each of the eight calls begins: docs/spec/installations.md."""

from dataclasses import replace

import wire
from cast import ALICE, IPHONE, Operation
from scenario import ENTER_PIN, KEY_CHALLENGE, KEY_PROOF, REENROL, REGISTER, REPORT, SCAN_CHALLENGE, SET_PIN
from suite import Suite
from wire import padded_to

WITHOUT_SESSION = [REGISTER, KEY_CHALLENGE, KEY_PROOF]
WITH_SESSION = [SCAN_CHALLENGE, REPORT, SET_PIN, ENTER_PIN, REENROL]


def write(suite: Suite) -> None:
    sizes(suite)
    bodies(suite)
    whole_flow(suite)


def sizes(suite: Suite) -> None:
    for path in WITHOUT_SESSION + WITH_SESSION:
        s = suite.scenario(f"{path} with a byte too many, before anything else")
        s.send(s.bare(Operation.post(path, b"x" * (103_767 if path == REPORT else 16_385))), "MESSAGE-1")

    s = suite.scenario("the longest registration", [], near="MESSAGE-1")
    s.register(IPHONE, body=padded_to(16_384)(wire.write(IPHONE.registration).encode()))

    s = suite.scenario("the limit counts bytes, not characters", [])
    s.register(IPHONE, "MESSAGE-1", IPHONE.registration | {"note": "\U0001f600" * 4096})

    s = suite.scenario("the longest body of a report", near="MESSAGE-1")
    challenge = s.scan_challenge()
    s.report(challenge, body=padded_to(103_766)(wire.write(s.report_body(challenge)).encode()))


def bodies(suite: Suite) -> None:
    for path in WITHOUT_SESSION:
        s = suite.scenario(f"{path} with an array, and with an empty body")
        s.send(s.bare(Operation.post(path, [])), "MESSAGE-2")
        s.send(s.bare(Operation.post(path, b"")), "MESSAGE-3")

    for path in WITH_SESSION:
        s = suite.scenario(f"{path} reads its body only after the proof")
        s.send(s.bare(Operation.post(path, [])), "SESSION-1")
        request = s.proved(Operation.post(path, []))
        s.send(request, "MESSAGE-2")
        s.send(request, "REQUEST-14")

    good = wire.write(IPHONE.registration).encode()
    for name, body in {
        "null": b"null",
        "only white space": b" ",
        "a form": b"platform=ios",
        "a byte-order mark": b"\xef\xbb\xbf" + good,
        "Latin-1": good[:-1] + b',"note":"\xe9"}',
        "its end cut off": good[:-1],
        "a member twice": good[:-1] + b',"platform":"ios"}',
        "a coordinate twice": good.replace(b'"x":', b'"x":"","x":', 1),
        "33 levels of nesting": good[:-1] + b',"note":' + wire.nested(32).text.encode() + b"}",
        "16,000 open brackets": b'{"note":' + b"[" * 16_000,
    }.items():
        suite.scenario(f"a body with {name}", []).register(IPHONE, "MESSAGE-2", body)

    s = suite.scenario("an empty body counts as an empty object", near="MESSAGE-2")
    s.scan_challenge(body=b"")

    s = suite.scenario("a query is no part of a call's path", [], near="MESSAGE-2")
    request = s.bare(replace(Operation.post(REGISTER, good), query="via=/v1/installations/verify"))
    s.send(request, None, {"installation_id": str(IPHONE.id), "stepup_key_registered": True})


def whole_flow(suite: Suite) -> None:
    for name, settings in {"without a prefix": {}, "under a prefix": {"path_prefix": "/api/mobile"}}.items():
        s = suite.scenario(f"from registration to a payout, {name}", [], "REQUEST-1", **settings)
        s.register(IPHONE)
        session = s.prove_key(s.key_challenge())
        s.report(s.scan_challenge(session))
        s.sign_in(session)
        s.act("add_session", session=ALICE.json)
        s.set_pin()
        report, proof = s.scan(), s.enter_pin()
        request = s.stepped_up(nonce=proof.nonce).adding("X-App-PIN-Proof", proof.token)
        s.route(request.adding("X-Integrity-Report", report), None, "scan", "app_pin", {"step_up": "biometric"})
        s.reenrol()
