import Clawmark
import Foundation

/// Stands in for the day when the app was online: an owner binds an avatar, and a marketplace lists it.
func download(into store: Store, now: Date) throws -> Market {
    let model = try generateAvatar("crab")
    let package = try newPackage(
        model, id: "crab", version: "1.0.0", license: "CC0-1.0", commercialUse: true, redistribution: true
    ).throwIfRejected()
    let version = try newVersion(package.package!, agentId: "agent-42", owner: "owner-7").throwIfRejected()
    let binding = try newBinding(version.agentVersion!, now: now).throwIfRejected().binding!

    var registry = Facts(agentVersion: version.record, authenticatedSubject: "owner-7", package: package.record)
    registry.package?.lifecycleStatus = .approved
    let evidence = EvidenceRefs(
        approvalEvidenceRef: "a-1", consentEvidenceRef: "c-1", outcomeEvidenceRef: "o-1", settlementEvidenceRef: "s-1")
    let application = Application(
        commercial: true, moderation: .approved, registry: registry, agentId: binding.agent.agentId,
        agentVersionId: binding.agent.agentVersionId, evidence: evidence)
    let key = try PrivateKey.generate()
    let market = Market(name: "market.example", publicKey: key.publicKey)
    let listing = try gateListing(application, key: key, destination: market.name, now: now).throwIfRejected()

    try model.write(to: store.model)
    try Data(package.runtimeManifest!.utf8).write(to: store.runtimeManifest)
    try Data(binding.json.utf8).write(to: store.binding)
    try Data(listing.signedReceipt!.json.utf8).write(to: store.listingReceipt)
    return market
}
