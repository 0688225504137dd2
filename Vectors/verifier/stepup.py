"""Step-up proofs and re-enrolment: requests.md."""

from contextlib import suppress

from encoding import Object
from installations import check_step_up_key, read_step_up_key
from limits import check_under, count
from messages import Message, readable
from refusals import Refusal, check, need
from server import Request, Server
from sessions import Caller, check_operation, reauthenticate
from store import StepUpKey


def check_step_up(server: Server, caller: Caller, request: Request) -> StepUpKey | None:
    """The key that made a good proof, or None if there is neither header."""
    text, signature = request.header("X-Step-Up-Proof"), request.header("X-Step-Up-Signature")
    if text is None and signature is None:
        return None
    text, signature = need(text, "STEPUP-2"), need(signature, "STEPUP-2")
    step_up = need(caller.installation.links.get(caller.account) or caller.installation.step_up, "STEPUP-3")
    limits = {
        "failed_step_ups_per_account": caller.account,
        "failed_step_ups_per_installation": caller.installation.key.thumbprint,
    }
    for name, by in limits.items():
        check_under(server, name, by)
    try:
        proof = readable(text, "STEPUP-4")
        check(step_up.key.signed(proof.data, signature), "STEPUP-5")
        check(proof.integer("version") == 2, "STEPUP-6")
        check(proof.text("purpose") == "stepup", "STEPUP-7")
        check(proof.id("installation_id") == caller.installation.id, "STEPUP-8")
        check_operation(proof, caller.operation, "STEPUP-9", "STEPUP-10", "STEPUP-11", "STEPUP-12")
        check(proof.digest("access_token_sha256") == caller.token_digest, "STEPUP-13")
        check(proof.nonce("nonce") == caller.nonce, "STEPUP-14")
        check(abs(proof.integer("timestamp") - server.now()) <= 120, "STEPUP-15")
        check(proof.text("factor", "passcode|biometric") == step_up.factor, "STEPUP-16")
    except Refusal:
        for name, by in limits.items():
            with suppress(Refusal):  # A counter that has filled up since must not change this answer
                count(server, name, by)
        raise
    return step_up


def reenrol(server: Server, caller: Caller, body: Message) -> Object:
    new = read_step_up_key(body)
    offer = Message(body.members, "REENROL-1")
    text, signature = offer.text("stepup_key_proof"), offer.text("stepup_key_signature")
    check_step_up_key(new, caller.installation)
    proof = readable(text, "REENROL-1")
    check(new.key.signed(proof.data, signature), "REENROL-2")
    check(proof.integer("version") == 1, "REENROL-3")
    check(proof.text("purpose") == "stepup_reenrol", "REENROL-4")
    check(proof.id("installation_id") == caller.installation.id, "REENROL-5")
    check(proof.digest("stepup_key_thumbprint") == new.key.thumbprint, "REENROL-6")
    check(proof.nonce("nonce") == caller.nonce, "REENROL-7")
    check(abs(proof.integer("timestamp") - server.now()) <= 120, "REENROL-8")
    reauthenticate(server, caller, body)
    check(server.store.link(caller.installation, caller.account, new), "INSTALLATION-1")
    return {"stepup_key_registered": True}
