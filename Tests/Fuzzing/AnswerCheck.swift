import NecessaryTesting

/// What holds of every answer and every event, whatever the request was.
struct AnswerCheck: Sendable {
    private let areEventsPrintable: Locked<Bool> = Locked(true)

    var observer: CheckObserver {
        { event in
            if !event.description.isOnePrintableLine { areEventsPrintable.withLock { $0 = false } }
        }
    }

    func check(_ answer: DeviceAnswer) throws {
        let json = try JSONObject(parsing: answer.body)
        if answer.status != 200 {
            try require((400..<500).contains(answer.status), "no request causes a \(answer.status)")
            try requireNextStep(in: json)
        }
        try require(areEventsPrintable.withLock { $0 }, "every event is one printable line")
    }
}

func requireNextStep(in refusal: JSONObject) throws(BrokenProperty) {
    try require(refusal["error"]?["details"]?["next"]?.string != nil, "a refusal says what to do next")
}
