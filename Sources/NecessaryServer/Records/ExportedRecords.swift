// This file says how each kind of record is written in a person's export.

extension CustomStringConvertible {
    fileprivate var text: JSONValue { .string(description) }
}

extension String {
    var json: JSONValue { .string(self) }
}

extension Timestamp {
    var json: JSONValue { text }
}

/// An object without the members that have no value.
private func object(_ members: KeyValuePairs<String, JSONValue?>) -> JSONValue {
    .object(JSONObject(members.compactMap { name, value in value.map { (name, $0) } }))
}

extension AccountFile {
    var json: JSONValue {
        object([
            "id": account.text.json,
            "first_seen_at": firstSeenAt?.json,
            "frozen_since": frozenSince?.json,
            "marked_as_fraud": .bool(isMarked),
            "pin": pin.map {
                ["set_at": $0.setAt.json, "wrong_tries": .integer(Int64($0.wrongTries)), "locked": .bool($0.isLocked)]
            },
        ])
    }
}

extension AccountFile.Phone {
    func json(for account: AccountID) -> JSONValue {
        let record = file.summary.record
        let link = file.summary.links.first { $0.account == account }
        let standing = file.summary.standing
        return object([
            "id": record.identity.id.text,
            "thumbprint": record.identity.thumbprint.text,
            "platform": record.platform.rawValue.json,
            "public_key": record.key.json,
            "step_up_key": (link?.reenrolledKey ?? record.stepUpKey).map {
                [
                    "public_key": $0.key.json, "factor": $0.unlock.factor.rawValue.json,
                    "enrolled_at": $0.enrolledAt.json,
                ]
            },
            "key_security": record.keySecurity?.securityLevel?.json,
            "registered_at": record.registeredAt.json,
            "last_proved_at": record.lastProvedAt?.json,
            "linked_at": link?.linkedAt.json,
            "trusted": trust.map { .bool($0 == .trusted) },
            "switched_off_since": file.switchOff?.since.json,
            "marked_as_fraud": .bool(file.isMarked),
            "attestation": file.attestation?.json,
            "profile": standing?.lastAllowed.map { .object($0.profile.json) },
            "held_until": standing?.hold?.endsAt.json,
            "exemptions": standing.map {
                .array($0.exemptions.map { ["finding": $0.code.text, "until": $0.endsAt.json] })
            },
        ])
    }
}

extension KeyCoordinates {
    fileprivate var json: JSONValue { ["x": x.base64URL.json, "y": y.base64URL.json] }
}

extension InstallationTrust {
    fileprivate var json: JSONValue {
        object([
            "trust": trust.level.rawValue.json,
            "reasons": .array(trust.reasons.map(\.rawValue.json)),
            "attested_at": attestedAt.json,
            "apple_risk_metric": riskMetric.map { .integer(Int64($0)) },
            "play_signals": playSignals?.json,
        ])
    }
}

extension RiskEventRecord {
    var json: JSONValue {
        object([
            "kind": kind.json, "time": time.json, "amount": amount.map(JSONValue.integer), "phone": installation?.text,
            "decision": decision?.text,
        ])
    }
}

extension RiskDecisionRecord {
    var json: JSONValue {
        get throws {
            let decision = try RiskDecision(self)
            let rules = decision.results.map { result in
                object([
                    "rule": result.name.json, "measure": result.value.map(JSONValue.real), "limit": .real(result.limit),
                    "answer": result.response.rawValue.json, "enforced": .bool(result.isEnforced),
                ])
            }
            return object([
                "id": id.text,
                "time": time.json,
                "action": action.json,
                "answer": response.rawValue.json,
                "enforced": .bool(decision.isEnforced),
                "phone": installation?.text,
                "scan_sha256": reportSHA256?.hex.json,
                "review": review?.rawValue.json,
                "reviewer": reviewNote?.reviewer.json,
                "reviewed_at": reviewNote?.time.json,
                "outcome": outcome?.rawValue.json,
                "rules": .array(rules),
                "evidence": decision.evidence.json,
            ])
        }
    }
}

extension ReportRecord {
    var json: JSONValue {
        get throws {
            object([
                "id": id.text,
                "phone": origin.installation.thumbprint.text,
                "time": receivedAt.json,
                "sha256": payloadSHA256.hex.json,
                "judgement": judgement.rawValue.json,
                "answer": decision.rawValue.json,
                "findings": .array(findings.map { ["finding": $0.code.text, "evidence": $0.evidence.json] }),
                "measurements": try measurements.map { try JSONValue(parsing: $0) },
            ])
        }
    }
}

extension LockoutAuditRecord {
    var json: JSONValue {
        object([
            "time": receivedAt.json, "phone": provedBy?.text, "reason": reason.rawValue.json,
            "app_version": appVersion.json, "build_number": buildNumber.json,
        ])
    }
}

extension HandoffRecord {
    var json: JSONValue {
        object([
            "id": id.text, "platform": platform.rawValue.json, "app_version": appVersion.json,
            "issued_at": issuedAt.json, "expires_at": keepUntil.json, "revoked_at": revokedAt?.json,
            "phone": session?.installation?.thumbprint.text,
        ])
    }
}

extension HandoffAuditRecord {
    var json: JSONValue {
        object([
            "step": action.rawValue.json, "time": time.json, "platform": platform.rawValue.json,
            "app_version": appVersion.json, "rule": rule?.json,
        ])
    }
}

extension Confirmation {
    var json: JSONValue {
        object([
            "id": id.text, "kind": subject.kind.json, "details": .object(subject.json.value),
            "state": state.rawValue.json,
            "asked_at": askedAt.json, "decided_at": decidedAt?.json, "phone": decidedBy?.text,
            "spent_at": spentAt?.json,
            "receipt": receipt.map { .object($0.json) },
        ])
    }
}

extension RefusalRecord {
    var json: JSONValue {
        object([
            "reference": reference.json, "time": time.json, "check": check.json, "rule": rule.json,
            "explanation": explanation.json, "detail": detail?.json, "installation": installation?.text,
            "decision": decision?.text,
        ])
    }
}

extension TrailEntry {
    var json: JSONValue {
        object([
            "id": id.text, "time": time.json, "action": action.rawValue.json, "operator": operatorName.json,
            "reason": reason.json, "phones": .array(installations.map(\.thumbprint.text)), "decision": decision?.text,
            "status": status.rawValue.json, "effects": .array(effects.map(\.json)),
        ])
    }
}
