//! What a host is willing to run.

mod file;

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::layout::MANIFEST;
use super::manifest::{Amount, Endpoint, Manifest};
use crate::{Code, Reason};

/// Ceilings on what an agent may ask for. A request over one is refused, never clamped.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Policy {
    /// Memory, in megabytes.
    pub max_memory_mb: Amount,
    /// Processor cores.
    pub max_cpu_cores: Amount,
    /// Disk, in megabytes.
    pub max_disk_mb: Amount,
    /// The longest run, in seconds.
    pub max_runtime_seconds: Amount,
    /// Whether an agent may ask to replicate.
    pub allow_replication: bool,
    /// The addresses that an agent may ask to reach.
    pub allowed_egress: BTreeSet<Endpoint>,
    /// A ceiling on the hops made so far, not on the manifest's own `max_hops`.
    pub max_hops: u64,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            max_memory_mb: 1024.into(),
            max_cpu_cores: 1.into(),
            max_disk_mb: 512.into(),
            max_runtime_seconds: 600.into(),
            allow_replication: false,
            allowed_egress: BTreeSet::new(),
            max_hops: 50,
        }
    }
}

impl Policy {
    pub(super) fn check(&self, manifest: &Manifest) -> impl Iterator<Item = Reason> {
        let Manifest { resources, permissions, migration, .. } = manifest;
        let ceilings = [
            (Code::PolicyMemory, "memory_mb", "MB of memory", resources.memory_mb, self.max_memory_mb),
            (Code::PolicyCpu, "cpu_cores", "CPU cores", resources.cpu_cores, self.max_cpu_cores),
            (Code::PolicyDisk, "disk_mb", "MB of disk", resources.disk_mb, self.max_disk_mb),
            (
                Code::PolicyRuntime,
                "max_runtime_seconds",
                "seconds of run time",
                resources.max_runtime_seconds,
                self.max_runtime_seconds,
            ),
        ];
        let over = ceilings.into_iter().filter(|(.., asked, ceiling)| asked > ceiling).map(
            |(code, field, unit, asked, ceiling)| {
                Reason::new(code, format!("The agent asks for {asked} {unit}, and the policy allows {ceiling}."))
                    .at(format!("/resources/{field}"))
                    .expected(format_args!("at most {ceiling}"))
                    .found(asked)
            },
        );

        let replication = (permissions.may_replicate && !self.allow_replication).then(|| {
            Reason::new(Code::PolicyReplication, "The agent asks to replicate, and the policy does not allow it.")
                .at("/permissions/may_replicate")
        });

        let unlisted =
            permissions.network_egress.iter().enumerate().filter(|(_, target)| !self.allowed_egress.contains(target));
        let egress = unlisted.map(|(index, target)| {
            Reason::new(Code::PolicyEgress, "The agent asks to reach an address that the policy does not list.")
                .at(format!("/permissions/network_egress/{index}"))
                .found(target)
        });

        let hops = (migration.hop_count > self.max_hops).then(|| {
            Reason::new(Code::PolicyHops, "The agent has made more hops than the policy allows.")
                .at("/migration/hop_count")
                .expected(format_args!("at most {}", self.max_hops))
                .found(migration.hop_count)
        });

        over.chain(replication).chain(egress).chain(hops).map(|reason| reason.in_file(MANIFEST))
    }
}
