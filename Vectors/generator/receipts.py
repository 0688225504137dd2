"""Receipts, by docs/spec/receipts.md."""

from cast import Phone
from script import Request
from wire import Object, base64url


def _signed(request: Request, name: str, key: Object) -> Object:
    return {"key": key, "proof": request.header(f"X-{name}-Proof"), "signature": request.header(f"X-{name}-Signature")}


def receipt(request: Request, phone: Phone) -> Object:
    """Its signed parts."""
    parts = {"receipt_format": 1, "request": _signed(request, "Access", phone.key.jwk), "body": base64url(request.body)}
    if phone.step_up and "X-Step-Up-Proof" in dict(request.headers):
        parts["step_up"] = _signed(request, "Step-Up", phone.step_up.key.jwk)
    return parts
