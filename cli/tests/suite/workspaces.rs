//! `export`, `restore` and `diff`, with the real tools that meet them.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{CLAWMARK, Home, Run, has_tool};

/// With a key, and a Hermes agent in `old/.hermes`.
fn with_agent() -> Home {
    let home = Home::new();
    home.run("key new").exits(0);
    for name in ["SOUL.md", "skills/greet/SKILL.md", "memories/MEMORY.md"] {
        home.write(&format!("old/.hermes/{name}"), format!("This is {name}.\n"));
    }
    home
}

fn as_user(home: &Home, user: &str, arguments: &str) -> Run {
    let mut command = home.command(CLAWMARK);
    command.env_clear().env("HOME", home.path(user)).env("CLAWP2P_DATA_DIR", home.path("data"));
    Run::of(command.args(arguments.split(' ')))
}

#[test]
fn with_no_arguments_an_agent_is_found_moved_and_compared() {
    let home = with_agent();
    home.write("old/.hermes/.env", "OPENROUTER_API_KEY=hunter2\n");
    home.write("old/.hermes/sessions/1.json", "{}");
    as_user(&home, "old", "export").exits(0).says("greet").says(".env (credentials").says("sessions/ (chat logs");
    as_user(&home, "new", "restore agent.claw --dry-run").exits(0).says("would restore");
    assert!(!home.path("new").exists());
    as_user(&home, "new", "restore agent.claw").exits(0).says("hermes setup").says("Set OPENROUTER_API_KEY in it");
    home.run("diff agent.claw new/.hermes").exits(0);

    home.write("new/.hermes/memories/MEMORY.md", "Learned.\n");
    home.run("diff agent.claw new/.hermes").exits(1).says("no difference").says("+Learned.");
    as_user(&home, "new", "restore agent.claw").exits(1).says("restore.conflict").says("--force");
    as_user(&home, "new", "restore agent.claw --force").exits(0).says(".clawmark/backups/");
}

#[test]
fn a_stopped_export_says_how_to_go_on() {
    let home = with_agent();
    home.write("old/.hermes/memories/USER.md", "\npassword: tr0ub4dor&3\n");
    let stopped = home.run("export old/.hermes");
    assert!(!stopped.exits(1).says("--allow-secrets-at memories/USER.md:2").stdout.contains("tr0ub4dor"));
    home.run("export old/.hermes --allow-secrets-at memories/USER.md:2").exits(0).says("travels too");
}

#[test]
fn what_is_not_an_export_has_no_folder() {
    let home = Home::with_bundle();
    home.run("restore tally.claw").exits(1).says("restore.not_an_export");
    home.write("junk.claw", "junk");
    home.run("restore junk.claw").exits(1).says("archive.");
}

#[test]
fn age_itself_makes_the_key_and_opens_the_memory() {
    if !has_tool("age") || !has_tool("unzip") {
        return;
    }
    let script = r#"
        age-keygen -o theirs.txt
        "$CLAWMARK" key new --for memory
        "$CLAWMARK" export old/.hermes --encrypt-to "$(age-keygen -y theirs.txt)" --encrypt-to data/keys/memory.txt
        "$CLAWMARK" restore agent.claw --into new --memory-key theirs.txt
        "$CLAWMARK" diff agent.claw new
        unzip -p agent.claw state/memory.age | age --decrypt --identity data/keys/memory.txt >memory.zip
        unzip -p memory.zip state/memories/MEMORY.md"#;
    with_agent().shell(script).exits(0).says("This is memories/MEMORY.md.");
}

#[test]
fn a_passphrase_is_asked_for_on_a_terminal() {
    if !has_tool("script") {
        return;
    }
    let home = with_agent();
    home.write("passphrase", "\u{feff}open sesame\r\n");
    home.run("export old/.hermes --memory-passphrase-file passphrase").exits(0);
    home.run("restore agent.claw --into new").exits(1).says("pass --memory-passphrase-file FILE");
    let typed = r#"echo open sesame | script -qec '"$CLAWMARK" restore agent.claw --into new' /dev/null"#;
    home.shell(typed).exits(0).says("Passphrase for the memory");
    home.shell("diff -r old/.hermes new").exits(0);
}

