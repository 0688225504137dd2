"""App Attest's attestations, assertions and receipts: docs/spec/attestation.md."""

import base64
import re
from dataclasses import replace

from apple import (
    APP,
    AUTHORITY,
    KEY,
    LEAF,
    RECEIPT_AUTHORITY,
    RECEIPT_SIGNER,
    ROOT,
    Assertion,
    Attestation,
    Receipt,
    cbor,
)
from attesting import PAGE, Case, accept, b64, refuse
from cast import STRANGER
from certificates import Certificate, explicit, key_info, octets, point
from script import START
from signing import der_sequence
from spec import rules_in, section
from suite import Suite
from wire import Json, derive, sha256

OTHER_APP = "EXAMPLE001.org.example.other"
OTHER_TEAM = "STRANGER01.org.example.wallet"
BOTH = ("development", "production")
NO_EXTENSIONS = {"validation_category": None, "bundle_version": None}
SECURE_MAC = base64.b64decode(re.findall(r"`(MEAM\S+)`", section(PAGE, "An attestation"))[0])


def write(suite: Suite) -> None:
    suite.declare("app_attestation", rules_in(PAGE, "An attestation"))
    suite.declare("app_assertion", rules_in(PAGE, "An assertion"))
    suite.declare("app_receipt", rules_in(PAGE, "A receipt"))
    sound_attestations(suite)
    chains(suite)
    credentials(suite)
    assertions(suite)
    receipts(suite)


def _category(number: int) -> bytes:
    return cbor({"apple_bundle_version_01": "42", "apple_validation_category_01": number.to_bytes(4, "little")})


def _on(system: str, access: bytes | None) -> Attestation:
    extensions = [("1.2.840.113635.100.8.7", der_sequence(explicit(1026, octets(system.encode()))))]
    if access is not None:
        extensions.append(("1.2.840.113635.100.8.6", der_sequence(explicit(3, octets(access)))))
    return Attestation(leaf=replace(LEAF, extensions=tuple(extensions)))


def sound_attestations(suite: Suite) -> None:
    def sound(name: str, near: str, case: Attestation, **shows: Json) -> None:
        usual = {"app_id": APP, "environment": "production", "public_key": b64(key_info(KEY))}
        accept(suite, f"an attestation {name}", case, usual | NO_EXTENSIONS | shows, near)

    sound("of the second of two apps", "ATTEST-7", Attestation(apps=(OTHER_APP, APP)))
    sound("over bytes that are no hash", "ATTEST-4", Attestation(signed_hash=b"plain", client_data_hash=b"plain"))
    sound("whose leaf begins now", "ATTEST-3", Attestation(leaf=replace(LEAF, starts=START)))
    sound("whose leaf ends now", "ATTEST-3", Attestation(leaf=replace(LEAF, ends=START)))
    sound("from a secure Mac", "ATTEST-5", _on("macosx", SECURE_MAC))
    sound("from an iPhone with other access rules", "ATTEST-5", _on("iphoneos", b"other"))
    for flags in 0x40, 0xC0:
        case = Attestation(flags=flags, extensions=_category(4))
        sound(f"with extensions and the flags {flags:#x}", "ATTEST-1", case, validation_category=4, bundle_version="42")
    case = Attestation(aaguid=b"appattestdevelop", environments=BOTH)
    sound("from the development environment, where that is accepted", "ATTEST-9", case, environment="development")
    case = Attestation(extensions=_category(3), environments=BOTH)
    sound(
        "signed for development, where that is accepted", "ATTEST-9", case, validation_category=3, bundle_version="42"
    )


def chains(suite: Suite) -> None:
    refuse(
        suite,
        "ATTEST-1",
        {
            "an attestation of another format": Attestation(format="packed"),
            "an attestation with a byte after it": Attestation(tail=b"\0"),
            "an attestation with one certificate": Attestation(above=()),
            "an attestation with its root": Attestation(above=(AUTHORITY, Certificate(ROOT, ROOT, 9, True))),
            "an attestation of an unknown environment": Attestation(aaguid=b"appattestsandbox"),
            "an attestation with a short credential ID": Attestation(credential_id=bytes(31)),
            "an attestation whose extensions are no map": Attestation(extensions=cbor([])),
            "an attestation with two maps of extensions": Attestation(extensions=cbor({}) + _category(3)),
        },
    )
    refuse(suite, "ATTEST-2", {"an attestation with a forged leaf": Attestation(leaf=replace(LEAF, forger=STRANGER))})
    refuse(
        suite,
        "ATTEST-3",
        {
            "an attestation under another root": Attestation(above=(replace(AUTHORITY, forger=STRANGER),)),
            "an attestation whose issuer is no authority": Attestation(above=(replace(AUTHORITY, is_authority=False),)),
            "an attestation whose issuer has expired": Attestation(above=(replace(AUTHORITY, ends=START - 1),)),
            "an attestation whose leaf has expired": Attestation(leaf=replace(LEAF, ends=START - 1)),
            "an attestation whose leaf has not begun": Attestation(leaf=replace(LEAF, starts=START + 1)),
        },
    )
    refuse(
        suite,
        "ATTEST-4",
        {
            "an attestation for another challenge": Attestation(signed_hash=derive("other client data")),
            "an attestation with no nonce": Attestation(signed_hash=None),
        },
    )
    refuse(
        suite,
        "ATTEST-5",
        {
            "an attestation from a Mac with other access rules": _on("macosx", SECURE_MAC[:-1] + b"\0"),
            "an attestation from a Mac with no access rules": _on("macosx", None),
        },
    )


