import NecessaryServer

/// The page on which an account sees the apps that it signed in through the browser, and signs them out.
struct DevicesPage {
    static let path: String = "/account/devices"

    let handoff: AppHandoff
    let web: WebSessions

    func answer(_ request: DeviceRequest) async -> DeviceAnswer {
        do {
            return try await page(for: request)
        } catch {
            let failure =
                error as? any CheckError ?? CouldNotCheck(.dependencyFailed, "a page failed", underlyingError: error)
            CallNotes.current?.failure = failure
            return failure.handoffPage
        }
    }

    private func page(for request: DeviceRequest) async throws -> DeviceAnswer {
        guard let account = try await web.session(of: request)?.account else {
            return try await web.signIn(request, then: Self.path)
        }
        if request.method == "POST", let id = try web.form(in: request)["revoke"].flatMap(HandoffID.init) {
            try await handoff.revoke(.session(id, of: account))
        }
        return WebPages.devices(try await handoff.sessions(of: account))
    }
}
