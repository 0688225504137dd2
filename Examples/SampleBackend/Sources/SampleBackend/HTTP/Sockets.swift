import Foundation

/// A socket that listens on one address.
func listeningSocket(host: String, port: UInt16) throws(StartError) -> Int32 {
    var hints = addrinfo()
    #if os(Linux)
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
    #else
        hints.ai_socktype = SOCK_STREAM
    #endif
    var found: UnsafeMutablePointer<addrinfo>?
    let status = getaddrinfo(host, String(port), &hints, &found)
    guard status == 0, let address = found?.pointee else {
        throw StartError("cannot listen on \(host): \(String(cString: gai_strerror(status)))")
    }
    defer { freeaddrinfo(found) }

    var yes: Int32 = 1
    let listener = socket(address.ai_family, address.ai_socktype, address.ai_protocol)
    guard listener >= 0, setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, socklen_t(MemoryLayout<Int32>.size)) == 0,
        bind(listener, address.ai_addr, address.ai_addrlen) == 0, listen(listener, SOMAXCONN) == 0
    else { throw StartError("cannot listen on \(host) port \(port): \(String(cString: strerror(errno)))") }
    return listener
}

func numericHost(of address: UnsafePointer<sockaddr>) -> String? {
    let length =
        address.pointee.sa_family == AF_INET6 ? MemoryLayout<sockaddr_in6>.size : MemoryLayout<sockaddr_in>.size
    var text = [UInt8](repeating: 0, count: 64)
    guard getnameinfo(address, socklen_t(length), &text, socklen_t(text.count), nil, 0, NI_NUMERICHOST) == 0 else {
        return nil
    }
    return String(decoding: text.prefix { $0 != 0 }, as: UTF8.self)
}
