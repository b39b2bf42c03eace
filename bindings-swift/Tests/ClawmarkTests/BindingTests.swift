import Clawmark
import XCTest

final class BindingTests: TestCase {
    func testAPackageVerifiesFromAFolderOrFromItsFiles() throws {
        let model = try generateAvatar("crab")
        XCTAssertEqual(try inspectAvatar(model).avatar?.format, .glb)
        let made = try newPackage(model, id: "crab", version: "1.0.0", out: file("crab"), runtimeManifest: "{}")
        let package = try XCTUnwrap(made.package)
        XCTAssertEqual(try verifyPackage(file("crab")).package, package)
        XCTAssert(try verifyPackageFiles(package, artifact: model, runtimeManifest: "{}").isAccepted)
        XCTAssertEqual(
            try verifyPackageFiles(package.json, artifact: generateAvatar("other"), runtimeManifest: "{}").codes,
            [.packageArtifactHash])
    }

    func testEveryOptionReachesTheProfile() throws {
        let bound = try BoundAvatar(now: now)
        let made = try newVersion(
            bound.package, agentId: "agent-42", owner: "owner-7", framework: "hermes", name: "3.0.0")
        let version = try XCTUnwrap(made.agentVersion)
        XCTAssertEqual(try readVersion(version.json), made)

        let report = try newBinding(
            version, externalAgentId: "x-1", adapterId: "swift", adapterVersion: "2.0.0", lifecycle: .approved,
            compatibility: "arena-protocol:1.1", evidenceRef: "e-1", lifetime: 60, now: now)
        let profile = try XCTUnwrap(report.binding)
        let agent = BoundAgent(
            agentId: "agent-42", agentVersionId: version.agentVersionId, frameworkId: "hermes", adapterId: "swift",
            adapterVersion: "2.0.0", externalAgentId: "x-1", version: "3.0.0")
        XCTAssertEqual(profile.agent, agent)
        XCTAssertEqual(profile.avatarPackage.lifecycleStatus, .approved)
        XCTAssertEqual(profile.ownership.bindingEvidenceRef, "e-1")
        XCTAssertEqual(profile.evidence.expiresAt, now + 60)

        let withIssuedId = try bindPackage(
            version.avatarPackage, agentId: "agent-42", agentVersionId: version.agentVersionId, owner: "owner-7",
            framework: "hermes", name: "3.0.0", externalAgentId: "x-1", adapterId: "swift", adapterVersion: "2.0.0",
            lifecycle: .approved, compatibility: "arena-protocol:1.1", evidenceRef: "e-1", lifetime: 60, now: now)
        XCTAssertEqual(withIssuedId, report)
    }

    func testAnExpiredProfileStillParses() throws {
        let bound = try BoundAvatar(now: now)
        XCTAssert(try verifyBinding(bound.profile, facts: bound.facts, now: now).isAccepted)
        XCTAssertEqual(try checkBinding(bound.profile, now: .distantFuture).codes, [.bindingExpired])
        XCTAssertEqual(try parseBinding(Data(bound.profile.json.utf8)).binding, bound.profile)
    }

    func testAPinTiesTheAvatarToTheCode() throws {
        let (bound, bundle) = (try BoundAvatar(now: now), try packedBundle())
        let pinned = try newVersion(
            bound.package, agentId: "agent-42", owner: "owner-7", bundle: bundle, key: key, peers: [String](),
            policy: Policy())
        let version = try XCTUnwrap(pinned.agentVersion)
        let report = try verifyLocalBinding(
            XCTUnwrap(newBinding(version, now: now).binding), artifact: bound.model,
            runtimeManifest: bound.runtimeManifest,
            version: version, bundle: bundle, owners: [key.publicKey], peers: [], policy: Policy(), now: now)
        XCTAssertEqual(report.tie, .code)
        XCTAssertEqual(report.office3d, .ready)
    }

    func testOnlyAReceiptMakesAListing() throws {
        let (bound, keys) = (try BoundAvatar(now: now), [key.publicKey])
        let gate = try gateListing(bound.application, key: key, destination: "market.example", lifetime: 60, now: now)
        let receipt = try XCTUnwrap(gate.signedReceipt)
        let checked = try verifyListingReceipt(receipt, destinationKeys: keys, destination: "market.example", now: now)
        XCTAssertEqual(checked.receipt?.assurance, .authenticated)
        XCTAssertEqual(try verifyListingReceipt(receipt, destinationKeys: keys, now: now + 61).codes, [.receiptExpired])

        XCTAssertEqual(try projectBinding(bound.profile, now: now).marketplace, .notListed)
        assertThrows(.wrongType, blaming: "destinationKeys", try projectBinding(bound.profile, receipt: receipt))
        XCTAssertEqual(
            try projectBinding(bound.profile, receipt: receipt, allowUnauthenticated: true, now: now).marketplace,
            .listed)
        XCTAssertEqual(
            try projectBinding(bound.profile, receipt: receipt, blocked: true, destinationKeys: keys, now: now)
                .marketplace, .blocked)
        XCTAssertEqual(try gateListing(bound.application, blocked: true).publicListing?.blocked, true)
    }

    func testOnlyAnAdmissionGivesTheAvatarInArena() throws {
        let (bound, keys, arena) = (try BoundAvatar(now: now), [key.publicKey], "arena.example")
        let envelope = try XCTUnwrap(newHandoff(bound.profile, destination: arena, now: now).envelope)
        let admitted = try admitHandoff(
            envelope, destination: arena, facts: bound.facts, key: key, lifetime: 60, now: now)
        let receipt = try XCTUnwrap(admitted.signedReceipt)
        let restored = try verifyAdmissionReceipt(
            receipt, destinationKeys: keys, destination: arena, profile: bound.profile, now: now)
        XCTAssertEqual(restored.binding?.destinations.arenaGlobal, .admitted)

        let looks = try [now, now + 61].map { time in
            try sessionLook(
                "agent-42", agentVersionId: bound.version.agentVersionId, receipt: receipt, destinationKeys: keys,
                destination: arena, now: time
            ).look
        }
        XCTAssertEqual(looks, [.avatar, .default])
    }
}
