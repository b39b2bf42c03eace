import Clawmark
import XCTest

final class ThreadTests: TestCase {
    func testTasksShareAKeyAndAgree() async throws {
        let (bundle, application, key, now) = (try packedBundle(), try BoundAvatar(now: now).application, key!, now)
        let judge: @Sendable () throws -> (BundleReport, GateReport) = {
            let verified = try verifyBundle(bundle, owners: [key.publicKey], threads: 2)
            return (verified, try gateListing(application, key: key, destination: "market.example", now: now))
        }
        let expected = try judge()
        try await withThrowingTaskGroup(of: (BundleReport, GateReport).self) { group in
            for _ in 0..<200 { group.addTask { try judge() } }
            for try await reports in group { XCTAssert(reports == expected) }
        }
    }

    func testABatchTakesFilesAndData() throws {
        let (bundle, owners) = (try packedBundle(), [key.publicKey])
        let batch = try verifyBundles([bundle, Data("no zip".utf8)], owners: owners)
        XCTAssertEqual(batch.codes, [.archiveUnreadable])
        XCTAssertEqual(batch.reports.first, try verifyBundle(bundle, owners: owners))
        assertThrows(.wrongValue, blaming: "bundles", try verifyBundles([], owners: owners))
    }

    func testDeepJSONFitsTheSmallStackOfAnAppleThread() async {
        let deep = String(repeating: #"{"a":["#, count: 20_000)
        let codes = await withCheckedContinuation { continuation in
            let thread = Thread { continuation.resume(returning: try? parseBinding(deep).codes) }
            thread.stackSize = 512 << 10
            thread.start()
        }
        XCTAssertEqual(codes, [.bindingMalformed])
    }
}
