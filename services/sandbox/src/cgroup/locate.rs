//! Finding the folder of a process's cgroup from its `/proc/<pid>/cgroup`.

use std::path::Path;
use std::sync::LazyLock;

use super::{Group, Version, controller};
use crate::limits::Limit;

static MOUNTS: LazyLock<String> = LazyLock::new(|| {
    let all = std::fs::read_to_string("/proc/self/mountinfo").unwrap_or_default();
    all.lines().filter(|line| line.contains(" - cgroup")).collect::<Vec<_>>().join("\n")
});

pub(super) fn group(membership: &str, limit: Limit) -> Option<Group> {
    among(&MOUNTS, membership, controller(limit))
}

/// Prefers cgroup v1, because a controller that is mounted there is not available in v2.
fn among(mounts: &str, membership: &str, controller: &str) -> Option<Group> {
    let lists = |list: &str| list.split(',').any(|item| item == controller);
    let paths = || membership.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
    let (version, path) = match paths().find(|(controllers, _)| lists(controllers)) {
        Some((_, path)) => (Version::One, path),
        None => (Version::Two, paths().find(|(controllers, _)| controllers.is_empty())?.1),
    };
    mounts.lines().find_map(|line| {
        let (mount, filesystem) = line.split_once(" - ")?;
        let fits = match version {
            Version::One => filesystem.starts_with("cgroup ") && lists(filesystem.rsplit(' ').next()?),
            Version::Two => filesystem.starts_with("cgroup2 "),
        };
        let mut fields = mount.split(' ').skip(3);
        let (root, mount_point) = (unescape(fields.next()?), unescape(fields.next()?));
        let below = Path::new(path).strip_prefix(root).ok().filter(|_| fits)?;
        Some(Group { folder: Path::new(&mount_point).join(below), version })
    })
}

/// `mountinfo` escapes four characters in octal. The backslash is common in systemd's names.
fn unescape(path: &str) -> String {
    path.replace(r"\040", " ").replace(r"\011", "\t").replace(r"\012", "\n").replace(r"\134", r"\")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(mounts: &str, membership: &str, controller: &str) -> Option<(String, Version)> {
        among(mounts, membership, controller).map(|group| (group.folder.display().to_string(), group.version))
    }

    #[test]
    fn a_host_with_one_hierarchy() {
        let mounts = "35 24 0:30 / /sys/fs/cgroup rw shared:9 - cgroup2 cgroup2 rw,nsdelegate";
        let found = folder(mounts, "0::/system.slice/a:b.service\n", "memory");
        assert_eq!(found, Some(("/sys/fs/cgroup/system.slice/a:b.service".into(), Version::Two)));
    }

    #[test]
    fn a_mount_whose_names_are_escaped() {
        let mounts = r"1 0 0:1 /a\134x2db.scope /my\040groups rw - cgroup2 cgroup2 rw";
        assert_eq!(folder(mounts, r"0::/a\x2db.scope/c", "cpu"), Some(("/my groups/c".into(), Version::Two)));
    }

    #[test]
    fn a_container_that_sees_only_its_part_of_each() {
        let mounts = "1 0 0:1 /pod /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n\
                      2 0 0:2 /pod /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct";
        let membership = "3:cpuset:/pod\n2:cpu,cpuacct:/pod/a\n1:pids:/pod\n0::/\n";
        assert_eq!(folder(mounts, membership, "cpu"), Some(("/sys/fs/cgroup/cpu,cpuacct/a".into(), Version::One)));
        assert_eq!(folder(mounts, membership, "pids"), None);
    }
}
