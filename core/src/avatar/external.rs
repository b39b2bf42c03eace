//! Content that a model keeps outside its file, and so outside its hash.

use crate::json::{Object, Trail, Value};
use crate::report::Findings;
use crate::text::excerpt;
use crate::{Code, Reason};

const HOW_TO_EMBED: &str = "Embed it: export as glTF Binary with textures packed in, or run \
    `gltf-transform copy model.glb whole.glb` where the file that it names can be found.";

/// Extensions have URIs of their own, so every `uri` counts but those in `extras`, which nothing loads.
pub(super) fn find(model: &Object) -> Findings {
    let mut findings = Findings::default();
    find_in_object(model, Trail::Root, &mut findings);
    findings
}

/// The media type and the data of a `data:` URI. Loaders take one without its comma, or on two lines, for a path.
pub(super) fn inline_data(uri: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = uri.split_at_checked("data:".len())?;
    let is_one_line = || rest.is_ascii() && memchr::memchr2(b'\n', b'\r', rest.as_bytes()).is_none();
    rest.split_once(',').filter(|_| scheme.eq_ignore_ascii_case("data:") && is_one_line())
}

fn find_in_object(object: &Object, trail: Trail<'_>, findings: &mut Findings) {
    for (key, value) in object.iter().filter(|(key, _)| *key != "extras") {
        let member = Trail::Member(&trail, key);
        let outside = value.as_str().filter(|uri| key == "uri" && inline_data(uri).is_none());
        if let Some(uri) = outside.filter(|_| findings.has_room_for(&Code::AvatarExternalResource)) {
            let message =
                format!("The model needs \"{}\", which its hash would not cover.", excerpt(&without_secrets(uri)));
            findings.push(Reason::new(Code::AvatarExternalResource, message).at(member.pointer()).hint(HOW_TO_EMBED));
        }
        find_in(value, member, findings);
    }
}

/// An address keeps its credentials before its host, or in its query.
fn without_secrets(uri: &str) -> String {
    let address = uri.split('?').next().unwrap_or_default();
    match address.split_once("://") {
        Some((scheme, rest)) => format!("{scheme}://{}", rest.rsplit('@').next().unwrap_or_default()),
        None => address.to_owned(),
    }
}

fn find_in(value: &Value, trail: Trail<'_>, findings: &mut Findings) {
    match value {
        Value::Object(object) => find_in_object(object, trail, findings),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                find_in(item, Trail::Item(&trail, index), findings);
            }
        }
        _ => {}
    }
}
