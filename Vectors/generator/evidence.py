"""What an app puts in an `attestation` object. Each is sound until one of its members is replaced."""

import base64
from dataclasses import dataclass, field, replace
from typing import Protocol

import android
import apple
import play
from attesting import b64
from signing import Key
from wire import Object, replacing, sha256

# One certificate under the root, which is left off, keeps the files small.
ISSUER = replace(android.BATCH, issuer=android.ROOT.subject)
CHAIN = android.Chain(certificates=(android.LEAF, ISSUER))


@dataclass(frozen=True)
class Binding:
    challenge: str
    # What follows the challenge and a dot.
    suffix: str
    made_at: int

    @property
    def text(self) -> bytes:
        return f"{self.challenge}.{self.suffix}".encode()

    @property
    def hash(self) -> bytes:
        return sha256(self.text)


class Evidence(Protocol):
    """Some members of an `attestation` object. One object may be made of several."""

    def members(self, binding: Binding) -> Object: ...


def category(number: int) -> bytes:
    """The extensions in which a build says how it is signed."""
    return apple.cbor({"apple_validation_category_01": number})


def _of_an_iphone(binding: Binding) -> Object:
    return {"platform": "ios", "challenge": binding.challenge, "keyId": b64(apple.KEY_ID)}


@dataclass(frozen=True)
class NewKey:
    attestation: apple.Attestation = field(default_factory=apple.Attestation)
    receipt: apple.Receipt | None = field(default_factory=apple.Receipt)
    receipt_age: int = 0

    def members(self, binding: Binding) -> Object:
        made = base64.b64decode(replace(self.attestation, signed_hash=binding.hash).json["attestation"])
        if self.receipt:
            receipt = replace(self.receipt, made_at=binding.made_at - self.receipt_age).json["receipt"]
            name = apple.cbor("receipt")
            made = replacing(name + apple.cbor(b""), name + apple.cbor(base64.b64decode(receipt)))(made)
        return _of_an_iphone(binding) | {"attestation": b64(made)}


@dataclass(frozen=True)
class Asserted:
    counter: int
    extensions: bytes = b""
    app: str = apple.APP
    signer: Key = apple.KEY

    def members(self, binding: Binding) -> Object:
        data = sha256(self.app.encode()) + b"\x40" + self.counter.to_bytes(4) + self.extensions
        signature = self.signer.sign(sha256(data + binding.hash)).der
        made = apple.cbor({"signature": signature, "authenticatorData": data})
        return _of_an_iphone(binding) | {"assertion": b64(made)}


@dataclass(frozen=True)
class Keystore:
    chain: android.Chain = CHAIN
    is_hashed: bool = True

    def members(self, binding: Binding) -> Object:
        chain = replace(self.chain, challenge=binding.hash if self.is_hashed else binding.text)
        return {"platform": "android", "challenge": binding.challenge, "certificateChain": chain.json["chain"]}


@dataclass(frozen=True)
class ClassicToken:
    # Parts of the verdict, in place of a clean phone's.
    parts: Object = field(default_factory=dict)

    def members(self, binding: Binding) -> Object:
        token = play.Token(verdict=play.clean_verdict(binding.hash, binding.made_at) | self.parts)
        return {"platform": "android", "challenge": binding.challenge, "integrityToken": token.text}


class StandardToken:
    """Only Google's answer says what it holds."""

    def members(self, binding: Binding) -> Object:
        return {"platform": "android", "challenge": binding.challenge, "integrityToken": "standard"}


@dataclass(frozen=True)
class Unavailable:
    cause: str
    platform: str = "android"

    def members(self, binding: Binding) -> Object:
        return {"platform": self.platform, "unavailable": self.cause}


NEW_KEY = NewKey()
DEVELOPMENT_KEY = NewKey(apple.Attestation(aaguid=b"appattestdevelop"))
SOUND = Keystore()
UNLOCKED = Keystore(replace(CHAIN, hardware=android.root_of_trust(locked=0)))
UNSUPPORTED = Unavailable("unsupported")
SIMULATOR = Unavailable("simulator", "ios")
