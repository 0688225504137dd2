"""X.509 certificates under roots that only the vectors trust."""

from dataclasses import dataclass
from datetime import UTC, datetime

from script import START
from signing import Key, der_element, der_integer, der_sequence

DAY = 86_400
NULL = der_element(0x05, b"")


def _base128(value: int) -> bytes:
    digits = [value >> shift & 0x7F for shift in range(0, value.bit_length() or 1, 7)]
    return bytes([digit | 0x80 for digit in reversed(digits[1:])] + digits[:1])


def oid(text: str) -> bytes:
    first, second, *rest = map(int, text.split("."))
    return der_element(0x06, b"".join(map(_base128, [first * 40 + second, *rest])))


def octets(content: bytes) -> bytes:
    return der_element(0x04, content)


def der_set(*elements: bytes) -> bytes:
    return der_element(0x31, b"".join(elements))


def explicit(tag: int, content: bytes) -> bytes:
    identifier = bytes([0xA0 + tag]) if tag < 31 else b"\xbf" + _base128(tag)
    return identifier + der_element(0, content)[1:]


ECDSA_WITH_SHA256 = der_sequence(oid("1.2.840.10045.4.3.2"))


def point(key: Key) -> bytes:
    return b"\x04" + key.x.to_bytes(32) + key.y.to_bytes(32)


def key_info(key: Key) -> bytes:
    algorithm = der_sequence(oid("1.2.840.10045.2.1"), oid("1.2.840.10045.3.1.7"))
    return der_sequence(algorithm, der_element(0x03, b"\0" + point(key)))


def name(parts: dict[str, str]) -> bytes:
    """An X.500 name, from the OID of each part to its text."""
    return der_sequence(
        *(der_set(der_sequence(oid(part), der_element(0x0C, text.encode()))) for part, text in parts.items())
    )


def name_of(key: Key) -> bytes:
    return name({"2.5.4.3": key.name})


def _time(seconds: int) -> bytes:
    return der_element(0x17, datetime.fromtimestamp(seconds, UTC).strftime("%y%m%d%H%M%SZ").encode())


@dataclass(frozen=True)
class Certificate:
    subject: Key
    issuer: Key
    serial: int
    is_authority: bool = False
    extensions: tuple[tuple[str, bytes], ...] = ()
    starts: int = START - DAY
    ends: int = START + DAY
    # Who signs in the issuer's name.
    forger: Key | None = None
    # In place of the name of the subject's key.
    subject_name: bytes | None = None

    @property
    def der(self) -> bytes:
        constraints = ("2.5.29.19", der_sequence(der_element(0x01, b"\xff") if self.is_authority else b""))
        extensions = (der_sequence(oid(kind), octets(value)) for kind, value in (constraints, *self.extensions))
        body = der_sequence(
            explicit(0, der_integer(2)),
            der_integer(self.serial),
            ECDSA_WITH_SHA256,
            name_of(self.issuer),
            der_sequence(_time(self.starts), _time(self.ends)),
            self.subject_name or name_of(self.subject),
            key_info(self.subject),
            explicit(3, der_sequence(*extensions)),
        )
        signature = (self.forger or self.issuer).sign(body).der
        return der_sequence(body, ECDSA_WITH_SHA256, der_element(0x03, b"\0" + signature))
