/// What an app was built for. Fix it when compiling: whatever is read at run time can be changed at run time.
@nonexhaustive public enum BuildEnvironment: String, Sendable, CaseIterable {
    /// A build for debugging, which the tamper lockout does not check.
    case debug = "DEBUG"
    /// A build for the simulator, which the tamper lockout does not check.
    case simulator = "SIMULATOR"
    /// A build for testers, which the tamper lockout checks only if its settings opt in.
    case qa = "QA"
    /// A release build, which the tamper lockout checks.
    case release = "RELEASE"
    /// A build for TestFlight, which the tamper lockout checks.
    case testFlight = "TESTFLIGHT"
    /// A build for customers, which the tamper lockout checks.
    case production = "PRODUCTION"
}
