//! Unique names for processes. Cgroups and containers carry their creator's name, so that those of a killed one can be
//! removed.

use std::sync::LazyLock;

/// This process's name. An id alone would not do, since a later process may get the same.
pub(crate) fn own() -> &'static str {
    static OWN: LazyLock<String> = LazyLock::new(|| {
        let pid = std::process::id();
        name_of(pid).unwrap_or_else(|| pid.to_string())
    });
    &OWN
}

/// Whether the named process has exited. False if `name` is not such a name.
pub(crate) fn is_gone(name: &str) -> bool {
    let pid = name.split_once('.').and_then(|(pid, _)| pid.parse().ok());
    pid.is_some_and(|pid| name_of(pid).as_deref() != Some(name))
}

/// The process's id and start time. That is the 22nd field of `stat`, whose 2nd is in brackets and may contain
/// anything.
fn name_of(pid: u32) -> Option<String> {
    let stat = std::fs::read(format!("/proc/{pid}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    let started = stat.rsplit_once(')')?.1.split_whitespace().nth(19)?;
    Some(format!("{pid}.{started}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_process_with_the_same_id_is_gone() {
        assert!(is_gone(&format!("{}.0", std::process::id())));
        assert!(!is_gone(own()) && !is_gone("someone.else"));
    }
}
