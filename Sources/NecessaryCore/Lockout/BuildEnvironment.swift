/// What an app was built for. Fix it when compiling: whatever is read at run time can be changed at run time.
@nonexhaustive public enum BuildEnvironment: String, Sendable, CaseIterable {
    case debug = "DEBUG"
    case simulator = "SIMULATOR"
    case qa = "QA"
    case release = "RELEASE"
    case testFlight = "TESTFLIGHT"
    case production = "PRODUCTION"
}