def credentials(suite: Suite) -> None:
    other_id = sha256(point(STRANGER))
    refuse(
        suite,
        "ATTEST-6",
        {
            "an attestation sent with another key's ID": Attestation(key_id=other_id),
            "an attestation with another credential ID": Attestation(credential_id=other_id),
            "an attestation whose leaf has another key": Attestation(leaf=replace(LEAF, subject=STRANGER)),
        },
    )
    refuse(
        suite,
        "ATTEST-7",
        {
            "an attestation of another app": Attestation(app=OTHER_APP),
            "an attestation of another team": Attestation(app=OTHER_TEAM),
            "an attestation where no app is registered": Attestation(apps=()),
        },
    )
    refuse(suite, "ATTEST-8", {"an attestation whose counter is 1": Attestation(counter=1)})
    refuse(
        suite,
        "ATTEST-9",
        {
            "an attestation from the development environment": Attestation(aaguid=b"appattestdevelop"),
            "an attestation from production, where that is not accepted": Attestation(environments=("development",)),
            "an attestation signed for development": Attestation(extensions=_category(3)),
            "an attestation whose category is the integer 3": Attestation(
                extensions=cbor({"apple_validation_category_01": 3})
            ),
        },
    )


def assertions(suite: Suite) -> None:
    for name, counter in {"rises by one": 8, "skips": 1000, "has its top bit set": 2**32 - 1}.items():
        shows = {"counter": counter, **NO_EXTENSIONS}
        accept(suite, f"an assertion whose counter {name}", Assertion(counter=counter), shows, "ATTEST-8")
    for category in 1, 2, 3, 4, 5, 6, 10:
        case = Assertion(extensions=_category(category), development_builds=category == 3)
        extended = {"counter": 8, "validation_category": category, "bundle_version": "42"}
        accept(suite, f"an assertion of category {category}, which is accepted", case, extended, "ATTEST-9")

    refuse(
        suite,
        "ATTEST-1",
        {
            "an assertion with a byte after it": Assertion(tail=b"\0"),
            "an assertion whose counter is cut short": Assertion(data_length=36),
            "an assertion whose extensions are no map": Assertion(extensions=cbor(3)),
        },
    )
    refuse(
        suite,
        "ATTEST-2",
        {
            "an assertion by another key": Assertion(signer=STRANGER),
            "an assertion for another challenge": Assertion(client_data_hash=derive("other client data")),
            "an assertion that is hashed only once": Assertion(signs_the_nonce=False),
        },
    )
    refuse(suite, "ATTEST-7", {"an assertion of another app": Assertion(app=OTHER_APP)})
    refuse(
        suite,
        "ATTEST-8",
        {
            "an assertion whose counter stays": Assertion(counter=7),
            "an assertion whose counter falls": Assertion(counter=6),
            "an assertion whose counter wraps": Assertion(previous_counter=2**32 - 1),
        },
    )
    refuse(suite, "ATTEST-9", {"an assertion signed for development": Assertion(extensions=_category(3))})
    for category in 0, 7, 8, 9, 11:
        invalid: dict[str, Case] = {
            f"an attestation of category {category}": Attestation(extensions=_category(category), environments=BOTH),
            f"an assertion of category {category}": Assertion(extensions=_category(category), development_builds=True),
        }
        refuse(suite, "ATTEST-20", invalid)
    unreadable = cbor({"apple_validation_category_01": b"\3"})
    refuse(suite, "ATTEST-1", {"an assertion whose category is one byte": Assertion(extensions=unreadable)})


def receipts(suite: Suite) -> None:
    for name, seconds in {"300 seconds old": -300, "300 seconds ahead": 300}.items():
        case = Receipt(made_at=START + seconds)
        accept(suite, f"a receipt {name}", case, {"type": "ATTEST", "risk_metric": None}, "ATTEST-10")
    case = Receipt(type="RECEIPT", risk_metric=12)
    accept(suite, "a receipt with a risk metric", case, {"type": "RECEIPT", "risk_metric": 12}, "ATTEST-1")

    refuse(
        suite,
        "ATTEST-2",
        {
            "an empty receipt": Receipt(length=0),
            "a receipt that is cut short": Receipt(length=-1),
            "a receipt with a forged signature": Receipt(forger=STRANGER),
            "a receipt with a forged signer": Receipt(signer=replace(RECEIPT_SIGNER, forger=STRANGER)),
            "a receipt without its authority": Receipt(above=()),
        },
    )
    refuse(
        suite,
        "ATTEST-3",
        {
            "a receipt under the root of attestations": Receipt(above=(replace(RECEIPT_AUTHORITY, issuer=ROOT),)),
            "a receipt whose issuer is no authority": Receipt(above=(replace(RECEIPT_AUTHORITY, is_authority=False),)),
            "a receipt whose signer has expired": Receipt(signer=replace(RECEIPT_SIGNER, ends=START - 1)),
            "a receipt from a signer of other things": Receipt(signer=replace(RECEIPT_SIGNER, extensions=())),
        },
    )
    refuse(
        suite,
        "ATTEST-1",
        {"a receipt with no type": Receipt(type=None), "a receipt with no time": Receipt(made_at=None)},
    )
    refuse(suite, "ATTEST-7", {"a receipt of another app": Receipt(app=OTHER_APP)})
    refuse(
        suite,
        "ATTEST-10",
        {
            "a receipt 301 seconds old": Receipt(made_at=START - 301),
            "a receipt 301 seconds ahead": Receipt(made_at=START + 301),
        },
    )
    refuse(suite, "ATTEST-6", {"a receipt of another key": Receipt(leaf=replace(LEAF, subject=STRANGER))})
