"""Registration and proof of possession: installations.md."""

import re
from uuid import UUID

from encoding import Object, read_base64url, write_time
from limits import count_address
from messages import Message
from refusals import Unavailable, check, need
from server import Server
from store import Installation, StepUpKey


def active(server: Server, installation_id: UUID, thumbprint: bytes | None = None) -> Installation:
    installation = need(server.store.installations.get(installation_id), "INSTALLATION-1")
    check(thumbprint in (None, installation.key.thumbprint), "INSTALLATION-2")
    _check_switched_on(server, installation.key.thumbprint)
    return installation


def _check_switched_on(server: Server, thumbprint: bytes) -> None:
    code = server.store.switched_off.get(thumbprint)
    check(code is None, "INSTALLATION-4" if code == "device_inactive" else "INSTALLATION-3")


def spend_nonce(server: Server, installation: Installation, nonce: bytes, checked_at: int, rule: str) -> None:
    check(server.store.spend_nonce(installation.key.thumbprint, nonce), rule)
    if server.now() - checked_at >= 360:  # The store may have forgotten an earlier use by now
        raise Unavailable


def read_step_up_key(body: Message) -> StepUpKey:
    key, auth = body.key("stepup_public_key"), body.object("stepup_key_auth")
    factor, mode = auth.text("factor", "passcode|biometric"), auth.text("mode", "per_use|windowed")
    window_seconds = auth.integer("window_seconds")
    check((window_seconds == 0) == (mode == "per_use"), "MESSAGE-3")
    return StepUpKey(key, factor, window_seconds)


def check_step_up_key(step_up: StepUpKey, installation: Installation) -> None:
    check(0 <= step_up.window_seconds <= 3600, "MESSAGE-3")
    check(step_up.key.thumbprint != installation.key.thumbprint, "KEY-4")


def register(server: Server, address: str, body: Message) -> Object:
    installation_id, platform = body.id("installation_id"), body.text("platform", "android|ios")
    key = body.key("public_key")
    if body.has("reinstall_hint"):  # Read but not kept, since no check uses it
        hint = body.object("reinstall_hint")
        hint.text("kind", "android_id_sha256|idfv_sha256")
        hint.digest("value")
    security = Message(body.optional("key_security", dict) or {}, body.rule)
    labels = [security.optional(name, str) or "" for name in ("security_level", "provider")]
    security.optional("hardware_backed", bool)
    step_up = read_step_up_key(body) if body.has("stepup_public_key") else None
    new = Installation(installation_id, platform, key, step_up)

    count_address(server, "registrations", address)
    check(all(re.fullmatch("[\x20-\x7e]{0,64}", label) for label in labels), "MESSAGE-3")
    if step_up:
        check_step_up_key(step_up, new)
    _check_switched_on(server, key.thumbprint)
    if not server.store.holder(key.thumbprint):
        count_address(server, "new_installations", address)
        if server.store.insert_installation(new):
            return {"installation_id": str(new.id), "stepup_key_registered": step_up is not None}

    held = need(server.store.holder(key.thumbprint), "REGISTER-1")
    thumbprints = [each.key.thumbprint for each in (held.step_up, *held.links.values()) if each]
    return {
        "installation_id": str(held.id),
        "stepup_key_registered": bool(thumbprints),
        "stepup_key_matches": step_up.key.thumbprint in thumbprints if step_up else None,
    }


def key_challenge(server: Server, address: str, body: Message) -> Object:
    installation_id = body.id("installation_id")
    count_address(server, "key_challenges", address)
    installation = active(server, installation_id)

    challenge_id, expiry = server.fresh_id(), server.now() + 120
    payload = server.keyring.seal("key-challenge", challenge_id, installation.identity, expiry, server.fresh_nonce())
    return {"challenge_id": str(challenge_id), "payload": payload, "expires_at": write_time(expiry)}


def key_proof(server: Server, address: str, body: Message) -> Object:
    installation_id, challenge_id = body.id("installation_id"), body.id("challenge_id")
    payload, signature = body.text("payload"), body.text("signature")
    count_address(server, "key_answers", address)
    installation = active(server, installation_id)
    sealed_id, identity, expiry, _ = server.keyring.open("key-challenge", payload, "POSSESSION-1", "POSSESSION-2")
    check(sealed_id == challenge_id.bytes, "POSSESSION-3")
    check(identity == installation.identity, "POSSESSION-4")
    checked_at = server.now()
    check(0 < expiry - checked_at <= 240, "POSSESSION-5")
    check(installation.key.signed(need(read_base64url(payload), "POSSESSION-1"), signature), "POSSESSION-6")
    spend_nonce(server, installation, challenge_id.bytes, checked_at, "POSSESSION-7")
    check(server.store.mark_proved(installation), "INSTALLATION-1")

    expiry = checked_at + 600
    token = server.keyring.seal("installation-session", challenge_id, identity, expiry)
    return {"device_token": "nis~" + token, "expires_at": write_time(expiry)}
