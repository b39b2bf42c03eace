import Foundation

/// Puts a profile in an envelope for an Arena destination.
///
/// - Parameters:
///   - profile: The visual binding.
///   - destination: The name of the destination that it is for.
///   - now: The time to judge at, if it is not the present.
public func newHandoff(_ profile: some ProfileInput, destination: String, now: Date? = nil) throws -> HandoffReport {
    try call("new_handoff", ["profile": profile, "destination": destination, "now": now])
}

/// Decides a handoff, as an Arena destination does.
///
/// - Parameters:
///   - envelope: The handoff.
///   - destination: This destination's own name.
///   - facts: What the destination's own registry holds.
///   - key: Its key, to sign a receipt with.
///   - lifetime: How long the receipt lasts, which is otherwise one day.
///   - now: The time to judge at, if it is not the present.
public func admitHandoff(
    _ envelope: some EnvelopeInput,
    destination: String,
    facts: some FactsInput,
    key: PrivateKey? = nil,
    lifetime: TimeInterval? = nil,
    now: Date? = nil
) throws -> AdmissionReport {
    try call(
        "admit_handoff",
        [
            "envelope": envelope, "destination": destination, "facts": facts, "key": key, "lifetime": lifetime,
            "now": now,
        ])
}

/// Checks Arena's signed receipt, offline.
///
/// - Parameters:
///   - receipt: The receipt.
///   - destinationKeys: The keys that the destination signs with.
///   - destination: The destination that must have issued the receipt.
///   - profile: The binding that it must be for. The report then has it with `arenaGlobal` set.
///   - now: The time to judge at, if it is not the present.
public func verifyAdmissionReceipt(
    _ receipt: some ReceiptInput,
    destinationKeys: some KeyListInput,
    destination: String? = nil,
    profile: (any ProfileInput)? = nil,
    now: Date? = nil
) throws -> AdmissionReport {
    try call(
        "verify_admission_receipt",
        [
            "receipt": receipt, "destinationKeys": destinationKeys, "destination": destination, "profile": profile,
            "now": now,
        ])
}

/// Says how a competitor looks. Without a current admission, it has the destination's default look.
///
/// - Parameters:
///   - agentId: The agent.
///   - agentVersionId: The version that competes.
///   - receipt: Its admission receipt. It needs `destinationKeys`.
///   - destinationKeys: The keys that the destination signs with.
///   - destination: The destination that must have issued the receipt.
///   - now: The time to judge at, if it is not the present.
public func sessionLook(
    _ agentId: String,
    agentVersionId: String,
    receipt: (any ReceiptInput)? = nil,
    destinationKeys: (any KeyListInput)? = nil,
    destination: String? = nil,
    now: Date? = nil
) throws -> Session {
    try call(
        "session_look",
        [
            "agentId": agentId, "agentVersionId": agentVersionId, "receipt": receipt,
            "destinationKeys": destinationKeys, "destination": destination, "now": now,
        ])
}
