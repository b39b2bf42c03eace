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

#[test]
fn a_patch_keeps_every_line_and_shows_one_whose_secret_alone_changed() {
    let agent = Move::new();
    agent.write("old/MEMORY.md", "Home.\npassword: tr0ub4dor&3\n");
    agent.export(exporter().allow_secrets(true)).into_result().unwrap();
    agent.write("old/MEMORY.md", "Home.\npassword: Vt4#rk83Nw\n");
    let words = "walnut engine frost pigeon lumber crater napkin ozone ribbon tackle umbrella gravity";
    agent.write("old/memory/wallet.md", format!("## Recovery phrase:\n\n{}\n# End", words.replace(' ', "\n")));
    agent.write("old/skills/greet/auth.json", r#"{"mail": "bluewhale"}"#);
    let changed = against_the_folder(&agent);
    let patches: Vec<_> = changed.learned.iter().map(|each| each.patch.as_deref().unwrap()).collect();
    let wallet = format!(
        "@@ -0,0 +1,15 @@\n+## Recovery phrase:\n+\n{}+# End\n\\ No newline at end of file\n",
        "+[withheld]\n".repeat(12)
    );
    assert_eq!(patches, ["@@ -1,2 +1,2 @@\n Home.\n-password: [withheld]\n+password: [withheld]\n", &wallet]);
    assert_eq!(changed.signed[0].patch, None);
}
