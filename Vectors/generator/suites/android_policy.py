"""Chains under a host's policy: docs/spec/attestation.md."""

from dataclasses import replace

from android import BATCH, BOOT_KEY, INTERMEDIATE, LEAF, PACKAGE, ROOT, Chain, application, number, root_of_trust
from attesting import accept, grade
from cast import STRANGER
from certificates import Certificate, name
from script import START
from signing import Key
from suite import Suite
from wire import Object, derive

FACTORY = replace(INTERMEDIATE, subject_name=name({"2.5.4.5": "87f4514475ba0a2b", "2.5.4.12": "TEE"}))
DROID_CA2 = replace(INTERMEDIATE, subject_name=name({"2.5.4.10": "Google LLC", "2.5.4.3": "Droid CA2"}))
DROID_CA3 = Certificate(Key("test Android provisioning server"), DROID_CA2.subject, 0xE5, is_authority=True)
FROM_FACTORY = Chain(certificates=(LEAF, BATCH, FACTORY, ROOT))
REMOTE = Chain(certificates=(LEAF, replace(BATCH, issuer=DROID_CA3.subject), DROID_CA3, DROID_CA2, ROOT))


def write(suite: Suite) -> None:
    versions(suite)
    hardware(suite)
    boot_keys(suite)
    expired_factory_chains(suite)


def _cases(suite: Suite, policy: Object, reason: str, meet: dict[str, Chain], fail: dict[str, Chain]) -> None:
    for title, chain in meet.items():
        accept(suite, title, replace(chain, policy=policy), grade(), near=reason)
    for title, chain in fail.items():
        accept(suite, title, replace(chain, policy=policy), grade(reason), near=None)


def _saying(tag: int, value: int) -> Chain:
    return Chain(hardware=root_of_trust() + number(tag, value))


def versions(suite: Suite) -> None:
    _cases(
        suite,
        {"least_patch_level": 202606},
        "patch_too_old",
        meet={"the least patch": _saying(706, 202606), "the least patch, with its day": _saying(706, 20260605)},
        fail={
            "the patch before": _saying(706, 202605),
            "the patch before, with its day": _saying(706, 20260531),
            "no patch level": Chain(),
            "a patch level from software": Chain(software=number(706, 202612) + application()),
        },
    )
    _cases(
        suite,
        {"least_system_version": 13},
        "system_too_old",
        meet={"the least system": _saying(705, 130000)},
        fail={"the system before": _saying(705, 120100), "a system of version 0": _saying(705, 0)},
    )
    accept(suite, "the least app", Chain(policy={"least_app_versions": {PACKAGE: 1}}), grade(), "app_too_old")
    _cases(
        suite, {"least_app_versions": {PACKAGE: 2}}, "app_too_old", meet={}, fail={"the app before the least": Chain()}
    )
    _cases(suite, {"least_app_versions": {"org.example.other": 2}}, "app_too_old", {"another's least": Chain()}, {})


def hardware(suite: Suite) -> None:
    _cases(
        suite,
        {"strongbox": True},
        "no_strongbox",
        meet={"StrongBox where it is required": Chain(levels=(2, 2))},
        fail={"a TEE where StrongBox is required": Chain()},
    )
    _cases(
        suite,
        {"remote_provisioning": True},
        "not_remotely_provisioned",
        meet={
            "a remote chain": REMOTE,
            "a remote chain with the root left off": replace(REMOTE, certificates=REMOTE.certificates[:-1]),
        },
        fail={
            "a factory's chain": FROM_FACTORY,
            "a factory's chain whose batch takes Google's name": FROM_FACTORY.having(
                replace(BATCH, subject_name=DROID_CA2.subject_name), 1
            ),
        },
    )
    _cases(
        suite,
        {},
        "chain_too_short",
        meet={},
        fail={
            "a factory's chain of three": Chain(certificates=(replace(LEAF, issuer=FACTORY.subject), FACTORY, ROOT)),
            "a remote chain of four": Chain(certificates=(LEAF, BATCH, DROID_CA2, ROOT)),
        },
    )


def boot_keys(suite: Suite) -> None:
    own_system = Chain(hardware=root_of_trust(state=1))
    accepted: Object = {"boot_keys": [BOOT_KEY.hex()]}
    _cases(
        suite,
        accepted,
        "boot_not_verified",
        meet={"an accepted boot key": own_system},
        fail={f"that key in boot state {state}": Chain(hardware=root_of_trust(state=state)) for state in (2, 3)},
    )
    unlocked = Chain(hardware=root_of_trust(locked=0, state=1))
    _cases(suite, accepted, "bootloader_unlocked", {}, {"that key on an unlocked phone": unlocked})
    _cases(suite, {"boot_keys": [derive("other").hex()]}, "boot_not_verified", {}, {"another boot key": own_system})


def expired_factory_chains(suite: Suite) -> None:
    lapsed = FROM_FACTORY.having(replace(FACTORY, ends=START - 1), 2)
    trusting: Object = {"expired_factory_chains": True}
    _cases(suite, {}, "certificate_expired", {}, {"an expired factory chain by default": lapsed})
    _cases(
        suite,
        trusting,
        "certificate_expired",
        meet={
            "an expired factory chain that is trusted": lapsed,
            "an expired batch that is trusted": FROM_FACTORY.having(replace(BATCH, ends=START - 1), 1),
        },
        fail={
            "an expired remote chain": REMOTE.having(replace(BATCH, issuer=DROID_CA3.subject, ends=START - 1), 1),
            "an expired chain of neither kind": Chain().having(replace(INTERMEDIATE, ends=START - 1), 2),
            "a factory chain that has not begun": FROM_FACTORY.having(replace(BATCH, starts=START + 1), 1),
        },
    )
    revoked = replace(lapsed, revoked=("c3",))
    _cases(suite, trusting, "revoked_certificate", {}, {"an expired factory chain that is revoked": revoked})
    stranger = Certificate(STRANGER, STRANGER, 5, is_authority=True)
    home_made = Chain(certificates=(LEAF, BATCH, replace(FACTORY, issuer=STRANGER, ends=START - 1), stranger))
    _cases(suite, trusting, "untrusted_root certificate_expired", {}, {"a home-made factory chain": home_made})
