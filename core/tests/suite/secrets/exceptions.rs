//! An allowed secret stays allowed while its line is unchanged.

use std::fs;

use clawmark::bundle::{PackReport, Packer};
use clawmark::fs::IfExists;

use super::{lines, token};
use crate::support::agent::{Agent, unzip};
use crate::support::{assert_refused, now, owner, relay};

const NOTE: &str = "state/note.md";
const RECORD: &str = ".clawmark/allowed-secrets/lines.json";

fn pack(agent: &Agent, places: &[&str]) -> PackReport {
    let (key, places) = (owner(), places.iter().map(ToString::to_string).collect::<Vec<_>>());
    let packer = Packer::new(&key, now()).if_exists(IfExists::Replace).allow_secrets_at(&places);
    packer.pack(agent.folder(), agent.beside("allowed.claw")).unwrap()
}

#[test]
fn a_line_may_move_but_not_change() {
    let line = format!("Ours is {}", token(1));
    let agent = Agent::new().with(NOTE, &line);
    assert!(pack(&agent, &["state/note.md:1"]).is_accepted());

    let agent = agent.with(NOTE, format!("New.\r\n{line}\r\n"));
    assert_eq!(pack(&agent, &[]).details().secrets[0].line, Some(2));
    let agent = agent.with(NOTE, format!("{}\n{line}\n{line} too\n{line} {}", token(2), token(3)));
    assert_eq!(lines(&pack(&agent, &[])), [1, 3, 4]);
    assert_refused(&pack(&agent.with(NOTE, "").with("state/other.md", &line), &[]), "pack.secret", "other.md");
}

#[test]
fn exceptions_add_up_even_while_other_secrets_stop_the_pack() {
    let agent = Agent::new().with(NOTE, format!("{}\n{}", token(1), token(2)));
    assert_eq!(lines(&pack(&agent, &["state/note.md:1"])), [2]);
    assert!(pack(&agent, &["state/note.md:2"]).is_accepted());
    assert_eq!(pack(&agent, &[]).details().secrets.len(), 2);
}

#[test]
fn allowing_a_folder_or_everything_does_not_cover_later_secrets() {
    let agent = Agent::new().with(NOTE, token(1));
    agent.pack_with(Packer::new(&owner(), now()).allow_secrets(true));
    assert_eq!(lines(&pack(&agent, &[])), [1]);
    assert!(pack(&agent, &["state"]).is_accepted());
    assert_eq!(lines(&pack(&agent.with(NOTE, format!("{}\n{}", token(1), token(2))), &[])), [2]);
}

#[test]
fn another_key_under_the_same_header_and_a_changed_env_file_stop_again() {
    let (old_key, new_key) = (owner().to_pem(), relay().to_pem());
    for (path, old, new) in [("state/key", &**old_key, &**new_key), ("state/.env", "A=1", "A=2")] {
        let agent = Agent::new().with(path, old);
        assert!(pack(&agent, &[path]).is_accepted() && pack(&agent, &[]).is_accepted());
        assert_refused(&pack(&agent.with(path, new), &[]), "pack.secret", path);
    }
}

#[test]
fn a_new_secret_far_along_an_allowed_line_stops() {
    let line = format!("{}{}", token(1), " word".repeat(2000));
    let agent = Agent::new().with(NOTE, &line);
    assert!(pack(&agent, &[NOTE]).is_accepted());
    assert_eq!(lines(&pack(&agent.with(NOTE, format!("{line} {}", token(2))), &[])), [1]);
}

#[test]
fn the_record_never_travels_and_holds_no_secret() {
    let agent = Agent::new().with(NOTE, token(1)).with(".clawignore", "!*").with(&format!("code/inner/{RECORD}"), "{}");
    assert!(pack(&agent, &[NOTE]).is_accepted());
    let record = agent.folder().join(RECORD);
    assert!(!fs::read_to_string(&record).unwrap().contains(&token(1)[4..12]));
    assert_eq!(fs::read_to_string(record.with_file_name(".gitignore")).unwrap(), "*\n");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&record.metadata().unwrap()) & 0o777, 0o600);
    assert!(!unzip(&agent.pack()).keys().any(|name| name.contains(".clawmark")));
}

#[test]
fn a_damaged_record_is_an_error_that_names_it() {
    let agent = Agent::new().with(RECORD, "{");
    let error = Packer::new(&owner(), now()).pack(agent.folder(), agent.beside("out.claw")).unwrap_err();
    assert!(error.to_string().contains("lines.json"), "{error}");
}

#[test]
fn a_stored_record_is_still_read() {
    let agent = Agent::new().with(NOTE, format!("Ours is {}", token(1)));
    assert!(pack(&agent.with(RECORD, include_str!("../../stored/0.2.0/allowed-secrets.json")), &[]).is_accepted());
}

#[cfg(feature = "exchange")]
#[test]
fn publishing_remembers_beside_a_skill_and_leaves_the_skill_unchanged() {
    use clawmark::exchange::{self, Describer};

    let home = tempfile::tempdir().unwrap();
    let (skill, draft) = (home.path().join("tidy"), crate::exchange::draft(serde_json::json!({})));
    fs::create_dir(&skill).unwrap();
    fs::write(skill.join("SKILL.md"), token(1)).unwrap();
    let publish = || exchange::describe(&skill, draft.as_bytes()).unwrap();
    assert_refused(&publish(), "pack.secret", "line 1");

    let places = ["SKILL.md:1".to_owned()];
    assert!(Describer::new().allow_secrets_at(&places).describe(&skill, draft.as_bytes()).unwrap().is_accepted());
    assert!(publish().is_accepted());
    assert_eq!(fs::read_dir(&skill).unwrap().count(), 1);
    fs::write(skill.join("SKILL.md"), token(2)).unwrap();
    assert_eq!(lines(&publish()), [1]);
}
