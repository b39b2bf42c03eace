use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;

use clawmark::bundle::Verifier;
use clawmark::{Error, Input, Progress, Work};

use crate::support::agent::{Agent, trust, verify};
use crate::support::codes;

fn on(threads: usize) -> Work<'static> {
    Work::on_threads(NonZeroUsize::new(threads).unwrap())
}

#[test]
fn each_bundle_gets_its_own_report_in_the_order_given() {
    let large = Agent::new().with("state/notes.txt", (0..400_000).flat_map(u32::to_le_bytes).collect::<Vec<_>>());
    let greedy = Agent::new().with_field("/resources/memory_mb", 4096);
    let bundles = [Agent::new().pack(), b"no zip".to_vec(), large.pack(), greedy.pack()];
    let singly = serde_json::json!(bundles.each_ref().map(|bundle| verify(bundle)));

    for threads in [1, 2, 32] {
        let batch = Verifier::new(&trust()).work(on(threads)).verify_all(&bundles).unwrap();
        assert_eq!(serde_json::json!(batch.details().reports), singly);
        assert_eq!(codes(&batch), ["archive.unreadable", "policy.memory"]);
        assert!(batch.details().reports[2].proof().is_some() && batch.proof().is_none());
    }
    assert!(Verifier::new(&trust()).verify_all([&bundles[0], &bundles[2]]).unwrap().is_accepted());
}

#[test]
fn an_empty_list_or_a_missing_file_gives_no_verdict() {
    let (agent, trust) = (Agent::new(), trust());
    let verifier = Verifier::new(&trust);
    assert!(verifier.verify_all([] as [Input<'_>; 0]).unwrap_err().to_string().contains("no bundle"));
    let error = verifier.verify_all([Input::from(&agent.pack()), Input::from(&agent.beside("absent.claw"))]);
    assert!(error.unwrap_err().to_string().contains("absent.claw"));
}

#[test]
fn a_batch_tells_of_its_progress_and_can_be_stopped() {
    let (bundles, trust) = (vec![Agent::new().pack(); 3], trust());
    let seen = Mutex::new(Vec::new());
    let note = |progress: Progress| {
        seen.lock().unwrap().push((progress.done, progress.total));
        ControlFlow::Continue(())
    };
    assert!(Verifier::new(&trust).work(on(1).observed_by(&note)).verify_all(&bundles).unwrap().is_accepted());
    let total = bundles.concat().len() as u64;
    assert_eq!(seen.lock().unwrap().last(), Some(&(total, total)));

    let stopped = Verifier::new(&trust).work(on(2).observed_by(&|_| ControlFlow::Break(()))).verify_all(&bundles);
    assert!(matches!(stopped, Err(Error::Cancelled)));
}
