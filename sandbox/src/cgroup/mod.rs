//! Control groups of either version: finding them, limiting them, and reading what they counted.

mod locate;
mod parents;

use std::fmt::Display;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

pub(crate) use parents::{OwnGroups, Parents};

use crate::limits::{Allowance, CPU_PERIOD_MICROS, Limit};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Version {
    /// A hierarchy for each controller.
    One,
    /// One hierarchy for all.
    Two,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Group {
    folder: PathBuf,
    version: Version,
}

/// The groups that hold one run to its allowance.
#[derive(Debug, Clone, Default)]
pub(crate) struct Groups(Vec<(Limit, Group)>);

impl Groups {
    /// Of the groups that process `pid` is in, those that really hold the allowance's numbers.
    pub(crate) fn enforcing(pid: i32, allowance: &Allowance) -> Self {
        let membership = fs::read_to_string(format!("/proc/{pid}/cgroup")).unwrap_or_default();
        let find = |limit| {
            let own = locate::group(&membership, limit)?;
            // Some runtimes put the limits one level above the processes.
            let above = own.folder.parent().map(|folder| Group { folder: folder.to_owned(), ..own });
            let wanted = allowance.ceiling(limit);
            let holds = |group: &Group| {
                group.ceiling(limit) == Some(wanted) || (limit == Limit::Cpu && group.is_slowed_to(wanted))
            };
            std::iter::once(own).chain(above).find(holds).map(|group| (limit, group))
        };
        Self(Limit::ALL.into_iter().filter_map(find).collect())
    }

    pub(crate) fn missing(&self) -> impl Iterator<Item = Limit> {
        Limit::ALL.into_iter().filter(|limit| self.get(*limit).is_none())
    }

    /// Version 1 counts TCP buffers apart from all other memory, and only once they have a limit. No engine sets one.
    pub(crate) fn count_sockets(&self, allowance: &Allowance) {
        if let Some(group) = self.get(Limit::Memory).filter(|group| group.version == Version::One) {
            let _ = group.write("memory.kmem.tcp.limit_in_bytes", allowance.ceiling(Limit::Memory));
        }
    }

    /// Bytes of private memory and socket buffers, and of shared memory and tmpfs files. Caches count as neither.
    pub(crate) fn memory(&self) -> Option<(u64, u64)> {
        let group = self.get(Limit::Memory)?;
        let table = group.read("memory.stat").ok()?;
        let sockets = match group.version {
            Version::One => {
                group.read("memory.kmem.tcp.usage_in_bytes").ok().and_then(|bytes| bytes.trim().parse().ok())
            }
            Version::Two => field(&table, "sock"),
        };
        let private = field(&table, group.pick("total_rss", "anon"))? + sockets.unwrap_or(0);
        Some((private, field(&table, group.pick("total_shmem", "shmem"))?))
    }

    pub(crate) fn ran_out_of_memory(&self) -> bool {
        self.get(Limit::Memory)
            .is_some_and(|group| group.has_counted(group.pick("memory.oom_control", "memory.events"), "oom_kill"))
    }

    pub(crate) fn ran_out_of_processes(&self) -> bool {
        self.get(Limit::Processes).is_some_and(|group| group.has_counted("pids.events", "max"))
    }

    fn get(&self, limit: Limit) -> Option<&Group> {
        self.0.iter().find(|(held, _)| *held == limit).map(|(_, group)| group)
    }
}

impl Group {
    fn ceiling_file(&self, limit: Limit) -> &'static str {
        match limit {
            Limit::Memory => self.pick("memory.limit_in_bytes", "memory.max"),
            Limit::Cpu => self.pick("cpu.cfs_quota_us", "cpu.max"),
            Limit::Processes => "pids.max",
        }
    }

    fn ceiling(&self, limit: Limit) -> Option<u64> {
        self.read(self.ceiling_file(limit)).ok()?.split_whitespace().next()?.parse().ok()
    }

    /// Whether this group or one above it gives at most that much of each period.
    fn is_slowed_to(&self, micros: u64) -> bool {
        let share = |folder: &Path| {
            let group = Self { folder: folder.to_owned(), ..*self };
            let period = group.read("cpu.cfs_period_us").ok()?.trim().parse().ok();
            (group.ceiling(Limit::Cpu)? * CPU_PERIOD_MICROS).checked_div(period?)
        };
        self.folder.ancestors().filter_map(share).any(|share| share <= micros)
    }

    fn set_ceiling(&self, limit: Limit, ceiling: u64) -> io::Result<()> {
        let file = self.ceiling_file(limit);
        match (limit, self.version) {
            (Limit::Cpu, Version::Two) => self.write(file, format!("{ceiling} {CPU_PERIOD_MICROS}")),
            // Version 1 refuses a quota above an ancestor's, which then holds the run to less anyway.
            (Limit::Cpu, Version::One) if self.is_slowed_to(ceiling) => Ok(()),
            (Limit::Cpu | Limit::Processes, _) => self.write(file, ceiling),
            (Limit::Memory, _) => {
                self.write(file, ceiling)?;
                // Swap would be a way round the limit. A kernel that has none has no such file.
                let (file, ceiling) = self.pick(("memory.memsw.limit_in_bytes", ceiling), ("memory.swap.max", 0));
                if self.folder.join(file).exists() { self.write(file, ceiling) } else { Ok(()) }
            }
        }
    }

    fn has_counted(&self, file: &str, event: &str) -> bool {
        self.read(file).is_ok_and(|table| field(&table, event).is_some_and(|count| count > 0))
    }

    fn pick<T>(&self, in_version_one: T, in_version_two: T) -> T {
        if self.version == Version::One { in_version_one } else { in_version_two }
    }

    fn read(&self, file: &str) -> io::Result<String> {
        fs::read_to_string(self.folder.join(file))
    }

    fn write(&self, file: &str, value: impl Display) -> io::Result<()> {
        fs::write(self.folder.join(file), value.to_string())
    }
}

fn controller(limit: Limit) -> &'static str {
    match limit {
        Limit::Memory => "memory",
        Limit::Cpu => "cpu",
        Limit::Processes => "pids",
    }
}

fn field(table: &str, name: &str) -> Option<u64> {
    table.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_two_is_spoken_as_the_kernel_documents_it() {
        let folder = tempfile::tempdir().unwrap();
        let group = Group { folder: folder.path().to_owned(), version: Version::Two };
        group.write("memory.swap.max", "max").unwrap();
        group.write("memory.stat", "anon_thp 9\nanon 5\nfile 70\nshmem 7\n").unwrap();
        group.write("memory.events", "max 4\noom 1\noom_kill 1\n").unwrap();
        for limit in Limit::ALL {
            group.set_ceiling(limit, 50_000).unwrap();
            assert_eq!(group.ceiling(limit), Some(50_000));
        }
        let written = ["memory.max", "memory.swap.max", "cpu.max", "pids.max"].map(|file| group.read(file).unwrap());
        assert_eq!(written, ["50000", "0", "50000 100000", "50000"]);

        let groups = Groups(vec![(Limit::Memory, group)]);
        assert_eq!((groups.memory(), groups.ran_out_of_memory()), (Some((5, 7)), true));
    }
}
