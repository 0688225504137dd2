"""The server's half of browser-to-app sign-in: docs/spec/handoff.md."""

from dataclasses import replace

from cast import ANDROID, IPHONE, STRANGER, Operation
from handoff import (
    AUTHORIZE,
    BROWSER,
    CHALLENGE,
    EXCHANGE,
    ORIGIN,
    SESSION,
    STATE,
    USUAL,
    VERIFIER,
    Attempt,
    SignIn,
    claiming,
    configuration,
)
from messages import Spoil
from script import Request, refusal
from sealing import BOTH_KEYS, NEW_KEYS
from spec import HANDOFF
from suite import Suite
from wire import ABSENT, Json, base64url, derive, padded_to, sha256, with_unused_bit
from wire import write as json_text

ON_ANDROID = Attempt(client="android")
BOBS_BROWSER = {"account": "bob", "secret": "cookie-2"}
NO_VERSIONS = ["", "1.", ".1", "1..2", "1.2.3.4.5", "1+", "1+2+3", "1.2-beta", "v1", "-1", "12345678901"]


def write(suite: Suite) -> None:
    of_the_core = {"MESSAGE-4", "SESSION-1", "SESSION-3", "SESSION-8", "REQUEST-2", "REQUEST-5", "REQUEST-13"}
    suite.declare("sign_in", {rule for rule in HANDOFF if rule.startswith("HANDOFF")} | of_the_core)
    for part in readiness, queries, confirmations, limits, exchanges, grants, races, sessions, revocations:
        part(suite)


def readiness(suite: Suite) -> None:
    s = suite.sequence("the kill switch stops codes and exchanges, and leaves sessions", SignIn())
    s.get("/api/client/v1/config", answer=configuration())
    session, grant = s.exchange(s.confirm()), s.confirm()
    s.set_site(enabled=False)
    s.get("/api/client/v1/config", answer=configuration(enabled=False))
    s.get("/.well-known/apple-app-site-association", "HANDOFF-2")
    s.get("/.well-known/assetlinks.json", "HANDOFF-2")
    s.visit(USUAL.target(), "HANDOFF-1")
    s.confirm(refused="HANDOFF-1")
    s.exchange(grant, "HANDOFF-1")
    s.use(session)
    s.set_site()
    s.exchange(grant)

    s = suite.sequence("a site without a proper origin is not ready", SignIn())
    hosts = ["localhost", "App.example.org", "example.org/", "example.org:443", "example.org.", "192.0.2.1", "-a.org"]
    for origin in ["http://app.example.org", *(f"https://{host}" for host in hosts)]:
        s.set_site(origin=origin)
        s.visit(USUAL.target(), "HANDOFF-1")

    s = suite.sequence("a platform that is not offered", SignIn(platforms=["android"]))
    s.get("/.well-known/apple-app-site-association", "HANDOFF-2")
    s.visit(USUAL.target(), "HANDOFF-8")
    s.visit(ON_ANDROID.target(), attempt=ON_ANDROID)


