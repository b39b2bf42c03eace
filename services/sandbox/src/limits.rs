//! What a run may use.

use std::fmt;
use std::time::Duration;

use clawmark::bundle::{Amount, Resources, limits};

pub(crate) const MIB: u64 = 1 << 20;
/// The most processes and threads that an agent may have.
pub(crate) const PROCESSES: u64 = 128;
/// The size of `/tmp`, and of `/dev/shm`. Their content counts as memory.
pub(crate) const TMP_BYTES: u64 = 64 * MIB;
pub(crate) const OPEN_FILES: u64 = 1024;
/// The period over which the kernel shares out processor time.
pub(crate) const CPU_PERIOD_MICROS: u64 = 100_000;

/// Extra memory for the gate and the kernel's bookkeeping, so that they are not charged to the agent.
const GATE_BYTES: u64 = 8 * MIB;
const GATE_THREADS: u64 = 2;
/// The smallest quota that the kernel takes. An engine under systemd would round up one that is no multiple of it.
const CPU_STEP_MICROS: u64 = 1_000;

/// A limit that needs a cgroup, which some hosts cannot provide. The other limits are always enforced.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    /// `memory_mb`
    Memory,
    /// `cpu_cores`
    Cpu,
    /// At most 128 processes and threads.
    Processes,
}

impl Limit {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Memory, Self::Cpu, Self::Processes];

    /// Its name for operators.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Memory => "memory",
            Self::Cpu => "cpu",
            Self::Processes => "processes",
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A limit that cannot be enforced on this host.
#[derive(Debug, Clone)]
pub struct Gap {
    /// The limit.
    pub limit: Limit,
    /// Why it cannot be enforced.
    pub cause: String,
    /// What the operator can do to enforce it.
    pub remedy: &'static str,
}

/// A manifest's resources, in the kernel's units.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ResourceLimits {
    pub(crate) memory_bytes: u64,
    pub(crate) disk_bytes: u64,
    /// Files and folders in `state/`.
    pub(crate) entries: u64,
    pub(crate) cpu_micros: u64,
    pub(crate) time: Duration,
}

impl ResourceLimits {
    pub(crate) const PROBE: Self = Self {
        memory_bytes: 61 * MIB,
        disk_bytes: MIB,
        entries: limits::ENTRIES,
        cpu_micros: 99_000,
        time: Duration::from_secs(30),
    };

    pub(crate) fn of(resources: &Resources) -> Self {
        Self {
            memory_bytes: scaled(resources.memory_mb, MIB),
            disk_bytes: scaled(resources.disk_mb, MIB),
            entries: limits::ENTRIES,
            cpu_micros: cpu_quota(resources.cpu_cores),
            time: Duration::from_millis(scaled(resources.max_runtime_seconds, 1000)),
        }
    }

    /// The value to set in the run's cgroup for `limit`.
    ///
    /// `state/` is a tmpfs, which the kernel charges as memory, so the memory ceiling includes the disk. The session
    /// separately holds the agent to `memory_bytes`.
    pub(crate) fn ceiling(&self, limit: Limit) -> u64 {
        match limit {
            Limit::Memory => (self.memory_bytes + self.disk_bytes + GATE_BYTES).next_multiple_of(MIB),
            Limit::Cpu => self.cpu_micros,
            Limit::Processes => PROCESSES + GATE_THREADS,
        }
    }
}

fn cpu_quota(cores: Amount) -> u64 {
    (scaled(cores, CPU_PERIOD_MICROS) / CPU_STEP_MICROS).max(1) * CPU_STEP_MICROS
}

/// Converts an amount to `unit`s. The result is never 0, which a tmpfs treats as unlimited, and never overflows a sum.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, clippy::cast_precision_loss, reason = "saturates")]
fn scaled(amount: Amount, unit: u64) -> u64 {
    ((amount.get() * unit as f64).round() as u64).clamp(1, 1 << 43)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_amount_means_unlimited() {
        let scale = |amount| scaled(Amount::new(amount).unwrap(), MIB);
        assert_eq!([scale(1e-30), scale(0.5), scale(1e300)], [1, MIB / 2, 1 << 43]);
    }

    #[test]
    fn a_share_of_the_processor_is_a_whole_percent() {
        let quotas = [0.001, 0.125, 0.29, 2.0].map(|cores| cpu_quota(Amount::new(cores).unwrap()));
        assert_eq!(quotas, [1_000, 12_000, 29_000, 200_000]);
    }
}
