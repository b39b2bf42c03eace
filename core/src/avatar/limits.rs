//! The limits on the time and memory that checking an avatar can use.

/// The size of the model file. It is streamed, and never held in memory.
pub const ARTIFACT_BYTES: u64 = 256 << 20;
/// The size of the JSON chunk, which also has at most 64 levels and 1,048,576 values.
pub const JSON_BYTES: usize = 32 << 20;
/// The number of chunks. A real model has two.
pub const CHUNKS: usize = 64;
/// The number of elements in one accessor, and of triangles in the whole model.
pub const COUNT: u64 = 1 << 26;
/// The size that one compressed buffer may claim to unpack to.
pub const UNPACKED_BYTES: u64 = 1 << 30;
/// The size of a package's runtime manifest.
pub const RUNTIME_MANIFEST_BYTES: usize = 1 << 20;
/// The size of a package's `package.json`.
pub const PACKAGE_BYTES: usize = 64 << 10;
