"""Android's chains and their grades: docs/spec/attestation.md."""

from dataclasses import replace

from android import (
    BATCH,
    CHALLENGE,
    DESCRIPTION_OID,
    INTERMEDIATE,
    LEAF,
    PACKAGE,
    PROVISIONING_OID,
    ROOT,
    SIGNER,
    Chain,
    application,
    number,
    root_of_trust,
)
from attesting import PAGE, accept, grade, reasons_in, refuse
from cast import STRANGER
from certificates import NULL, Certificate, explicit, octets
from script import START
from signing import der_sequence
from spec import rules_in
from suite import Suite
from wire import derive

SOUND = Chain()
OTHER_PACKAGE = "org.example.other"
OTHER_SIGNER = derive("another certificate")
# The CBOR map {1: 8}.
PROVISIONED = ((PROVISIONING_OID, b"\xa1\x01\x08"),)
SHORTEST = (LEAF, replace(BATCH, issuer=ROOT.subject), ROOT)
UNDER_THE_ROOT = replace(LEAF, issuer=ROOT.subject)
HOME_MADE = (LEAF, BATCH, replace(INTERMEDIATE, issuer=STRANGER), Certificate(STRANGER, STRANGER, 5, is_authority=True))


def write(suite: Suite) -> None:
    # A phone that cannot attest sends no chain.
    reasons = (reasons_in("Android") | reasons_in("The policy")) - {"device_cannot_attest"}
    suite.declare("android_chain", rules_in(PAGE, "Android") | reasons)
    hardware(suite)
    degraded(suite)
    links(suite)
    descriptions(suite)


def _of_length(count: int) -> Chain:
    return Chain(certificates=SOUND.certificates + (ROOT,) * (count - len(SOUND.certificates)))


def hardware(suite: Suite) -> None:
    for name, near, chain in (
        ("a key in a TEE", "software_attestation", SOUND),
        ("a key in StrongBox", "software_attestation", Chain(levels=(2, 2))),
        ("one authority below the root", "chain_too_short", Chain(certificates=SHORTEST)),
        ("the root left off", "untrusted_root", Chain(certificates=SOUND.certificates[:-1])),
        ("ten certificates", "ATTEST-1", _of_length(10)),
        ("a batch certificate that is no authority", "ATTEST-2", SOUND.having(replace(BATCH, is_authority=False), 1)),
        (
            "an issuer's name that differs",
            "ATTEST-2",
            SOUND.having(replace(LEAF, issuer=STRANGER, forger=BATCH.subject), 0),
        ),
        ("a lapsed copy of the root", "certificate_expired", SOUND.having(replace(ROOT, ends=START - 1), 3)),
        ("a lapsed leaf", "certificate_expired", SOUND.having(replace(LEAF, ends=START - 1), 0)),
        ("a batch certificate that ends now", "certificate_expired", SOUND.having(replace(BATCH, ends=START), 1)),
        ("true written as 1", "bootloader_unlocked", Chain(hardware=root_of_trust(locked=1))),
        ("an unknown tag, out of order", "ATTEST-1", Chain(hardware=explicit(9999, NULL) + root_of_trust())),
        ("provisioning just above the leaf", "ATTEST-11", SOUND.having(replace(BATCH, extensions=PROVISIONED), 1)),
        ("the second form of the challenge", "ATTEST-4", Chain(challenges=(b"binding", CHALLENGE))),
        ("the app in the hardware's list", "ATTEST-12", Chain(software=b"", hardware=root_of_trust() + application())),
        ("two packages of one user", "ATTEST-13", Chain(software=application(packages=(OTHER_PACKAGE, PACKAGE)))),
        ("two signers", "ATTEST-14", Chain(software=application(signers=(OTHER_SIGNER, SIGNER)))),
        ("the second registered signer", "ATTEST-14", Chain(apps=((PACKAGE, OTHER_SIGNER), (PACKAGE, SIGNER)))),
        ("a serial that is listed only in decimal", "revoked_certificate", Chain(revoked=(str(BATCH.serial),))),
    ):
        accept(suite, name, chain, grade(), near)


