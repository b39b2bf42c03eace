//! Parses a manifest, or reports every rule that it breaks.

use std::borrow::Cow;

use super::{
    Agent, Amount, INTEGRITY, Integrity, Manifest, Migration, Permissions, Resources, Runtime, SCHEMA_VERSION,
};
use crate::bundle::layout::MANIFEST;
use crate::bundle::limits::Limit;
use crate::json::{self, FieldError, FieldErrors, Fields, FromJson, Object, SyntaxError, Value, read_all};
use crate::report::Findings;
use crate::text::{self, Encoding};
use crate::{Code, Reason};

/// The decoded text of a manifest. It is kept so that each reason can be given its line number.
pub(in crate::bundle) struct ManifestText<'a>(Cow<'a, str>);

impl<'a> ManifestText<'a> {
    /// Decodes a manifest from a bundle, where it must be UTF-8.
    pub(in crate::bundle) fn packed(bytes: &'a [u8]) -> Result<Self, Reason> {
        Encoding::Utf8.decode(bytes).map(Self).map_err(|error| malformed(&error.into()))
    }

    /// Decodes a manifest from a source folder, in whichever encoding the editor saved it.
    pub(in crate::bundle) fn typed(bytes: &'a [u8]) -> Result<Self, Reason> {
        Limit::Manifest.check(bytes.len())?;
        Encoding::Edited.decode(bytes).map(Self).map_err(|error| malformed(&error.into()))
    }

    /// Reads a manifest that must have its `integrity` block.
    pub(in crate::bundle) fn read_signed(&self) -> Result<(Manifest, Integrity), Findings> {
        self.read(|root| {
            let unfilled = "filled in, which packing does and zipping a folder does not";
            root.required_as(INTEGRITY, unfilled, |block| (!is_blank(block)).then_some(()))?;
            root.block(INTEGRITY, Integrity::read)
        })
    }

    /// Reads a manifest that has an `integrity` block only if it was unpacked from a bundle.
    pub(in crate::bundle) fn read_source(&self) -> Result<(Manifest, Option<Integrity>), Findings> {
        self.read(|root| match root.get(INTEGRITY) {
            Some(block) if !is_blank(block) => root.block(INTEGRITY, Integrity::read).map(Some),
            _ => Some(None),
        })
    }

    /// Adds the line to a reason that points into this manifest.
    pub(in crate::bundle) fn locate(&self, reason: Reason) -> Reason {
        match reason.place.pointer.as_deref().map(|pointer| json::line_of(&self.0, pointer)) {
            Some(line) => reason.on_line(line),
            None => reason,
        }
    }

    fn read<T>(&self, read_integrity: impl FnOnce(&Fields<'_, '_>) -> Option<T>) -> Result<(Manifest, T), Findings> {
        let document = json::parse_object(&self.0).map_err(|error| malformed(&error))?;
        check_version(&document).map_err(|reason| self.locate(reason))?;

        let errors = FieldErrors::default();
        let root = errors.reader(&document);
        let manifest = || {
            read_all!(Manifest {
                schema_version: root.required("schema_version"),
                agent: root.block("agent", agent),
                runtime: root.block("runtime", runtime),
                resources: root.block("resources", resources),
                permissions: root.block("permissions", permissions),
                migration: root.block("migration", migration),
                document: Some(Object::default()),
            })
        };
        match manifest().zip(read_integrity(&root)) {
            Some((manifest, integrity)) => Ok((Manifest { document, ..manifest }, integrity)),
            None => Err(errors.into_vec().iter().map(|error| self.locate(invalid_field(error))).collect()),
        }
    }
}

fn is_blank(block: &Value) -> bool {
    *block == Value::Null || block.as_object().is_some_and(Object::is_empty)
}

/// Runs before the other checks, because an unknown version may have different rules.
fn check_version(document: &Object) -> Result<(), Reason> {
    match document.get("schema_version") {
        Some(version) if version.as_str() != Some(SCHEMA_VERSION) => {
            Err(Reason::new(Code::ManifestUnsupportedVersion, "`schema_version` is not one that this release reads.")
                .in_file(MANIFEST)
                .at("/schema_version")
                .expected(format_args!("\"{SCHEMA_VERSION}\""))
                .found(version.describe()))
        }
        _ => Ok(()),
    }
}

