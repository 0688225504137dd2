/// A driver that can give a migration more time than a request gets.
package protocol PatientDriver: StoreDriver {
    /// Runs the statements on one of its own connections. With no `patience`, they get its usual time.
    func execute(_ statements: [StoreStatement], inTransaction: Bool, patience: Duration?) async throws
        -> [[StoreValue]]
}

extension StoreDriver {
    /// This driver with another deadline. A host's own driver keeps the one that it has.
    func waiting(upTo patience: Duration) -> any StoreDriver {
        guard let driver = self as? any PatientDriver else { return self }
        return WaitingDriver(driver: driver, patience: patience)
    }
}

private struct WaitingDriver: StoreDriver {
    let driver: any PatientDriver
    let patience: Duration

    var dialect: StoreDialect { driver.dialect }

    func execute(_ statement: StoreStatement) async throws -> [[StoreValue]] {
        try await driver.execute([statement], inTransaction: false, patience: patience)
    }

    func execute(inTransaction statements: [StoreStatement]) async throws -> [[StoreValue]] {
        try await driver.execute(statements, inTransaction: true, patience: patience)
    }
}
