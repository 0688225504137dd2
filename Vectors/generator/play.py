"""Classic Play Integrity tokens. A token is that of a clean phone until one of its members is replaced."""

import base64
import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from android import CHALLENGE, PACKAGE, SIGNER
from attesting import b64
from certificates import key_info
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.keywrap import aes_key_wrap
from script import START
from signing import Key, Signature
from wire import Json, Object, base64url, derive

DECRYPTION_KEY = derive("Play decryption key")
GOOGLE = Key("Play verification key")
KEYS: Object = {"decryption_key": b64(DECRYPTION_KEY), "verification_key": b64(key_info(GOOGLE))}
PARTS = ("header", "wrapped key", "IV", "ciphertext", "tag")


def request_details(challenge: bytes = CHALLENGE, package: str = PACKAGE, at: int = START) -> Object:
    nonce = base64.urlsafe_b64encode(challenge).decode()
    return {"requestPackageName": package, "timestampMillis": str(at * 1000), "nonce": nonce}


def clean_verdict(challenge: bytes = CHALLENGE, at: int = START) -> Object:
    return {
        "requestDetails": request_details(challenge, at=at),
        "appIntegrity": {
            "appRecognitionVerdict": "PLAY_RECOGNIZED",
            "packageName": PACKAGE,
            "certificateSha256Digest": [base64url(SIGNER)],
            "versionCode": "42",
        },
        "deviceIntegrity": {"deviceRecognitionVerdict": ["MEETS_DEVICE_INTEGRITY"]},
    }


def side_by_side(signature: Signature) -> bytes:
    return signature.r.to_bytes(32) + signature.s.to_bytes(32)


def _text(value: Json) -> bytes:
    """As Google writes JSON, with each equals sign escaped."""
    return json.dumps(value, separators=(",", ":")).replace("=", "\\u003d").encode()


@dataclass(frozen=True)
class Token:
    verdict: Json = field(default_factory=clean_verdict)
    signed_header: Object = field(default_factory=lambda: {"alg": "ES256"})
    signer: Key = GOOGLE
    spell_signature: Callable[[Signature], bytes] = side_by_side
    header: Object = field(default_factory=lambda: {"alg": "A256KW", "enc": "A256GCM"})
    decryption_key: bytes = DECRYPTION_KEY
    # What becomes of the signed text before it is encrypted, and of the token afterwards.
    change_signed: Callable[[str], str] = str
    change: Callable[[str], str] = str
    # The server's side.
    challenge: bytes = CHALLENGE
    apps: tuple[tuple[str, bytes], ...] = ((PACKAGE, SIGNER),)
    policy: Object | None = None

    def saying(self, part: str, **members: Json) -> "Token":
        """With these members of one part of the verdict. One that is `None` is left out."""
        merged = self.verdict.get(part, {}) | members
        kept = {name: value for name, value in merged.items() if value is not None}
        return replace(self, verdict=self.verdict | {part: kept})

    def with_part(self, index: int, change: Callable[[bytes], bytes]) -> "Token":
        def changed(text: str) -> str:
            parts = text.split(".")
            parts[index] = base64url(change(base64.urlsafe_b64decode(parts[index] + "==")))
            return ".".join(parts)

        return replace(self, change=changed)

    @property
    def message(self) -> str:
        return f"{base64url(_text(self.signed_header))}.{base64url(_text(self.verdict))}"

    @property
    def text(self) -> str:
        signature = self.spell_signature(self.signer.sign(self.message.encode()))
        signed = self.change_signed(f"{self.message}.{base64url(signature)}")
        content_key = derive(f"content key of {signed}")
        iv = derive(f"IV of {signed}")[:12]
        header = base64url(_text(self.header))
        sealed = AESGCM(content_key).encrypt(iv, signed.encode(), header.encode())
        parts = (aes_key_wrap(self.decryption_key, content_key), iv, sealed[:-16], sealed[-16:])
        return self.change(".".join([header, *map(base64url, parts)]))

    @property
    def json(self) -> Object:
        return {
            "kind": "play_integrity",
            "at": START,
            **KEYS,
            "token": self.text,
            "challenge": b64(self.challenge),
            "apps": [{"package": package, "signer": signer.hex()} for package, signer in self.apps],
            **({"policy": self.policy} if self.policy else {}),
        }


def flip_a_bit(data: bytes) -> bytes:
    return data[:-1] + bytes([data[-1] ^ 1])
