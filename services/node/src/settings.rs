//! Trust, policy and peers: read from the data folder, and read again whenever a file there changes.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clawmark::DataFolder;
use clawmark::bundle::{NewAgent, Policy, Trust};
use clawmark::fs::is_absent;
use clawmark::text::{self, excerpt, printable_path};
use clawmark::{PublicKey, Reason, Standing, TrustList};
use clawmark_host::{Fault, lock};
use clawmark_sandbox::Sandbox;
use serde::Deserialize;
use tokio::time::Instant;

use clawmark_client::Address;

/// What a data folder's files say.
#[derive(Debug)]
pub struct Settings {
    /// Whose bundles are accepted.
    pub trust: Trust,
    /// What they may ask for. It always lists its interpreters and images.
    pub policy: Policy,
    /// Where agents may go, sorted as they are spelt.
    pub peers: Vec<Address>,
    /// The node's name. This and the next two count only when the node starts.
    pub node_id: Option<String>,
    /// The address to listen on.
    pub host: Option<String>,
    /// The port to listen on.
    pub port: Option<u16>,
}

/// The part of `node_config.json` that is not policy. The core has refused any other key by then.
#[derive(Default, Deserialize)]
#[serde(default)]
struct NodeConfig {
    allowed_peers: Vec<String>,
    node_id: Option<String>,
    host: Option<String>,
    port: Option<u16>,
}

impl Settings {
    /// An absent file trusts nobody, or leaves the defaults. A node trusts `own_key` as a peer, unless it is revoked.
    pub fn load(data: &DataFolder, own_key: Option<PublicKey>) -> Result<Self, Fault> {
        let (owners, mut packers) = (data.keys(TrustList::Owners)?, data.keys(TrustList::Peers)?);
        if let Some(key) = own_key.filter(|key| packers.standing(key).is_none()) {
            packers.trust(key, None)?;
        }

        let file = Self::config_file(data);
        let (mut policy, mut config) = if is_absent(&file) { Default::default() } else { read_config(&file)? };
        policy.allowed_interpreters.get_or_insert_with(|| [NewAgent::INTERPRETER.to_owned()].into());
        policy.allowed_images.get_or_insert_with(|| [NewAgent::IMAGE.to_owned()].into());
        config.allowed_peers.sort();
        let peers = config.allowed_peers.iter().map(|peer| {
            let problem = |error| format!("{}: `{}` in allowed_peers: {error}", printable_path(&file), excerpt(peer));
            peer.trim().parse().map_err(|error| Fault::new(problem(error), "Mend it, or remove it."))
        });
        let peers = peers.collect::<Result<_, _>>()?;
        let NodeConfig { node_id, host, port, .. } = config;
        Ok(Self { trust: Trust::new(owners, packers), policy, peers, node_id, host, port })
    }

    /// The file with the node's policy, peers and address.
    pub fn config_file(data: &DataFolder) -> PathBuf {
        data.root().join("node_config.json")
    }

    /// The interpreters that agents may name.
    pub fn interpreters(&self) -> Vec<String> {
        self.policy.allowed_interpreters.iter().flatten().cloned().collect()
    }

    /// The images that agents may name.
    pub fn images(&self) -> Vec<String> {
        self.policy.allowed_images.iter().flatten().cloned().collect()
    }

    /// What the policy allows and the sandbox does not have.
    pub async fn lacking(&self, sandbox: &Sandbox) -> Result<Vec<Reason>, Fault> {
        let mut all = Vec::new();
        for interpreter in self.interpreters() {
            for image in self.images() {
                let lack = sandbox.lacks_parts(&interpreter, &image).await?;
                all.extend(lack.filter(|lack| !all.contains(lack)));
            }
        }
        Ok(all)
    }

    /// The allowed peer that `text` names.
    pub(super) fn peer(&self, text: &str) -> Option<&Address> {
        let wanted = text.parse().ok()?;
        self.peers.iter().find(|peer| **peer == wanted)
    }

