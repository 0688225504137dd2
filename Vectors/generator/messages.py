"""Signed messages, and the ways to spoil one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise

from signing import Key, Signature
from wire import Edit, Json, Object, base64url, changed, write


@dataclass(frozen=True)
class Spoil:
    """How a message departs from the usual one. A payload or signature that becomes `None` is not sent."""

    members: Object = field(default_factory=dict)
    text: Edit | None = None
    payload: Callable[[bytes], str | None] | None = None
    signer: Key | None = None
    # The message is varied until this holds for its signature.
    until: Callable[[Signature], bool] | None = None
    signature: Callable[[Signature], str | None] | None = None

    def __or__(self, other: "Spoil") -> "Spoil":
        return Spoil(
            other.members | self.members,
            self.text or other.text,
            self.payload or other.payload,
            self.signer or other.signer,
            self.until or other.until,
            self.signature or other.signature,
        )


INTACT = Spoil()

# A description, the rule that it concerns, and the spoil.
Case = tuple[str, str, Spoil]


def having(**members: Json) -> Spoil:
    return Spoil(members)


def signed(claims: Object, key: Key, spoil: Spoil) -> tuple[str | None, str | None]:
    """The payload and the signature, as they are sent."""
    for attempt in count():
        text = write(changed(claims, spoil.members) | ({"attempt": attempt} if attempt else {})).encode()
        text = spoil.text(text) if spoil.text else text
        signature = (spoil.signer or key).sign(text)
        if not spoil.until or spoil.until(signature):
            break
    payload = (spoil.payload or base64url)(text)
    return payload, spoil.signature(signature) if spoil.signature else base64url(signature.der)


def in_order(checks: list[Case]) -> Iterator[Case]:
    """Breaks each check alone, and then each together with the next, where the first must win."""
    yield from checks
    for (first, rule, spoil), (second, _, later) in pairwise(checks):
        yield f"{first}, before {second}", rule, spoil | later
