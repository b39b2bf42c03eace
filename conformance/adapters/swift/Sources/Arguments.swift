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

    func optionalValue<Value: Decodable>(_ name: String) throws -> Value? {
        try container.decodeIfPresent(Value.self, forKey: Name(stringValue: name))
    }

    func file(_ name: String) throws -> URL {
        try (value(name) as File).url
    }

    func files(_ name: String) throws -> [URL] {
        try (value(name) as [File]).map(\.url)
    }

    func optionalFile(_ name: String) throws -> URL? {
        try (optionalValue(name) as File?)?.url
    }

    func key(_ name: String) throws -> PrivateKey {
        try .fromPem(file(name))
    }

    func optionalKey(_ name: String) throws -> PrivateKey? {
        try optionalFile(name).map { try .fromPem($0) }
    }
}
