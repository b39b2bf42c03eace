use clawmark::avatar::{AvatarReport, inspect};
use serde_json::{Value, json};

use super::rfc::Json;

pub(crate) fn container(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let word = |len: usize| u32::try_from(len).unwrap().to_le_bytes();
    let body: Vec<u8> =
        chunks.iter().flat_map(|(kind, data)| [&word(data.len())[..], &kind[..], data].concat()).collect();
    [&b"glTF"[..], &word(2), &word(12 + body.len()), &body].concat()
}

pub(crate) fn padded(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(bytes.len().next_multiple_of(4), b' ');
    bytes
}

/// `model` with a binary chunk of 72 bytes.
pub(crate) fn glb(model: &Value) -> Vec<u8> {
    container(&[(b"JSON", &padded(&model.to_string())), (b"BIN\0", &[0; 72])])
}

/// Two triangles, which fill the binary chunk exactly.
pub(crate) fn model() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "byteLength": 72 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 72 }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    })
}

pub(crate) fn vrm(extension: &str, meta: Value) -> Vec<u8> {
    glb(&model().with(&format!("/extensions/{extension}/meta"), meta))
}

pub(crate) fn inspect_model(model: &Value) -> AvatarReport {
    inspect(&glb(model)).unwrap()
}
