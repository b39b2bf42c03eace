//! Text for a person. Everything passes through `printable` here, so no command can forget to.

use std::fmt::{Display, Write};

use anstyle::{AnsiColor, Style};
use clawmark::bundle::Summary;
use clawmark::text::{printable, reveal};
use clawmark::{Reason, Report};

use super::{BAD, FAINT, GOOD, NOTICE, STRONG};

const NOTICES_SHOWN: usize = 20;

#[derive(Default)]
pub(crate) struct Page(String);

impl Page {
    pub(crate) fn text(&self) -> &str {
        &self.0
    }

    pub(crate) fn line(&mut self, text: impl Display) {
        self.row(0, Style::new(), "", text);
    }

    pub(crate) fn heading(&mut self, text: impl Display) {
        self.row(0, STRONG, text, "");
    }

    /// The first line of a result, such as `accepted  tally.claw`.
    pub(crate) fn headline(&mut self, is_good: bool, word: &str, subject: impl Display) {
        self.row(0, if is_good { GOOD } else { BAD }, word, format_args!("  {subject}"));
    }

    pub(crate) fn field(&mut self, name: &str, value: impl Display) {
        self.row(2, FAINT, format_args!("{name:<11} "), value);
    }

    /// A field, if it has a value.
    pub(crate) fn optional(&mut self, name: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.field(name, value);
        }
    }

    /// A field with the items on one line, if there are any.
    pub(crate) fn list(&mut self, name: &str, items: impl IntoIterator<Item: ToString>) {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        self.optional(name, (!items.is_empty()).then(|| items.join(", ")));
    }

    pub(crate) fn notice(&mut self, name: &str, value: impl Display) {
        self.row(2, NOTICE, format_args!("{name:<11} "), value);
    }

    pub(crate) fn next_step(&mut self, command: impl Display) {
        self.notice("next", command);
    }

    /// A unified diff.
    pub(crate) fn patch(&mut self, patch: &str) {
        for line in patch.split_terminator('\n') {
            let style = match line.as_bytes().first() {
                Some(b'+') => AnsiColor::Green.on_default(),
                Some(b'-') => AnsiColor::Red.on_default(),
                _ => Style::new(),
            };
            self.row(0, style, revealed(line), "");
        }
    }

    /// A file's text, behind a margin, so that none of it can pass for ours.
    pub(crate) fn quote(&mut self, text: &str) {
        text.lines().for_each(|line| self.row(0, FAINT, "│ ", revealed(line)));
    }

    /// The first few of a list that `--json` has whole, each as a notice.
    pub(crate) fn notices<T: Display>(&mut self, name: &str, items: impl IntoIterator<Item = T>) {
        let mut items = items.into_iter();
        items.by_ref().take(NOTICES_SHOWN).for_each(|item| self.notice(name, item));
        if let more @ 1.. = items.count() {
            self.notice(name, format_args!("{more} more, which --json lists"));
        }
    }

    pub(crate) fn table<const N: usize>(&mut self, titles: [&str; N], rows: &[[String; N]]) {
        let titles = titles.map(str::to_owned);
        let width = |column: usize| rows.iter().chain([&titles]).map(|row| row[column].chars().count()).max();
        let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or_default());
        let line = |row: &[String; N]| {
            let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
            cells.join("  ").trim_end().to_owned()
        };
        self.heading(line(&titles));
        for row in rows {
            self.line(line(row));
        }
    }

    /// The verdict and its reasons.
    pub(crate) fn verdict<Proof, Details>(&mut self, report: &Report<Proof, Details>, subject: impl Display) {
        self.headline(report.is_accepted(), &report.verdict().to_string(), subject);
        self.reasons(report.reasons());
    }

    pub(crate) fn reasons(&mut self, reasons: &[Reason]) {
        for reason in reasons {
            self.row(2, STRONG, &reason.code, format_args!("  {}", reason.message));
            let place = (!reason.place.is_empty()).then(|| reason.place.to_string());
            for (name, value) in [("at: ", &place), ("expected: ", &reason.expected), ("found: ", &reason.found)] {
                if let Some(value) = value {
                    self.row(4, FAINT, format_args!("{name}{value}"), "");
                }
            }
            let usual_step = reason.code.explanation().map(|explanation| explanation.next_step);
            if let Some(hint) = reason.hint.as_deref().or(usual_step) {
                self.row(4, NOTICE, "hint: ", hint);
            }
        }
    }

    pub(crate) fn bundle(&mut self, bundle: &Summary) {
        self.field("agent", format_args!("{} {} ({})", bundle.name, bundle.version, bundle.agent_id));
        self.field("owner", bundle.owner);
        if bundle.packer != bundle.owner {
            self.field("packed by", bundle.packer);
        }
        self.field(
            "content",
            format_args!("{}, {}, hop {}", count(bundle.files, "file"), size(bundle.bytes), bundle.hop_count),
        );
    }

    fn row(&mut self, indent: usize, style: Style, label: impl Display, text: impl Display) {
        let (label, text) = (label.to_string(), text.to_string());
        let _ = writeln!(self.0, "{:indent$}{style}{}{style:#}{}", "", printable(&label), printable(&text));
    }
}

fn revealed(line: &str) -> String {
    reveal(line).replace('\t', "    ")
}

/// The first `most` names on one line, and how many more there are. `--json` has them all.
pub(crate) fn some_of<'a>(names: impl IntoIterator<Item = &'a str>, most: usize) -> String {
    let mut names = names.into_iter();
    let shown = names.by_ref().take(most).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

pub(crate) fn size(bytes: u64) -> impl Display {
    indicatif::HumanBytes(bytes)
}

pub(crate) fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(number), if number == 1 { "" } else { "s" })
}
