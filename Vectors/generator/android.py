"""Android's key attestations. A chain is that of a sound phone until one of its members is replaced."""

from dataclasses import dataclass, replace

from attesting import b64
from certificates import Certificate, der_set, explicit, key_info, octets
from script import START
from signing import Key, der_element, der_integer, der_sequence
from wire import Object, derive

PACKAGE = "org.example.wallet"
SIGNER = derive("certificate")
CHALLENGE = derive("attestation challenge")
BOOT_KEY = derive("boot key")
DESCRIPTION_OID = "1.3.6.1.4.1.11129.2.1.17"
PROVISIONING_OID = "1.3.6.1.4.1.11129.2.1.30"

ROOT = Certificate(Key("test Android root"), Key("test Android root"), 0xD4, is_authority=True)
INTERMEDIATE = Certificate(Key("test Android intermediate"), ROOT.subject, 0xC3, is_authority=True)
BATCH = Certificate(Key("test Android batch"), INTERMEDIATE.subject, 0x0AB2, is_authority=True)
LEAF = Certificate(Key("keystore key"), BATCH.subject, 1)


def _enumerated(value: int) -> bytes:
    return der_element(0x0A, bytes([value]))


def number(tag: int, value: int) -> bytes:
    return explicit(tag, der_integer(value))


def root_of_trust(locked: int = 0xFF, state: int = 0) -> bytes:
    return explicit(704, der_sequence(octets(BOOT_KEY), der_element(1, bytes([locked])), _enumerated(state)))


def application(packages: tuple[str, ...] = (PACKAGE,), signers: tuple[bytes, ...] = (SIGNER,)) -> bytes:
    named = (der_sequence(octets(package.encode()), der_integer(1)) for package in packages)
    return explicit(709, octets(der_sequence(der_set(*named), der_set(*map(octets, signers)))))


@dataclass(frozen=True)
class Chain:
    # Of the attestation and of the key: 0 is software, 1 a TEE and 2 StrongBox.
    levels: tuple[int, int] = (1, 1)
    challenge: bytes = CHALLENGE
    software: bytes = application()
    hardware: bytes = root_of_trust()
    # It comes first in the hardware's list, and 0 is a key that was generated there.
    origin: bytes = number(702, 0)
    certificates: tuple[Certificate | bytes, ...] = (LEAF, BATCH, INTERMEDIATE, ROOT)
    # Which certificates have the key description.
    described: tuple[int, ...] = (0,)
    # The server's side.
    challenges: tuple[bytes, ...] = (CHALLENGE,)
    apps: tuple[tuple[str, bytes], ...] = ((PACKAGE, SIGNER),)
    revoked: tuple[str, ...] = ()
    policy: Object | None = None

    def having(self, certificate: Certificate | bytes, at: int) -> "Chain":
        return replace(self, certificates=(*self.certificates[:at], certificate, *self.certificates[at + 1 :]))

    def _der(self, index: int, certificate: Certificate | bytes) -> bytes:
        if isinstance(certificate, bytes):
            return certificate
        if index not in self.described:
            return certificate.der
        description = der_sequence(
            *(der_integer(400) + _enumerated(level) for level in self.levels),
            octets(self.challenge),
            octets(b""),
            der_sequence(self.software),
            der_sequence(self.origin, self.hardware),
        )
        return replace(certificate, extensions=((DESCRIPTION_OID, description), *certificate.extensions)).der

    @property
    def json(self) -> Object:
        return {
            "kind": "android_chain",
            "at": START,
            "roots": [b64(key_info(ROOT.subject))],
            "chain": [b64(self._der(*each)) for each in enumerate(self.certificates)],
            "challenges": list(map(b64, self.challenges)),
            "apps": [{"package": package, "signer": signer.hex()} for package, signer in self.apps],
            "revoked": self.revoked,
            **({"policy": self.policy} if self.policy else {}),
        }
