//! `clawmark exchange publish`

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::exchange::{Bundle, BundleKind};
use clawmark::text;
use clawmark_operations::exchange_files::{Draft, NewExchangeBundle};
use clawmark_operations::packing::SecretOptions;
use serde_json::{Map, Value, json};

use super::account::Account;
use crate::commands::folder_name;
use crate::error::{Error, Result};
use crate::flags::Flags;
use crate::keys::KeyOptions;
use crate::secrets;
use crate::ui::{count, size, transfer_bar};
use crate::{Context, Status, hub_link, system};

const SKILL_FILE: &str = "SKILL.md";

#[derive(Args)]
pub(crate) struct Publish {
    /// The folder. .git, .DS_Store, __pycache__ and what .clawignore names are left out
    dir: PathBuf,
    /// A JSON bundle to start from, for dependencies, compatibility and the rest. Its `files` are replaced
    #[arg(long, value_name = "FILE")]
    draft: Option<PathBuf>,
    /// The bundle's name [default: the draft's, else the folder's]
    #[arg(long)]
    name: Option<String>,
    /// Its version [default: the draft's, else 0.1.0]
    #[arg(long)]
    version: Option<String>,
    /// skill, artifact, document or mixed [default: the draft's, else skill if there is a SKILL.md, else artifact]
    #[arg(long)]
    kind: Option<BundleKind>,
    /// What it is for, in 10 to 2,000 characters
    #[arg(long, short, required_unless_present = "draft")]
    summary: Option<String>,
    /// A capability that it needs, such as network. May be repeated
    #[arg(long, value_name = "NAME")]
    capability: Vec<String>,
    /// Sign it with your key, as --key also does
    #[arg(long)]
    sign: bool,
    #[command(flatten)]
    signer: KeyOptions,
    #[command(flatten)]
    secrets: Flags<SecretOptions>,
}

impl Publish {
    pub(super) async fn run(self, context: &Context, account: &Account) -> Result<Status> {
        let draft = Draft(self.draft()?.to_string().into_bytes().into());
        let is_signed = self.sign || self.signer.key.is_some();
        let key = is_signed.then(|| self.signer.private_key(&context.data)).transpose()?;
        let report =
            context.run("reading", NewExchangeBundle { folder: &self.dir, draft, key, secrets: self.secrets.0 })?;
        let Some(bundle) = report.proof() else {
            return context.conclude(&report, &self.dir, |page, _| secrets::advise(page, report.reasons()));
        };
        let bytes = upload(account, bundle, &self.dir).await?;
        let published = account.call(account.hub.publish(bundle)).await?;
        context.ui.show(&published, |page| {
            page.headline(true, "published", format_args!("{} {}", bundle.name(), bundle.version()));
            page.field(
                "content",
                format_args!("{}, {}", count(bundle.manifest().files.len() as u64, "file"), size(bytes)),
            );
            page.field("digest", published.digest);
            page.optional("signed by", published.signed_by);
            page.next_step(format_args!("clawmark exchange send {} --to AGENT --action install", published.id));
        })?;
        Ok(Status::Success)
    }

    /// Builds the draft. An option overrides the draft file, which overrides the defaults. The core validates the
    /// result.
    fn draft(&self) -> Result<Value> {
        let mut draft = self.draft.as_deref().map_or(Ok(json!({})), read_draft)?;
        let is_skill = self.dir.join(SKILL_FILE).is_file();
        let fields = [
            ("name", self.name.clone(), folder_name(&self.dir).to_string_lossy().into_owned()),
            ("version", self.version.clone(), "0.1.0".to_owned()),
            ("kind", self.kind.map(|kind| kind.to_string()), if is_skill { "skill" } else { "artifact" }.to_owned()),
            ("summary", self.summary.clone(), String::new()),
        ];
        for (field, given, usual) in fields {
            if given.is_some() || draft[field].is_null() {
                draft[field] = given.unwrap_or(usual).into();
            }
        }
        let usual = json!({
            "summary": draft["summary"].as_str().unwrap_or_default().chars().take(300).collect::<String>(),
            "entrypoints": if is_skill { json!([{ "path": SKILL_FILE, "type": "skill" }]) } else { json!([]) },
            "capabilities_requested": [],
            "dependencies": [],
            "related_artifacts": [],
        });
        if draft["manifest"].is_null() {
            draft["manifest"] = json!({});
        }
        if let Some(manifest) = draft["manifest"].as_object_mut() {
            manifest.remove("files");
            for (field, value) in usual.as_object().into_iter().flatten() {
                manifest.entry(field).or_insert_with(|| value.clone());
            }
            if let Some(capabilities) = manifest["capabilities_requested"].as_array_mut() {
                capabilities.extend(self.capability.iter().map(|name| name.as_str().into()));
            }
        }
        Ok(draft)
    }
}

fn read_draft(file: &Path) -> Result<Value> {
    let mut fields: Map<_, _> = serde_json::from_str(&text::decode(&system::document(file)?)?)
        .map_err(|error| Error::new(error.to_string(), "It must be one JSON object.").in_file(file))?;
    fields.remove("signature");
    refuse_unknown(&fields, &["name", "kind", "version", "summary", "manifest"], file)?;
    let in_manifest = [
        "schema_version",
        "summary",
        "files",
        "entrypoints",
        "compatibility",
        "capabilities_requested",
        "dependencies",
        "related_artifacts",
        "provenance",
    ];
    if let Some(Value::Object(manifest)) = fields.get("manifest") {
        refuse_unknown(manifest, &in_manifest, file)?;
    }
    Ok(fields.into())
}

/// A hub drops unknown fields, so a misplaced `dependencies` would otherwise be lost without a warning.
fn refuse_unknown(fields: &Map<String, Value>, known: &[&str], file: &Path) -> Result<()> {
    let Some(field) = fields.keys().find(|field| !known.contains(&field.as_str())) else { return Ok(()) };
    let message = format!("`{}` would have no effect there", text::excerpt(field));
    Err(Error::new(message, format!("The fields at that level are {}.", known.join(", "))).in_file(file))
}

/// Uploads the bundle's files, and returns their total size.
async fn upload(account: &Account, bundle: &Bundle, folder: &Path) -> Result<u64> {
    let total = bundle.manifest().files.iter().map(|file| file.size).sum();
    let bar = transfer_bar("uploading", total);
    for file in &bundle.manifest().files {
        hub_link::upload(&account.hub, file.sha256, &folder.join(&file.path), &bar).await?;
    }
    bar.finish_and_clear();
    Ok(total)
}
