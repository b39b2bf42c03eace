//! Who can read a folder's files after a restore.

use crate::support::{Home, has_tool, is_available};

fn exported() -> Home {
    let home = Home::new();
    for name in ["SOUL.md", "skills/greet/SKILL.md", "memories/MEMORY.md"] {
        home.write(&format!("old/{name}"), format!("This is {name}.\n"));
    }
    home.run("key new").exits(0);
    home.run("export old --framework hermes").exits(0);
    home
}

#[test]
fn what_is_not_restored_keeps_its_access_lists_and_attributes_and_gains_none() {
    if !has_tool("setfacl") || !has_tool("setfattr") {
        return;
    }
    let script = r#"mkdir -p up/new/projects up/new/memories; cd up
        touch new/memories/own.md new/memories/plain.md new/projects/a.txt
        setfattr -n user.note -v kept new new/projects new/memories/own.md
        setfacl -m user:48500:r,group::---,mask::r new/memories/own.md new/projects/a.txt
        chmod u-w new/memories/own.md
        setfacl -m group:48501:---,default:group:48501:--- new/projects
        setfacl -m default:user:48502:rwx .
        show() {
            for path in new new/projects new/projects/a.txt new/memories new/memories/own.md new/memories/plain.md; do
                getfacl -n $path; getfattr -d $path
            done
        }
        show >../before
        "$CLAWMARK" restore ../agent.claw --into new
        show | diff ../before -; grep -c kept ../before"#;
    exported().shell(script).exits(0).says("\n3\n");
}

#[test]
fn what_root_restores_belongs_to_the_owner_of_the_folder() {
    let home = exported();
    let is_root = home.shell("id -u").stdout == "0\n";
    let (root, command) = if is_root { ("", r#""$CLAWMARK""#) } else { ("sudo -n", r#""$CLAWMARK" --data data"#) };
    if !is_available("root", home.shell(&format!("touch probe; {root} chown 48500 probe")).status == Some(0)) {
        return;
    }
    for options in ["--into ada/agent", "--into ada/agent --in-place", "--into ada/new/agent"] {
        let script = format!(
            "mkdir -p ada/agent; echo Another. >ada/agent/SOUL.md; {root} chown -R 48500:48501 ada
            {root} {command} restore agent.claw --force {options} >/dev/null
            {root} find ada ! -user 48500 -o ! -group 48501
            {root} find ada -name MEMORY.md -printf '%m'; {root} rm -r ada"
        );
        assert_eq!(home.shell(&script).exits(0).stdout, "600");
    }
}
