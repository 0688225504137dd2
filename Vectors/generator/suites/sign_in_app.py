"""The app's checks of the configuration and the callback: docs/spec/handoff.md."""

from handoff import AUTHORIZE, CALLBACK, CHALLENGE, EXCHANGE, ORIGIN, STATE, USUAL, VERIFIER, configuration
from spec import HANDOFF
from suite import Suite
from wire import ABSENT, Json, Object, Raw, base64url, derive, padded_to, with_unused_bit
from wire import write as json_text

APP = {"origin": ORIGIN, "client": USUAL.client, "version": USUAL.version, "verifier": VERIFIER, "state": STATE}
CODE = base64url(derive("code"))
QUERY = f"code={CODE}&state={STATE}"
URL = f"{ORIGIN}{CALLBACK}?{QUERY}"


def write(suite: Suite) -> None:
    suite.declare("app_configuration", {rule for rule in HANDOFF if rule.startswith("CONFIG")})
    suite.declare("app_callback", {rule for rule in HANDOFF if rule.startswith("CALLBACK")})
    configurations(suite)
    callbacks(suite)


def configurations(suite: Suite) -> None:
    def add(name: str, document: Json, expect: Object, near: str | None = None) -> None:
        text = document.decode() if isinstance(document, bytes) else json_text(document)
        members = {"kind": "app_configuration", "app": APP, "configuration": text, "expect": expect}
        suite.add(f"a configuration {name}", members, near)

    def opens(path: str = AUTHORIZE) -> Object:
        return {"accepted": True, "url": ORIGIN + USUAL.target(code_challenge=CHALLENGE).replace(AUTHORIZE, path)}

    usual = configuration()
    text = json_text(usual).encode()
    add("gives the challenge of RFC 7636", usual, opens(), "CONFIG-5")
    add("with unknown members", configuration(clients=["tv", "ios"], more=1) | {"more": 1}, opens(), "CONFIG-3")
    add("with another path", configuration(authorizationPath="/a/b.c"), opens("/a/b.c"), "CONFIG-6")
    add("with no minimums", configuration(minimumAppVersions=ABSENT), opens(), "CONFIG-7")
    add("at the minimum", configuration(minimumAppVersions={"ios": "1.2+7", "android": "9"}), opens(), "CONFIG-7")
    add("of 65,536 bytes", padded_to(65_536)(text), opens(), "CONFIG-1")
    add("of 65,537 bytes", padded_to(65_537)(text), HANDOFF["CONFIG-1"])
    add("that is a page", b"<html></html>", HANDOFF["CONFIG-1"])
    add("with a member twice", text.replace(b"{", b'{"contractVersion":2,', 1), HANDOFF["CONFIG-1"])

    no_paths = [
        "",
        "/",
        "a",
        "//evil.example",
        "/a/",
        "/a/../b",
        "/a?b",
        "/a#b",
        "/%61",
        "@evil.example/a",
        f"{ORIGIN}/a",
    ]
    spoiled: list[tuple[str, str, list[Json]]] = [
        ("contractVersion", "CONFIG-1", [ABSENT, "2", Raw("2.0")]),
        ("contractVersion", "CONFIG-2", [1, 3]),
        ("authentication", "CONFIG-3", [ABSENT]),
        ("enabled", "CONFIG-3", [ABSENT, False, "true", 1]),
        ("clients", "CONFIG-3", [["android"], ["iOS"], "ios"]),
        ("origin", "CONFIG-4", [None, f"{ORIGIN}/", f"{ORIGIN}.evil.example", "http://app.example.org"]),
        ("codeChallengeMethods", "CONFIG-5", [ABSENT, ["plain"], "S256"]),
        ("authorizationPath", "CONFIG-6", [ABSENT, *no_paths]),
        ("exchangePath", "CONFIG-6", [ABSENT, "//evil.example", ".evil.example/a"]),
        ("minimumAppVersions", "CONFIG-7", [{"ios": "1.2.0+8"}, {"ios": "1.2.0+10"}, {"ios": "1.10"}]),
    ]
    for member, rule, values in spoiled:
        for value in values:
            document = usual | {member: value} if member in usual else configuration(**{member: value})
            add(f"whose {member} is {'absent' if value is ABSENT else json_text(value)}", document, HANDOFF[rule])