def queries(suite: Suite) -> None:
    target = USUAL.target()
    longest = f"{target}&x=".ljust(len(AUTHORIZE) + 1 + 4096, "a")

    s = suite.sequence("queries that mean the canonical one", SignIn(), near="HANDOFF-3")
    s.visit(USUAL.target(code_challenge=CHALLENGE))
    s.visit(USUAL.target(app_version="1.2.0+7"))
    s.visit(USUAL.target(app_version="1%2e2.0%2b7", client="%69os"))
    s.visit(f"{target}&&redirect_uri=https://evil.example&flag&")
    s.visit(f"{AUTHORIZE}?" + "&".join(reversed(target.partition("?")[2].split("&"))))
    s.visit(longest)
    s.send(Request("GET", f"{target}&x=1", b""), None, {"sign_in": target}, route={"browser": None})

    s = suite.sequence("queries that cannot be read", SignIn())
    for ending in f"&state={STATE}", f"&%73tate={STATE}", "&x&x", "&x=%", "&x=%4", "&x=%zz", "&x=%+1":
        s.visit(target + ending, "HANDOFF-3")
    s.visit(longest + "a", "HANDOFF-3")
    s.visit(target, "HANDOFF-3", method="PUT")

    spoiled: list[tuple[str, str, list[Json]]] = [
        ("client", "HANDOFF-4", ["", "iOS", "web", "ios%00"]),
        ("app_version", "HANDOFF-4", [*NO_VERSIONS, "1%0A", "%D9%A1", "1%207", "1%252B7"]),
        ("code_challenge_method", "HANDOFF-5", ["", "plain", "s256"]),
        (
            "code_challenge",
            "HANDOFF-6",
            [CHALLENGE[:-1], CHALLENGE + "A", CHALLENGE + "=", CHALLENGE.replace("-", "+"), with_unused_bit(CHALLENGE)],
        ),
        ("state", "HANDOFF-7", ["a" * 21, "a" * 129, f"{STATE}%0A", f"{STATE}%26code=1", f"{STATE}%C3%A9"]),
    ]
    for name, rule, values in spoiled:
        s = suite.sequence(f"a missing or malformed {name}", SignIn())
        for value in [ABSENT, *values]:
            s.visit(USUAL.target(**{name: value}), rule)

    s = suite.sequence("the shortest and longest states and versions", SignIn(), near="HANDOFF-7")
    for attempt in (
        Attempt(version="0", state="-._~" + "a" * 18),
        Attempt("ios", "9999999999.2.3.4+5.6.7.8", state="a" * 128),
    ):
        s.exchange(s.confirm(attempt))

    s = suite.sequence("versions are ordered by their numbers", SignIn(minimum_versions={"ios": "1.10+5"}))
    for version in "1.9+5", "1.10", "1.10+4.9", "1.9.99+99":
        s.visit(Attempt(version=version).target(), "HANDOFF-9")
    for attempt in [*(Attempt(version=v) for v in ("1.10+5", "01.10.0.0+5.0", "1.10.0.1", "4294967296")), ON_ANDROID]:
        s.visit(attempt.target(), attempt=attempt)


def confirmations(suite: Suite) -> None:
    s = suite.sequence("only an active account gets a form or a code", SignIn())
    for status in "unverified", "disabled":
        s.set_account(status)
        s.visit(USUAL.target(), "HANDOFF-10")
        s.confirm(refused="HANDOFF-10")

    s = suite.sequence("a form that is posted from elsewhere", SignIn())
    for origin in "null", "", "http://app.example.org", f"{ORIGIN}.evil.example", f"{ORIGIN}/", f"{ORIGIN}:443":
        s.confirm(refused="HANDOFF-11", origins=(origin,))
    s.confirm(refused="HANDOFF-11", origins=(ORIGIN, "https://evil.example"))
    s.confirm(origins=())

    s = suite.sequence("a hidden origin counts if the browser says that it is the same", SignIn())
    for site in "same-site", "cross-site", "none":
        s.confirm(refused="HANDOFF-11", origins=("null",), fetch_site=site)
    s.confirm(refused="HANDOFF-11", origins=("https://evil.example",), fetch_site="same-origin")
    s.confirm(origins=("null",), fetch_site="same-origin")

    s = suite.sequence("a form is for one request in one browser session", SignIn())
    others = [ON_ANDROID, Attempt(version="1.2.0+8"), Attempt(verifier="a" * 43), Attempt(state="a" * 22)]
    browsers = [
        BROWSER | {"account": "bob"},
        BROWSER | {"secret": "cookie-2"},
        {"account": "alicec", "secret": "ookie-1"},
    ]
    for form in ["", *map(s.form, others), *(s.form(browser=browser) for browser in browsers)]:
        s.confirm(refused="HANDOFF-12", body=f"confirmation={form}&decision=allow")
    s.confirm(refused="HANDOFF-12", body="decision=allow")
    s.confirm(refused="HANDOFF-12", body=f"confirmation={s.form()}&decision=deny&decision=allow")

    s = suite.sequence("a form lasts 600 seconds", SignIn())
    body = f"confirmation={s.form()}&decision=allow"
    s.wait(599)
    s.confirm(body=body)
    s.wait(1)
    s.confirm(refused="HANDOFF-13", body=body)

    s = suite.sequence("a form outlives a rotation until its key is retired", SignIn())
    body = f"confirmation={s.form()}&decision=allow"
    s.set_keys(BOTH_KEYS)
    s.confirm(body=body)
    s.set_keys(NEW_KEYS)
    s.confirm(refused="HANDOFF-12", body=body)

    s = suite.sequence("anything but allow is a denial", SignIn(), near="HANDOFF-12")
    for decision in "&decision=deny", "&decision=Allow", "&decision", "":
        s.confirm(body=f"confirmation={s.form()}{decision}", denied=True)


