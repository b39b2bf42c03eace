import Clawmark
import XCTest

final class TimeTests: TestCase {
    private func date(_ text: String) throws -> Date {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .clawmark
        return try decoder.decode(Date.self, from: JSONEncoder().encode(text))
    }

    private func text(_ date: Date) throws -> String {
        let encoder = JSONEncoder()
        encoder.dateEncodingStrategy = .clawmark
        return try JSONDecoder().decode(String.self, from: encoder.encode(date))
    }

    func testKnownMoments() throws {
        let moments: [String: TimeInterval] = [
            "0000-01-01T00:00:00Z": -62_167_219_200,
            "1969-12-31T23:59:59.5Z": -0.5,
            "2000-02-29T12:00:00Z": 951_825_600,
            "2026-08-28T00:00:00Z": 1_787_875_200,
            "9999-12-31T23:59:59Z": 253_402_300_799,
        ]
        for (spelling, seconds) in moments {
            XCTAssertEqual(try date(spelling), Date(timeIntervalSince1970: seconds))
            XCTAssertEqual(try text(Date(timeIntervalSince1970: seconds)), spelling)
        }
    }

    func testDaysAgreeWithFoundationInTheGregorianEra() throws {
        let formatter = ISO8601DateFormatter()
        for seconds in stride(from: -11e9, to: 253e9, by: 100_000_007) {
            let moment = Date(timeIntervalSince1970: seconds)
            XCTAssertEqual(try text(moment), formatter.string(from: moment))
            XCTAssertEqual(try date(formatter.string(from: moment)), moment)
        }
    }

    func testFractionsAreKeptAsFarAsADateHoldsThem() throws {
        for digits in 1...9 {
            let fraction = "123456789".prefix(digits)
            let spelling = "2026-08-28T00:00:00.\(fraction)Z"
            XCTAssertEqual(
                try date(spelling).timeIntervalSince(now), try XCTUnwrap(Double("0.\(fraction)")), accuracy: 1e-6)
            if digits <= 6 { XCTAssertEqual(try text(date(spelling)), spelling) }
        }
        XCTAssert(try text(date("9999-12-31T23:59:59.999999999Z")).hasPrefix("9999-12-31T23:59:59.9999"))
    }

    func testWhatIsNotATimeDoesNotDecode() {
        for spelling in ["", "2026-08-28", "2026-13-01T00:00:00Z", "2026-02-29T00:00:00Z", "2026-08-28T24:00:00Z"] {
            XCTAssertThrowsError(try date(spelling), spelling)
        }
    }

    func testADateThatCannotBeWrittenThrows() {
        for seconds in [
            .nan, .infinity, -.infinity, .greatestFiniteMagnitude, 1e22, -1e22, 253_402_300_800, -62_167_219_201,
        ] {
            assertThrows(.wrongValue, blaming: "now", try checkBinding("{}", now: Date(timeIntervalSince1970: seconds)))
        }
    }

    func testAProfileThatNeverExpiresCanBePassedBack() throws {
        let version = try BoundAvatar(now: now).version
        let profile = try XCTUnwrap(newBinding(version, lifetime: 1e15, now: now).binding)
        XCTAssert(try checkBinding(profile, now: .distantFuture).isAccepted)
        XCTAssertEqual(try checkBinding(profile, now: .distantPast).codes, [.bindingNotYetValid])
    }
}
