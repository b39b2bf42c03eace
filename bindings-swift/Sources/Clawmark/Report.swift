import Foundation

/// A verdict, with every independent reason for it.
public protocol Report: Codable, Hashable, Sendable {
    var verdict: Verdict { get }
    /// Empty exactly when the verdict is `accepted`.
    var reasons: [Reason] { get }
}

extension Report {
    public var isAccepted: Bool { verdict == .accepted }

    /// Whether some reason has this code.
    public func has(_ code: Code) -> Bool { reasons.contains { $0.code == code } }

    /// Returns this report if it is accepted, and otherwise throws a ``Rejection``.
    @discardableResult
    public func throwIfRejected() throws -> Self {
        guard isAccepted else { throw Rejection(reasons: reasons) }
        return self
    }
}

/// A rejected report, as an error. Only ``Report/throwIfRejected()`` throws one.
public struct Rejection: Error, Hashable {
    public let reasons: [Reason]
}

extension Rejection: LocalizedError, CustomStringConvertible {
    public var description: String { reasons.map(\.description).joined(separator: "\n") }
    public var errorDescription: String? { description }
}

extension Reason: CustomStringConvertible {
    public var description: String { "\(code): \(message)" + (hint.map { " Hint: \($0)" } ?? "") }
}
