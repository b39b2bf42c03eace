//! Real zip writers and readers, and OpenSSL.

use crate::support::{Home, has_tool};

const PYTHON_ZIP: &str = r#"python3 -c '
import pathlib, sys, zipfile
with zipfile.ZipFile(sys.stdout.buffer, "w", int(sys.argv[1])) as archive:
    for path in pathlib.Path().rglob("*"):
        if path.is_file():
            with archive.open(str(path), "w", force_zip64=sys.argv[2] == "zip64") as entry:
                entry.write(path.read_bytes())'"#;

fn rezipped_by(tool: &str, scripts: &[&str]) {
    if !has_tool(tool) {
        return;
    }
    let home = Home::with_bundle();
    home.write("tally/state/mémoire 🦀.md", "memory ".repeat(50_000));
    home.shell(r#""$CLAWMARK" pack tally --force; "$CLAWMARK" unpack tally.claw --out files"#).exits(0);
    for script in scripts {
        home.shell(&format!("export LC_ALL=C.UTF-8; rm -f again.zip; cd files; {script}")).exits(0);
        home.run("verify again.zip").exits(0);
    }
}

#[test]
fn info_zip() {
    let scripts = [
        "zip -r ../again.zip .",
        "zip -r -0 -fz ../again.zip .",
        "zip -r - . | cat > ../again.zip",
        "echo hello | zip -r -z -fd ../again.zip .",
    ];
    rezipped_by("zip", &scripts);
}

#[test]
fn seven_zip() {
    rezipped_by("7z", &["7z a -tzip -mx=9 ../again.zip ."]);
}

#[test]
fn libarchive() {
    let with = |options| format!("bsdtar --format zip {options} -cf ../again.zip .");
    rezipped_by(
        "bsdtar",
        &[&with(""), &with("--options zip64"), &with("--options compression=store"), &with("--options experimental")],
    );
}

#[test]
fn git_archive() {
    let commit = "git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m all";
    rezipped_by("git", &[&format!("git init; git add --force .; {commit}; git archive -o ../again.zip HEAD")]);
}

#[test]
fn python_zipfile() {
    let scripts = ["8 plain >", "8 zip64 >", "0 plain | cat >", "8 zip64 | cat >"]
        .map(|form| format!("{PYTHON_ZIP} {form} ../again.zip"));
    rezipped_by("python3", &scripts.each_ref().map(String::as_str));
}

#[test]
fn unzip_extracts_what_unpack_does() {
    if has_tool("unzip") {
        Home::with_bundle()
            .shell(r#"unzip tally.claw -d theirs; "$CLAWMARK" unpack tally.claw --out ours; diff -r theirs ours"#)
            .exits(0);
    }
}

#[test]
fn keys_pass_to_and_from_openssl() {
    if !has_tool("openssl") {
        return;
    }
    let home = Home::new();
    home.write("passphrase", "sesame\n");
    home.run("key new --out ours.pem --new-passphrase-file passphrase").exits(0);
    let make = "openssl genpkey -algorithm ed25519 -out plain.pem
        openssl pkcs8 -topk8 -in plain.pem -out pbkdf2.pem -passout file:passphrase
        openssl pkcs8 -topk8 -in plain.pem -out scrypt.pem -passout file:passphrase -scrypt";
    home.shell(make).exits(0);
    for key in ["ours.pem", "plain.pem", "pbkdf2.pem", "scrypt.pem"] {
        let theirs = home.shell(&format!("openssl pkey -in {key} -passin file:passphrase -pubout"));
        assert_eq!(
            home.run(&format!("key show {key} --pem --passphrase-file passphrase")).exits(0).stdout,
            theirs.exits(0).stdout
        );
    }
}
