use std::io::Write as _;
use std::process::{Command, Stdio};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::python_canonical;
use crate::json::parse_object;

const DUMPS_EACH_LINE: &str = "
import json, sys
for line in sys.stdin.buffer.read().split(b'\\n'):
    text = json.dumps(json.loads(line), sort_keys=True, separators=(',', ':'), ensure_ascii=False)
    sys.stdout.buffer.write(text.encode() + b'\\n')
";

fn canonical(document: &str) -> String {
    python_canonical(parse_object(document).unwrap().iter())
}

fn number() -> impl Strategy<Value = String> {
    prop_oneof![
        any::<u64>().prop_map(f64::from_bits).prop_filter("finite", |x| x.is_finite()).prop_map(|x| format!("{x:e}")),
        // Few significant bits make the ties between two shortest spellings common.
        (any::<u32>(), -60..40).prop_map(|(bits, scale)| format!("{:.70}", f64::from(bits) * 2f64.powi(scale))),
        "-?(0|[1-9][0-9]{0,40})",
        "-?(0|[1-9][0-9]{0,18})(\\.[0-9]{1,25})?([eE][+-]?[0-9]{1,2})?",
    ]
}

fn object(value: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    prop::collection::btree_map(text(), value, 0..6).prop_map(|members| {
        let members: Vec<String> = members.iter().rev().map(|(key, value)| format!("{key} : {value}")).collect();
        format!("{{{}}}", members.join(", "))
    })
}

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(any::<char>(), 0..5)
        .prop_map(|chars| serde_json::to_string(&String::from_iter(chars)).unwrap())
}

fn document() -> impl Strategy<Value = String> {
    let scalar = prop_oneof![4 => number(), 2 => text(), 1 => "true|false|null|\"\\\\/\\\\ud83e\\\\udd80\""];
    object(scalar.prop_recursive(3, 24, 6, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..6).prop_map(|items| format!("[{}]", items.join(" ,"))),
            object(inner),
        ]
    }))
}

#[test]
fn spells_numbers_as_python_does() {
    assert_eq!(
        canonical(r#"{"n": [1.0, -0.0, -0, 1e-4, 1e-5, 1e15, 1e16, 1.5E300, 5e-324, 1e-999, 1125899906842624.25]}"#),
        r#"{"n":[1.0,-0.0,0,0.0001,1e-05,1000000000000000.0,1e+16,1.5e+300,5e-324,0.0,1125899906842624.2]}"#
    );
}

#[test]
fn equals_python_on_random_documents() {
    let started =
        Command::new("python3").args(["-c", DUMPS_EACH_LINE]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let Ok(mut python) = started else {
        assert!(std::env::var_os("CI").is_none(), "CI needs python3");
        let _ = writeln!(std::io::stderr(), "skipped: canonical JSON beside Python's (no python3)");
        return;
    };
    let mut runner = TestRunner::deterministic();
    let strategy = document();
    let documents: Vec<String> =
        (0..runner.config().cases * 16).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();

    python.stdin.take().unwrap().write_all(documents.join("\n").as_bytes()).unwrap();
    let output = String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap();
    let answers: Vec<&str> = output.split_terminator('\n').collect();

    assert_eq!(answers.len(), documents.len());
    for (document, answer) in documents.iter().zip(answers) {
        assert_eq!(canonical(document), answer, "for {document}");
    }
}
