import Clawmark
import Foundation

/// A request's arguments, each read as the type that its parameter has.
struct Arguments: Decodable {
    private struct Name: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    private struct File: Decodable {
        let path: String
        var url: URL { URL(fileURLWithPath: path) }
    }

    private let container: KeyedDecodingContainer<Name>

    init(from decoder: any Decoder) throws {
        container = try decoder.container(keyedBy: Name.self)
    }

    func value<Value: Decodable>(_ name: String) throws -> Value {
        try container.decode(Value.self, forKey: Name(stringValue: name))
    }

    func optional<Value: Decodable>(_ name: String) throws -> Value? {
        try container.decodeIfPresent(Value.self, forKey: Name(stringValue: name))
    }

    func flag(_ name: String) throws -> Bool {
        try optional(name) ?? false
    }

    func list(_ name: String) throws -> [String] {
        try optional(name) ?? []
    }

    func file(_ name: String) throws -> URL {
        try (value(name) as File).url
    }

    func files(_ name: String) throws -> [URL] {
        try (value(name) as [File]).map(\.url)
    }

    func optionalFile(_ name: String) throws -> URL? {
        try (optional(name) as File?)?.url
    }

    func key() throws -> PrivateKey {
        try .fromPem(file("key"))
    }

    func optionalKey() throws -> PrivateKey? {
        try optionalFile("key").map { try .fromPem($0) }
    }
}
