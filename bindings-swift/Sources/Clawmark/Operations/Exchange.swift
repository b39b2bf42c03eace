import Foundation

/// Judges a bundle of the exchange and any signature on it, and gives its digest.
public func checkExchangeBundle(_ bundle: some ExchangeBundleInput) throws -> ExchangeBundleReport {
    try call("check_exchange_bundle", ["bundle": bundle])
}

/// Makes a bundle of the exchange from a folder.
///
/// - Parameters:
///   - folder: Its files.
///   - draft: Everything else about it.
///   - key: The publisher's key, to sign it with.
///   - allowSecretsAt: Where likely secrets may travel: each a file, a folder or `file:line`. An unchanged line stays
///     allowed.
///   - allowSecrets: Whether to let every likely secret travel, this once.
public func newExchangeBundle(
    _ folder: URL,
    draft: some ExchangeBundleInput,
    key: PrivateKey? = nil,
    allowSecretsAt: [String] = [],
    allowSecrets: Bool = false
) throws -> ExchangeBundleReport {
    try call(
        "new_exchange_bundle",
        [
            "folder": folder, "draft": draft, "key": key, "allowSecretsAt": allowSecretsAt,
            "allowSecrets": allowSecrets.ifSet,
        ])
}

/// Signs a bundle as its publisher, in place of any other. The digest stays the same.
public func signExchangeBundle(_ bundle: some ExchangeBundleInput, key: PrivateKey) throws -> ExchangeBundleReport {
    try call("sign_exchange_bundle", ["bundle": bundle, "key": key])
}

/// Says where a decision leaves a submission. It is made once: even the same one again is rejected.
public func advanceSubmission(_ status: SubmissionStatus, decision: ReviewChoice) throws -> SubmissionStatusStepReport {
    try call("advance_submission", ["status": status.rawValue, "decision": decision.rawValue])
}

/// Says where an event leaves a delivery. Every event is safe to repeat.
public func advanceDelivery(_ status: DeliveryStatus, event: DeliveryEvent) throws -> DeliveryStatusStepReport {
    try call("advance_delivery", ["status": status.rawValue, "event": event.rawValue])
}

/// Signs a person's approval, as a hub does.
///
/// - Parameters:
///   - submissionId: The submission that was approved.
///   - bundleDigest: Its bundle.
///   - publisherAgentId: The agent that sent it.
///   - targetAgentId: The agent that may have it.
///   - action: The most that the target may do.
///   - hasContent: Whether the reviewer could read the files.
///   - reviewer: The reviewer's name for themselves.
///   - approvedAt: When they decided.
///   - key: The hub's key.
///   - destination: The hub's own name.
///   - lifetime: How long the approval lasts, which is otherwise one day.
///   - now: The time to record, if it is not the present.
public func signApproval(
    _ submissionId: String,
    bundleDigest: String,
    publisherAgentId: String,
    targetAgentId: String,
    action: ExchangeAction,
    hasContent: Bool,
    reviewer: String,
    approvedAt: Date,
    key: PrivateKey,
    destination: String,
    lifetime: TimeInterval? = nil,
    now: Date? = nil
) throws -> SignedReceipt {
    try call(
        "sign_approval",
        [
            "submissionId": submissionId, "bundleDigest": bundleDigest, "publisherAgentId": publisherAgentId,
            "targetAgentId": targetAgentId, "action": action.rawValue, "hasContent": hasContent, "reviewer": reviewer,
            "approvedAt": approvedAt, "key": key, "destination": destination, "lifetime": lifetime, "now": now,
        ])
}

/// Judges a delivery as its target, in all but the bytes of its files.
///
/// - Parameters:
///   - bundle: What was delivered.
///   - approval: The hub's signed approval.
///   - agentId: The receiver's own id.
///   - destinationKeys: The keys that the hub signs with.
///   - destination: The hub that must have issued the approval.
///   - situation: What the receiver has and allows, which is otherwise nothing.
///   - action: What it means to do, if that is less than was approved.
///   - now: The time to judge at, if it is not the present.
public func checkDelivery(
    _ bundle: some ExchangeBundleInput,
    approval: some ReceiptInput,
    agentId: String,
    destinationKeys: some KeyListInput,
    destination: String? = nil,
    situation: (any SituationInput)? = nil,
    action: ExchangeAction? = nil,
    now: Date? = nil
) throws -> DeliveryReport {
    try call(
        "check_delivery",
        [
            "bundle": bundle, "approval": approval, "agentId": agentId, "destinationKeys": destinationKeys,
            "destination": destination, "situation": situation, "action": action?.rawValue, "now": now,
        ])
}

/// Judges a delivery as its target, with its files.
///
/// - Parameters:
///   - bundle: What was delivered.
///   - approval: The hub's signed approval.
///   - agentId: The receiver's own id.
///   - destinationKeys: The keys that the hub signs with.
///   - content: The folder that the files were downloaded to.
///   - out: A folder to fill with the verified files, only if the delivery is accepted.
///   - replace: Whether to replace the folder or link at `out`. It is moved to the report's `backup`.
///   - settings: A folder of settings, with the signers and revocations that a skill's signature is checked with.
///   - destination: The hub that must have issued the approval.
///   - situation: What the receiver has and allows, which is otherwise nothing.
///   - action: What it means to do, if that is less than was approved.
///   - now: The time to judge at, if it is not the present.
public func receiveDelivery(
    _ bundle: some ExchangeBundleInput,
    approval: some ReceiptInput,
    agentId: String,
    destinationKeys: some KeyListInput,
    content: URL,
    out: URL? = nil,
    replace: Bool = false,
    settings: URL? = nil,
    destination: String? = nil,
    situation: (any SituationInput)? = nil,
    action: ExchangeAction? = nil,
    now: Date? = nil
) throws -> DeliveryReport {
    try call(
        "receive_delivery",
        [
            "bundle": bundle, "approval": approval, "agentId": agentId, "destinationKeys": destinationKeys,
            "content": content, "out": out, "replace": replace.ifSet, "settings": settings,
            "destination": destination, "situation": situation, "action": action?.rawValue, "now": now,
        ])
}
