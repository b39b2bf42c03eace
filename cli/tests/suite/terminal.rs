//! What reaches a terminal, and what Ctrl-C does.

use std::io::Write;

use zip::write::SimpleFileOptions;

use crate::support::{CLAWMARK, Home, Run, has_tool};

const HOSTILE: &str = "\u{1b}]0;owned\u{7}\r\u{9b}2J\u{202e}";

fn assert_harmless(run: &Run) {
    let output = format!("{}{}", run.stdout, run.stderr);
    assert!(output.contains("owned"), "{run:#?}");
    assert!(!output.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'), "{run:#?}");
}

/// Colour is forced, because otherwise escape sequences would be stripped along with our own.
fn in_colour(home: &Home, arguments: &str) -> Run {
    let mut run = Run::of(home.command(CLAWMARK).env("CLICOLOR_FORCE", "1").args(arguments.split(' ')));
    for style in ["0", "1", "2", "31", "32", "33"] {
        run.stdout = run.stdout.replace(&format!("\u{1b}[{style}m"), "");
        run.stderr = run.stderr.replace(&format!("\u{1b}[{style}m"), "");
    }
    run
}

#[test]
fn names_from_a_bundle_cannot_steer_the_terminal() {
    let home = Home::new();
    home.run("key new").exits(0);
    home.run(&format!("init tally --name {HOSTILE}")).exits(0);
    assert_harmless(&in_colour(&home, "pack tally"));

    let mut zip = zip::ZipWriter::new(std::fs::File::create(home.path("named.claw")).unwrap());
    zip.start_file(HOSTILE, SimpleFileOptions::DEFAULT).unwrap();
    zip.write_all(b"x").unwrap();
    zip.finish().unwrap();

    for command in ["verify", "inspect", "verify --json", "inspect --json"] {
        for file in ["tally.claw", "named.claw", HOSTILE] {
            assert_harmless(&in_colour(&home, &format!("{command} {file}")));
        }
    }
    assert_eq!(home.run("verify tally.claw --json").json()["bundle"]["name"], HOSTILE);
}

/// An agent that takes long enough to pack, and no room on disk.
fn slow_agent() -> Home {
    let home = Home::with_bundle();
    std::fs::File::create(home.path("tally/state/zeros")).unwrap().set_len(600 << 20).unwrap();
    home
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_colour_and_a_bar_and_a_pipe_gets_neither() {
    if !has_tool("script") {
        return;
    }
    let home = slow_agent();
    let on_terminal =
        home.shell(r#"TERM=xterm script --quiet --return --command '"$CLAWMARK" pack tally --force' /dev/null"#);
    on_terminal.exits(0).says("packing [").says("\u{1b}[32m");
    let piped = home.run("pack tally --force");
    assert!(piped.exits(0).stderr.is_empty() && !piped.stdout.contains('\u{1b}'));
}

#[cfg(unix)]
#[test]
fn a_signal_stops_a_pack_and_removes_its_staging() {
    use std::os::unix::process::ExitStatusExt;
    let home = slow_agent();
    let mut pack = home
        .command(CLAWMARK)
        .args(["pack", "tally", "--out", "new"])
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while !home.has_staging() {
        assert_eq!(pack.try_wait().unwrap(), None);
    }
    home.shell(&format!("kill -TERM {}", pack.id())).exits(0);
    assert_eq!(pack.wait().unwrap().signal(), Some(15));
    assert!(!home.path("new").exists() && !home.has_staging());
}
