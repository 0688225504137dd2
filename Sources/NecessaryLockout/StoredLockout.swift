/// What the stored items mean, and the order in which they are written.
struct StoredLockout {
    /// Why a start finds the app locked.
    enum Cause: String {
        case flag
        case diedBetweenStates = "died_between_states"
        case corruptFlag = "corrupt_flag"
        case spoiledMarker = "spoiled_marker"
        case missingMarker = "missing_marker"
    }

    private struct DeviceUnknown: Error {}

    private static let clean: [UInt8] = Array("true".utf8)
    private static let spoiled: [UInt8] = Array("false".utf8)

    let storage: any LockoutStorage

    /// Returns `nil` if the app is not locked, having noted its launch. Throws if it cannot tell.
    func reconstruct(on device: Bytes32?) throws -> Cause? {
        switch try storage.read(.flag) {
        case nil: break
        case Self.flag(for: .lockedPersistent): return .flag
        case Self.flag(for: .tamperedSession): return .diedBetweenStates
        default: return .corruptFlag
        }

        let marker = try storage.read(.firstLaunchMarker)
        guard marker == nil || marker == Self.clean else { return .spoiledMarker }
        let record = try storage.read(.launchRecord)
        if marker == nil {
            // Moving to a new phone can bring the record along without the marker, so only this phone's counts.
            if let record {
                guard let device else { throw DeviceUnknown() }
                if record == device.bytes { return .missingMarker }
            }
            // The marker is written before the record. In the other order, a crash between the two writes would look
            // like a marker that was removed.
            try storage.write(Self.clean, to: .firstLaunchMarker)
        }
        if let device, record != device.bytes { try storage.write(device.bytes, to: .launchRecord) }
        return nil
    }

    /// Writes the flag and spoils the marker. Either write alone locks every later start, so both are tried. Throws if
    /// the flag could not be written.
    func save(_ status: LockoutStatus) throws {
        defer { try? storage.write(Self.spoiled, to: .firstLaunchMarker) }
        try storage.write(Self.flag(for: status), to: .flag)
    }

    private static func flag(for status: LockoutStatus) -> [UInt8] {
        Array(status.rawValue.utf8)
    }
}
