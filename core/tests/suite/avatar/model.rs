use serde_json::json;

use crate::support::glb::{inspect_model, model};
use crate::support::rfc::Json;
use crate::support::{assert_refused, codes};

#[test]
fn what_reaches_past_its_bounds_is_refused_at_its_place() {
    let cases = [
        ("/buffers/0/byteLength", json!(73), "the data that the file holds"),
        ("/bufferViews/0/byteLength", json!(73), "its buffer"),
        ("/bufferViews/0/buffer", json!(1), "refers to nothing"),
        ("/bufferViews/0/byteLength", json!(-1), "whole number"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "whole number"),
        ("/accessors/0/count", json!(7), "its view"),
        ("/accessors/0/count", json!(1_u64 << 52), "the limit"),
        ("/accessors/0/bufferView", json!(0.5), "whole number"),
        ("/meshes/0/primitives/0/indices", json!(9), "refers to nothing"),
        ("/materials", json!(4_000_000_000_u64), "list of objects"),
        ("/asset/version", json!(2), "must be text"),
        ("/asset/version", json!("2"), "such as"),
    ];
    for (pointer, value, words) in cases {
        let report = inspect_model(&model().with(pointer, value));
        assert_refused(&report, "avatar.malformed", words);
        assert_eq!(report.reasons()[0].place.pointer.as_deref(), Some(pointer));
    }
    for (pointer, value) in
        [("/bufferViews/0/byteOffset", 4), ("/bufferViews/0/byteStride", 16), ("/accessors/0/byteOffset", 4)]
    {
        assert_refused(&inspect_model(&model().with(pointer, value)), "avatar.malformed", "goes past");
    }
}

#[test]
fn each_type_of_element_has_its_size() {
    let sizes = [(5123, "SCALAR", 2), (5126, "VEC2", 8), (5126, "VEC4", 16), (5121, "MAT2", 8), (5126, "MAT4", 64)];
    for (component, shape, size) in sizes {
        let accessor = |count| json!({ "bufferView": 0, "componentType": component, "type": shape, "count": count });
        let tight = model().with("/bufferViews/0/byteStride", 0);
        assert!(inspect_model(&tight.clone().with("/accessors/0", accessor(72 / size))).is_accepted(), "{shape}");
        let too_many = inspect_model(&tight.with("/accessors/0", accessor(72 / size + 1)));
        assert_refused(&too_many, "avatar.malformed", "its view");
    }
}

#[test]
fn a_second_buffer_must_hold_what_it_says() {
    let with_buffer = |buffer| inspect_model(&model().with("/buffers", [json!({ "byteLength": 72 }), buffer]));
    let inline = "data:application/octet-stream;base64,AAAAAA==";
    assert!(with_buffer(json!({ "byteLength": 4, "uri": inline })).is_accepted());
    assert_refused(&with_buffer(json!({ "byteLength": 5, "uri": inline })), "avatar.malformed", "goes past");
    assert_refused(&with_buffer(json!({ "byteLength": 4 })), "avatar.malformed", "no binary chunk");
    let not_base64 = json!({ "byteLength": 1, "uri": "data:;base64,!!!!" });
    assert_refused(&with_buffer(not_base64), "avatar.malformed", "base64");
}

#[test]
fn only_a_compressed_view_may_use_a_buffer_that_holds_nothing() {
    let fallback = json!({ "byteLength": 720, "extensions": { "EXT_meshopt_compression": { "fallback": true } } });
    let plain = model().with("/buffers", [json!({ "byteLength": 72 }), fallback]).with("/bufferViews/0/buffer", 1);
    assert_refused(&inspect_model(&plain), "avatar.malformed", "holds nothing");
    let compressed = plain.with(
        "/bufferViews/0/extensions/EXT_meshopt_compression",
        json!({ "buffer": 0, "byteLength": 72, "count": 6, "byteStride": 12 }),
    );
    assert!(inspect_model(&compressed).is_accepted());
    assert_refused(
        &inspect_model(&compressed.with("/buffers/1/byteLength", 1_u64 << 40)),
        "avatar.malformed",
        "the limit",
    );
}

#[test]
fn counts_that_no_data_backs_are_bounded() {
    let sparse =
        |count, view| model().with("/accessors/0/sparse", json!({ "count": count, "values": { "bufferView": view } }));
    assert!(inspect_model(&sparse(6, 0)).is_accepted());
    assert_refused(&inspect_model(&sparse(7, 0)), "avatar.malformed", "its accessor");
    assert_refused(&inspect_model(&sparse(6, 9)), "avatar.malformed", "refers to nothing");

    let many =
        model().with("/accessors/0", json!({ "count": 1 << 26 })).with("/meshes", vec![&model()["meshes"][0]; 4]);
    assert_refused(&inspect_model(&many), "avatar.malformed", "limit of triangles");
}

#[test]
fn only_gltf_2_is_supported() {
    assert!(inspect_model(&model().with("/asset/version", "2.1")).is_accepted());
    for (key, version) in [("version", "1.0"), ("version", "3.0"), ("minVersion", "2.1")] {
        assert_eq!(
            codes(&inspect_model(&model().with(&format!("/asset/{key}"), version))),
            ["avatar.unsupported_version"]
        );
    }
}

#[test]
fn content_outside_the_file_is_named_wherever_it_is() {
    let outside = [
        model().with("/images", [json!({ "uri": "skin.png" })]),
        model().with("/buffers/0/uri", "skin.png"),
        model().with("/extensions/KHR_audio/sources", [json!({ "uri": "https://example.com/skin.png" })]),
    ];
    for model in outside {
        assert_refused(&inspect_model(&model), "avatar.external_resource", "skin.png");
    }
    let private = model().with("/images", [json!({ "uri": "https://kim:hush@example.com/a.png?sig=hush" })]);
    assert_refused(&inspect_model(&private), "avatar.external_resource", "\"https://example.com/a.png\"");
    let under_a_huge_key = inspect_model(&model().with(&format!("/extensions/{}/uri", "k".repeat(9999)), "a"));
    assert_eq!(under_a_huge_key.reasons()[0].place.pointer.as_deref(), Some("/extensions"));

    let inside =
        model().with("/images", [json!({ "uri": "DATA:image/png;base64,AA==" })]).with("/extras/uri", "notes.txt");
    assert!(inspect_model(&inside).is_accepted());
}

#[test]
fn triangles_are_counted_by_mode_and_once_a_mesh() {
    let placed_twice = model().with("/nodes", [json!({ "mesh": 0 }), json!({ "mesh": 0 })]);
    for (mode, triangles) in [(0, 0), (1, 0), (4, 2), (5, 4), (6, 4)] {
        let report = inspect_model(&placed_twice.clone().with("/meshes/0/primitives/0/mode", mode));
        assert_eq!(report.into_result().unwrap().triangles, triangles, "mode {mode}");
    }
    let indexed = model()
        .with("/accessors", json!([{ "count": 3 }, { "count": 30.0 }]))
        .with("/meshes/0/primitives/0/indices", 1);
    assert_eq!(inspect_model(&indexed).into_result().unwrap().triangles, 10);
}
