import Clawmark
import XCTest

final class SkillTests: TestCase {
    func testSettingsDecideWhatBecomesOfASignedSkill() throws {
        let (skill, settings) = (file("notes"), file("settings"))
        try FileManager.default.createDirectory(at: skill, withIntermediateDirectories: false)
        try Data("Merge notes.".utf8).write(to: file("notes/SKILL.md"))
        let author = try newSkillKey(at: file("key.pem"), passphrase: "correct horse")
        assertThrows(.passphrase, blaming: "signingKey", try signSkill(skill, signingKey: file("key.pem")))
        try signSkill(skill, signingKey: file("key.pem"), passphrase: "correct horse").throwIfRejected()

        XCTAssertEqual(try verifySkill(skill, settings: settings).action, .block)
        try setSkillMode(.warn, settings: settings)
        XCTAssertEqual(try verifySkill(skill, settings: settings).action, .warn)
        try trustSkillSigner(author, settings: settings)
        XCTAssertEqual(try installSkill(skill, out: file("installed"), settings: settings).status, .verified)
        XCTAssertEqual(try Data(contentsOf: file("installed/SKILL.md")), Data("Merge notes.".utf8))
        XCTAssertEqual(try skillSettings().lastPathComponent, "skills")
    }
}
