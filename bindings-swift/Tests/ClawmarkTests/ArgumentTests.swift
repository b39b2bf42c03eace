import Clawmark
import XCTest

final class ArgumentTests: TestCase {
    func testAWrongValueNamesItsArgument() {
        assertThrows(.wrongValue, blaming: "owners", try verifyBundle(Data(), owners: ["not a key"]))
        assertThrows(.wrongValue, blaming: "threads", try inspectBundle(Data(), threads: .min))
        assertThrows(.wrongValue, blaming: "profile", try parseBinding("binding.json"))
        assertThrows(.wrongValue, blaming: "agentVersionId", try sessionLook("agent-42", agentVersionId: ""))
    }

    func testAnArgumentThatWouldHaveNoEffectIsRefused() {
        assertThrows(.wrongType, blaming: "destination", try projectBinding("{}", destination: "market.example"))
    }

    func testATypeOfTheCallersOwnIsRefused() {
        struct Stranger: ProfileInput {}
        assertThrows(.wrongType, blaming: "profile", try parseBinding(Stranger()))
    }

    func testAURLMustBeALocalFile() throws {
        for text in ["data:,hello", "relative/path", "file://elsewhere.invalid/tally.claw"] {
            assertThrows(.wrongValue, blaming: "data", try inspectBundle(XCTUnwrap(URL(string: text))))
        }
    }

    func testAPathMayHoldAnyCharacter() throws {
        let model = file("crab 100%25 #1? 🦀.glb")
        try generateAvatar("crab").write(to: model)
        XCTAssert(try inspectAvatar(model).isAccepted)
    }

    func testAMissingFileSaysWhichAndWhy() {
        XCTAssertThrowsError(try inspectBundle(file("absent.claw"))) { thrown in
            let error = thrown as? ClawmarkError
            XCTAssertEqual(error?.posixCode, .ENOENT)
            XCTAssertEqual(error?.path, file("absent.claw").path)
        }
    }

    func testNumbersThatAreNotFiniteThrow() throws {
        let version = try BoundAvatar(now: now).version
        for number in [Double.nan, .infinity, -.infinity] {
            assertThrows(.wrongValue, blaming: "policy", try readPolicy(Policy(maxCpuCores: number)))
            assertThrows(.wrongValue, blaming: "lifetime", try newBinding(version, lifetime: number))
        }
    }

    func testBytesPastWhatUniFFICarriesAreRejectedAsTooLarge() throws {
        let huge = Data(count: (2 << 30) + 1)
        XCTAssertEqual(try verifyBundle(huge, owners: [key.publicKey]).codes, [.archiveTooLarge])
    }

    func testArgumentsThatAreTooLargeTogetherThrow() {
        let large = Data(count: 256 << 20)
        assertThrows(
            .wrongValue, blaming: "profile",
            try verifyLocalBinding(
                large, artifact: large, runtimeManifest: large, version: large, bundle: large, owners: large,
                peers: large, policy: large))
    }

    func testTextIsNeverCutShort() {
        let seed = String(decoding: Data(count: (256 << 20) + 1), as: UTF8.self)
        assertThrows(.wrongValue, blaming: "seed", try generateAvatar(seed))
    }

    func testUnusualTextComesBackUnchanged() throws {
        let comment = "\u{FEFF}e\u{301} \u{E9} 🦀 \"\\"
        var application = try BoundAvatar(now: now).application
        application.creatorName = comment
        let returned = try XCTUnwrap(gateListing(application).publicListing?.creatorName)
        XCTAssertEqual(Array(returned.utf8), Array(comment.utf8))
    }
}
