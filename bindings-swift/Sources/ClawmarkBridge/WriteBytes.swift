import Foundation

/// UniFFI's generic function of this name copies `Data` a byte at a time. Swift prefers this closer match.
func writeBytes(_ writer: inout [UInt8], _ data: Data) {
    data.withUnsafeBytes { writer.append(contentsOf: $0.bindMemory(to: UInt8.self)) }
}
