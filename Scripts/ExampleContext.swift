// What the manual's examples leave to the reader. It is compiled with them, and never run.

import NecessaryAttestation
import NecessaryHandoff
import NecessaryLockout
import NecessaryRisk
import NecessaryServer

typealias Answer = DeviceAnswer

func given<Value>() -> Value { fatalError("the examples are not run") }

let account: AccountID = given()
let accounts: any AccountDirectory = given()
let bytes: [UInt8] = given()
let keyring: Keyring = given()
let policy: ScanPolicy = given()
let releases: ReleaseRecords = given()
let request: DeviceRequest = given()
let secret: String = given()
let session: AccountSession = given()
let sessionID: AccountSessionID = given()
let store: InMemoryStore = given()
let verifier: DeviceVerifier = given()

// The gate
struct Login: Decodable { let name: String, password: String }
struct Payout: Decodable { let amount: Int64, payee: String }
struct Users {
    func find(_ name: String) async throws -> AccountID? { given() }
    func holds(_ password: String, for account: AccountID) async throws -> Bool { given() }
    func endSessions(of account: AccountID, on phones: [InstallationIdentity] = []) async throws {}
    func push(_ text: String, to account: AccountID) async throws {}
    func endSessionsAndResetPassword(of account: AccountID) async throws {}
}
let apps: [PhoneApp] = given()
let gate: DeviceGate = given()
let site: any WebAccounts = given()
let transaction: any ReportSpending = given()
let users: Users = given()
func handle(_ request: DeviceRequest, with gate: DeviceGate) async -> DeviceAnswer { given() }

// Reports
let android: AndroidProbes = given()
let json: JSONObject = given()
let judged: JudgedReport = given()

// Attestation
let admission: AppAdmission = given()
let deviceToken: [UInt8] = given()
let fingerprint: String = given()
let keyFile: [UInt8] = given()
let keyID: Bytes32 = given()
let makersRootKey: [UInt8] = given()
let p8: String = given()
let send: ServiceTransport = given()

// Browser-to-app sign-in
let body: [UInt8] = given()
let handoff: AppHandoff = given()
let name: String = given()
let opened: String = given()
let people: any HandoffAccounts = given()
let sessionCookie: String = given()
let user: (id: AccountID, name: String)? = given()
let version: ClientVersion = given()
func signInPage(returningTo target: String) -> DeviceAnswer { given() }

// Tamper lockout
let auditSender: any LockoutEventSender = given()
let phoneStorage: any LockoutStorage = given()
let vendorDigest: @Sendable () -> Bytes32? = given()
func deleteKeys() throws {}
func forgetTokens() async throws {}
func measure(_ probes: [ProbeName]) async throws -> [UInt8] { given() }
func show(_ status: LockoutStatus) async {}
func showApp() async {}
