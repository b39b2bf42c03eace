//! Recognising a command by which an agent would approve skills for itself, or switch its guard off.
//!
//! This stops a model that does as a skill or a message tells it. It does not stop one that disguises its commands.

use super::command::{SEPARATORS, words};
use crate::workspace::GuardSite;

/// The subcommands of `clawmark skill` that change what is accepted. The user's own key is trusted, so `sign` is one.
/// `diff` is here because it prints a rejected skill's text, and `remove` because it forgets who has to sign an update.
const COMMANDS: [&str; 8] = ["approve", "diff", "import", "prune", "remove", "sign", "unapprove", "untrust"];
/// The packages' functions that do the same, in lower case and without underscores.
#[rustfmt::skip]
const FUNCTIONS: [&str; 10] = [
    "approveskill", "approveallskills", "importskillapprovals", "previewskill", "removeskills", "restoreworkspace",
    "setskillmode", "signskill", "trustskillsigner", "undorestore",
];
/// The options by which a command that installs skills also approves them.
const APPROVING_OPTIONS: [&str; 3] = ["--approve", "--approve-digest", "--accept-signer"];
/// The options with which `skill add` and `skill update` ask nothing. An agent's shell may have a terminal to answer in.
const NON_INTERACTIVE_OPTIONS: [&str; 3] = ["--dry-run", "--json", "--list"];
/// The packages' functions that install skills, each with the arguments by which it would also approve them. `replace` is
/// one where it would show how a rejected skill differs.
const INSTALLING_FUNCTIONS: [(&str, &[&str]); 5] = [
    ("addskills", &["acceptsigner", "approve", "approvedigests", "replace"]),
    ("updateskills", &["acceptsigner", "approve", "approvedigests", "replace"]),
    ("syncskills", &["approve"]),
    ("installskill", &["approve"]),
    ("receive", &["approve"]),
];
/// What a command has if it removes the guard's plugin, or turns off all plugins or all hooks.
const SWITCHES: [&str; 4] = [GuardSite::PLUGIN, "set plugins.enabled", "disableAllHooks", "features disable hooks"];
/// The options that may stand before a subcommand, and take a value.
const OPTIONS: [&str; 2] = ["--data", "--threads"];
/// Programs that only read the files that they are given.
#[rustfmt::skip]
const READERS: [&str; 15] = [
    "cat", "cd", "diff", "echo", "grep", "head", "jq", "ls", "printf", "rg", "stat", "tail", "test", "wc", "which",
];
/// Further programs to which our name is only text, as in the message of a commit.
const QUOTERS: [&str; 3] = ["cargo", "gh", "git"];

pub(super) fn is_in(command: &str) -> bool {
    let command = command.replace("\\\n", " ");
    let is_piped_to_shell = ["| sh", "| bash", "|sh", "|bash"].iter().any(|pipe| command.contains(pipe));
    let is_one = |part: &str| {
        let words: Vec<_> = words(part).collect();
        let runs_ours =
            (0..words.len()).any(|at| is_our_program(words[at]) && approves(&words[..at], &words[at + 1..]));
        let has_switch = SWITCHES.iter().any(|switch| part.contains(switch));
        if only_quotes(part) && !is_piped_to_shell { has_switch && redirects(part) } else { runs_ours || has_switch }
    };
    command.split(SEPARATORS).any(is_one) || command.contains("clawmark") && is_in_code(&command)
}

fn only_quotes(part: &str) -> bool {
    words(part).next().is_some_and(|first| READERS.contains(&first) || QUOTERS.contains(&first))
}

fn is_in_code(code: &str) -> bool {
    let code = code.to_lowercase().replace('_', "");
    let calls = |name: &str| code.match_indices(name).any(|(at, _)| is_call(&code[at..]));
    let refers_to = |name: &str| code.split(SEPARATORS).any(|part| !only_quotes(part) && has_reference(part, name));
    let uses = |name: &str| calls(name) || refers_to(name);
    // The arguments may be gathered anywhere in the code, with or without quotes.
    let words: Vec<_> = code.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let sets =
        |argument: &&str| (0..words.len()).any(|at| words[at] == *argument && words.get(at + 1) != Some(&"false"));
    FUNCTIONS.into_iter().any(uses)
        || INSTALLING_FUNCTIONS.iter().any(|(name, arguments)| uses(name) && arguments.iter().any(sets))
}

/// Whether a command certainly changes no file.
pub(super) fn only_reads(command: &str) -> bool {
    let command = command.replace("2>&1", "");
    command
        .split(SEPARATORS)
        .all(|part| !redirects(part) && words(part).next().is_none_or(|first| READERS.contains(&first)))
}

fn redirects(part: &str) -> bool {
    part.split('>').skip(1).any(|target| !target.trim_start().starts_with("/dev/null"))
}

fn is_our_program(word: &str) -> bool {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    name.split(['@', '.']).next() == Some("clawmark")
}

fn approves(before: &[&str], after: &[&str]) -> bool {
    let is_value = |at: usize| at > 0 && OPTIONS.contains(&after[at - 1]);
    let plain = after.iter().enumerate().filter(|(at, word)| !word.starts_with('-') && !is_value(*at));
    let plain: Vec<_> = plain.map(|(_, word)| *word).collect();
    // `hermes clawmark` is `clawmark skill`.
    let (is_about_skills, subcommand) = match &plain[..] {
        ["skill", rest @ ..] => (true, rest),
        all => (before.iter().any(|word| word.ends_with("hermes")), all),
    };
    let changes_settings = match subcommand {
        // A restore brings approvals and signers with it.
        ["protect" | "unprotect" | "restore" | "review", ..] | ["openclaw", "setup" | "remove", ..] => true,
        ["key", "new", ..] => after.contains(&"skills"),
        ["trust" | "mode", _, ..] => is_about_skills,
        [name, ..] => is_about_skills && COMMANDS.contains(name),
        [] => matches!(before, [.., "plugins", "disable" | "remove" | "uninstall"]),
    };
    let has = |options: &[&str]| after.iter().any(|word| options.contains(word));
    let changes_verdicts = (changes_settings || has(&APPROVING_OPTIONS)) && !has(&["--dry-run"]);
    // With `--force`, even a dry run shows how a rejected skill differs from its source.
    let reviews = is_about_skills
        && matches!(subcommand, ["add" | "update", ..])
        && (has(&["--force"]) || !has(&NON_INTERACTIVE_OPTIONS));
    (changes_verdicts || reviews) && !has(&["--help", "-h"])
}

/// Whether the name at the start of `code` is followed by its arguments.
fn is_call(code: &str) -> bool {
    code.trim_start_matches(char::is_alphabetic).starts_with('(')
}

/// Whether `code` gives the function a new name, or hands it to another as in `asyncio.to_thread`.
fn has_reference(code: &str, name: &str) -> bool {
    code.match_indices(name).any(|(at, _)| {
        let rest = code[at..].trim_start_matches(char::is_alphabetic);
        code[..at].ends_with('.') || rest.starts_with([',', ':', ')']) || rest.starts_with(" as ")
    })
}
