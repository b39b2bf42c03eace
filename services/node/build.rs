//! `sqlx::migrate!` notices a migration that changes, but not one that is added.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
}