def limits(suite: Suite) -> None:
    s = suite.sequence(
        "codes are counted by account", SignIn(limits={"handoff_codes": {"count": 1, "window_seconds": 600}})
    )
    s.confirm(body=f"confirmation={s.form()}", denied=True)
    s.confirm()
    s.wait(599)
    s.confirm(refused=refusal("HANDOFF-14", retry_after_seconds=1))
    s.confirm(browser=BOBS_BROWSER)
    s.wait(1)
    s.confirm()

    s = SignIn(limits={"handoff_exchanges": {"count": 1, "window_seconds": 60}})
    suite.sequence("exchanges are counted by address, failed ones too", s)
    first, second = s.confirm(), s.confirm()
    s.exchange(claiming(first, verifier="a" * 43), "HANDOFF-24")
    s.wait(59)
    s.exchange(first, refusal("HANDOFF-15", retry_after_seconds=1))
    s.address = "192.0.2.2"
    s.exchange(first)
    s.wait(1)
    s.exchange(second)


def exchanges(suite: Suite) -> None:
    s = suite.sequence("the example of RFC 7636, once", SignIn())
    s.visit(USUAL.target(code_challenge=CHALLENGE))
    grant = s.confirm()
    session = s.exchange(grant)
    s.exchange(grant, "HANDOFF-21")
    s.use(session)
    s.pay(session)

    s = suite.sequence("an exchange is at most 4,096 bytes", SignIn())
    grant = s.confirm()
    body = json_text({"code": grant.code, "codeVerifier": VERIFIER, "unknown": 1}).encode()
    s.exchange(grant, "HANDOFF-16", request=s.exchanging(grant, body=padded_to(4097)(body)))
    s.exchange(grant, request=s.exchanging(grant, body=padded_to(4096)(body)))

    s = suite.sequence("binding that is required", SignIn())
    grant = s.confirm()
    s.exchange(grant, "HANDOFF-17", phone=None)
    s.exchange(grant)

    s = suite.sequence("a failed proof never falls back to an unbound session", SignIn(binding="optional"))
    grant = s.confirm()
    s.exchange(grant, "REQUEST-13", request=s.exchanging(grant, spoil=Spoil(signer=STRANGER)))
    s.exchange(grant, "REQUEST-2", request=s.exchanging(grant).setting("X-Access-Proof", None))
    for header in "Authorization", "X-Access-Proof", "X-Access-Signature":
        s.exchange(grant, "SESSION-1", request=s.exchanging(grant, None).adding(header, ""))
    s.exchange(grant, "SESSION-3", request=s.exchanging(grant).setting("Authorization", "Bearer token-alice"))
    s.exchange(grant, phone=None)

    s = suite.sequence("malformed headers of an exchange", SignIn())
    grant = s.confirm()
    for name, values in ("X-Client", ["", "iOS", "ios, ios"]), ("X-App-Version", NO_VERSIONS):
        s.exchange(grant, "HANDOFF-18", request=s.exchanging(grant).repeating(name))
        for value in [None, *values]:
            s.exchange(grant, "HANDOFF-18", request=s.exchanging(grant).setting(name, value))
    s.exchange(grant)

    s = suite.sequence("malformed bodies of an exchange", SignIn())
    grant = s.confirm()
    usual = {"code": grant.code, "codeVerifier": VERIFIER}
    bodies: list[Json] = [
        b"",
        [usual],
        f"code={grant.code}&codeVerifier={VERIFIER}".encode(),
        json_text(usual).replace("{", f'{{"code":"{grant.code}",').encode(),
        {"code": grant.code, "code_verifier": VERIFIER},
        *(
            usual | {"code": code}
            for code in (ABSENT, None, [grant.code], grant.code + "=", with_unused_bit(grant.code))
        ),
        *(usual | {"codeVerifier": text} for text in (None, VERIFIER + "\n", VERIFIER + "=", VERIFIER + "é")),
    ]
    for each in bodies:
        s.exchange(grant, "HANDOFF-18", request=s.exchanging(grant, body=each))
    s.exchange(grant, request=s.exchanging(grant).adding("Content-Type", "text/plain"))

    s = suite.sequence("a verifier has 43 to 128 characters, even if its hash is right", SignIn())
    for length, refused in (42, "HANDOFF-18"), (43, None), (128, None), (129, "HANDOFF-18"):
        s.exchange(s.confirm(Attempt(verifier="-._~".ljust(length, "z"))), refused)

    s = suite.sequence("an exchange is not an account's call", SignIn())
    session, grant = s.exchange(s.confirm()), s.confirm()
    request = s.proved(Operation.post(EXCHANGE, {"code": grant.code, "codeVerifier": VERIFIER}), session.on(IPHONE))
    s.exchange(grant, "SESSION-3", request=request.adding("X-Client", "ios").adding("X-App-Version", USUAL.version))


