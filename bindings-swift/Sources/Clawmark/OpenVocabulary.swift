/// Words to which a later release, or another party, may add. One that is unknown is kept, and never means success.
public protocol OpenVocabulary: RawRepresentable<String>, Codable, Hashable, Sendable, ExpressibleByStringLiteral,
    CustomStringConvertible
{
    init(rawValue: String)
}

extension OpenVocabulary {
    public init(stringLiteral word: String) {
        self.init(rawValue: word)
    }

    public var description: String { rawValue }
}
