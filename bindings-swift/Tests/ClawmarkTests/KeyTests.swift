import Clawmark
import XCTest

final class KeyTests: TestCase {
    func testAKeyIsNeverPrinted() throws {
        let key = try PrivateKey.generate()
        let secret = try key.toPem().split(separator: "\n")[1]
        var dumped = ""
        dump(key, to: &dumped)
        for shown in [dumped, "\(key)", String(reflecting: key)] {
            XCTAssert(shown.contains(key.publicKey))
            XCTAssertFalse(shown.contains(secret))
        }
    }

    func testASavedKeyIsPrivateAndIsNotReplaced() throws {
        try key.save(to: file("key.pem"))
        XCTAssertEqual(try PrivateKey.fromPem(file("key.pem")).publicKey, key.publicKey)
        let attributes = try FileManager.default.attributesOfItem(atPath: file("key.pem").path)
        XCTAssertEqual(attributes[.posixPermissions] as? NSNumber, 0o600)
        assertThrows(.file, blaming: "path", try key.save(to: file("key.pem")))
    }

    func testAnEncryptedKeyNeedsItsPassphrase() throws {
        let pem = try key.toPem(passphrase: "correct horse")
        XCTAssertEqual(try PrivateKey.fromPem(pem, passphrase: "correct horse").publicKey, key.publicKey)
        assertThrows(.passphrase, blaming: "pem", try PrivateKey.fromPem(pem))
    }

    func testAPublicKeyPassesThroughPEM() throws {
        XCTAssertEqual(try readPublicKey(writePublicKey(key.publicKey)), key.publicKey)
    }

    func testEditingAKeyList() throws {
        let trusted = try trustKey([], publicKey: key.publicKey, comment: "mine")
        XCTAssertEqual(trusted.entries, [KeyEntry(key: key.publicKey, standing: .trusted, comment: "mine")])
        let revoked = try revokeKey(trusted, publicKey: key.publicKey, comment: "lost")
        XCTAssertEqual(revoked.entries.map(\.standing), [.revoked])
        XCTAssertEqual(try removeKey(trusted, publicKey: key.publicKey).entries, [])
    }
}
