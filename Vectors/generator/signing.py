"""P-256 keys that follow from their names, and signatures by RFC 6979."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from wire import Object, base64url, derive, digest, write

PRIME = 2**256 - 2**224 + 2**192 + 2**96 - 1
ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
CURVE_B = 0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B


def der_element(tag: int, content: bytes) -> bytes:
    size = len(content).to_bytes((len(content).bit_length() + 7) // 8 or 1)
    return bytes([tag] if len(content) < 0x80 else [tag, 0x80 + len(size)]) + size + content


def der_integer(value: int, size: int | None = None) -> bytes:
    return der_element(0x02, value.to_bytes(size or value.bit_length() // 8 + 1))


def der_sequence(*elements: bytes) -> bytes:
    return der_element(0x30, b"".join(elements))


@dataclass(frozen=True)
class Signature:
    r: int
    s: int

    @property
    def der(self) -> bytes:
        return der_sequence(der_integer(self.r), der_integer(self.s))

    @property
    def low(self) -> "Signature":
        return Signature(self.r, min(self.s, ORDER - self.s))

    @property
    def high(self) -> "Signature":
        return Signature(self.r, max(self.s, ORDER - self.s))


def coordinate(value: int, size: int = 32) -> str:
    return base64url(value.to_bytes(size))


def jwk(x: int, y: int) -> Object:
    return {"crv": "P-256", "kty": "EC", "x": coordinate(x), "y": coordinate(y)}


def point_with_small_x() -> tuple[int, int]:
    """A point whose x still fits in 32 bytes after the prime is added."""
    squares = ((x, (x**3 - 3 * x + CURVE_B) % PRIME) for x in count(1))
    x, square = next((x, square) for x, square in squares if pow(square, (PRIME - 1) // 2, PRIME) == 1)
    return x, pow(square, (PRIME + 1) // 4, PRIME)


@dataclass(frozen=True)
class Key:
    name: str

    @staticmethod
    def first(suits: Callable[["Key"], bool]) -> "Key":
        return next(filter(suits, (Key(f"candidate {number}") for number in count())))

    @cached_property
    def _private(self) -> ec.EllipticCurvePrivateKey:
        return ec.derive_private_key(int.from_bytes(derive(f"key {self.name}")) % ORDER, ec.SECP256R1())

    @property
    def x(self) -> int:
        return self._private.public_key().public_numbers().x

    @property
    def y(self) -> int:
        return self._private.public_key().public_numbers().y

    @property
    def jwk(self) -> Object:
        return jwk(self.x, self.y)

    @property
    def thumbprint(self) -> str:
        return digest(write(self.jwk).encode())

    def sign(self, data: bytes) -> Signature:
        der = self._private.sign(data, ec.ECDSA(hashes.SHA256(), deterministic_signing=True))
        return Signature(*decode_dss_signature(der))
