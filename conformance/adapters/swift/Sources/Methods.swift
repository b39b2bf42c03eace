import Clawmark

struct UnsupportedOperation: Error {}

/// Carries out the operations that the package offers as methods of `PrivateKey`.
func performMethod(_ operation: String, with given: Arguments) throws -> any Encodable {
    let passphrase: String? = try given.optionalValue("passphrase")
    switch operation {
    case "generate_key":
        return try pair(of: .generate())
    case "read_private_key":
        return try pair(of: .fromPem(given.file("pem"), passphrase: passphrase))
    case "write_private_key":
        return try given.key("key").toPem(passphrase: passphrase)
    case "save_private_key":
        try given.key("key").save(to: given.file("path"), passphrase: passphrase)
        return Bool?.none
    default:
        throw UnsupportedOperation()
    }
}

private func pair(of key: PrivateKey) throws -> [String: String] {
    try ["pem": key.toPem(), "public_key": key.publicKey]
}
