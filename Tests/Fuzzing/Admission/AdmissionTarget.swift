import NecessaryTesting

/// The routes of admission. For each input an app comes to a new server, and changes one honest request.
///
/// An input's first byte chooses the ``Errand``. If the second is 0, the rest is the ``Template`` of the message.
/// Otherwise it chooses a binary value of the attestation, and the rest is a ``Patch`` of that.
package struct AdmissionTarget: Sendable {
    /// Those of both alphabets of base64, its padding, and the dots of a token.
    private static let signs: String = "-_+/=."

    private let platforms: TestAttestations

    package init() throws {
        platforms = try TestAttestations()
    }

    /// For each errand and each of its binary values, the input that changes nothing.
    package func seeds() async throws -> [[UInt8]] {
        var seeds: [[UInt8]] = []
        for (number, errand) in Errand.all.enumerated() {
            let applicant = try await Applicant(errand, platforms: platforms)
            seeds.append([UInt8(number), 0] + Template(of: applicant.honest, signs: Self.signs).bytes)
            for index in applicant.evidence?.binaries.indices ?? 0..<0 {
                seeds.append([UInt8(number), UInt8(index + 1)] + Patch.nothing.bytes)
            }
        }
        return seeds
    }

    /// Inputs that each differ from a seed in one bit of a challenge, a key or a binary value.
    package static func flips(of seed: [UInt8]) -> [[UInt8]] {
        let template = Template(bytes: Array(seed.dropFirst(2)))
        let changes = seed[1] == 0 ? template.flips.map(\.bytes) : Patch.flips.map(\.bytes)
        return changes.map { seed.prefix(2) + $0 }
    }

    /// Returns whether the changed request was accepted.
    ///
    /// - Throws: ``BrokenProperty``, or why an honest call failed.
    package func check(_ input: [UInt8]) async throws -> Bool {
        let errand = Errand.all[Int(input.first ?? 0) % Errand.all.count]
        let applicant = try await Applicant(errand, platforms: platforms)
        let honest = applicant.honest
        let sent = try Self.changing(honest, holding: applicant.evidence?.binaries ?? [], by: input.dropFirst())

        let grant = try await applicant.grant(for: sent)
        try require(grant != nil || sent != honest, "an honest request is accepted")
        if let phone = applicant.phone {
            let stored = try await applicant.host.admission.trust(of: phone.identity)?.trust.level
            try require(stored == grant?.trust, "an installation has the trust that it was told")
        }
        if grant?.trust == .hardware {
            try require(applicant.keepsSignedContent(in: sent), "hardware trust is only for what was signed")
        }
        if grant?.restsOnChallenge == true {
            // The honest request is the same attestation in another spelling.
            for message in [sent, honest] {
                let again = try await applicant.grant(for: message)
                try require(again?.restsOnChallenge != true, "no attestation is accepted twice")
            }
        }
        return grant != nil
    }

    private static func changing(_ honest: [UInt8], holding binaries: [[UInt8]], by input: ArraySlice<UInt8>) throws
        -> [UInt8]
    {
        let change = Array(input.dropFirst())
        guard let part = input.first, part > 0, !binaries.isEmpty else {
            return Template(bytes: change, signs: signs).filled(from: honest)
        }
        let value = binaries[Int(part - 1) % binaries.count]
        var message = honest
        let place = try needed(honest.firstRange(of: Array(Base64.encode(value).utf8)))
        message.replaceSubrange(place, with: Base64.encode(Patch(bytes: change).applied(to: value)).utf8)
        return message
    }
}
