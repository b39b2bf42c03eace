use clawmark::bundle::{Policy, Verifier};
use serde_json::json;

use crate::support::agent::{Agent, trust, verify};
use crate::support::{codes, utf16};

fn mistake(text: &str) -> String {
    let error = Policy::parse(text.as_bytes()).unwrap_err();
    format!("{error} / {}", error.hint().unwrap())
}

#[test]
fn a_ceiling_admits_exactly_what_it_states() {
    let requests = [
        ("/resources/memory_mb", json!(1024.5), "policy.memory", json!({"max_memory_mb": 1024.5})),
        ("/resources/cpu_cores", json!(1.01), "policy.cpu", json!({"max_cpu_cores": 1.01})),
        ("/resources/disk_mb", json!(513), "policy.disk", json!({"max_disk_mb": 513})),
        ("/resources/max_runtime_seconds", json!(1e300), "policy.runtime", json!({"max_runtime_seconds": 1e300})),
        (
            "/permissions/network_egress",
            json!(["API.example.com:443"]),
            "policy.egress",
            json!({"allowed_egress": ["api.example.com:443"]}),
        ),
        ("/migration/hop_count", json!(51), "policy.hops", json!({"max_hops": 51})),
    ];
    for (pointer, asked, code, generous) in requests {
        let bundle = Agent::new().with_field("/migration/max_hops", 1000).with_field(pointer, asked).pack();
        assert_eq!(codes(&verify(&bundle)), [code]);
        let policy = Policy::parse(generous.to_string().as_bytes()).unwrap();
        assert!(Verifier::new(&trust()).policy(&policy).verify(&bundle).unwrap().is_accepted(), "{code}");
    }
}

#[test]
fn replication_needs_consent() {
    let bundle =
        Agent::new().with_field("/permissions/may_replicate", true).with_field("/permissions/max_replicas", 2).pack();
    assert_eq!(codes(&verify(&bundle)), ["policy.replication"]);
    let mut policy = Policy::default();
    policy.allow_replication = true;
    assert!(Verifier::new(&trust()).policy(&policy).verify(&bundle).unwrap().is_accepted());
}

#[test]
fn reads_a_policy_or_a_node_config_however_it_was_saved() {
    let mut expected = Policy::default();
    expected.max_hops = 3;
    let node_config = "{\r\n\"policy\": {\"max_hops\": 3},\r\n\"allowed_peers\": [], \"node_id\": \"a\"}";
    for bytes in [br#"{"max_hops": 3}"#.to_vec(), format!("\u{feff}{node_config}").into_bytes(), utf16(node_config)] {
        assert_eq!(Policy::parse(&bytes).unwrap(), expected);
    }
    assert_eq!(Policy::parse(br#"{"allowed_peers": [], "policy": {}}"#).unwrap(), Policy::default());
    assert_eq!(Policy::parse(&serde_json::to_vec(&expected).unwrap()).unwrap(), expected);
}

#[test]
fn a_key_that_would_have_no_effect_is_an_error() {
    assert_eq!(
        mistake("{\n\"max_memroy_mb\": 1}"),
        "line 2: `max_memroy_mb` is not a policy field / Did you mean `max_memory_mb`?"
    );
    assert!(
        mistake("{\"policy\": {\n\n\"maxHops\": 1}}")
            .starts_with("line 3: `maxHops` is not a policy field / Did you mean `max_hops`")
    );
    assert!(mistake(r#"{"polcy": {}}"#).contains("Did you mean `policy`"));
    assert!(mistake(r#"{"limits": {"max_hops": 1}, "policy": {}}"#).contains("`limits` would have no effect"));
    assert!(mistake(r#"{"timeout": 60, "ram": 128}"#).contains("`timeout` is not a policy field"));
    assert!(mistake(r#"{"memory": 1}"#).contains("`memory` is not a policy field"));
    assert!(mistake(r#"{"policy": {}, "allowed_egerss": []}"#).contains("`allowed_egerss` would have no effect"));
    assert!(mistake(r#"{"max_hops": 1, "allowed_peers": []}"#).contains("put the fields inside `policy`"));
    assert!(mistake(r#"{"policy": {}, "max_cpu": 1}"#).contains("`max_cpu` would have no effect"));
}

#[test]
fn a_wrong_value_is_an_error_with_its_line() {
    assert!(
        mistake("{\n\"allow_replication\": \"false\"}")
            .starts_with("line 2: `allow_replication` must be true or false")
    );
    assert!(
        mistake("{\"allowed_egress\": [\n\"a:1\",\n\"*:443\"]}")
            .starts_with("line 3: `allowed_egress.1` must be `host:port`")
    );
    assert!(mistake("{\"max_hops\": 1,\n\"max_hops\": 2}").starts_with("line 2: this is not acceptable JSON"));
    assert!(mistake(r#"{"policy": null}"#).contains("`policy` must be an object"));
    assert!(mistake(&" ".repeat(Policy::MAX_FILE_BYTES + 1)).contains("1 MiB"));
}

#[test]
fn runtimes_are_limited_only_where_the_policy_lists_them() {
    let agent = Agent::new().with_field("/runtime/interpreter", "node").with_field("/runtime/image", "node:22");
    let judge = |policy: serde_json::Value| {
        let policy = Policy::parse(policy.to_string().as_bytes()).unwrap();
        let (forecast, verdict) = (
            policy.check_manifest(agent.manifest().as_bytes()),
            Verifier::new(&trust()).policy(&policy).verify(&agent.pack()),
        );
        assert_eq!(codes(&forecast), codes(&verdict.unwrap()));
        codes(&forecast).join(" ")
    };
    assert_eq!(judge(json!({})), "");
    assert_eq!(judge(json!({"allowed_interpreters": ["node"], "allowed_images": ["node:22"]})), "");
    assert_eq!(judge(json!({"allowed_interpreters": ["python3.11"]})), "policy.interpreter");
    assert_eq!(judge(json!({"allowed_images": []})), "policy.image");
}
