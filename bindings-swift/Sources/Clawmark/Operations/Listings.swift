import Foundation

/// Decides an application for a listing, as a marketplace does.
///
/// - Parameters:
///   - application: What is asked for, with the registry's facts.
///   - blocked: Whether moderation has blocked the listing.
///   - key: The marketplace's key, to sign a receipt with. It needs `destination`.
///   - destination: The marketplace's own name.
///   - lifetime: How long the receipt lasts, which is otherwise one day.
///   - now: The time to record, if it is not the present.
public func gateListing(
    _ application: some ApplicationInput,
    blocked: Bool = false,
    key: PrivateKey? = nil,
    destination: String? = nil,
    lifetime: TimeInterval? = nil,
    now: Date? = nil
) throws -> GateReport {
    try call(
        "gate_listing",
        [
            "application": application, "blocked": blocked.ifSet, "key": key, "destination": destination,
            "lifetime": lifetime, "now": now,
        ])
}

/// Checks a marketplace's receipt by itself.
///
/// - Parameters:
///   - receipt: The receipt.
///   - destinationKeys: The keys that the destination signs with. A receipt needs them.
///   - destination: The destination that must have issued the receipt.
///   - allowUnauthenticated: Whether to take a receipt without keys. It is then at best well formed.
///   - now: The time to judge at, if it is not the present.
public func verifyListingReceipt(
    _ receipt: some ReceiptInput,
    destinationKeys: (any KeyListInput)? = nil,
    destination: String? = nil,
    allowUnauthenticated: Bool = false,
    now: Date? = nil
) throws -> ListingReceiptReport {
    try call(
        "verify_listing_receipt",
        [
            "receipt": receipt, "destinationKeys": destinationKeys, "destination": destination,
            "allowUnauthenticated": allowUnauthenticated.ifSet, "now": now,
        ])
}
