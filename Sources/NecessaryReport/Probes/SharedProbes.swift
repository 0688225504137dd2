import NecessaryCore

/// The probes that read the same on Android and iOS.
public enum SharedProbes {
    /// Sent by the .NET SDK alone.
    public struct Runtime: Sendable {
        public let answer: ProbeAnswer

        public var runtimeVersion: Measured<String> { answer["runtime_version"] }
        public var brotliDecoderPresent: Measured<Bool> { answer["brotli_decoder_present"] }
        public var brotliDecoderVersion: Measured<String> { answer["brotli_decoder_version"] }
    }

    /// The addresses of the phone's own interfaces.
    public struct LocalAddresses: Sendable {
        public let answer: ProbeAnswer

        public var addresses: Measured<[LocalAddress]> { answer.list("addresses") }
        public var truncated: Measured<Bool> { answer["truncated"] }
    }

    /// An interface and its address. Printing one does not show the address.
    public struct LocalAddress: FieldValue, Sendable {
        public let interface: String
        private let text: Redacted<String>

        public var address: String { text.value }

        init?(field: JSONView) {
            guard let interface = field["interface"]?.string, let address = field["address"]?.string else { return nil }
            self.interface = interface
            self.text = Redacted(address)
        }
    }

    /// Whether the screen is recorded or shown elsewhere.
    public struct ScreenCapture: Sendable {
        public let answer: ProbeAnswer

        public var recording: Measured<Bool> { answer["recording"] }
        public var recordingStatus: Measured<RecordingStatus> { answer["recording_status"] }
        public var externalDisplays: Measured<Int> { answer["external_displays"] }
    }

    /// Why recording was not measured.
    @nonexhaustive public enum RecordingStatus: String, CaseIterable, FieldValue, Sendable {
        case unsupported
        case noPermission = "no_permission"
        case unavailable
    }

    /// The last fix that the phone had, which may be old.
    public struct Location: Sendable {
        public let answer: ProbeAnswer

        public var permission: Measured<LocationPermission> { answer["permission"] }
        public var latitude: Measured<Double> { answer["latitude"] }
        public var longitude: Measured<Double> { answer["longitude"] }
        public var accuracyInMetres: Measured<Double> { answer["accuracy_m"] }
        public var ageSeconds: Measured<Int> { answer["age_seconds"] }
        public var fixTime: Measured<Timestamp> { answer["fix_time"] }
        /// Android only.
        public var provider: Measured<String> { answer["provider"] }
    }

    /// Whether that fix was faked.
    public struct MockLocation: Sendable {
        public let answer: ProbeAnswer

        public var permission: Measured<LocationPermission> { answer["permission"] }
        public var mock: Measured<Bool> { answer["mock"] }
        public var ageSeconds: Measured<Int> { answer["age_seconds"] }
        public var fixTime: Measured<Timestamp> { answer["fix_time"] }
        /// iOS only: the fix came from an external receiver.
        public var accessory: Measured<Bool> { answer["accessory"] }
    }

    /// How exact a location the person allowed.
    @nonexhaustive public enum LocationPermission: String, CaseIterable, FieldValue, Sendable {
        /// Not called `none`, which an optional permission would take for `nil`.
        case notGranted = "none"
        case approximate
        case precise
    }
}
