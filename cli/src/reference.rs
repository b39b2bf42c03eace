//! Writes docs/reference/command-line.md from the parser. It is also the record of the command's public surface.

use std::fmt::Write;
use std::path::Path;

use clap::{Arg, Command, CommandFactory};

use crate::Cli;

const HEAD: &str = "\
# The command line

Generated from the command's own parser. `--help` has examples too. The exit status is 0 for accepted or done, 1 for
rejected, and 2 when the command could not do its job. The options under `clawmark` go with every command.
";

fn describe(command: &Command, parent: Option<&Command>, path: &str, page: &mut String) -> std::fmt::Result {
    let is_inherited = |option: &Arg| {
        parent.into_iter().flat_map(Command::get_arguments).any(|above| above.is_global_set() && above == option)
    };
    let is_own = |option: &&Arg| !option.is_hide_set() && option.get_id() != "help" && !is_inherited(option);
    let options: Vec<_> = command.get_arguments().filter(is_own).collect();
    writeln!(page, "\n{} {path}\n", if path.matches(' ').count() < 2 { "##" } else { "###" })?;
    writeln!(page, "{}.", command.get_about().map(ToString::to_string).unwrap_or_default())?;
    if !options.is_empty() {
        writeln!(page, "\n| argument | |\n|---|---|")?;
        options
            .into_iter()
            .try_for_each(|option| writeln!(page, "| `{}` | {} |", spelling(option), meaning(option)))?;
    }
    let mut inner = command.get_subcommands().filter(|inner| !inner.is_hide_set() && inner.get_name() != "help");
    inner.try_for_each(|inner| describe(inner, Some(command), &format!("{path} {}", inner.get_name()), page))
}

fn spelling(option: &Arg) -> String {
    option.get_short().map(|short| format!("-{short}, ")).unwrap_or_default() + &option.to_string()
}

fn meaning(option: &Arg) -> String {
    let mut notes = Vec::new();
    if option.get_action().takes_values() {
        let words: Vec<_> = option.get_possible_values().iter().map(|word| word.get_name().to_owned()).collect();
        notes.extend((!words.is_empty()).then(|| format!("[one of: {}]", words.join(", "))));
        notes.extend(option.get_default_values().iter().map(|value| format!("[default: {}]", value.display())));
    }
    notes.extend((option.is_required_set() && !option.is_positional()).then(|| "[required]".to_owned()));
    let help = option.get_help().map(ToString::to_string);
    help.into_iter()
        .chain(notes)
        .collect::<Vec<_>>()
        .join(" ")
        .replace('|', "\\|")
        .replace('<', "\\<")
        .replace('*', "\\*")
}

#[test]
fn the_reference_is_current() {
    let (mut command, mut page) = (Cli::command(), HEAD.to_owned());
    command.build();
    describe(&command, None, "clawmark", &mut page).unwrap();

    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/reference/command-line.md");
    if std::env::var_os("CLAWMARK_UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&file, &page).unwrap();
    }
    let recorded = std::fs::read_to_string(file).unwrap_or_default();
    let changes = clawmark::text::unified_diff(recorded.as_bytes(), page.as_bytes()).unwrap_or_default();
    assert!(recorded == page, "{changes}\nIf that breaks no script, run this again with CLAWMARK_UPDATE_SNAPSHOTS=1.");
}
