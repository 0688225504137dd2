import NecessaryCore

/// The probes that read the same on Android and iOS.
public enum SharedProbes {
    /// The .NET runtime that the app runs on. Only the .NET SDK sends this probe.
    public struct Runtime: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The version of the .NET runtime.
        public var runtimeVersion: Measured<String> { answer["runtime_version"] }
        /// Whether the app contains .NET's Brotli decoder.
        public var brotliDecoderPresent: Measured<Bool> { answer["brotli_decoder_present"] }
        /// The version of the Brotli decoder, if the app contains it.
        public var brotliDecoderVersion: Measured<String> { answer["brotli_decoder_version"] }
    }

    /// The addresses of the phone's own interfaces.
    public struct LocalAddresses: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Each address, with its interface.
        public var addresses: Measured<[LocalAddress]> { answer.list("addresses") }
        /// Whether there were more addresses than the list holds.
        public var truncated: Measured<Bool> { answer["truncated"] }
    }

    /// An interface and its address. Printing one does not show the address.
    public struct LocalAddress: FieldValue, Sendable {
        /// The name of the network interface.
        public let interface: String
        private let text: Redacted<String>

        /// The IP address, as the phone wrote it.
        public var address: String { text.value }

        init?(field: JSONView) {
            guard let interface = field["interface"]?.string, let address = field["address"]?.string else { return nil }
            self.interface = interface
            self.text = Redacted(address)
        }
    }

    /// Whether the screen is recorded or shown elsewhere.
    public struct ScreenCapture: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Whether the screen is being recorded or mirrored. Android tells only from version 15 on.
        public var recording: Measured<Bool> { answer["recording"] }
        /// Why ``recording`` was not measured.
        public var recordingStatus: Measured<RecordingStatus> { answer["recording_status"] }
        /// How many external displays are attached.
        public var externalDisplays: Measured<Int> { answer["external_displays"] }
    }

    /// Why recording was not measured.
    @nonexhaustive public enum RecordingStatus: String, CaseIterable, FieldValue, Sendable {
        /// The system cannot tell an app that it is recorded.
        case unsupported
        /// The app lacks the permission to detect recording.
        case noPermission = "no_permission"
        /// The system could not be asked at the time, as when the app has no window in the foreground.
        case unavailable
    }

    /// The last fix that the phone had, which may be old.
    public struct Location: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// How exact a location the person allowed the app.
        public var permission: Measured<LocationPermission> { answer["permission"] }
        /// The fix's latitude, in degrees.
        public var latitude: Measured<Double> { answer["latitude"] }
        /// The fix's longitude, in degrees.
        public var longitude: Measured<Double> { answer["longitude"] }
        /// How far the fix may be off.
        public var accuracyInMetres: Measured<Double> { answer["accuracy_m"] }
        /// How old the fix was at the time of the scan.
        public var ageSeconds: Measured<Int> { answer["age_seconds"] }
        /// When the fix was taken.
        public var fixTime: Measured<Timestamp> { answer["fix_time"] }
        /// The source of the fix. Only Android gives it.
        public var provider: Measured<String> { answer["provider"] }
    }

    /// Whether the phone's last location fix was faked.
    public struct MockLocation: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// How exact a location the person allowed the app.
        public var permission: Measured<LocationPermission> { answer["permission"] }
        /// Whether the system marks the fix as faked.
        public var mock: Measured<Bool> { answer["mock"] }
        /// How old the fix was at the time of the scan.
        public var ageSeconds: Measured<Int> { answer["age_seconds"] }
        /// When the fix was taken.
        public var fixTime: Measured<Timestamp> { answer["fix_time"] }
        /// Whether the fix came from an external receiver. Only iOS gives it.
        public var accessory: Measured<Bool> { answer["accessory"] }
    }

    /// How exact a location the person allowed.
    @nonexhaustive public enum LocationPermission: String, CaseIterable, FieldValue, Sendable {
        /// The person allowed no location. The case is not called `none`, which an optional permission would take for
        /// `nil`.
        case notGranted = "none"
        /// The person allowed only an approximate location.
        case approximate
        /// The person allowed the precise location.
        case precise
    }
}
