//! Parses an exchange bundle's document, or reports every rule that it breaks.

use std::collections::BTreeMap;

use super::bundle::{Artifact, Bundle, Dependency, FileRef, Manifest, PublisherSignature};
use super::{MAX_BYTES, MAX_CONTENT_BYTES, MAX_FILE_BYTES, MAX_FILES};
use crate::bundle::layout::is_within;
use crate::document::{Document, read_fields};
use crate::json::{FieldErrorKind, Fields, FromJson, Object, Value, read_all};
use crate::report::Findings;
use crate::size::Size;
use crate::text::{Encoding, excerpt};
use crate::{Code, Reason, bundle};

const SCHEMA_VERSION: &str = "1.0";
/// Reserved out of the size limit, so that a bundle still fits after a signature and a hub's fields are added.
const HEADROOM_BYTES: usize = 16 << 10;

pub(super) const DOCUMENT: Document = Document {
    name: "bundle",
    file: None,
    encoding: Encoding::Utf8,
    max_bytes: MAX_BYTES,
    max_depth: 32,
    malformed: Code::ExchangeMalformed,
    too_large: Code::ExchangeTooLarge,
};

/// Reads a string field whose length in characters is limited.
macro_rules! text {
    ($fields:ident, $key:literal, $least:literal, $most:literal) => {
        $fields.required_where($key, concat!("text of ", $least, " to ", $most, " characters"), |text: &String| {
            ($least..=$most).contains(&text.chars().count())
        })
    };
    ($fields:ident, $key:literal, at most $most:literal) => {
        $fields.or_default($key, None, |fields, key| {
            fields.required_where(
                key,
                concat!("null, or text of at most ", $most, " characters"),
                |text: &Option<String>| text.as_ref().is_none_or(|text| text.chars().count() <= $most),
            )
        })
    };
}

/// Reads an optional list whose length is limited.
macro_rules! list {
    ($fields:ident, $key:literal, $most:literal, $read:expr) => {
        $fields.or_default($key, Vec::new(), |fields, key| {
            let fits = |list: &Value| (list.as_array()?.len() <= $most).then_some(());
            fields.required_as(key, concat!("a list of at most ", $most), fits).and_then(|()| $read(fields, $key))
        })
    };
}

pub(super) fn schema_version() -> String {
    SCHEMA_VERSION.to_owned()
}

pub(super) fn bundle(document: &Object) -> Result<Bundle, Findings> {
    let read = |root: &Fields<'_, '_>| {
        read_all!(Bundle {
            name: text!(root, "name", 2, 120),
            kind: root.required("kind"),
            version: text!(root, "version", 1, 64),
            summary: text!(root, "summary", 10, 2000),
            manifest: root.block("manifest", manifest),
            signature: root.optional_block("signature", signature),
        })
    };
    let bundle = read_fields(document, read, |error| match error.kind {
        FieldErrorKind::Absent => Code::ExchangeMissingField,
        FieldErrorKind::Invalid(_) => Code::ExchangeInvalidField,
    })?;
    DOCUMENT.check_size(Object::of(&bundle).filtered(|key| key != "signature").to_compact().len() + HEADROOM_BYTES)?;
    check_files(&bundle.manifest.files).into_proof(|| bundle)
}

fn manifest(block: &Fields<'_, '_>) -> Option<Manifest> {
    const { assert!(MAX_FILES == 200) };
    read_all!(Manifest {
        schema_version: block
            .or_default("schema_version", SCHEMA_VERSION, |block, key| block.fixed(key, SCHEMA_VERSION))
            .map(str::to_owned),
        summary: text!(block, "summary", 3, 300),
        files: list!(block, "files", 200, |block: &Fields<'_, '_>, key| block.blocks(key, file)),
        entrypoints: list!(block, "entrypoints", 20, Fields::list),
        compatibility: list!(block, "compatibility", 20, Fields::list),
        capabilities_requested: list!(block, "capabilities_requested", 50, Fields::list),
        dependencies: block.blocks("dependencies", dependency),
        related_artifacts: block.blocks("related_artifacts", artifact),
        provenance: block.or_default("provenance", serde_json::Map::new(), |block, key| {
            block.required_as(key, "an object", |value| value.as_object().map(Object::to_plain))
        }),
    })
}

fn file(entry: &Fields<'_, '_>) -> Option<FileRef> {
    read_all!(FileRef {
        path: text!(entry, "path", 1, 260),
        sha256: entry.required("sha256"),
        size: entry.required_where("size", "a whole number of bytes, up to 256 MiB", |size| *size <= MAX_FILE_BYTES),
        extra: Some(entry.object().filtered(|key| !["path", "sha256", "size"].contains(&key)).to_plain()),
    })
}

fn dependency(entry: &Fields<'_, '_>) -> Option<Dependency> {
    read_all!(Dependency {
        name: text!(entry, "name", 1, 180),
        kind: entry.required("kind"),
        version_constraint: text!(entry, "version_constraint", 1, 80),
        source: text!(entry, "source", at most 260),
        optional: entry.value_or("optional", false),
        reason: text!(entry, "reason", at most 300),
    })
}

fn artifact(entry: &Fields<'_, '_>) -> Option<Artifact> {
    read_all!(Artifact {
        kind: entry.required("kind"),
        path: text!(entry, "path", 1, 260),
        sha256: text!(entry, "sha256", at most 64),
        reason: text!(entry, "reason", at most 220),
    })
}

fn signature(block: &Fields<'_, '_>) -> Option<PublisherSignature> {
    read_all!(PublisherSignature { key: block.required("key"), value: block.required("value") })
}

impl FromJson for BTreeMap<String, String> {
    const EXPECTED: &'static str = "an object whose values are text";

    fn from_json(value: &Value) -> Option<Self> {
        value.as_object()?.iter().map(|(key, value)| Some((key.to_owned(), value.as_str()?.to_owned()))).collect()
    }
}

/// Checks that the files can all exist in one folder, even on a case-insensitive file system.
fn check_files(files: &[FileRef]) -> Findings {
    let folded: Vec<String> = files.iter().map(|file| file.path.to_lowercase()).collect();
    let mut findings = Findings::default();
    for (index, (file, name)) in files.iter().zip(&folded).enumerate() {
        let clashes = |other: &String| is_within(name, other) || is_within(other, name);
        let description = if !bundle::is_valid_name(&file.path) {
            "is not a relative path with `/` between plain parts"
        } else if name.split('/').any(|part| part == ".git") {
            "is inside .git, where a file can make git run programs"
        } else if folded[..index].iter().any(clashes) {
            "clashes with an earlier path"
        } else {
            continue;
        };
        let reason = Reason::new(Code::ExchangeUnsafePath, format!("\"{}\" {description}.", excerpt(&file.path)));
        findings.push(reason.at(format!("/manifest/files/{index}/path")));
    }
    if files.iter().map(|file| file.size).sum::<u64>() > MAX_CONTENT_BYTES {
        let message = format!("The files together are past the limit of {}.", Size(MAX_CONTENT_BYTES));
        findings.push(Reason::new(Code::ExchangeTooLarge, message).at("/manifest/files"));
    }
    findings
}
