// The Swift package's conformance adapter. See conformance/PROTOCOL.md.

import Clawmark
import Foundation

struct Request: Decodable {
    let id: Int
    let operation: String
    let arguments: Arguments
}

struct Answer: Encodable {
    let request: Request

    private enum CodingKeys: String, CodingKey {
        case id, report, unsupported, error
        case argumentError = "argument_error"
    }

    func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(request.id, forKey: .id)
        switch Result(catching: { try perform(request.operation, with: request.arguments) }) {
        case .success(let report): try container.encode(report, forKey: .report)
        case .failure(is UnsupportedOperation): try container.encode(true, forKey: .unsupported)
        case .failure(let error as ClawmarkError) where error.argument != nil && error.kind != .unexpected:
            try container.encode(["argument": error.argument, "message": error.message], forKey: .argumentError)
        case .failure(let error): try container.encode("\(error)", forKey: .error)
        }
    }
}

let decoder = JSONDecoder()
decoder.dateDecodingStrategy = .iso8601
let encoder = JSONEncoder()
encoder.dateEncodingStrategy = .clawmark

while let line = readLine() {
    let request = try decoder.decode(Request.self, from: Data(line.utf8))
    try FileHandle.standardOutput.write(contentsOf: encoder.encode(Answer(request: request)) + Data("\n".utf8))
}
