import Foundation

/// What an app keeps on the device for one agent. Each document is stored as it arrived, and none is believed.
struct Store {
    let folder: URL

    var binding: URL { folder.appendingPathComponent("binding.json") }
    var listingReceipt: URL { folder.appendingPathComponent("listing.json") }
    var model: URL { folder.appendingPathComponent("avatar.glb") }
    var runtimeManifest: URL { folder.appendingPathComponent("runtime-manifest.json") }
}

/// The marketplace that the app trusts. Its key ships inside the app, and is never stored beside what it vouches for.
struct Market {
    let name: String
    let publicKey: String
}
