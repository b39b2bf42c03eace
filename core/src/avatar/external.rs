//! Content that a model keeps outside its file, and so outside its hash.

use crate::json::{JsonPath, Object, Value};
use crate::report::Findings;
use crate::text::excerpt;
use crate::{Code, Reason};

const HOW_TO_EMBED: &str = "Embed it: export as glTF Binary with textures packed in, or run \
    `gltf-transform copy model.glb whole.glb` where the file that it names can be found.";

/// Finds references to external files. Extensions have URIs too, so every `uri` is checked, except in `extras`, which
/// nothing loads.
pub(super) fn find(model: &Object) -> Findings {
    let mut findings = Findings::default();
    find_in_object(model, JsonPath::Root, &mut findings);
    findings
}

/// Splits a `data:` URI into its media type and data. Loaders treat one without a comma, or with a line break, as a
/// path.
pub(super) fn inline_data(uri: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = uri.split_at_checked("data:".len())?;
    let is_one_line = || rest.is_ascii() && memchr::memchr2(b'\n', b'\r', rest.as_bytes()).is_none();
    rest.split_once(',').filter(|_| scheme.eq_ignore_ascii_case("data:") && is_one_line())
}

fn find_in_object(object: &Object, json_path: JsonPath<'_>, findings: &mut Findings) {
    for (key, value) in object.iter().filter(|(key, _)| *key != "extras") {
        let member = JsonPath::Member(&json_path, key);
        let outside = value.as_str().filter(|uri| key == "uri" && inline_data(uri).is_none());
        if let Some(uri) = outside.filter(|_| findings.has_room_for(&Code::AvatarExternalResource)) {
            let message =
                format!("The model needs \"{}\", which its hash would not cover.", excerpt(&without_secrets(uri)));
            findings.push(Reason::new(Code::AvatarExternalResource, message).at(member.pointer()).hint(HOW_TO_EMBED));
        }
        find_in(value, member, findings);
    }
}

/// Removes the parts of a URL that can hold credentials: the user information and the query.
fn without_secrets(uri: &str) -> String {
    let address = uri.split('?').next().unwrap_or_default();
    match address.split_once("://") {
        Some((scheme, rest)) => format!("{scheme}://{}", rest.rsplit('@').next().unwrap_or_default()),
        None => address.to_owned(),
    }
}

fn find_in(value: &Value, json_path: JsonPath<'_>, findings: &mut Findings) {
    match value {
        Value::Object(object) => find_in_object(object, json_path, findings),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                find_in(item, JsonPath::Item(&json_path, index), findings);
            }
        }
        _ => {}
    }
}
