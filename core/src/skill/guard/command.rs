//! The files that a shell command or a piece of code names.
//!
//! No reading of a command can tell all that it will do. This finds the paths that a model writes out when it has no
//! wish to hide them, and takes any word that could be a path for one.

use std::collections::BTreeSet;
use std::path::Path;

use super::reach::{Reach, resolve};
use crate::fs;

/// The characters that end one command of several.
pub(super) const SEPARATORS: [char; 6] = [';', '|', '&', '\n', '(', '`'];
/// The characters that may stand beside a path in a command or in code.
const DELIMITERS: [char; 12] = ['"', '\'', '<', '>', '=', ',', ':', ')', '[', ']', '{', '}'];

pub(super) fn reaches(command: &str, cwd: &Path, home: &Path) -> Vec<Reach> {
    let (mut cwd, mut reaches, mut seen) = (cwd.to_owned(), Vec::new(), BTreeSet::new());
    for part in command.split(SEPARATORS).filter(|part| !part.trim().is_empty()) {
        let quoted = shlex::split(part).unwrap_or_default();
        if let [change, folder] = &quoted[..]
            && matches!(&**change, "cd" | "pushd")
        {
            cwd = resolve(folder.as_ref(), &cwd, home);
            continue;
        }
        let words: Vec<_> = words(part).collect();
        let (is_recursive, mut names_a_path) = (searches_folders(&words, command), false);
        for word in words.iter().copied().chain(quoted.iter().map(String::as_str)).filter(|word| !word.is_empty()) {
            let path = resolve(word.as_ref(), &cwd, home);
            let exists = fs::exists(&path);
            names_a_path |= exists;
            if !exists && part.contains('$') {
                reaches.extend(Reach::after_variable(word));
            }
            if (exists || word.contains(['/', '*'])) && seen.insert((path.clone(), is_recursive)) {
                let plain = || if is_recursive { Reach::tree(&path) } else { Reach::path(&path) };
                reaches.push((!exists).then(|| Reach::pattern(&path, is_recursive)).flatten().unwrap_or_else(plain));
            }
        }
        let searches_here = is_recursive && !names_a_path;
        if seen.insert((cwd.clone(), searches_here)) {
            reaches.push(if searches_here { Reach::tree(&cwd) } else { Reach::path(&cwd) });
        }
    }
    // A separator within quotes has cut its path in two.
    let whole = shlex::split(command).into_iter().flatten().filter(|word| word.contains(SEPARATORS));
    reaches.extend(
        whole
            .map(|word| resolve(word.as_ref(), &cwd, home))
            .filter(|path| fs::exists(path))
            .map(|path| Reach::path(&path)),
    );
    reaches
}

/// The words of a command or of code, without the quotes and brackets around them.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|each: char| each.is_whitespace() || DELIMITERS.contains(&each)).filter(|word| !word.is_empty())
}

/// Whether these words, which are one part of `command`, print what is in the files below a folder.
fn searches_folders(words: &[&str], command: &str) -> bool {
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let is_recursive_flag = |word: &&str| {
        *word == "--recursive" || word.starts_with('-') && !word.starts_with("--") && word.contains(['r', 'R'])
    };
    // After a pipe, these filter what they are given.
    let is_filter = words.first().is_some_and(|first| command.contains(&format!("| {first} ")) && *first != "xargs");
    has(&["rg", "ag", "ack"]) && !has(&["--files"]) && !is_filter
        || has(&["grep", "egrep"]) && words.iter().any(is_recursive_flag)
        || has(&["find", "fd"]) && (has(&["-exec", "-execdir", "--exec", "-x"]) || command.contains("xargs"))
}
