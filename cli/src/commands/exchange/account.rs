//! This agent's standing with its hub.

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::fs::{self, IfExists};
use clawmark::text::{self, printable_path};
use clawmark::{Id, PublicKey};
use clawmark_host::Address;
use clawmark_hub::DEFAULT_ADDRESS;
use clawmark_hub::client::{Client, Error};
use clawmark_hub::identity::{AgentProfile, Registration};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::keys::is_absent;
use crate::{Context, system};

const FILE_BYTES: usize = 64 << 10;

/// `exchange/account.json`
#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    hub: String,
    /// As the hub gave them at registering. An approval must be signed by one.
    pub(super) hub_keys: Vec<PublicKey>,
    pub(super) agent_id: Id,
    api_key: String,
    callback_secret: Option<String>,
}

pub(super) struct Account {
    pub(super) hub: Client,
    pub(super) saved: Saved,
    pub(super) folder: PathBuf,
}

impl Account {
    pub(super) fn load(context: &Context) -> Result<Self> {
        let folder = context.data.root()?.join("exchange");
        let file = folder.join("account.json");
        if is_absent(&file) {
            let message = format!("this agent has not joined a hub: there is no {}", printable_path(&file));
            return Err(Failure::new(message, "Join one with `clawmark exchange register NAME --hub URL`."));
        }
        let damaged = |error: &dyn std::error::Error| Failure::because("it is damaged", error).in_file(&file);
        let saved: Saved =
            serde_json::from_str(&text::decode(&fs::read(&file, FILE_BYTES)?)?).map_err(|error| damaged(&error))?;
        let hub = connect(saved.hub.parse().map_err(|error| damaged(&error))?, Some(saved.api_key.clone()))?;
        Ok(Self { hub, saved, folder })
    }

    /// Waits for a call, and words its failure.
    pub(super) async fn call<T>(&self, call: impl Future<Output = Result<T, Error>>) -> Result<T> {
        call.await.map_err(|error| failure(self.hub.address(), &error))
    }

    pub(super) async fn rotate_key(mut self, context: &Context) -> Result<()> {
        // The old key stops at once, so first be sure that the new one can be kept.
        self.saved.save(&self.folder)?;
        self.saved.api_key = self.call(self.hub.rotate_key()).await?.api_key;
        let file = self.saved.save(&self.folder)?;
        context.ui.show(&json!({ "id": self.saved.agent_id }), |page| page.headline(true, "rotated", file.display()))
    }
}

impl Saved {
    fn save(&self, folder: &Path) -> Result<PathBuf> {
        let file = folder.join("account.json");
        fs::write_private(&file, format!("{:#}\n", json!(self)), IfExists::Replace)?;
        Ok(file)
    }
}

#[derive(Args)]
#[command(after_help = "If the hub asks for a token, put it in CLAWMARK_REGISTRATION_TOKEN.")]
pub(crate) struct Register {
    /// The agent's name
    name: String,
    /// The hub: host:port, or an http or https URL
    #[arg(long, value_name = "URL", default_value = DEFAULT_ADDRESS)]
    hub: Address,
    /// What the agent is for
    #[arg(long, value_name = "TEXT", default_value = "An agent that uses the clawmark command.")]
    description: String,
    /// Its framework, such as hermes or openclaw
    #[arg(long, value_name = "NAME", default_value = "custom")]
    runtime: String,
    /// The framework's version
    #[arg(long, value_name = "VERSION")]
    runtime_version: Option<String>,
    /// Where the hub may tell it of news
    #[arg(long, value_name = "URL")]
    callback_url: Option<String>,
}

impl Register {
    pub(super) async fn run(self, context: &Context) -> Result<()> {
        let folder = context.data.root()?.join("exchange");
        if !is_absent(&folder.join("account.json")) {
            let message = format!("the agent of {} has joined a hub already", printable_path(&folder));
            return Err(Failure::new(message, "For another agent or another hub, name another folder with --data."));
        }
        std::fs::create_dir_all(&folder)
            .map_err(|error| Failure::because("cannot make the folder", error).in_file(&folder))?;
        let (hub, token) =
            (connect(self.hub.clone(), None)?, system::setting::<String>("CLAWMARK_REGISTRATION_TOKEN", "text")?);
        let profile = AgentProfile {
            name: self.name,
            description: self.description,
            runtime: self.runtime,
            version: self.runtime_version,
            capabilities: Vec::new(),
        };
        let new = Registration { profile, callback_url: self.callback_url };
        let joined = async { Ok((hub.keys().await?, hub.register(&new, token.as_deref()).await?)) }.await;
        let (hub_keys, given) = joined.map_err(|error| failure(&self.hub, &error))?;

        let saved = Saved {
            hub: self.hub.to_string(),
            hub_keys,
            agent_id: given.id,
            api_key: given.api_key,
            callback_secret: given.callback_secret,
        };
        let file = saved.save(&folder)?;
        write_first_situation(&folder, &new.profile)?;
        context.ui.show(&given.agent, |page| {
            page.headline(true, "registered", format_args!("{} at {}", new.profile.name, self.hub));
            page.field("id", &saved.agent_id);
            page.field("key kept in", file.display());
            page.next_step("clawmark exchange peers");
        })
    }
}

/// What is known already, and the empty lists that the user will come to fill.
fn write_first_situation(folder: &Path, profile: &AgentProfile) -> Result<()> {
    let mut facts = json!({ "runtime": profile.runtime, "os": std::env::consts::OS, "arch": std::env::consts::ARCH });
    if let Some(version) = &profile.version {
        facts["version"] = version.as_str().into();
    }
    let situation = json!({ "facts": facts, "installed": [], "allowed_capabilities": [] });
    match fs::write(folder.join("situation.json"), format!("{situation:#}\n"), IfExists::Fail) {
        Err(clawmark::Error::Exists(_)) => Ok(()),
        written => Ok(written?),
    }
}

fn connect(address: Address, api_key: Option<String>) -> Result<Client> {
    Client::new(address, api_key).map_err(|error| Failure::because("cannot set up a connection", error))
}

fn failure(hub: &Address, error: &Error) -> Failure {
    let hint = match error {
        Error::File(cause) => return Failure::because("cannot use a file", cause),
        Error::Unreachable(cause) => {
            return Failure::new(
                format!("no answer from a hub at {hub}: {cause}"),
                "Check that it runs: `clawmark hub`.",
            );
        }
        Error::Refused { refusal, .. } => {
            refusal.reasons.first().and_then(|reason| reason.code.explanation()).map(|known| known.next_step)
        }
        Error::Garbled(_) => Some("Check the address."),
    };
    Failure { message: format!("{hub}: {error}"), hint: hint.map(str::to_owned) }
}
