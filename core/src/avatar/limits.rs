//! What bounds the time and memory that an avatar can cost.

/// The whole file. It is streamed, never held.
pub const ARTIFACT_BYTES: u64 = 256 << 20;
/// Its JSON chunk, which also has at most 64 levels and 1,048,576 values.
pub const JSON_BYTES: usize = 32 << 20;
/// Its chunks. A real model has two.
pub const CHUNKS: usize = 64;
/// The elements of one accessor, and the triangles of the whole model.
pub const COUNT: u64 = 1 << 26;
/// What one compressed buffer may claim to unpack to.
pub const UNPACKED_BYTES: u64 = 1 << 30;
/// A package's runtime manifest.
pub const RUNTIME_MANIFEST_BYTES: usize = 1 << 20;
/// A package's `package.json`.
pub const PACKAGE_BYTES: usize = 64 << 10;
