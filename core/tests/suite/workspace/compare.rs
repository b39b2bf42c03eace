use clawmark::ChangeKind;
use clawmark::workspace::{Comparer, Comparison, Difference};

use super::{Move, SCRIPT, exporter};

fn against_the_folder(agent: &Move) -> Comparison {
    Comparer::new().compare(&agent.path("agent.claw"), &agent.path("old")).unwrap()
}

fn changes(differences: &[Difference]) -> Vec<(&str, ChangeKind, Option<bool>)> {
    differences.iter().map(|each| (&*each.path, each.change, each.executable)).collect()
}

#[test]
fn what_is_signed_is_told_from_what_was_learned_in_a_folder_as_in_a_bundle() {
    let agent = Move::new();
    agent.export(exporter()).into_result().unwrap();
    assert!(against_the_folder(&agent).identical);

    agent.write("old/memory/new.md", "Learned.\n");
    let learned = against_the_folder(&agent);
    assert_eq!((learned.identical, learned.same_core), (false, true));
    assert_eq!(changes(&learned.learned), [("state/memory/new.md", ChangeKind::Added, None)]);

    agent.set_mode(&format!("old/{SCRIPT}"), 0o644);
    let changed = against_the_folder(&agent);
    assert_eq!(changes(&changed.signed), [("code/skills/greet/run.sh", ChangeKind::Changed, Some(false))]);
    exporter().export(agent.path("old"), agent.path("later.claw")).unwrap().into_result().unwrap();
    assert_eq!(Comparer::new().compare(&agent.path("agent.claw"), &agent.path("later.claw")).unwrap(), changed);
}

#[test]
fn a_patch_shows_no_secret() {
    let agent = Move::new();
    agent.export(exporter()).into_result().unwrap();
    agent.write("old/MEMORY.md", "password: tr0ub4dor&3\n");
    let patch = against_the_folder(&agent).learned.remove(0).patch.unwrap();
    assert!(patch.ends_with("-This is MEMORY.md.\n+password: [withheld]\n"), "{patch}");
}
