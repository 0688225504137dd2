"""App Attest's messages. Each is sound until one of its members is replaced."""

from dataclasses import dataclass, replace

from attesting import b64
from certificates import (
    ECDSA_WITH_SHA256,
    NULL,
    Certificate,
    der_set,
    explicit,
    key_info,
    name_of,
    octets,
    oid,
    point,
)
from script import START
from signing import Key, der_integer, der_sequence
from wire import Json, Object, answer_time, derive, sha256

APP = "EXAMPLE001.org.example.wallet"
KEY = Key("App Attest key")
KEY_ID = sha256(point(KEY))
ROOT = Key("test App Attest root")
RECEIPT_ROOT = Key("test receipt root")
AUTHORITY = Certificate(Key("test App Attest authority"), ROOT, 2, is_authority=True)
LEAF = Certificate(KEY, AUTHORITY.subject, 1)
RECEIPT_AUTHORITY = Certificate(Key("test receipt authority"), RECEIPT_ROOT, 3, is_authority=True)
RECEIPT_SIGNER = Certificate(
    Key("test receipt signer"), RECEIPT_AUTHORITY.subject, 4, extensions=(("1.2.840.113635.100.12.15", NULL),)
)
CLIENT_DATA_HASH = derive("client data")


def cbor(value: Json) -> bytes:
    match value:
        case int():
            return _head(0, value) if value >= 0 else _head(1, -1 - value)
        case bytes():
            return _head(2, len(value)) + value
        case str():
            return _head(3, len(value.encode())) + value.encode()
        case list():
            return _head(4, len(value)) + b"".join(map(cbor, value))
        case _:
            return _head(5, len(value)) + b"".join(cbor(name) + cbor(member) for name, member in value.items())


def _head(major: int, number: int) -> bytes:
    if number < 24:
        return bytes([major << 5 | number])
    power = next(power for power in range(4) if number < 256 ** (2**power))
    return bytes([major << 5 | 24 + power]) + number.to_bytes(2**power)


def _authenticator_data(app: str, flags: int, counter: int, rest: bytes) -> bytes:
    return sha256(app.encode()) + bytes([flags]) + counter.to_bytes(4) + rest


@dataclass(frozen=True)
class Attestation:
    format: str = "apple-appattest"
    app: str = APP
    flags: int = 0x40
    counter: int = 0
    aaguid: bytes = b"appattest" + bytes(7)
    credential_id: bytes = KEY_ID
    extensions: bytes = b""
    leaf: Certificate = LEAF
    above: tuple[Certificate, ...] = (AUTHORITY,)
    # What the phone hashed into the leaf's nonce, if the leaf has one.
    signed_hash: bytes | None = CLIENT_DATA_HASH
    tail: bytes = b""
    # The server's side.
    key_id: bytes = KEY_ID
    client_data_hash: bytes = CLIENT_DATA_HASH
    apps: tuple[str, ...] = (APP,)
    environments: tuple[str, ...] = ("production",)

    @property
    def json(self) -> Object:
        cose_key = cbor({1: 2, 3: -7, -1: 1, -2: KEY.x.to_bytes(32), -3: KEY.y.to_bytes(32)})
        credential = self.aaguid + len(self.credential_id).to_bytes(2) + self.credential_id + cose_key
        data = _authenticator_data(self.app, self.flags, self.counter, credential + self.extensions)
        leaf = self.leaf
        if self.signed_hash is not None:
            nonce = der_sequence(explicit(1, octets(sha256(data + self.signed_hash))))
            leaf = replace(leaf, extensions=(("1.2.840.113635.100.8.2", nonce), *leaf.extensions))
        statement = {"x5c": [certificate.der for certificate in (leaf, *self.above)], "receipt": b""}
        return {
            "kind": "app_attestation",
            "at": START,
            "roots": [b64(key_info(ROOT))],
            "attestation": b64(cbor({"fmt": self.format, "attStmt": statement, "authData": data}) + self.tail),
            "key_id": b64(self.key_id),
            "client_data_hash": b64(self.client_data_hash),
            "app_ids": self.apps,
            "environments": self.environments,
        }


@dataclass(frozen=True)
class Assertion:
    app: str = APP
    counter: int = 8
    extensions: bytes = b""
    data_length: int | None = None
    signer: Key = KEY
    signs_the_nonce: bool = True
    tail: bytes = b""
    # The server's side.
    client_data_hash: bytes = CLIENT_DATA_HASH
    previous_counter: int = 7
    development_builds: bool = False

    @property
    def json(self) -> Object:
        data = _authenticator_data(self.app, 0x40, self.counter, self.extensions)[: self.data_length]
        message = sha256(data + CLIENT_DATA_HASH) if self.signs_the_nonce else data + CLIENT_DATA_HASH
        return {
            "kind": "app_assertion",
            "assertion": b64(cbor({"signature": self.signer.sign(message).der, "authenticatorData": data}) + self.tail),
            "client_data_hash": b64(self.client_data_hash),
            "public_key": b64(key_info(KEY)),
            "app_id": APP,
            "previous_counter": self.previous_counter,
            "development_builds": self.development_builds,
        }


@dataclass(frozen=True)
class Receipt:
    app: str = APP
    leaf: Certificate = LEAF
    type: str | None = "ATTEST"
    made_at: int | None = START
    risk_metric: int | None = None
    signer: Certificate = RECEIPT_SIGNER
    above: tuple[Certificate, ...] = (RECEIPT_AUTHORITY,)
    forger: Key | None = None
    length: int | None = None

    @property
    def _content(self) -> bytes:
        texts = {2: self.app, 6: self.type, 12: self.made_at and answer_time(self.made_at), 17: self.risk_metric}
        fields = {3: self.leaf.der} | {number: str(text).encode() for number, text in texts.items() if text is not None}
        return der_set(*(der_sequence(der_integer(n), der_integer(1), octets(value)) for n, value in fields.items()))

    @property
    def json(self) -> Object:
        digest = der_sequence(oid("2.16.840.1.101.3.4.2.1"))
        signer = der_sequence(name_of(self.signer.issuer), der_integer(self.signer.serial))
        signature = octets((self.forger or self.signer.subject).sign(self._content).der)
        signed_data = der_sequence(
            der_integer(1),
            der_set(digest),
            der_sequence(oid("1.2.840.113549.1.7.1"), explicit(0, octets(self._content))),
            explicit(0, b"".join(certificate.der for certificate in (self.signer, *self.above))),
            der_set(der_sequence(der_integer(1), signer, digest, ECDSA_WITH_SHA256, signature)),
        )
        return {
            "kind": "app_receipt",
            "at": START,
            "roots": [b64(key_info(RECEIPT_ROOT))],
            "receipt": b64(der_sequence(oid("1.2.840.113549.1.7.2"), explicit(0, signed_data))[: self.length]),
            "public_key": b64(key_info(KEY)),
            "app_id": APP,
        }
