//! `clawmark skill audit`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::fs::is_absent;
use clawmark::skill::{Action, INSTRUCTIONS, Mode, SkillReport, Verifier};
use clawmark::text::printable;
use clawmark::workspace::Framework;
use serde::Serialize;
use serde_json::json;
use walkdir::WalkDir;

use super::PolicyOptions;
use crate::failure::{Failure, Result};
use crate::keys::require_present;
use crate::ui::{Page, count};
use crate::{Context, Status, frameworks, system};

/// How far below a folder of skills one is looked for.
const MAX_DEPTH: usize = 12;

#[derive(Args)]
pub(crate) struct Audit {
    /// Where to look [default: wherever the frameworks do]
    folders: Vec<PathBuf>,
    /// Look only where this framework does
    #[arg(long, conflicts_with = "folders", value_parser = frameworks::parser(), ignore_case = true)]
    framework: Option<Framework>,
    #[command(flatten)]
    policy: PolicyOptions,
}

#[derive(Serialize)]
struct Row {
    framework: Option<&'static str>,
    folder: String,
    #[serde(flatten)]
    outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Judged(Box<SkillReport>),
    Unread { error: Failure },
}

impl Audit {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (policy, roots) = (self.policy.load(&context.data)?, self.roots()?);
        let verifier = Verifier::new(&policy, system::now()?).installed(true);
        let (mut rows, mut seen) = (Vec::new(), BTreeSet::new());
        for (framework, root) in &roots {
            for (folder, found) in skills_in(root).into_iter().filter(|(folder, _)| seen.insert(folder.clone())) {
                let outcome = match found.and_then(|()| Ok(verifier.verify(&folder)?)) {
                    Ok(report) => Outcome::Judged(report.into()),
                    Err(error) => Outcome::Unread { error },
                };
                rows.push(Row { framework: *framework, folder: folder.to_string_lossy().into_owned(), outcome });
            }
        }
        if rows.is_empty() && !self.folders.is_empty() {
            return Err(Failure::new("there is no SKILL.md in those folders", "Name a folder that has skills."));
        }
        let passes = rows.iter().all(|row| row.passes(policy.mode));
        let searched: Vec<_> = roots.iter().map(|(_, root)| root.to_string_lossy()).collect();
        let result = json!({ "passed": passes, "mode": policy.mode, "searched": searched, "skills": rows });
        context.ui.show(&result, |page| {
            describe(page, &rows, passes);
            page.field("mode", policy.mode);
            searched.iter().filter(|_| rows.is_empty()).for_each(|root| page.field("looked in", root));
        })?;
        Ok(Status::success_if(passes))
    }

    fn roots(&self) -> Result<Vec<(Option<&'static str>, PathBuf)>> {
        if !self.folders.is_empty() {
            return self
                .folders
                .iter()
                .map(|folder| require_present(Some(folder)).map(|()| (None, folder.clone())))
                .collect();
        }
        let mut roots = Vec::new();
        for framework in self.framework.as_ref().map_or(Framework::ALL, std::slice::from_ref) {
            let folders = frameworks::environment()?.skill_folders(*framework)?;
            roots.extend(folders.into_iter().map(|folder| (Some(framework.as_str()), folder)));
        }
        Ok(roots)
    }
}

/// Links are followed, as the frameworks do. A folder that cannot be read is listed, since it may hold a skill.
fn skills_in(root: &Path) -> Vec<(PathBuf, Result<()>)> {
    let mut walk = WalkDir::new(root).follow_links(true).max_depth(MAX_DEPTH).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    while let Some(entry) = walk.next() {
        match entry {
            Ok(entry) if !entry.file_type().is_dir() => {}
            Ok(entry) if entry.file_name() == ".git" => walk.skip_current_dir(),
            Ok(entry) if [INSTRUCTIONS, "skill.md"].iter().all(|name| is_absent(&entry.path().join(name))) => {}
            Ok(entry) => {
                walk.skip_current_dir();
                found.push((entry.into_path(), Ok(())));
            }
            Err(error) => {
                let cause = error.io_error().filter(|cause| cause.kind() != std::io::ErrorKind::NotFound);
                let place = error.path().unwrap_or(root).to_owned();
                found.extend(cause.map(|cause| (place, Err(Failure::because("cannot look inside", cause)))));
            }
        }
    }
    found
}

impl Row {
    fn report(&self) -> Option<&SkillReport> {
        match &self.outcome {
            Outcome::Judged(report) => Some(report),
            Outcome::Unread { .. } => None,
        }
    }

    fn passes(&self, mode: Mode) -> bool {
        self.report().map_or(mode != Mode::Enforce, |report| report.details().action != Action::Block)
    }

    fn cells(&self) -> [String; 6] {
        let [name, status, verdict, why] = match &self.outcome {
            Outcome::Unread { error } => ["-".into(), "unread".into(), "rejected".into(), error.message.clone()],
            Outcome::Judged(report) => {
                let skill = report.details();
                let signer =
                    || skill.signer.as_ref().map(|signer| signer.name.clone().unwrap_or("a trusted key".into()));
                let why = report.reasons().last().map(|reason| reason.code.to_string());
                let why = why.or_else(|| skill.approved.then(|| "approved".into())).or_else(signer);
                let uncovered = skill.tolerated.len() + skill.ignored.len();
                let note = if uncovered == 0 { String::new() } else { format!(" ({uncovered} not covered)") };
                [
                    skill.name.clone(),
                    skill.status.to_string(),
                    report.verdict().to_string(),
                    why.unwrap_or_default() + &note,
                ]
            }
        };
        [name, self.framework.unwrap_or("-").into(), status, verdict, why, self.folder.clone()]
            .map(|cell| printable(&cell).into_owned())
    }
}

fn describe(page: &mut Page, rows: &[Row], passes: bool) {
    if !rows.is_empty() {
        page.table(
            ["SKILL", "FRAMEWORK", "STATUS", "VERDICT", "WHY", "FOLDER"],
            &rows.iter().map(Row::cells).collect::<Vec<_>>(),
        );
    }
    let rejected = rows.iter().filter(|row| !row.report().is_some_and(SkillReport::is_accepted)).count();
    let total = count(rows.len() as u64, "skill");
    page.headline(passes, if passes { "passed" } else { "failed" }, format_args!("{total}, {rejected} rejected"));
    if rejected > 0 {
        page.next_step("clawmark skill verify FOLDER --installed, and approve it once you have read it");
    }
}