def grants(suite: Suite) -> None:
    s = suite.sequence("a code that was never issued", SignIn())
    grant = s.confirm()
    for code in base64url(derive("no code")), base64url(sha256(grant.code.encode())):
        s.exchange(replace(grant, code=code), "HANDOFF-19")

    s = suite.sequence("a code lasts 120 seconds", SignIn())
    first, second = s.confirm(), s.confirm()
    s.wait(119)
    s.exchange(first)
    s.wait(1)
    s.exchange(second, "HANDOFF-20")
    s.exchange(first, "HANDOFF-20")

    s = suite.sequence("a code is for one client, by its header and by its installation", SignIn(ANDROID))
    grant = s.confirm()
    s.exchange(claiming(grant, client="android"), "HANDOFF-22")
    s.exchange(grant, "HANDOFF-22", ANDROID)
    s.exchange(claiming(grant, client="android"), "HANDOFF-22", ANDROID)
    s.exchange(grant)

    s = suite.sequence("a code is for one version, as text", SignIn())
    grant = s.confirm()
    for version in "1.2.0+8", "1.2.0", "1.2+7", "01.2.0+7", "1.2.0+7.0":
        s.exchange(claiming(grant, version=version), "HANDOFF-23")
    s.exchange(grant)

    s = suite.sequence("a wrong verifier leaves the code for the right one", SignIn())
    grant = s.confirm()
    for verifier in CHALLENGE, VERIFIER.lower(), with_unused_bit(VERIFIER), VERIFIER + "A":
        s.exchange(claiming(grant, verifier=verifier), "HANDOFF-24")
    s.exchange(grant)

    s = suite.sequence("the site or the account changes after the code is made", SignIn())
    grant = s.confirm()
    s.set_site(platforms=["android"])
    s.exchange(grant, "HANDOFF-25")
    s.set_site(minimum_versions={"ios": "1.2.0+8"})
    s.exchange(grant, "HANDOFF-25")
    s.set_site(minimum_versions={"ios": "1.2.0+7"})
    for status in "unverified", "disabled":
        s.set_account(status)
        s.exchange(grant, "HANDOFF-26")
    s.set_account("active")
    s.exchange(grant)


