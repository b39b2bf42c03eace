//! Policy files: a JSON object of the policy's fields, or a `node_config.json` that holds one.

use super::Policy;
use crate::json::{self, FieldErrors, Fields, Object, Value, pointer_to};
use crate::size::check_size;
use crate::{Error, text};

const FIELDS: [&str; 9] = [
    "max_memory_mb",
    "max_cpu_cores",
    "max_disk_mb",
    "max_runtime_seconds",
    "allow_replication",
    "allowed_egress",
    "max_hops",
    "allowed_interpreters",
    "allowed_images",
];
/// The keys of a `node_config.json`. Any one of them makes a file that.
const NODE_FIELDS: [&str; 5] = ["policy", "allowed_peers", "node_id", "host", "port"];

impl Policy {
    /// The largest policy file that is read.
    pub const MAX_FILE_BYTES: usize = 1 << 20;

    /// Reads the bytes of a policy file. Absent fields keep their defaults; unknown ones are errors.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        check_size(bytes.len(), Self::MAX_FILE_BYTES, "a policy")?;
        let text = text::decode(bytes)?;
        let document = json::parse_supplied(&text)?;
        let is_node_config = NODE_FIELDS.iter().any(|key| document.get(key).is_some());
        if let Some((pointer, error)) = misplaced_key(&document, is_node_config) {
            return Err(error.at_line(json::line_of(&text, &pointer)));
        }

        let errors = FieldErrors::default();
        let root = errors.reader(&document);
        let policy = match is_node_config {
            true => root.or_default("policy", Self::default(), |root, _| root.block("policy", Self::read)),
            false => Self::read(&root),
        };
        policy.ok_or_else(|| errors.into_error(&text, "Fix it, or remove it to keep the default."))
    }

    fn read(block: &Fields<'_, '_>) -> Option<Self> {
        let default = Self::default();
        let egress = |block: &Fields<'_, '_>, key: &str| Some(block.list(key)?.into_iter().collect());
        let names = |block: &Fields<'_, '_>, key: &str| Some(Some(block.list(key)?.into_iter().collect()));
        Some(Self {
            max_memory_mb: block.or_default("max_memory_mb", default.max_memory_mb, Fields::required)?,
            max_cpu_cores: block.or_default("max_cpu_cores", default.max_cpu_cores, Fields::required)?,
            max_disk_mb: block.or_default("max_disk_mb", default.max_disk_mb, Fields::required)?,
            max_runtime_seconds: block.or_default(
                "max_runtime_seconds",
                default.max_runtime_seconds,
                Fields::required,
            )?,
            allow_replication: block.or_default("allow_replication", default.allow_replication, Fields::required)?,
            allowed_egress: block.or_default("allowed_egress", default.allowed_egress, egress)?,
            max_hops: block.or_default("max_hops", default.max_hops, Fields::required)?,
            allowed_interpreters: block.or_default("allowed_interpreters", None, names)?,
            allowed_images: block.or_default("allowed_images", None, names)?,
        })
    }
}

/// The first key that was meant as policy and would have no effect, with its pointer.
fn misplaced_key(document: &Object, is_node_config: bool) -> Option<(String, Error)> {
    if !is_node_config {
        return unknown_key(document, "");
    }
    let is_known = |key: &&str| NODE_FIELDS.contains(key);
    let Some(stray) = document.iter().map(|(key, _)| key).find(|key| !is_known(key)) else {
        return unknown_key(document.get("policy").and_then(Value::as_object)?, "/policy");
    };
    let message = format!("`{}` would have no effect here", text::excerpt(stray));
    Some((
        pointer_to("", stray),
        Error::invalid(message, "In a node_config.json, the policy's fields go inside `policy`."),
    ))
}

fn unknown_key(block: &Object, pointer: &str) -> Option<(String, Error)> {
    let (key, _) = block.iter().find(|(key, _)| !FIELDS.contains(key))?;
    let hint = match nearest(key) {
        Some(field) => format!("Did you mean `{field}`?"),
        None => format!("The fields are {}.", FIELDS.join(", ")),
    };
    Some((pointer_to(pointer, key), Error::invalid(format!("`{}` is not a policy field", text::excerpt(key)), hint)))
}

fn nearest(key: &str) -> Option<&'static str> {
    let key = text::excerpt(key).to_lowercase();
    let scored =
        FIELDS.into_iter().chain(["policy"]).map(|field| (strsim::normalized_damerau_levenshtein(&key, field), field));
    scored.filter(|(score, _)| *score > 0.65).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, field)| field)
}
