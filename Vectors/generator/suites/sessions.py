"""Steps 1 to 5 of the request proof: docs/spec/requests.md."""

from dataclasses import replace

import forgeries
from cast import ALICE, ANDROID, IPHONE, PAYOUT, USURPER, InstallationSession, Operation
from scenario import ENTER_PIN, REENROL, SET_PIN
from script import START
from sealing import BOTH_KEYS, NEW_KEYS, fields
from suite import Suite
from wire import derive_id

TOKEN = ALICE.token


def write(suite: Suite) -> None:
    headers(suite)
    kinds(suite)
    installation_tokens(suite)
    installations(suite)


def _spaced_to(size: int) -> str:
    return "Bearer".ljust(size - len(TOKEN)) + TOKEN


def headers(suite: Suite) -> None:
    for name, value in {
        "the scheme in mixed case": f"bEARER {TOKEN}",
        "spaces around and between": f"  Bearer   {TOKEN} ",
        "16,384 bytes": _spaced_to(16_384),
    }.items():
        s = suite.scenario(f"Authorization with {name}", near="SESSION-1")
        s.route(s.proved().setting("Authorization", value))

    for name, bad in {
        "no line": None,
        "an empty value": "",
        "no token": "Bearer ",
        "no scheme": TOKEN,
        "another scheme": f"Basic {TOKEN}",
        "a longer scheme": f"Bearers {TOKEN}",
        "a third word": f"Bearer {TOKEN} {TOKEN}",
        "a tab between": f"Bearer\t{TOKEN}",
        "a no-break space between": f"Bearer\u00a0{TOKEN}",
        "16,385 bytes": _spaced_to(16_385),
    }.items():
        s = suite.scenario(f"Authorization with {name}")
        s.route(s.proved().setting("Authorization", bad), "SESSION-1")

    s = suite.scenario("Authorization twice")
    s.route(s.proved().repeating("Authorization"), "MESSAGE-4")


def kinds(suite: Suite) -> None:
    s = suite.scenario("an installation session on a host's route, before it is opened")
    s.route(s.proved(session=s.installation_session()), "SESSION-2")
    s.route(s.proved(session=InstallationSession("nis~", IPHONE)), "SESSION-2")

    for path in SET_PIN, ENTER_PIN, REENROL:
        s = suite.scenario(f"an installation session on {path}")
        s.send(s.proved(Operation.post(path, {}), s.installation_session()), "SESSION-2")

    s = suite.scenario("an account session at sign-in, before it is looked up")
    s.sign_in(ALICE, "SESSION-3")
    s.sign_in(replace(ALICE, token="token-unknown"), "SESSION-3")

    s = suite.scenario("the prefix of an installation token is in lower case")
    session = s.installation_session()
    s.scan_challenge(replace(session, token="NIS" + session.token[3:]), "SESSION-7")

    s = suite.scenario("a token that the host does not know")
    s.route(s.proved(session=replace(ALICE, token="token-unknown")), "SESSION-7")
    s.route(s.proved(session=replace(ALICE, token=TOKEN.upper())), "SESSION-7")

    s = suite.scenario("a session that names no installation", [replace(ALICE, is_bound=False)])
    s.route(s.proved(), "SESSION-8")


def installation_tokens(suite: Suite) -> None:
    content = fields(derive_id("challenge"), IPHONE.identity, START + 600)
    for rule, tokens in {
        "SESSION-4": forgeries.not_ours("installation-session", content) | {"nothing after its prefix": ""},
        "SESSION-5": forgeries.of_unknown_key("installation-session"),
    }.items():
        for name, token in tokens.items():
            suite.scenario(f"a token with {name}").sign_in(InstallationSession(f"nis~{token}", IPHONE), rule)

    s = suite.scenario("an installation session lasts 599 seconds, which is checked before its installation")
    session = s.prove_key(s.key_challenge())
    s.wait(599)
    s.sign_in(session)
    s.wait(1)
    s.sign_in(session, "SESSION-6")
    s.act("erase", IPHONE)
    s.sign_in(session, "SESSION-6")

    s = suite.scenario("an installation session outlives a rotation, but not its key")
    session = s.prove_key(s.key_challenge())
    s.set_keys(BOTH_KEYS)
    s.sign_in(session)
    s.set_keys(NEW_KEYS)
    s.sign_in(session, "SESSION-5")
    s.wait(600)
    s.sign_in(session, "SESSION-5")


def installations(suite: Suite) -> None:
    s = suite.scenario("sessions of an erased installation")
    session = s.installation_session()
    s.act("erase", IPHONE)
    s.sign_in(session, "INSTALLATION-1")
    s.route(s.proved(), "INSTALLATION-1")

    s = suite.scenario("a key that takes over an ID does not get its sessions")
    session = s.installation_session()
    s.act("erase", IPHONE)
    s.register(USURPER)
    s.prove_key(s.key_challenge(USURPER))
    s.sign_in(replace(session, phone=USURPER), "INSTALLATION-2")
    s.route(s.proved(session=replace(ALICE, phone=USURPER)), "INSTALLATION-2")
    s.switch_off(USURPER)
    s.route(s.proved(), "INSTALLATION-2")

    for code, rule in ("installation_inactive", "INSTALLATION-3"), ("device_inactive", "INSTALLATION-4"):
        s = suite.scenario(f"switched off as {code}, and on again", [ALICE, ANDROID])
        request = s.proved()
        s.switch_off(IPHONE, code)
        s.route(request, rule)
        s.sign_in(s.installation_session(), rule)
        s.sign_in(s.installation_session(ANDROID))
        s.act("switch_on", IPHONE)
        s.route(request)

    s = suite.scenario("registered anew, and not proved since")
    session = s.prove_key(s.key_challenge())
    s.act("erase", IPHONE)
    s.register(IPHONE)
    s.sign_in(session, "SESSION-9")
    s.route(s.proved(), "SESSION-10")

    s = suite.scenario(
        "unproved, after switched off and before the path", [replace(IPHONE, proved=False), ALICE], path_prefix="/api"
    )
    s.route(replace(s.proved(), target=PAYOUT.path), "SESSION-10")
    s.switch_off(IPHONE)
    s.route(s.proved(), "INSTALLATION-3")

    s = suite.scenario("erased just before the account is linked")
    s.route(s.proved(), "INSTALLATION-1")
    with s.meanwhile("link"):
        s.act("erase", IPHONE)

    s = suite.scenario("another key takes the ID just before the account is linked")
    s.route(s.proved(), "INSTALLATION-1")
    with s.meanwhile("link"):
        s.act("erase", IPHONE)
        s.register(USURPER)
