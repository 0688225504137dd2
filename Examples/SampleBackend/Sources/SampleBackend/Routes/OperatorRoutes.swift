import Foundation
import NecessaryConsole

/// The console behind HTTP Basic, where whoever knows one password may do everything under any name. A real backend
/// asks its own staff sign-in for the name and the role.
struct OperatorRoutes {
    private let console: OperatorConsole
    private let passwordSHA256: Bytes32

    init(gate: DeviceGate, password: String) throws {
        var settings = ConsoleSettings()
        settings.currency = "EUR"
        settings.findAccount = { try DemoAccounts.id(of: $0) }
        console = try OperatorConsole(gate, at: "/operator", settings: settings)
        passwordSHA256 = try Bytes32(sha256Of: password)
    }

    /// Answers a request for the console, or returns `nil` for any other.
    func answer(_ request: DeviceRequest) async throws -> DeviceAnswer? {
        guard console.serves(request) else { return nil }
        guard let name = try operatorName(in: request) else {
            let headers = [
                ("WWW-Authenticate", #"Basic realm="Console", charset="UTF-8""#), ("Cache-Control", "no-store"),
            ]
            return DeviceAnswer(status: 401, headers: headers, body: [])
        }
        return await console.answer(request, for: ConsoleOperator(name, may: .administer))
    }

    private func operatorName(in request: DeviceRequest) throws -> String? {
        let values = request.values(ofHeader: "Authorization")
        guard values.count == 1, values[0].lowercased().hasPrefix("basic "),
            let decoded = Data(base64Encoded: String(values[0].dropFirst("basic ".count))),
            let colon = decoded.firstIndex(of: UInt8(ascii: ":")), colon > decoded.startIndex,
            try Bytes32(sha256Of: Array(decoded[colon...].dropFirst())).equalsInConstantTime(passwordSHA256)
        else { return nil }
        return String(data: decoded[..<colon], encoding: .utf8)
    }
}
