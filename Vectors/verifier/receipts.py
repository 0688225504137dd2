"""What a phone signed, checked with no store: receipts.md."""

from encoding import Object, read_base64url, sha256
from keys import PublicKey
from messages import Message, readable
from refusals import Refusal

MALFORMED = "RECEIPT-1"


class BrokenReceipt(Exception):
    """Its one argument is the rule."""


def check_receipt(json: Object) -> Object:
    """Returns what the receipt shows."""
    try:
        return _check(Message(json, "MESSAGE-3"))
    except Refusal:  # A member or a key cannot be read
        raise BrokenReceipt(MALFORMED) from None


def _check(receipt: Message) -> Object:
    _require(receipt.integer("receipt_format") == 1, MALFORMED)
    key, proof = _signed(receipt.object("request"), "RECEIPT-2")
    _require(not proof.has("purpose"), MALFORMED)
    named = _named(proof)
    shown = {"key": key.thumbprint.hex(), "signed_at": proof.integer("timestamp"), "step_up_key": None}

    if receipt.has("body"):
        body = read_base64url(receipt.text("body"))
        _require(body is not None, MALFORMED)
        _require(sha256(body or b"") == proof.digest("body_sha256"), "RECEIPT-3")

    if receipt.has("step_up"):
        key, step_up = _signed(receipt.object("step_up"), "RECEIPT-4")
        _require(step_up.text("purpose") == "stepup" and _named(step_up) == named, "RECEIPT-5")
        step_up.text("factor", "passcode|biometric")
        shown["step_up_key"] = key.thumbprint.hex()
    return shown


def _signed(part: Message, rule: str) -> tuple[PublicKey, Message]:
    key, proof = part.key("key"), readable(part.text("proof"), "MESSAGE-3")
    _require(key.signed(proof.data, part.text("signature")), rule)
    _require(proof.integer("version") == 2, MALFORMED)
    return key, proof


def _named(proof: Message) -> list[object]:
    """All that tells one request from another."""
    texts = [proof.text(name) for name in ("method", "path", "query")]
    digests = [proof.digest(name) for name in ("body_sha256", "access_token_sha256")]
    return [proof.id("installation_id"), *texts, *digests, proof.nonce("nonce")]


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise BrokenReceipt(rule)
