use std::fs;
use std::ops::ControlFlow;
use std::sync::Mutex;

use clawmark::bundle::{UnpackReport, Verifier};
use clawmark::fs::IfExists;
use clawmark::{Error, Progress};

use crate::support::agent::{Agent, trust, unzip};
use crate::support::raw_zip::RawZip;
use crate::support::{noise, prose, read_tree, threads};

fn unpack(agent: &Agent, bundle: &[u8], out: &str, if_exists: IfExists) -> Result<UnpackReport, Error> {
    Verifier::new(&trust()).unpack(bundle, agent.beside(out), if_exists)
}

#[test]
fn writes_exactly_the_signed_files_on_any_number_of_threads() {
    let agent =
        Agent::new().with("state/long.txt", prose(9 << 20)).with("state/index.bin", noise(5 << 20)).with("state/z", "");
    let (bundle, file) = (agent.pack(), agent.beside("large.claw"));
    fs::write(&file, &bundle).unwrap();
    for count in [1, 2, 8] {
        let seen = Mutex::new(Vec::new());
        let out = agent.beside(&format!("new/folders/{count}"));
        let watch = |progress: Progress| {
            assert!(!out.exists(), "nothing arrives before the verdict");
            seen.lock().unwrap().push((progress.done, progress.total));
            ControlFlow::Continue(())
        };
        let report = Verifier::new(&trust())
            .work(threads(count).observed_by(&watch))
            .unpack(&file, &out, IfExists::Fail)
            .unwrap();
        assert!(read_tree(report.proof().unwrap().path()) == unzip(&bundle));

        let (seen, total) = (seen.into_inner().unwrap(), report.details().bundle.as_ref().unwrap().bytes);
        assert!(seen.len() > 10 && seen.is_sorted() && seen.last() == Some(&(total, total)));
    }
}

#[test]
fn a_rejected_bundle_leaves_no_trace_and_spares_the_old_folder() {
    let bundle = Agent::new().pack();
    let (agent, mut files) = (Agent::unpacked_from(&bundle), unzip(&bundle));
    files.insert("state/added".to_owned(), Vec::new());
    let (tampered, before) = (RawZip::of(&files).build(), read_tree(&agent.folder()));

    assert!(!unpack(&agent, &tampered, "deep/out", IfExists::Fail).unwrap().is_accepted());
    assert!(!unpack(&agent, &tampered, "tally", IfExists::Replace).unwrap().is_accepted());
    assert_eq!(agent.names_beside(), [""; 0]);
    assert_eq!(read_tree(&agent.folder()), before);
}

#[test]
fn replaces_only_when_asked_and_only_an_unpacked_agent() {
    let source = Agent::new();
    let bundle = source.pack();
    assert!(matches!(unpack(&source, &bundle, "tally", IfExists::Replace), Err(Error::Invalid(_))));

    let agent = Agent::unpacked_from(&bundle).with("state/old", "old");
    assert!(matches!(unpack(&agent, &bundle, "tally", IfExists::Fail), Err(Error::Exists(_))));
    assert!(matches!(unpack(&agent, &bundle, "tally/state", IfExists::Replace), Err(Error::Invalid(_))));
    assert!(matches!(unpack(&agent, &bundle, "tally/state/old", IfExists::Replace), Err(Error::Invalid(_))));

    let agent = agent.with("inner.claw", &bundle);
    let own_bundle =
        Verifier::new(&trust()).unpack(&agent.folder().join("inner.claw"), agent.folder(), IfExists::Replace);
    assert!(own_bundle.unwrap_err().to_string().contains("move the bundle"));

    let before = read_tree(&agent.folder());
    let tree = unpack(&agent, &bundle, "tally", IfExists::Replace).unwrap().into_result().unwrap();
    assert_eq!((read_tree(&agent.folder()), read_tree(tree.backup().unwrap())), (unzip(&bundle), before));
    assert_eq!(agent.names_beside(), [".clawmark"]);
}

#[test]
fn an_empty_folder_counts_as_absent_unless_it_fills_meanwhile() {
    let agent = Agent::new();
    let (bundle, out) = (agent.pack(), agent.beside("out"));
    fs::create_dir(&out).unwrap();
    let intrude = |_| {
        fs::write(out.join("theirs"), "precious").unwrap();
        ControlFlow::Continue(())
    };
    let result = Verifier::new(&trust()).work(threads(1).observed_by(&intrude)).unpack(&bundle, &out, IfExists::Fail);
    assert!(matches!(result, Err(Error::Exists(_))));

    fs::remove_file(out.join("theirs")).unwrap();
    assert!(unpack(&agent, &bundle, "out", IfExists::Fail).unwrap().is_accepted());
}

/// The second bundle has the same layout, so nothing but the hashes can tell the two apart.
#[test]
fn a_bundle_that_is_swapped_while_it_is_read_is_not_unpacked() {
    let agent = Agent::new().with("state/a", noise(300_000)).with("state/z", "genuine");
    let genuine = agent.pack();
    let other = Agent::new().with("state/a", noise(300_000)).with("state/z", "swapped").pack();
    let file = agent.beside("moving.claw");
    for replacement in [&other[..], &other[..1000]] {
        fs::write(&file, &genuine).unwrap();
        let swap = |_| {
            fs::write(&file, replacement).unwrap();
            ControlFlow::Continue(())
        };
        let result = Verifier::new(&trust()).work(threads(1).observed_by(&swap)).unpack(
            &file,
            agent.beside("out"),
            IfExists::Fail,
        );
        assert!(result.map_or_else(|error| matches!(error, Error::Changed(_)), |report| !report.is_accepted()));
        assert_eq!(agent.names_beside(), ["moving.claw"]);
    }
}

#[cfg(unix)]
#[test]
fn the_folder_is_closed_to_those_who_may_not_read_the_bundle() {
    use std::os::unix::fs::PermissionsExt;
    for (file_mode, folder_mode) in [(0o644, 0o755), (0o640, 0o750), (0o600, 0o700)] {
        let agent = Agent::new();
        let (file, out) = (agent.beside("tally.claw"), agent.beside("out"));
        fs::write(&file, agent.pack()).unwrap();
        fs::create_dir(&out).unwrap();
        for (path, mode) in [(&file, file_mode), (&out, 0o755)] {
            fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
        }
        Verifier::new(&trust()).unpack(&file, &out, IfExists::Fail).unwrap().into_result().unwrap();
        assert_eq!(out.metadata().unwrap().permissions().mode() & 0o777, folder_mode);
    }
}
