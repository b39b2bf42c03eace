import Clawmark
import Foundation

let folder = URL(fileURLWithPath: "tally")
let bundle = URL(fileURLWithPath: "tally.claw")

let key = try PrivateKey.generate()
try newAgent(folder, name: "tally", owner: key.publicKey)
try packBundle(folder, out: bundle, key: key).throwIfRejected()

print(try verifyBundle(bundle, owners: [key.publicKey]).verdict)
print(try verifyBundle(bundle, owners: [PrivateKey.generate().publicKey]).verdict)
