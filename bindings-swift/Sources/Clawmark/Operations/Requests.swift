import Foundation

/// Asks one service for one thing, in one line of ASCII that lasts five minutes.
///
/// - Parameters:
///   - action: What is to be done, such as `node.fetch`.
///   - subject: What it is to be done to.
///   - audience: The one service that may do it.
///   - key: The key of the one who asks.
///   - now: The time to sign at, if it is not the present.
public func signRequest(
    _ action: String,
    subject: String,
    audience: String,
    key: PrivateKey,
    now: Date? = nil
) throws -> String {
    try call("sign_request", ["action": action, "subject": subject, "audience": audience, "key": key, "now": now])
}

/// Judges whether a request asks for exactly this, is signed by the right key, and is current.
///
/// It remembers nothing. For a request to work once, keep its `nonce` until its `expiresAt`.
///
/// - Parameters:
///   - request: The request, as it arrived.
///   - action: What it must ask for.
///   - subject: What it must be about.
///   - audience: This service's own name.
///   - signer: The public key that may ask for it.
///   - now: The time to judge at, if it is not the present.
public func verifyRequest(
    _ request: some DocumentInput,
    action: String,
    subject: String,
    audience: String,
    signer: String,
    now: Date? = nil
) throws -> RequestCheckReport {
    try call(
        "verify_request",
        ["request": request, "action": action, "subject": subject, "audience": audience, "signer": signer, "now": now])
}
