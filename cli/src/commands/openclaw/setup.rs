//! `clawmark openclaw setup` and `remove`

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::DataFolder;
use clawmark::skill::Mode;
use clawmark_operations::skill_settings::SetSkillMode;
use serde_json::{Value, json};

use super::config::{Change, Config};
use super::package::{self, PLUGIN_ID};
use crate::Context;
use crate::commands::run;
use crate::commands::skill::trust_signers;
use crate::error::{Error, Result};

const POLICY: &str = "security.installPolicy";
const ENTRY: &str = "plugins.entries.clawmark";

#[derive(Args)]
pub(crate) struct Setup {
    /// Also trust these public keys or root certificates; may be repeated
    #[arg(long, value_name = "PEM")]
    trust: Vec<PathBuf>,
    /// Also set what happens to a rejected skill: audit, warn or enforce
    #[arg(long)]
    mode: Option<Mode>,
    /// Replace another program's install policy
    #[arg(long)]
    replace_policy: bool,
    #[command(flatten)]
    config: Config,
}

impl Setup {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (plugin, script) = package::locate(&context.launcher)?;
        let data = std::path::absolute(context.data.folder()?.root());
        let data = DataFolder::new(data.map_err(|error| Error::because("cannot find the data folder", error))?);
        let settings = data.skill_settings();

        // Everything is read and checked before anything is written.
        let mut changes = self.policy_changes(launch(&script, &data)?)?;
        let plugins = self.config.get("plugins")?;
        changes.extend(plugin_changes(&plugins, text(plugin)?, text(data.root())?));
        self.trust.iter().try_for_each(|file| trust_signers(file, &settings).map(drop))?;
        self.mode.map(|mode| run(SetSkillMode { mode, settings: &settings })).transpose()?;
        self.config.set(&changes)?;

        let has_tools = plugins["enabled"] != false && !list(&plugins["deny"]).iter().any(is_our_id);
        context.ui.show(&json!({ "settings": text(&settings)?, "plugin": text(plugin)?, "tools": has_tools }), |page| {
            page.headline(true, "set up", "OpenClaw now asks Clawmark before it installs a skill");
            page.field("settings", settings.display());
            if !has_tools {
                page.notice("no tools", "plugins.enabled is false, or plugins.deny has clawmark");
            }
            page.next_step("restart OpenClaw's gateway, to give the agent Clawmark's tools");
            page.next_step("clawmark skill audit --framework openclaw, to check the skills that it has already");
        })
    }

    fn policy_changes(&self, mut launch: Value) -> Result<Vec<Change>> {
        let before = self.config.get(POLICY)?;
        if is_our_policy(&before) {
            // Setting each key by itself keeps what the user has added, such as a longer timeout.
            let launch = launch.as_object().into_iter().flatten();
            let launch = launch.map(|(key, value)| (format!("{POLICY}.exec.{key}"), value.clone()));
            let switches =
                [(format!("{POLICY}.enabled"), json!(true)), (format!("{POLICY}.targets"), json!(["skill"]))];
            return Ok(launch.chain(switches).collect());
        }
        if !before["exec"].is_null() && !self.replace_policy {
            let problem = format!("OpenClaw takes one install policy, and has {}", before["exec"]["command"]);
            return Err(Error::new(problem, "To replace it, pass --replace-policy."));
        }
        launch["source"] = "exec".into();
        Ok(vec![(POLICY.into(), json!({ "enabled": true, "targets": ["skill"], "exec": launch }))])
    }
}

/// How OpenClaw starts the policy.
fn launch(script: &Path, data: &DataFolder) -> Result<Value> {
    let (script, settings) = (text(script)?, data.skill_settings());
    if !cfg!(windows) {
        // The script finds Node on OpenClaw's PATH, and so outlasts an upgrade of Node.
        return Ok(
            json!({ "command": script, "args": ["policy", "--settings", text(&settings)?], "passEnv": ["PATH"] }),
        );
    }
    // Windows needs the Node that is running now. OpenClaw takes any path among Node's arguments for a script, so the
    // data folder goes in the environment.
    let node = std::env::current_exe().map_err(|error| Error::because("cannot find Node", error))?;
    Ok(
        json!({ "command": text(&node)?, "args": [script, "policy"], "env": { DataFolder::VARIABLE: text(data.root())? } }),
    )
}

fn plugin_changes(plugins: &Value, folder: &str, data: &str) -> Vec<Change> {
    let mut changes = vec![
        put("plugins.load.paths", list(&plugins["load"]["paths"]), folder, package::is_plugin),
        (format!("{ENTRY}.enabled"), json!(true)),
        (format!("{ENTRY}.config.data"), json!(data)),
    ];
    // An empty list allows every plugin, and one name in it would shut out the rest.
    if let allowed @ [_, ..] = list(&plugins["allow"]) {
        changes.push(put("plugins.allow", allowed, PLUGIN_ID, is_our_id));
    }
    changes
}

/// Writes our item of a list and no other, because OpenClaw showed us the others with their variables expanded.
fn put(path: &str, items: &[Value], value: &str, is_ours: fn(&Value) -> bool) -> Change {
    match items {
        [] => (path.to_owned(), json!([value])),
        _ => (format!("{path}[{}]", items.iter().position(is_ours).unwrap_or(items.len())), json!(value)),
    }
}

/// Takes the policy and the plugin out of the configuration. Another program's policy stays.
pub(super) fn remove(context: &Context, config: &Config) -> Result<()> {
    let (plugins, mut paths) = (config.get("plugins")?, Vec::new());
    paths.extend(is_our_policy(&config.get(POLICY)?).then(|| POLICY.to_owned()));
    // The last name stays, since an empty list would allow every plugin.
    if let allowed @ [_, _, ..] = list(&plugins["allow"]) {
        paths.extend(allowed.iter().position(is_our_id).map(|index| format!("plugins.allow[{index}]")));
    }
    if let Some(index) = list(&plugins["load"]["paths"]).iter().position(package::is_plugin) {
        paths.extend(plugins["entries"].get(PLUGIN_ID).map(|_| ENTRY.to_owned()));
        paths.push(format!("plugins.load.paths[{index}]"));
    }
    paths.iter().try_for_each(|path| config.unset(path))?;
    context.ui.show(&json!({ "removed": paths }), |page| {
        page.headline(true, "removed", "OpenClaw no longer uses Clawmark. Your signers and approvals are kept");
    })
}

fn is_our_policy(policy: &Value) -> bool {
    package::is_script(&policy["exec"]["command"]) || package::is_script(&policy["exec"]["args"][0])
}

fn is_our_id(id: &Value) -> bool {
    id == PLUGIN_ID
}

fn list(setting: &Value) -> &[Value] {
    setting.as_array().map_or(&[], Vec::as_slice)
}

/// A path as JSON can hold it. Replacing its invalid bytes would name another folder.
fn text(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| Error::because("a path for OpenClaw is not valid Unicode", path.display()))
}
