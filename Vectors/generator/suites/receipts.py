"""What a phone signed, checked with no store: docs/spec/receipts.md."""

from cast import ALICE, IPHONE, IPHONE_STEP_UP, OTHER_PAYOUTS, STRANGER
from messages import having
from receipts import receipt
from scenario import Scenario
from spec import rules_in
from suite import Suite
from wire import Json, Object, base64url, derive, derive_id, digest


def write(suite: Suite) -> None:
    suite.declare("receipt", rules_in("receipts.md", "Checking one"))
    s = Scenario([ALICE], {})
    good = receipt(s.stepped_up(), IPHONE)

    def accept(name: str, near: str, json: Object) -> None:
        step_up = IPHONE_STEP_UP.key.thumbprint if "step_up" in json else None
        expect = {"accepted": True, "key": IPHONE.key.thumbprint, "signed_at": s.now, "step_up_key": step_up}
        suite.add(name, {"kind": "receipt", "receipt": json, "expect": expect}, near)

    def refuse(name: str, rule: str, json: Object) -> None:
        suite.add(name, {"kind": "receipt", "receipt": json, "expect": {"rule": rule}})

    def altering(part: str, **members: Json) -> Object:
        return good | {part: good[part] | members}

    def without(part: str) -> Object:
        return {name: value for name, value in good.items() if name != part}

    accept("with step-up", "RECEIPT-5", good)
    accept("without step-up", "RECEIPT-2", receipt(s.proved(), IPHONE))
    accept("without its body", "RECEIPT-3", without("body"))
    accept("what is unsigned is not read", "RECEIPT-1", good | {"unsigned": [1]})

    refuse("a later format", "RECEIPT-1", good | {"receipt_format": 2})
    refuse("no request proof", "RECEIPT-1", without("request"))
    refuse("a key on another curve", "RECEIPT-1", altering("request", key=IPHONE.key.jwk | {"crv": "P-384"}))
    refuse("a padded proof", "RECEIPT-1", altering("request", proof=good["request"]["proof"] + "="))
    refuse("a proof of version 1", "RECEIPT-1", receipt(s.proved(spoil=having(version=1)), IPHONE))
    refuse("a step-up proof as the request proof", "RECEIPT-1", {"receipt_format": 1, "request": good["step_up"]})
    refuse("another key", "RECEIPT-2", altering("request", key=STRANGER.jwk))
    refuse("another proof", "RECEIPT-2", altering("request", proof=s.proved().header("X-Access-Proof")))
    refuse("another body", "RECEIPT-3", good | {"body": base64url(OTHER_PAYOUTS["body"].body)})
    refuse("another step-up key", "RECEIPT-4", altering("step_up", key=STRANGER.jwk))

    others: Object = {
        "purpose": "stepup_reenrol",
        "installation_id": str(derive_id("other")),
        "method": "PUT",
        "path": "/refunds",
        "query": "",
        "body_sha256": digest(b"other"),
        "access_token_sha256": digest(b"other"),
        "nonce": base64url(derive("other")),
    }
    for name, value in others.items():
        request = s.stepped_up(spoil=having(**{name: value}))
        refuse(f"a step-up proof with another {name}", "RECEIPT-5", receipt(request, IPHONE))
