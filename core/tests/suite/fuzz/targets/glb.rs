//! The input is a GLB, which is judged as it is and with its length put right; or else the JSON chunk for one.

use base64ct::{Base64Unpadded, Encoding};
use clawmark::Code;
use clawmark::avatar::{self, Avatar, NewPackage};

use super::second::hash;
use super::second::json::Json;
use super::{codes, on_disk};

pub(crate) fn run(input: &[u8]) -> bool {
    let word = |len: usize| u32::try_from(len).unwrap().to_le_bytes();
    let mut file = input.to_vec();
    if input.starts_with(b"glTF") {
        judge(input);
    } else {
        file.resize(input.len().next_multiple_of(4), b' ');
        file = [&b"glTF\x02\0\0\0\0\0\0\0"[..], &word(file.len()), b"JSON", &file, &word(256), b"BIN\0", &[0; 256]]
            .concat();
    }
    let len = word(file.len());
    file.iter_mut().skip(8).zip(len).for_each(|(old, new)| *old = new);
    judge(&file)
}

fn judge(file: &[u8]) -> bool {
    let (report, from_disk) = (avatar::inspect(file).unwrap(), avatar::inspect(on_disk(file).path()).unwrap());
    assert_eq!((report.reasons(), report.details()), (from_disk.reasons(), from_disk.details()));
    codes(&report);
    let Some(avatar) = report.proof() else { return false };
    assert_eq!((avatar.artifact_hash.to_string(), avatar.bytes), (hash(file), file.len() as u64));

    let (model, bin) = chunks(file);
    assert!(model.text("asset/version").unwrap().trim_start_matches('0').starts_with("2."));
    assert_self_contained(&model);
    assert_in_bounds(&model, bin);
    assert_eq!(avatar.triangles, triangles(&model));
    assert_rights_are_stated(avatar, &model);

    // A licence is the file's own text, which the content scan may refuse.
    let package = NewPackage::new("crab".parse().unwrap(), "1").describe(file).unwrap();
    assert!(codes(&package).iter().all(|code| *code == Code::BindingForbiddenContent.as_str()), "{package:#?}");
    true
}

/// The JSON, and the length of the binary chunk.
fn chunks(file: &[u8]) -> (Json, usize) {
    let (mut rest, mut chunks) = (&file[12..], Vec::new());
    while let Some((&[a, b, c, d, ref kind @ ..], after)) = rest.split_first_chunk::<8>() {
        let (data, after) = after.split_at(u32::from_le_bytes([a, b, c, d]) as usize);
        chunks.push((kind, data));
        rest = after;
    }
    assert!(rest.is_empty() && chunks[0].0 == b"JSON");
    let bin = chunks.get(1).filter(|(kind, _)| *kind == b"BIN\0");
    (Json::document(chunks[0].1).unwrap(), bin.map_or(0, |(_, data)| data.len()))
}

/// The media type and the data, as RFC 2397 has them. A loader takes anything else for a path.
fn data_of(uri: &str) -> (String, &str) {
    let (head, data) = uri.split_once(',').unwrap();
    assert!(head.to_ascii_lowercase().starts_with("data:") && !uri.contains(['\n', '\r', '\u{2028}', '\u{2029}']));
    (head.to_ascii_lowercase(), data)
}

fn assert_self_contained(json: &Json) {
    json.text("uri").map(data_of);
    json.members().iter().filter(|(key, _)| key != "extras").for_each(|(_, value)| assert_self_contained(value));
    if let Json::List(items) = json {
        items.iter().for_each(assert_self_contained);
    }
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is checked to be whole")]
fn whole(json: &Json, key: &str) -> Option<u128> {
    json.number(key).inspect(|number| assert!(*number >= 0.0 && number.fract() == 0.0)).map(|number| number as u128)
}

fn item<'a>(model: &'a Json, list: &str, user: &Json, key: &str) -> Option<&'a Json> {
    whole(user, key).map(|index| &model.list(list)[usize::try_from(index).unwrap()])
}