    pub(super) fn has_revoked(&self, key: &PublicKey) -> bool {
        [self.trust.owners(), self.trust.peers()].iter().any(|list| list.standing(key) == Some(Standing::Revoked))
    }
}

fn read_config(file: &Path) -> Result<(Policy, NodeConfig), Fault> {
    let bytes = clawmark::fs::read(file, Policy::MAX_FILE_BYTES)?;
    let in_file = |error: Fault| Fault { message: format!("{}: {}", printable_path(file), error.message), ..error };
    let policy = Policy::parse(&bytes).map_err(|error| in_file(error.into()))?;
    let config = serde_json::from_str(&text::decode(&bytes)?).map_err(|error| {
        let shape = "`allowed_peers` is a list of texts, `node_id` and `host` are texts, and `port` is a number.";
        in_file(Fault::new(excerpt(&error.to_string()), shape))
    })?;
    Ok((policy, config))
}

/// An editor may move a file away, or empty it, before it writes the new one.
const SAVING_TIME: Duration = Duration::from_secs(2);

/// Each file's inode, length and time of last change.
type Stamps = Vec<Option<(u64, u64, i64, i64)>>;

/// Looks at the files whenever it is asked, so a revocation counts from the very next bundle.
pub(super) struct Source {
    data: DataFolder,
    own_key: PublicKey,
    loaded: Mutex<Loaded>,
}

struct Loaded {
    stamps: Stamps,
    last_good: Arc<Settings>,
    mistake: Option<Fault>,
    /// Until then the last change may be only half of a save.
    steady_from: Instant,
}

impl Source {
    pub(super) fn open(data: DataFolder, own_key: PublicKey) -> Result<Self, Fault> {
        let stamps = stamps(&data);
        let last_good = Arc::new(Settings::load(&data, Some(own_key))?);
        Ok(Self {
            data,
            own_key,
            loaded: Mutex::new(Loaded { stamps, last_good, mistake: None, steady_from: Instant::now() }),
        })
    }

    /// For decisions. A file with a mistake may hold a revocation, so the earlier settings do not stand in.
    pub(super) fn current(&self) -> Result<Arc<Settings>, Fault> {
        let (settings, mistake) = self.refresh();
        mistake.map_or(Ok(settings), Err)
    }

    /// Whether `settings` are still the current ones, once a save has had time to end. Ask before ending a run by them.
    pub(super) async fn has_lasted(&self, settings: &Arc<Settings>) -> bool {
        let steady_from = lock(&self.loaded).steady_from;
        tokio::time::sleep_until(steady_from).await;
        self.current().is_ok_and(|current| Arc::ptr_eq(&current, settings))
    }

    /// For describing the node.
    pub(super) fn last_good(&self) -> Arc<Settings> {
        self.refresh().0
    }

    fn refresh(&self) -> (Arc<Settings>, Option<Fault>) {
        let mut loaded = lock(&self.loaded);
        let stamps = stamps(&self.data);
        let has_changed = loaded.stamps != stamps;
        if has_changed {
            loaded.stamps = stamps;
            loaded.steady_from = Instant::now() + SAVING_TIME;
        }
        // A failure to read may pass without any change to the file.
        if has_changed || loaded.mistake.is_some() {
            loaded.mistake =
                Settings::load(&self.data, Some(self.own_key)).map(|new| loaded.last_good = new.into()).err();
            match &loaded.mistake {
                None => tracing::info!("reloaded trust and policy"),
                Some(error) if has_changed => {
                    tracing::error!(%error, hint = error.hint, "no bundle is taken until this is mended");
                }
                Some(_) => {}
            }
        }
        (Arc::clone(&loaded.last_good), loaded.mistake.clone())
    }
}

fn stamps(data: &DataFolder) -> Stamps {
    let files = TrustList::ALL.iter().map(|&list| data.list_file(list)).chain([Settings::config_file(data)]);
    files
        .map(|file| file.metadata().ok().map(|file| (file.ino(), file.len(), file.ctime(), file.ctime_nsec())))
        .collect()
}
