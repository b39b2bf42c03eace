//! A small avatar of our own, for demonstrations and tests: a crab made of ellipsoids.

use serde_json::{Value, json};

use super::container::{BIN, JSON, MAGIC, VERSION};
use crate::Digest;

/// The squares along each edge of the cube that is rounded into a ball.
const STEPS: u16 = 8;
const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;

/// Which material, and so which mesh, a part has.
#[derive(Clone, Copy)]
enum Paint {
    Shell,
    Belly,
    White,
    Black,
}

/// The right half, in metres: paint, centre and radii. A part off the middle is mirrored.
const PARTS: [(Paint, [f64; 3], [f64; 3]); 14] = [
    (Paint::Shell, [0.0, 0.44, 0.0], [0.46, 0.27, 0.35]),
    (Paint::Belly, [0.0, 0.36, 0.04], [0.40, 0.21, 0.32]),
    (Paint::Black, [0.0, 0.46, 0.335], [0.08, 0.022, 0.022]),
    (Paint::Shell, [0.15, 0.72, 0.14], [0.035, 0.14, 0.035]),
    (Paint::White, [0.15, 0.88, 0.15], [0.095, 0.105, 0.095]),
    (Paint::Black, [0.14, 0.88, 0.222], [0.045, 0.052, 0.032]),
    (Paint::Shell, [0.50, 0.48, 0.12], [0.17, 0.055, 0.06]),
    (Paint::Shell, [0.66, 0.60, 0.16], [0.14, 0.15, 0.11]),
    (Paint::Shell, [0.73, 0.77, 0.16], [0.065, 0.17, 0.065]),
    (Paint::Belly, [0.585, 0.75, 0.16], [0.045, 0.12, 0.05]),
    (Paint::Shell, [0.33, 0.17, 0.17], [0.045, 0.17, 0.045]),
    (Paint::Shell, [0.39, 0.18, 0.0], [0.045, 0.18, 0.045]),
    (Paint::Shell, [0.33, 0.18, -0.17], [0.045, 0.18, 0.045]),
    (Paint::Belly, [0.19, 0.645, -0.06], [0.07, 0.045, 0.07]),
];

/// A GLB whose colour follows from `seed`. The same seed gives the same bytes everywhere.
pub fn generate(seed: &str) -> Vec<u8> {
    let (points, corners) = ball();
    let bob: [f32; 3] = [0.0, 0.8, 1.6];
    let heights: [f32; 9] = [0.0, 0.0, 0.0, 0.0, 0.04, 0.0, 0.0, 0.0, 0.0];
    let floats = |values: &[f32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>();
    let indices = corners.iter().flat_map(|corner| corner.to_le_bytes()).collect();
    let blocks = [floats(points.as_flattened()), indices, floats(&bob), floats(&heights)];

    let views = blocks.iter().scan(0, |offset, block| {
        let start = std::mem::replace(offset, *offset + block.len());
        Some(json!({ "buffer": 0, "byteOffset": start, "byteLength": block.len() }))
    });
    let mut views: Vec<Value> = views.collect();
    (views[0]["target"], views[0]["byteStride"], views[1]["target"]) = (34962.into(), 12.into(), 34963.into());

    let mut nodes = parts();
    let root = nodes.len();
    nodes.push(json!({ "name": "crab", "children": (0..root).collect::<Vec<_>>() }));
    let materials = colours(seed).map(|[red, green, blue]| {
        json!({ "pbrMetallicRoughness": { "baseColorFactor": [red, green, blue, 1], "metallicFactor": 0, "roughnessFactor": 0.45 } })
    });
    // On a ball of radius 1, each point is its own normal.
    let meshes = [0, 1, 2, 3].map(|material| {
        json!({ "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 0 }, "indices": 1, "material": material }] })
    });
    let binary = blocks.concat();
    let model = json!({
        "asset": { "version": "2.0", "generator": "Clawmark" },
        "scene": 0,
        "scenes": [{ "nodes": [root] }],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "animations": [{
            "name": "idle",
            "samplers": [{ "input": 2, "output": 3 }],
            "channels": [{ "sampler": 0, "target": { "node": root, "path": "translation" } }],
        }],
        "accessors": [
            { "bufferView": 0, "componentType": FLOAT, "type": "VEC3", "count": points.len(), "min": [-1, -1, -1], "max": [1, 1, 1] },
            { "bufferView": 1, "componentType": UNSIGNED_SHORT, "type": "SCALAR", "count": corners.len() },
            { "bufferView": 2, "componentType": FLOAT, "type": "SCALAR", "count": 3, "min": [0], "max": [1.6] },
            { "bufferView": 3, "componentType": FLOAT, "type": "VEC3", "count": 3 },
        ],
        "bufferViews": views,
        "buffers": [{ "byteLength": binary.len() }],
    });
    glb(&model, &binary)
}

fn parts() -> Vec<Value> {
    let place = |&(paint, [x, y, z], radii): &(Paint, [f64; 3], [f64; 3])| {
        let sides = if x == 0.0 { vec![x] } else { vec![x, -x] };
        sides.into_iter().map(move |x| json!({ "mesh": paint as u8, "translation": [x, y, z], "scale": radii }))
    };
    PARTS.iter().flat_map(place).collect()
}

/// In the order of [`Paint`].
fn colours(seed: &str) -> [[f64; 3]; 4] {
    let [high, low, ..] = *Digest::of(seed).as_bytes();
    let hue = f64::from(u16::from_be_bytes([high, low])) / 65536.0 * 6.0;
    let pure = [0.0, 4.0, 2.0].map(|turn: f64| (((hue + turn) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0));
    [pure.map(|part| 0.05 + 0.75 * part), pure.map(|part| 0.6 + 0.35 * part), [0.95; 3], [0.01; 3]]
}

/// A cube's faces pushed out to radius 1. Unlike a sine, a square root is the same on every machine.
fn ball() -> (Vec<[f32; 3]>, Vec<u16>) {
    let (mut points, mut corners) = (Vec::new(), Vec::new());
    let along = |step| f32::from(step) / f32::from(STEPS) * 2.0 - 1.0;
    let mut here = 0;
    for (axis, side) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        for (row, column) in (0..=STEPS).flat_map(|row| (0..=STEPS).map(move |column| (row, column))) {
            let mut point = [side, along(column) * side, along(row)];
            point.rotate_right(axis);
            let length = point.iter().map(|part| part * part).sum::<f32>().sqrt();
            points.push(point.map(|part| part / length));
            if row < STEPS && column < STEPS {
                let above = here + STEPS + 1;
                corners.extend([here, here + 1, above + 1, here, above + 1, above]);
            }
            here += 1;
        }
    }
    (points, corners)
}

fn glb(model: &Value, binary: &[u8]) -> Vec<u8> {
    let word = |len: usize| u32::try_from(len).expect("the crab is small").to_le_bytes();
    // Canonical, so that the order of keys does not depend on how an embedder builds `serde_json`.
    let mut text = serde_json_canonicalizer::to_vec(model).expect("its numbers are finite");
    text.resize(text.len().next_multiple_of(4), b' ');
    let chunks = [&word(text.len())[..], &JSON, &text, &word(binary.len()), &BIN, binary].concat();
    [&MAGIC[..], &VERSION.to_le_bytes(), &word(12 + chunks.len()), &chunks].concat()
}
