import Clawmark
import XCTest

final class RequestTests: TestCase {
    private func signed(subject: String = "蟹") throws -> String {
        try signRequest("node.fetch", subject: subject, audience: "a node", key: key, now: now)
    }

    private func judge(_ request: some DocumentInput, after seconds: TimeInterval = 0) throws -> RequestCheckReport {
        try verifyRequest(
            request, action: "node.fetch", subject: "蟹", audience: "a node", signer: key.publicKey,
            now: now + seconds)
    }

    func testARequestIsOneLineThatLastsFiveMinutes() throws {
        let line = try signed()
        XCTAssert(line.utf8.allSatisfy { $0 >= 0x20 && $0 <= 0x7e })
        let request = try XCTUnwrap(judge(line).throwIfRejected().request)
        XCTAssertEqual(request.schema, "clawmark.request.v1")
        XCTAssertEqual(request.expiresAt, now + 300)
        XCTAssertEqual(try judge(Data(line.utf8), after: 300).codes, [.requestExpired])
    }

    func testEachRequestHasItsOwnNonce() throws {
        XCTAssertNotEqual(try judge(signed()).request?.nonce, try judge(signed()).request?.nonce)
    }

    func testARequestFitsOnePurpose() throws {
        XCTAssertEqual(try judge(signed(subject: "run-2")).codes, [.requestWrongPurpose])
        XCTAssertEqual(try judge("junk").codes, [.requestMalformed])
    }

    func testAWrongArgumentIsAnError() throws {
        XCTAssertThrowsError(try signed(subject: " "))
        assertThrows(
            .wrongValue, blaming: "signer",
            try verifyRequest(signed(), action: "a", subject: "b", audience: "c", signer: "not a key"))
    }
}
