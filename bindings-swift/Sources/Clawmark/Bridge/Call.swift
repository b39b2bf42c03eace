internal import ClawmarkBridge
import Foundation

/// Runs an operation in Rust. An argument that is nil is not passed, so that defaults live only in Rust.
func call<Result: Decodable>(_ operation: String, _ arguments: KeyValuePairs<String, Any?> = [:]) throws -> Result {
    var given: [Argument] = []
    for case (let name, let value?) in arguments {
        given += try ((value as? Each)?.items ?? [value]).map { try Argument(name, $0) }
    }
    try given.checkTotalSize()
    let reply = ClawmarkBridge.call(operation: operation, arguments: given)

    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .clawmark
    do {
        return try decoder.decode(Reply<Result>.self, from: Data(reply.utf8)).outcome.get()
    } catch let error as DecodingError {
        throw ClawmarkError(.unexpected, "the native library does not match this package. Build it again. \(error)")
    }
}

/// A list that crosses item by item, so that data and URLs keep their kinds.
struct Each {
    let items: [Any]
}

private struct Reply<Success: Decodable>: Decodable {
    let outcome: Result<Success, ClawmarkError>

    private enum CodingKeys: CodingKey {
        case result, error
    }

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        if let exception = try container.decodeIfPresent(Exception.self, forKey: .error) {
            outcome = .failure(exception.error)
        } else {
            outcome = .success(try container.decode(Success.self, forKey: .result))
        }
    }
}

private struct Exception: Decodable {
    let kind: ClawmarkError.Kind
    let message: String
    let argument: String?
    let errno: String?
    let path: String?

    private static let posixCodes: [String: POSIXErrorCode] = [
        "EACCES": .EACCES, "EEXIST": .EEXIST, "EISDIR": .EISDIR, "ENAMETOOLONG": .ENAMETOOLONG,
        "ENOENT": .ENOENT, "ENOSPC": .ENOSPC, "ENOTDIR": .ENOTDIR, "EROFS": .EROFS,
    ]

    var error: ClawmarkError {
        ClawmarkError(
            kind, message, argument: argument, posixCode: errno.map { Self.posixCodes[$0] ?? .EIO }, path: path)
    }
}
