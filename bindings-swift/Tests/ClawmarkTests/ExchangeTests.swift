import Clawmark
import XCTest

final class ExchangeTests: TestCase {
    private let draft = """
        {"name": "tally", "kind": "skill", "version": "1", "summary": "Counts things.", "manifest": {
            "summary": "Counts.", "dependencies": [], "related_artifacts": [],
            "entrypoints": [{"main_file": "SKILL.md", "expiresAt": "never"}],
            "compatibility": [{"cpu_kind": "arm", "osName": "linux"}],
            "provenance": {"built_by": null, "gitRef": 1}}}
        """
    private let situation = Situation(facts: ["cpu_kind": "arm", "osName": "linux"], maxAction: .stage)

    private func published() throws -> ExchangeBundleReport {
        try FileManager.default.createDirectory(at: file("skill"), withIntermediateDirectories: true)
        try Data("Count.".utf8).write(to: file("skill/SKILL.md"))
        return try newExchangeBundle(file("skill"), draft: draft, key: key).throwIfRejected()
    }

    func testAPublishersOwnKeysKeepTheirSpelling() throws {
        let report = try published()
        let bundle = try XCTUnwrap(report.bundle)
        XCTAssertEqual(bundle.manifest.entrypoints, [["main_file": "SKILL.md", "expiresAt": "never"]])
        XCTAssertEqual(bundle.manifest.provenanceJson, #"{"built_by":null,"gitRef":1}"#)
        XCTAssertEqual(report.signedBy, key.publicKey)
        XCTAssertEqual(try checkExchangeBundle(bundle), report)
    }

    func testAnApprovedBundleIsReceived() throws {
        let report = try published()
        let approval = try signApproval(
            "s-1", bundleDigest: XCTUnwrap(report.digest), publisherAgentId: "ada", targetAgentId: "bob",
            action: .stage, hasContent: true, reviewer: "Rae", approvedAt: now, key: key, destination: "hub")
        func receive(_ situation: Situation, replace: Bool = false) throws -> DeliveryReport {
            try receiveDelivery(
                XCTUnwrap(report.bundle), approval: approval, agentId: "bob", destinationKeys: [key.publicKey],
                content: file("skill"), out: file("out"), replace: replace, situation: situation)
        }

        XCTAssertEqual(try receive(Situation()).codes, [.deliveryCompatibility])
        XCTAssertEqual(try receive(situation).throwIfRejected().approval?.approvedAt, now)
        XCTAssertEqual(try Data(contentsOf: file("out/SKILL.md")), Data("Count.".utf8))
        assertThrows(.file, blaming: "out", try receive(situation))
        XCTAssert(try receive(situation, replace: true).isAccepted)
    }

    func testADecisionIsMadeOnceAndAReportCanBeRepeated() throws {
        let decided = try advanceSubmission(.pending, decision: .approve).status
        XCTAssertEqual(try advanceSubmission(decided, decision: .approve).codes, [.exchangeTransition])
        XCTAssertFalse(try advanceDelivery(.needsAttention, event: .needsAttention).throwIfRejected().changed)
    }
}