def degraded(suite: Suite) -> None:
    lapsed = replace(INTERMEDIATE, ends=START - 1)
    for reasons, chains in {
        "software_attestation": {
            "an attestation by software": Chain(levels=(0, 1)),
            "a key in software": Chain(levels=(1, 0)),
        },
        "bootloader_unlocked": {"an unlocked bootloader": Chain(hardware=root_of_trust(locked=0))},
        "boot_not_verified": {f"boot state {state}": Chain(hardware=root_of_trust(state=state)) for state in (1, 2, 3)},
        "untrusted_root": {
            "another root": Chain(certificates=HOME_MADE),
            "another root, left off": Chain(certificates=HOME_MADE[:-1]),
            "a leaf alone": Chain(certificates=(LEAF,)),
        },
        "no_root_of_trust": {
            "no root of trust": Chain(hardware=b""),
            "a root of trust from software": Chain(software=root_of_trust() + application(), hardware=b""),
        },
        "certificate_expired": {
            "a lapsed intermediate": SOUND.having(lapsed, 2),
            "a lapsed intermediate, with the root left off": Chain(certificates=(LEAF, BATCH, lapsed)),
            "a batch certificate that has not begun": SOUND.having(replace(BATCH, starts=START + 1), 1),
        },
        "revoked_certificate": {
            "a revoked serial that begins with a zero digit": Chain(revoked=("ab2",)),
            "a revoked serial with its top bit set": Chain(revoked=("c3",)),
        },
        "key_not_generated": {
            "an imported key": Chain(origin=number(702, 2)),
            "no origin": Chain(origin=b""),
            "an origin from software": Chain(origin=b"", software=number(702, 0) + application()),
            "two origins": Chain(origin=number(702, 0) + number(702, 2)),
        },
        "security_levels_differ": {
            "a TEE that vouches for StrongBox": Chain(levels=(1, 2)),
            "StrongBox that vouches for a TEE": Chain(levels=(2, 1)),
        },
        "chain_too_short": {
            "a leaf that the root signed": Chain(certificates=(UNDER_THE_ROOT, ROOT)),
            "a leaf that the root signed, alone": Chain(certificates=(UNDER_THE_ROOT,)),
            "a leaf that the root signed, with the root twice": Chain(certificates=(UNDER_THE_ROOT, ROOT, ROOT)),
        },
        "software_attestation bootloader_unlocked boot_not_verified untrusted_root revoked_certificate": {
            "many reasons at once": Chain(
                levels=(0, 0), hardware=root_of_trust(locked=0, state=2), certificates=HOME_MADE, revoked=("ab2",)
            )
        },
    }.items():
        for name, chain in chains.items():
            accept(suite, name, chain, grade(reasons), near=None)


def links(suite: Suite) -> None:
    refuse(
        suite,
        "ATTEST-1",
        {
            "no certificate": Chain(certificates=()),
            "eleven certificates": _of_length(11),
            "a certificate that is cut short": SOUND.having(BATCH.der[:-1], 1),
            "a certificate with a byte after it": SOUND.having(BATCH.der + b"\0", 1),
        },
    )
    refuse(
        suite,
        "ATTEST-2",
        {
            f"a forged {name}": SOUND.having(replace(certificate, forger=STRANGER), index)
            for index, (name, certificate) in enumerate(
                {"leaf": LEAF, "batch certificate": BATCH, "intermediate": INTERMEDIATE, "root": ROOT}.items()
            )
        },
    )
    refuse(suite, "ATTEST-2", {"two certificates swapped": Chain(certificates=(LEAF, INTERMEDIATE, BATCH, ROOT))})
    beneath = (Certificate(STRANGER, LEAF.subject, 6), *SOUND.certificates)
    refuse(
        suite,
        "ATTEST-11",
        {
            "a description beneath a genuine leaf": Chain(certificates=beneath, described=(0, 1)),
            "a plain certificate beneath a genuine leaf": Chain(certificates=beneath, described=(1,)),
            "provisioning two above the leaf": SOUND.having(replace(INTERMEDIATE, extensions=PROVISIONED), 2),
        },
    )


def descriptions(suite: Suite) -> None:
    empty = replace(LEAF, extensions=((DESCRIPTION_OID, der_sequence()),))
    refuse(
        suite,
        "ATTEST-1",
        {
            "no key description": Chain(described=()),
            "an empty key description": Chain(described=()).having(empty, 0),
            "an unknown boot state": Chain(hardware=root_of_trust(state=4)),
            "two roots of trust": Chain(hardware=root_of_trust() + root_of_trust(locked=0)),
            "an application ID that cannot be read": Chain(software=explicit(709, octets(b"junk"))),
        },
    )
    refuse(
        suite,
        "ATTEST-4",
        {"another challenge": Chain(challenge=derive("another challenge")), "an empty challenge": Chain(challenge=b"")},
    )
    refuse(
        suite,
        "ATTEST-12",
        {"no application ID": Chain(software=b""), "no package": Chain(software=application(packages=()))},
    )
    refuse(
        suite,
        "ATTEST-13",
        {
            "another package": Chain(software=application(packages=(OTHER_PACKAGE,))),
            "the package in upper case": Chain(software=application(packages=(PACKAGE.upper(),))),
        },
    )
    refuse(
        suite,
        "ATTEST-14",
        {
            "another signer": Chain(software=application(signers=(OTHER_SIGNER,))),
            "no signer": Chain(software=application(signers=())),
            "the signer of another registered package": Chain(apps=((PACKAGE, OTHER_SIGNER), (OTHER_PACKAGE, SIGNER))),
        },
    )
