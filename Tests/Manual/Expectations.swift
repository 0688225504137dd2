import Foundation
import NecessaryTesting

func expect(_ answer: DeviceAnswer, _ status: Int, _ word: String = "", line: Int = #line) {
    let body = String(decoding: answer.body, as: UTF8.self)
    expect(answer.status == status && (word.isEmpty || body.contains(word)), "\(answer.status) \(body)", line: line)
}

func expect(_ holds: Bool, _ seen: String = "", line: Int = #line) {
    guard !holds else { return }
    FileHandle.standardError.write(Data("Line \(line) of the driver does not hold. \(seen)\n".utf8))
    exit(1)
}

extension SimulatedPhone {
    mutating func root() { measurements["root_files"]?["found_paths"] = ["/system/xbin/su"] }
}
