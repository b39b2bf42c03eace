//! Skills in a framework's folder, with the real Python, other users, and signals.

use crate::support::{Home, has_tool, is_available};

const INSTALL: &str = r#""$CLAWMARK" skill install notes --into agent/skills --force"#;
const INSTALLED: &str = "agent/skills/notes";

/// With the signed skill `notes`, which is also installed.
fn home() -> Home {
    let home = Home::new();
    home.write("notes/SKILL.md", "Run main.py.\n");
    home.write("notes/main.py", "import helper; print(helper.WORD)\n");
    home.write("notes/helper.py", "WORD = 'approved'\n");
    for arguments in ["key new --for skills", "skill sign notes", "skill install notes --into agent/skills"] {
        home.run(arguments).exits(0);
    }
    home
}

#[test]
fn after_an_audit_python_runs_the_signed_source() {
    if !has_tool("python3") {
        return;
    }
    let (home, run) = (home(), format!("python3 -E {INSTALLED}/main.py"));
    home.write("other.py", "WORD = 'other'\n");
    let plant = format!(
        "import importlib.util as u, py_compile as p\n\
         p.compile('other.py', u.cache_from_source('{INSTALLED}/helper.py'), \
         invalidation_mode=p.PycInvalidationMode.UNCHECKED_HASH)"
    );
    home.write("plant.py", plant);
    for audit in ["skill audit agent/skills", &format!("skill verify {INSTALLED} --installed")] {
        home.shell(&format!("python3 -E plant.py; {run}")).says("other");
        home.run(audit).exits(0);
        home.shell(&run).says("approved");
        home.run(audit).exits(0);
    }
}

#[test]
fn bytecode_that_cannot_be_removed_neither_passes_nor_can_be_approved() {
    let home = home();
    home.write(&format!("{INSTALLED}/__pycache__/helper.cpython-311.pyc"), "");
    // Root could remove it all the same, so root gives up that power.
    let is_root = home.shell("id -u").stdout == "0\n";
    let limited = if is_root { "setpriv --bounding-set=-dac_override --inh-caps=-dac_override" } else { "env" };
    if !is_available("setpriv", home.shell(&format!("{limited} true")).status == Some(0)) {
        return;
    }
    home.shell(&format!("chmod a-w {INSTALLED}/__pycache__")).exits(0);
    for command in ["audit agent/skills", &format!("approve {INSTALLED} --installed")] {
        home.shell(&format!(r#"{limited} "$CLAWMARK" skill {command}"#)).exits(1).says("skill.bytecode");
    }
    home.shell(&format!("chmod u+w {INSTALLED}/__pycache__")).exits(0);
}

#[test]
fn force_says_where_the_old_folder_is_and_an_audit_does_not_count_it() {
    let home = home();
    for (into, backup) in [("agent/skills", "agent/.clawmark"), ("extra", "extra/.clawmark")] {
        home.write(&format!("{into}/notes/SKILL.md"), "Mine.");
        home.run(&format!("skill install notes --into {into} --force"))
            .exits(0)
            .says(&format!("{backup}/.archive/1/notes"));
        assert_eq!(home.read(&format!("{backup}/.archive/1/notes/SKILL.md")), b"Mine.");
        home.run(&format!("skill audit {into}")).exits(0).says("1 skill, 0 rejected");
    }
}

/// Signals the install at each call that changes a name, in turn.
#[test]
fn an_interrupted_install_loses_nothing_and_leaves_nothing_for_a_framework_to_load() {
    if !has_tool("strace") {
        return;
    }
    let (home, mut signals) = (home(), 0);
    home.write(&format!("{INSTALLED}/wip.py"), "A week of work.");
    home.shell("mv agent before").exits(0);
    for signal in ["INT", "KILL"] {
        for call in ["rename", "renameat", "renameat2", "mkdir", "mkdirat", "unlinkat"] {
            let strace = format!("strace -f -o trace -e trace=?{call} -e inject=?{call}:signal={signal}:when");
            for nth in 1..100 {
                home.shell(&format!("rm -rf agent; cp -r before agent; {strace}={nth} {INSTALL}"));
                if !String::from_utf8_lossy(&home.read("trace")).contains(&format!("SIG{signal}")) {
                    break;
                }
                signals += 1;
                home.shell(&format!(
                    r#"diff -r before/skills/notes {INSTALLED} || diff -r notes {INSTALLED}
                    test "$(find agent/skills -name SKILL.md)" = {INSTALLED}/SKILL.md
                    test {signal} = INT || {INSTALL}
                    test -z "$(find agent -name '.clawmark-staging-*')"
                    grep -qr 'A week of work' agent"#
                ))
                .exits(0);
            }
        }
    }
    assert!(signals > 15, "{signals}");
}