#[test]
fn a_database_is_refused_while_it_is_open_for_writing() {
    if !has_tool("sqlite3") {
        return;
    }
    let openings = ["PRAGMA journal_mode=WAL; INSERT INTO facts VALUES (2);", "BEGIN; INSERT INTO facts VALUES (2);"];
    for opening in openings {
        let (home, database) = (with_agent(), "old/.hermes/memory_store.db");
        home.shell(&format!("sqlite3 {database} 'CREATE TABLE facts (n); INSERT INTO facts VALUES (1)'")).exits(0);
        let mut writer = home.command("sqlite3");
        let mut writer = writer.arg(database).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        // The large row spills the cache, so that the file itself is half written.
        let spill = "PRAGMA cache_size=1; INSERT INTO facts VALUES (zeroblob(1000000));";
        writeln!(writer.stdin.as_ref().unwrap(), "{opening} {spill} SELECT 'written';").unwrap();
        let mut said = BufReader::new(writer.stdout.take().unwrap()).lines();
        assert!(said.any(|line| line.unwrap() == "written"));
        home.run("export old/.hermes").exits(1).says("workspace.open_database").says("memory_store.db");

        assert!(writer.wait().unwrap().success());
        home.run("export old/.hermes").exits(0);
        home.run("restore agent.claw --into new").exits(0);
        home.shell("sqlite3 new/memory_store.db 'PRAGMA integrity_check; SELECT min(n) FROM facts'").says("ok\n1\n");
    }
}

/// Kills the restore at each call that changes a name, in turn. `strace` counts each kind of call apart.
fn after_every_kill(options: &str, check: impl Fn(&Home)) {
    let home = with_agent();
    home.run("export old/.hermes").exits(0);
    home.write("before/SOUL.md", "Another.");
    home.write("before/logs/agent.log", "Its own.");
    let restore = format!(r#""$CLAWMARK" restore agent.claw --into new --force {options}"#);
    home.shell(&format!("cp -r before new; {restore}; mv new after")).exits(0);
    let mut kills = 0;
    for call in ["rename", "renameat", "renameat2", "mkdir", "mkdirat", "linkat", "unlink", "unlinkat"] {
        let strace = format!("strace -f -o /dev/null -e inject=?{call}:signal=KILL:when");
        let is_killed = |nth: &u32| {
            let run = home.shell(&format!("rm -rf new .clawmark-*; cp -r before new; {strace}={nth} {restore}"));
            run.status != Some(0) && run.exits(137).stdout.is_empty()
        };
        kills += (1..1000).take_while(is_killed).map(|_| check(&home)).count();
    }
    assert!(kills > 20, "{kills}");
}

/// A backup is named for its time.
const IS_COMPLETE: &str = "diff -r -x backups after new && grep -qr Another. new/.clawmark/backups";

#[test]
fn a_killed_restore_leaves_the_old_folder_or_the_new() {
    if has_tool("strace") {
        after_every_kill("", |home| {
            home.shell(&format!("diff -r before new || {{ {IS_COMPLETE}; }}")).exits(0);
            home.run("restore agent.claw --into new --force").exits(0);
            assert!(!home.has_staging(), "the next run removes the twin");
        });
    }
}

#[test]
fn a_killed_restore_in_place_is_completed_by_the_next() {
    if has_tool("strace") {
        after_every_kill("--in-place", |home| {
            home.run("restore agent.claw --into new --force --in-place").exits(0);
            assert!(!home.path("new/.clawmark-unfinished").exists());
            home.shell(IS_COMPLETE).exits(0);
        });
    }
}
