//! How two sets of files differ.

use std::collections::BTreeMap;

use crate::vocabulary::choices;

choices! {
    /// How a file differs.
    pub enum ChangeKind {
        /// The file's content has changed.
        Changed = "changed",
        /// The file is new.
        Added = "added",
        /// The file has been removed.
        Missing = "missing",
    }
}

/// Returns each path that differs, sorted, with the kind of change.
pub(crate) fn changes<'a, File: PartialEq>(
    before: &'a BTreeMap<String, File>,
    now: &'a BTreeMap<String, File>,
) -> BTreeMap<&'a str, ChangeKind> {
    let there = now.iter().filter_map(|(path, file)| match before.get(path) {
        None => Some((path, ChangeKind::Added)),
        Some(earlier) => (earlier != file).then_some((path, ChangeKind::Changed)),
    });
    let gone = before.keys().filter(|path| !now.contains_key(*path)).map(|path| (path, ChangeKind::Missing));
    there.chain(gone).map(|(path, change)| (path.as_str(), change)).collect()
}
