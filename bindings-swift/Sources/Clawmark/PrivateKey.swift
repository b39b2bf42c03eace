import Foundation

/// An Ed25519 signing key. Printing or dumping it shows only its public key.
public final class PrivateKey: Sendable {
    /// The public half, as key lists and reports spell it.
    public let publicKey: String
    let unencryptedPEM: String

    private struct Pair: Decodable {
        let pem: String
        let publicKey: String
    }

    private init(_ pair: Pair) {
        publicKey = pair.publicKey
        unencryptedPEM = pair.pem
    }

    /// Makes a new key from the system's entropy.
    public static func generate() throws -> PrivateKey {
        PrivateKey(try call("generate_key"))
    }

    /// Reads a key from PKCS#8 PEM, which needs its `passphrase` if it is encrypted.
    public static func fromPem(_ pem: some DocumentInput, passphrase: String? = nil) throws -> PrivateKey {
        PrivateKey(try call("read_private_key", ["pem": pem, "passphrase": passphrase]))
    }

    /// The key as PKCS#8 PEM, encrypted if there is a `passphrase`.
    public func toPem(passphrase: String? = nil) throws -> String {
        try call("write_private_key", ["key": self, "passphrase": passphrase])
    }

    /// Writes ``toPem(passphrase:)`` to a new file that only its owner can read. It never replaces a file.
    public func save(to path: URL, passphrase: String? = nil) throws {
        let _: String? = try call("save_private_key", ["key": self, "path": path, "passphrase": passphrase])
    }
}

extension PrivateKey: CustomStringConvertible, CustomReflectable {
    public var description: String { "PrivateKey(publicKey: \(publicKey))" }
    public var customMirror: Mirror { Mirror(self, children: ["publicKey": publicKey]) }
}