def races(suite: Suite) -> None:
    s = suite.sequence("a code expires while the host answers", SignIn())
    s.exchange(s.confirm(), "HANDOFF-20")
    with s.meanwhile("account_status"):
        s.wait(120)

    s = suite.sequence("of two exchanges at once, one wins", SignIn())
    grant = s.confirm()
    s.exchange(grant, "HANDOFF-21")
    with s.meanwhile("account_status"):
        session = s.exchange(grant)
    s.use(session)

    s = suite.sequence("a code is revoked during its exchange", SignIn())
    s.exchange(s.confirm(), "HANDOFF-21")
    with s.meanwhile("account_status"):
        s.act("revoke", account="alice")


def sessions(suite: Suite) -> None:
    s = suite.sequence("a token that is missing, repeated or unknown", SignIn(binding="optional"))
    grant = s.confirm()
    session = s.exchange(grant, phone=None)
    s.get(SESSION, "SESSION-1")
    request = Request("GET", SESSION, b"").adding("Authorization", f"Bearer {session.token}")
    s.send(request.repeating("Authorization"), "MESSAGE-4")
    for token in f"handoff_{grant.code}", session.token.removeprefix("handoff_"), with_unused_bit(session.token):
        s.use(replace(session, token=token), "HANDOFF-27")
    s.use(session)

    s = suite.sequence("a session lasts twelve hours from its exchange", SignIn())
    grant = s.confirm()
    s.wait(100)
    session = s.exchange(grant)
    s.wait(43_199)
    s.use(session)
    s.pay(session)
    s.wait(1)
    s.use(session, "HANDOFF-28")
    s.pay(session, "HANDOFF-28")

    s = suite.sequence("a copy of a bound token is useless", SignIn(ANDROID, binding="optional"))
    session = s.exchange(s.confirm())
    for method in "GET", "DELETE":
        s.use(replace(session, phone=None), "REQUEST-2", method)
        s.use(replace(session, phone=ANDROID), "REQUEST-5", method)
        s.use(replace(session, phone=replace(IPHONE, key=STRANGER)), "REQUEST-13", method)
    s.pay(session, "REQUEST-5", ANDROID)
    s.use(session)

    s = suite.sequence(
        "an unbound session approves nothing, and stops once binding is required", SignIn(binding="optional")
    )
    session = s.exchange(s.confirm(), phone=None)
    s.pay(session, "SESSION-8")
    s.set_site()
    s.use(session, "HANDOFF-30")
    s.use(session, method="DELETE")

    s = suite.sequence("the version and the account are weighed at every use", SignIn())
    session = s.exchange(s.confirm())
    s.set_site(minimum_versions={"ios": "1.2.1"})
    s.use(session, "HANDOFF-31")
    s.pay(session, "HANDOFF-31")
    s.set_site()
    s.set_account("disabled")
    s.use(session, "HANDOFF-32")
    s.pay(session, "HANDOFF-32")
    s.set_account("active")
    s.use(session)


def revocations(suite: Suite) -> None:
    s = suite.sequence("each use starts the idle time again", SignIn(idle_seconds=300))
    session = s.exchange(s.confirm())
    for _ in range(2):
        s.wait(299)
        s.use(session)
    s.wait(300)
    s.use(session, "HANDOFF-33")
    s.pay(session, "HANDOFF-33")

    s = suite.sequence("signing out ends one session", SignIn())
    session, other = s.exchange(s.confirm()), s.exchange(s.confirm())
    s.use(session, method="DELETE")
    s.use(session, "HANDOFF-29")
    s.use(session, "HANDOFF-29", "DELETE")
    s.pay(session, "HANDOFF-29")
    s.use(other)

    s = suite.sequence("revoking an account ends its sessions and its codes", SignIn())
    session, grant, bobs = s.exchange(s.confirm()), s.confirm(), s.exchange(s.confirm(browser=BOBS_BROWSER))
    s.act("revoke", account="alice")
    s.use(session, "HANDOFF-29")
    s.exchange(grant, "HANDOFF-21")
    s.use(bobs)
    s.exchange(s.confirm())
