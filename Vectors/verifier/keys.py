"""Public keys and their signatures: encodings.md."""

from dataclasses import dataclass

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from encoding import Object, read_base64url, sha256
from refusals import Refusal, check


@dataclass(frozen=True)
class PublicKey:
    point: ec.EllipticCurvePublicKey
    thumbprint: bytes

    def signed(self, data: bytes, signature: str) -> bool:
        try:
            # OpenSSL takes only strict DER, and either `s`.
            self.point.verify(read_base64url(signature) or b"", data, ec.ECDSA(SHA256()))
        except InvalidSignature:
            return False
        return True


def read_key(jwk: Object) -> PublicKey:
    check(jwk.get("kty") == "EC" and jwk.get("crv") == "P-256" and jwk.get("alg", "ES256") == "ES256", "KEY-1")
    x, y = _coordinate(jwk.get("x")), _coordinate(jwk.get("y"))
    try:
        # Unlike a pair of numbers, an encoded point is never reduced modulo the prime.
        point = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), b"\x04" + x + y)
    except ValueError:
        raise Refusal("KEY-3") from None
    return PublicKey(point, sha256(f'{{"crv":"P-256","kty":"EC","x":"{jwk["x"]}","y":"{jwk["y"]}"}}'.encode()))


def _coordinate(value: object) -> bytes:
    data = isinstance(value, str) and read_base64url(value)
    if not data or len(data) != 32:
        raise Refusal("KEY-2")
    return data