def callbacks(suite: Suite) -> None:
    def add(name: str, urls: list[str], expect: Object, near: str | None = None, begun: bool = True) -> None:
        members: Object = {"kind": "app_callback", "app": APP}
        members |= {"configuration": json_text(configuration())} if begun else {}
        suite.add(f"a callback {name}", members | {"callbacks": urls, "expect": expect}, near)

    def at(authority: str) -> str:
        return URL.replace("app.example.org", authority)

    def asking(query: str) -> str:
        return URL.replace(QUERY, query)

    exchange = {
        "accepted": True,
        "url": ORIGIN + EXCHANGE,
        "headers": {"Content-Type": "application/json", "X-Client": USUAL.client, "X-App-Version": USUAL.version},
        "body": {"code": CODE, "codeVerifier": VERIFIER},
    }
    add("as the server writes it", [URL], exchange, "CALLBACK-10")
    add("in another order, with more", [asking(f"state={STATE}&&x=a@b:c/d?e&code={CODE}")], exchange, "CALLBACK-5")
    add("with an escaped letter", [URL.replace("code=", "%63ode=")], exchange, "CALLBACK-9")
    add("of 4,096 bytes", [f"{URL}&x=".ljust(4096, "a")], exchange, "CALLBACK-2")
    add("that nobody began", [URL], HANDOFF["CALLBACK-1"], begun=False)
    add("a second time", [URL, URL], HANDOFF["CALLBACK-1"])
    add("after a wrong one", [at("evil.example"), URL], HANDOFF["CALLBACK-1"])

    refused = {
        "CALLBACK-2": {
            "of 4,097 bytes": f"{URL}&x=".ljust(4097, "a"),
            "after a space": f" {URL}",
            "before a line feed": f"{URL}\n",
            "with a tab in its host": at("app.exam\tple.org"),
            "with a Cyrillic letter": at("\u0430pp.example.org"),
            "with a delete character": f"{URL}&x=\x7f",
        },
        "CALLBACK-3": {
            "over HTTP": URL.replace("https", "http"),
            "with its scheme in capitals": URL.replace("https", "HTTPS"),
            "under a scheme of the app's": URL.replace("https", "wallet"),
            "that is relative": URL.removeprefix(ORIGIN),
        },
        "CALLBACK-4": {"with an empty fragment": f"{URL}#", "with its code in a fragment": URL.replace("?", "#")},
        "CALLBACK-5": {
            "with a user": at("user@app.example.org"),
            "with an empty user": at("@app.example.org"),
            "whose user looks like the host": at("app.example.org:443@evil.example"),
            "with a backslash before the user's end": at("app.example.org\\@evil.example"),
        },
        "CALLBACK-6": {f"with the port {port!r}": at(f"app.example.org:{port}") for port in ("443", "8443", "")},
        "CALLBACK-7": {
            f"at {host!r}": at(host)
            for host in (
                *("", "example.org", "a.app.example.org", "app.example.org.evil.example", "myapp.example.org"),
                *("app-example.org", "APP.example.org", "app.example.org.", "%61pp.example.org"),
            )
        },
        "CALLBACK-8": {
            f"at the path {path!r}": URL.replace(CALLBACK, path)
            for path in (
                *("", AUTHORIZE, f"{CALLBACK}/", f"{CALLBACK}d", f"{CALLBACK};a", f"/{CALLBACK}", f"/a/..{CALLBACK}"),
                *(CALLBACK.upper(), CALLBACK.replace("c", "%63")),
            )
        },
        "CALLBACK-9": {
            "with no query": ORIGIN + CALLBACK,
            "with no state": asking(f"code={CODE}"),
            "with a short state": asking(f"code={CODE}&state={STATE[:21]}"),
            "with no code": asking(f"state={STATE}"),
            "with its code twice": f"{URL}&code={CODE}",
            "with its state twice, once escaped": f"{URL}&%73tate={STATE}",
            "with a padded code": URL.replace(CODE, f"{CODE}="),
            "with an unused bit in its code": URL.replace(CODE, with_unused_bit(CODE)),
            "with a code and an error": f"{URL}&error=access_denied",
            "with a code and an empty error": f"{URL}&error",
            "with an unknown error": asking(f"error=server_error&state={STATE}"),
            "with half an escape": f"{URL}&x=%4",
        },
        "CALLBACK-10": {
            "with the start of the state": URL.replace(STATE, STATE[:-1]),
            "with more than the state": f"{URL}A",
            "with the state in another case": URL.replace(STATE, STATE.swapcase()),
            "with an unused bit in its state": URL.replace(STATE, with_unused_bit(STATE)),
            "that denies another attempt": asking(f"error=access_denied&state={'a' * 43}"),
        },
        "CALLBACK-11": {"that denies": asking(f"error=access_denied&state={STATE}")},
    }
    for rule, urls in refused.items():
        for name, url in urls.items():
            add(name, [url], HANDOFF[rule])
