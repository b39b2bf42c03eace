//! Skills from sources, for a person: what became of each, and the question about a new version.

use std::path::Path;

use clawmark::skill::source::{Answer, Outcome, Question, SourcedSkill};
use clawmark::skill::{FileKind, FilePreview, Origin};
use clawmark_operations::network::sources::SourcedSkills;

use crate::Context;
use crate::error::Result;
use crate::ui::{self, Page, choose, count, place, shell_word, some_of};

const MOST_NAMED: usize = 5;
const SYNC: &str = "clawmark skill sync";
const SHORT_COMMIT: usize = 12;

/// What an outcome that needs attention means, and the next step.
pub(super) fn explain(outcome: Outcome) -> Option<(&'static str, &'static str)> {
    Some(match outcome {
        Outcome::NeedsApproval => (
            "No trusted signer has signed it, and nobody has approved it.",
            "run this in a terminal to review it. Or read it with --dry-run, and pass --approve",
        ),
        Outcome::SignerChanged => (
            "The signer that it had has not signed this version.",
            "ask the publisher why. If the change is theirs, pass --accept-signer",
        ),
        Outcome::Edited => (
            "It has been edited, so it was left alone.",
            "to make it your own, run `remove NAME --keep` and approve it. Or pass --force to sync, update or remove, which keeps a backup",
        ),
        Outcome::Occupied => (
            "Something that did not come from this source is in its place.",
            "pass --force to replace a skill and keep it as a backup, or add it with --name to keep both",
        ),
        Outcome::Gone => (
            "Its source no longer has it at that path.",
            "if it has moved, add it again with --force. Otherwise remove it",
        ),
        Outcome::Missing => ("It is in the lock file, and is not installed.", SYNC),
        Outcome::Outdated => ("An earlier version than the lock file's is installed.", SYNC),
        Outcome::Extra => ("It is installed, and has left the lock file.", SYNC),
        Outcome::Unsupported => {
            ("It was copied from a local folder or an npm package.", "install it with `clawmark skill install`")
        }
        _ => return None,
    })
}

/// A change is always shown, and a new skill's whole text only in a dry run.
pub(super) fn describe(page: &mut Page, result: &SourcedSkills, lock: Option<&Path>, is_dry_run: bool) {
    let (current, others): (Vec<_>, Vec<_>) = result.skills.iter().partition(|skill| skill.outcome == Outcome::Current);
    for skill in &others {
        let files = skill.preview.iter().flat_map(|preview| &preview.files);
        files.filter(|file| file.change.is_some() || is_dry_run).for_each(|file| page.file_content(file));
        page.headline(skill.outcome.is_good(), &skill.outcome.as_str().replace('_', " "), place(&skill.folder));
        details(page, skill);
    }
    let attention = others.iter().filter(|skill| !skill.outcome.is_good()).count();
    let total = count(result.skills.len() as u64, "skill");
    let summary = format_args!("{total}: {} unchanged, {attention} in need of attention", current.len());
    page.headline(result.passed, if result.passed { "passed" } else { "failed" }, summary);
    let mut steps: Vec<_> = others.iter().filter_map(|skill| Some(explain(skill.outcome)?.1)).collect();
    steps.sort_unstable();
    steps.dedup();
    let sync = lock.map_or(SYNC.to_owned(), |lock| format!("{SYNC} --lock {}", shell_word(lock)));
    page.notices("next", steps.into_iter().map(|step| if step == SYNC { &sync } else { step }));
}

fn details(page: &mut Page, skill: &SourcedSkill) {
    page.optional("why", explain(skill.outcome).map(|(meaning, _)| meaning));
    match (skill.outcome, &skill.report) {
        (Outcome::Rejected, Some(report)) => page.reasons(report.reasons()),
        (Outcome::Edited, Some(report)) => {
            let about_files = report.reasons().iter().filter(|reason| reason.place.file.is_some());
            // The usual next step of such a reason is to approve it, which would not end this.
            page.notices(
                "differs",
                about_files.map(|reason| {
                    [&reason.message].into_iter().chain(&reason.hint).cloned().collect::<Vec<_>>().join(" ")
                }),
            );
        }
        (Outcome::Ready | Outcome::NeedsApproval | Outcome::SignerChanged, _) => provenance(page, skill),
        _ => {}
    }
    if matches!(skill.outcome, Outcome::Installed | Outcome::Replaced) {
        page.optional("from", skill.origin.as_ref().map(source_of));
    }
    if !skill.left_out.is_empty() {
        page.notice("left out", some_of(skill.left_out.iter().map(String::as_str), MOST_NAMED));
    }
    page.optional("backup", skill.backup.as_ref());
}

/// Where a version comes from, and who has signed it.
fn provenance(page: &mut Page, skill: &SourcedSkill) {
    page.optional("from", skill.origin.as_ref().map(source_of));
    page.optional("digest", skill.origin.as_ref().map(|origin| origin.digest));
    skill.report.iter().for_each(|report| page.signature(report.details()));
    if let Some(earlier) = skill.earlier_signer {
        page.notice("was signed", format_args!("by {earlier}, who has not signed this version"));
    }
}

fn source_of(origin: &Origin) -> String {
    let commit = origin.commit.as_ref().map(|commit| format!(" at {commit:.SHORT_COMMIT$}"));
    format!("{}{}", origin.source, commit.unwrap_or_default())
}

pub(super) fn ask(context: &Context, question: &Question<'_>) -> Result<Answer> {
    let Question { skill, number, total, .. } = *question;
    let files = skill.preview.as_ref().map_or(&[][..], |preview| &preview.files);
    // As in `clawmark review`: every change, or a new skill's instructions, and its other files on request.
    let is_shown = |file: &&FilePreview| file.change.is_some() || file.kind == FileKind::Instructions;
    let (mut next, mut more): (Vec<_>, Vec<_>) = files.iter().partition(is_shown);
    let take = match &skill.report {
        _ if skill.earlier_signer.is_some() => "Install, although its signer has changed",
        Some(report) if report.is_accepted() => "Install",
        _ => "Approve and install",
    };
    context
        .ui
        .step(|page| page.heading(format_args!("\u{2500}\u{2500} {number} of {total}: {}", place(&skill.folder))))?;
    loop {
        ui::page(|page| next.iter().for_each(|file| page.file_content(file)))?;
        context.ui.step(|page| {
            page.heading(&skill.name);
            provenance(page, skill);
            for file in files {
                page.file_summary(file);
            }
        })?;
        let show = (!more.is_empty()).then(|| (None, format!("Show {}", count(more.len() as u64, "more file"))));
        let answers = [(Answer::Skip, "Skip"), (Answer::Take, take), (Answer::Quit, "Quit")];
        let choices: Vec<_> =
            answers.into_iter().map(|(answer, label)| (Some(answer), label.to_owned())).chain(show).collect();
        match choose("What do you want to do?", &choices)?.unwrap_or(Some(Answer::Quit)) {
            Some(answer) => return Ok(answer),
            None => next = std::mem::take(&mut more),
        }
    }
}
