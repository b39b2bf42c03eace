/// Reads a public key from PEM, and returns it as key lists and reports spell it.
public func readPublicKey(_ pem: some DocumentInput) throws -> String {
    try call("read_public_key", ["pem": pem])
}

/// Returns a public key as PEM.
public func writePublicKey(_ publicKey: String) throws -> String {
    try call("write_public_key", ["publicKey": publicKey])
}

/// Reads a list of trusted and revoked keys.
public func readKeyList(_ keys: some KeyListInput) throws -> KeyList {
    try call("read_key_list", ["keys": keys])
}

/// Returns the list with a key trusted. A key that the list has revoked is refused.
public func trustKey(_ keys: some KeyListInput, publicKey: String, comment: String? = nil) throws -> KeyList {
    try call("trust_key", ["keys": keys, "publicKey": publicKey, "comment": comment])
}

/// Returns the list with a key revoked.
public func revokeKey(_ keys: some KeyListInput, publicKey: String, comment: String? = nil) throws -> KeyList {
    try call("revoke_key", ["keys": keys, "publicKey": publicKey, "comment": comment])
}

/// Returns the list without a key.
public func removeKey(_ keys: some KeyListInput, publicKey: String) throws -> KeyList {
    try call("remove_key", ["keys": keys, "publicKey": publicKey])
}

/// Reads a policy, and fills in its defaults. Without one, it returns the default policy.
public func readPolicy(_ policy: (any PolicyInput)? = nil) throws -> Policy {
    try call("read_policy", ["policy": policy])
}