fn agent(block: &Fields<'_, '_>) -> Option<Agent> {
    let is_id = |id: &String| id.strip_prefix("did:claw:").is_some_and(|rest| !rest.is_empty());
    read_all!(Agent {
        id: block.required_where("id", "text of the form `did:claw:<text>`", is_id),
        name: block.required("name"),
        version: block.required("version"),
        created_at: block.required("created_at"),
        owner_pubkey: block.required("owner_pubkey"),
    })
}

fn runtime(block: &Fields<'_, '_>) -> Option<Runtime> {
    // These become arguments of a command, where a leading `-` would make them options.
    let is_argument = |text: &String| !text.is_empty() && !text.starts_with('-') && !text.contains(char::is_control);
    let argument = |key| block.required_where(key, "one line of text that does not start with `-`", is_argument);
    read_all!(Runtime {
        entrypoint: block.required_where("entrypoint", "the path of a file", |path: &String| !path.is_empty()),
        interpreter: argument("interpreter"),
        image: argument("image"),
    })
}

fn resources(block: &Fields<'_, '_>) -> Option<Resources> {
    let positive = |key| block.required_where(key, "a positive number", |amount: &Amount| amount.get() > 0.0);
    let [memory, cpu, disk, time] = ["memory_mb", "cpu_cores", "disk_mb", "max_runtime_seconds"].map(positive);
    Some(Resources { memory_mb: memory?, cpu_cores: cpu?, disk_mb: disk?, max_runtime_seconds: time? })
}

fn permissions(block: &Fields<'_, '_>) -> Option<Permissions> {
    let (egress, writes) = (block.list("network_egress"), block.list("filesystem_write"));
    let may_replicate = block.required("may_replicate");
    let (expected, allowed) = match may_replicate {
        Some(true) => ("a whole number, at least 1, when `may_replicate` is true", 1..=u64::MAX),
        Some(false) => ("0 when `may_replicate` is false", 0..=0),
        None => ("a whole number", 0..=u64::MAX),
    };
    let max_replicas = block.required_as("max_replicas", expected, |value| {
        Amount::from_json(value)?.whole().filter(|count| allowed.contains(count))
    });
    Some(Permissions {
        network_egress: egress?,
        filesystem_write: writes?,
        may_replicate: may_replicate?,
        max_replicas: max_replicas?,
    })
}

fn migration(block: &Fields<'_, '_>) -> Option<Migration> {
    let max_hops = block.required::<u64>("max_hops");
    // Counts past 64 bits all saturate to the same value, so their digits are compared instead.
    let digits = |key| {
        block.get(key)?.as_number().map(|count| count.spelling().trim_start_matches('-')).map(|text| (text.len(), text))
    };
    let is_within = |_: &u64| max_hops.is_none() || digits("hop_count") <= digits("max_hops");
    let hop_count = block.required_where("hop_count", "a whole number from 0 to `max_hops`", is_within);
    let [origin, previous, next] = ["origin_node", "previous_node", "requested_next"].map(|key| block.required(key));
    Some(Migration {
        hop_count: hop_count?,
        max_hops: max_hops?,
        origin_node: origin?,
        previous_node: previous?,
        requested_next: next?,
    })
}

fn invalid_field(error: &FieldError<'_>) -> Reason {
    error.to_reason(Code::ManifestInvalidField, Value::describe).in_file(MANIFEST)
}

fn malformed(error: &SyntaxError) -> Reason {
    let message = format!("{MANIFEST} is not acceptable JSON: {}.", error.message);
    Reason::new(Code::ManifestMalformed, message).in_file(MANIFEST).on_line(error.line)
}

/// The reason for a missing manifest. The hint names any file among `paths` that is nearly in the right place.
pub(in crate::bundle) fn missing<'p>(paths: impl Iterator<Item = &'p str>) -> Reason {
    let reason = Reason::new(Code::ManifestMissing, format!("There is no {MANIFEST} at the top."));
    let near = paths.filter(|path| path.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST)));
    match near.min_by_key(|path| path.len()).map(|path| path.split_at(path.len() - MANIFEST.len())) {
        Some(("", name)) => reason.hint(format!("There is a {name}. Rename it in lower case.")),
        Some((folder, _)) => reason.hint(format!(
            "There is one in {}. A bundle holds that folder's contents, not the folder itself.",
            text::excerpt(folder)
        )),
        None => reason,
    }
}