fn assert_in_bounds(model: &Json, bin: usize) {
    let (len, start) =
        (|json: &Json| whole(json, "byteLength").unwrap(), |json: &Json| whole(json, "byteOffset").unwrap_or(0));
    for view in model.list("bufferViews") {
        let is_meshopt = |name: &str| ["EXT_meshopt_compression", "KHR_meshopt_compression"].contains(&name);
        let sources = view.at("extensions").map_or(Json::Object(Vec::new()), |all| all.only(is_meshopt));
        assert!(start(view) + len(view) <= len(item(model, "buffers", view, "buffer").unwrap()));
        for (_, source) in sources.members() {
            assert!(whole(source, "count").unwrap() * whole(source, "byteStride").unwrap() <= len(view));
        }
        for stored in
            sources.members().iter().map(|(_, source)| source).chain(sources.members().is_empty().then_some(view))
        {
            let held = match item(model, "buffers", stored, "buffer").unwrap().text("uri").map(data_of) {
                Some((head, data)) => {
                    assert!(head.ends_with(";base64"));
                    // With the last digit's spare bits cleared, which loaders do not ask for.
                    let digits = data.trim_end_matches('=');
                    let (groups, tail) = digits.split_at(digits.len() / 4 * 4);
                    Base64Unpadded::decode_vec(groups).unwrap().len() + tail.len().saturating_sub(1)
                }
                None if whole(stored, "buffer") == Some(0) => bin,
                None => 0,
            };
            assert!(start(stored) + len(stored) <= held as u128);
        }
    }
    for accessor in model.list("accessors") {
        let (Some(view), count @ 1..) =
            (item(model, "bufferViews", accessor, "bufferView"), whole(accessor, "count").unwrap())
        else {
            continue;
        };
        let sizes = [(5122, 2), (5123, 2), (5125, 4), (5126, 4)];
        let size =
            sizes.into_iter().find(|(id, _)| Some(*id) == whole(accessor, "componentType")).map_or(1, |(_, size)| size);
        let (columns, rows): (u128, u128) = match accessor.text("type").map(str::as_bytes) {
            Some(&[b'V', b'E', b'C', rows @ b'2'..=b'4']) => (1, (rows - b'0').into()),
            Some(&[b'M', b'A', b'T', rows @ b'2'..=b'4']) => ((rows - b'0').into(), (rows - b'0').into()),
            _ => (1, 1),
        };
        let column = if columns > 1 { (rows * size).next_multiple_of(4) } else { rows * size };
        let stride = whole(view, "byteStride").filter(|stride| *stride > 0).unwrap_or(columns * column);
        assert!(start(accessor) + stride * (count - 1) + column * (columns - 1) + rows * size <= len(view));
        assert!(count * columns * rows * size <= len(view));
    }
}

fn triangles(model: &Json) -> u64 {
    let of = |primitive: &Json| {
        let corners =
            ["indices", "attributes/POSITION"].into_iter().find_map(|key| item(model, "accessors", primitive, key));
        let corners = corners.map_or(0, |accessor| whole(accessor, "count").unwrap());
        match whole(primitive, "mode") {
            None | Some(4) => corners / 3,
            Some(5 | 6) => corners.saturating_sub(2),
            Some(_) => 0,
        }
    };
    model.list("meshes").iter().flat_map(|mesh| mesh.list("primitives")).map(of).sum::<u128>().try_into().unwrap()
}

/// Every kind of VRM that the file is must grant a right, in one of its specification's own words.
fn assert_rights_are_stated(avatar: &Avatar, model: &Json) {
    let kind = |name| model.at(&format!("extensions/{name}")).filter(|json| **json != Json::Word("null".to_owned()));
    let (old, new) = (kind("VRM"), kind("VRMC_vrm"));
    assert_eq!(avatar.rights.commercial_use.is_some(), old.or(new).is_some());
    if avatar.rights.commercial_use == Some(true) {
        assert!(old.is_none_or(|vrm| vrm.text("meta/commercialUssageName") == Some("Allow")));
        assert!(
            new.is_none_or(|vrm| matches!(vrm.text("meta/commercialUsage"), Some("personalProfit" | "corporation")))
        );
    }
    if avatar.rights.redistribution == Some(true) {
        let open = ["CC0", "CC_BY", "CC_BY_NC", "CC_BY_SA", "CC_BY_NC_SA", "CC_BY_ND", "CC_BY_NC_ND"];
        assert!(old.is_none_or(|vrm| open.contains(&vrm.text("meta/licenseName").unwrap())));
        assert!(new.is_none_or(|vrm| vrm.at("meta/allowRedistribution") == Some(&Json::Word("true".to_owned()))));
    }
}
