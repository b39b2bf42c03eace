use std::sync::LazyLock;

use clawmark::arena::{self, AdmissionReport};
use clawmark::avatar::{self, NewPackage, VerifiedPackage};
use clawmark::binding::{self, CheckReport, NewBinding, ProjectReport, Projector};
use clawmark::listing::{self, Application, GateReport};
use clawmark::receipt::{Destination, Issuer};
use clawmark::registry::{AgentVersion, Facts, NewVersion};
use clawmark::{Digest, PrivateKey, Timestamp};
use serde::Serialize;
use serde_json::{Value, json};

use super::{cases, now};

pub(crate) const MARKET: &str = "market.example";

/// Edits by JSON pointer.
pub(crate) trait Json {
    /// Makes the objects on the way.
    fn with(self, pointer: &str, value: impl Serialize) -> Value;
    fn without(self, pointer: &str) -> Value;
    fn bytes(&self) -> Vec<u8>;
}

impl Json for Value {
    fn with(mut self, pointer: &str, value: impl Serialize) -> Value {
        let slot = pointer.split('/').skip(1).fold(&mut self, |parent, step| match step.parse::<usize>() {
            Ok(index) if parent.is_array() => &mut parent[index],
            _ => &mut parent[step],
        });
        *slot = json!(value);
        self
    }

    fn without(mut self, pointer: &str) -> Value {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        self.pointer_mut(parent).unwrap().as_object_mut().unwrap().remove(key).unwrap();
        self
    }

    fn bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).unwrap()
    }
}

pub(crate) static CASES: LazyLock<Vec<Value>> =
    LazyLock::new(|| serde_json::from_slice(&std::fs::read(cases("binding").join("cases.json")).unwrap()).unwrap());

fn from_case(name: &str, part: &str) -> Value {
    CASES.iter().find(|case| case["name"] == name).unwrap()[part].clone()
}

/// The RFC's example, which is current at [`now`].
pub(crate) fn profile() -> Value {
    from_case("the RFC's example", "binding")
}

pub(crate) fn listed_profile() -> Value {
    from_case("listed with its receipt", "binding")
}

/// Facts that agree with [`profile`].
pub(crate) fn facts() -> Value {
    from_case("registry agrees", "facts")
}

/// Active, and for [`profile`].
pub(crate) fn plain_receipt() -> Value {
    from_case("server active", "receipt")
}

/// A commercial listing of [`profile`]'s version, which passes the gate.
pub(crate) fn application() -> Value {
    let rights = json!({ "license": "CC0-1.0", "commercialUse": true, "redistribution": true });
    json!({
        "agentId": "arena-agent-42",
        "agentVersionId": "arena-agent-42-v3",
        "commercial": true,
        "creatorName": "Scout Works",
        "evidence": {
            "consent_evidence_ref": "evidence:consent",
            "approval_evidence_ref": "evidence:approval",
            "outcome_evidence_ref": "evidence:outcome",
            "settlement_evidence_ref": "evidence:settlement",
        },
        "moderation": "approved",
        "registry": facts().with("/package/lifecycleStatus", "approved").with("/package/rights", rights),
    })
}

pub(crate) fn at(time: &str) -> Timestamp {
    time.parse().unwrap()
}

pub(crate) fn other_hash() -> Digest {
    Digest::of("something else")
}

pub(crate) fn check(profile: &Value) -> CheckReport {
    binding::check(&profile.bytes(), now())
}

pub(crate) fn parsed(facts: &Value) -> Facts {
    Facts::parse(&facts.bytes()).unwrap()
}

pub(crate) fn project(profile: &Value, receipt: &Value) -> ProjectReport {
    Projector::new(now()).allow_unauthenticated(true).receipt(&receipt.bytes()).project(&profile.bytes())
}

pub(crate) fn project_authenticated(profile: &Value, receipt: &[u8]) -> ProjectReport {
    Projector::new(now()).destination(&market()).receipt(receipt).project(&profile.bytes())
}

pub(crate) fn gate(application: &Value) -> GateReport {
    listing::gate(&Application::parse(&application.bytes()).unwrap())
}

pub(crate) fn envelope(profile: &Value) -> Value {
    json!({ "type": "arena.agent.package.upsert", "destination": MARKET, "binding": profile })
}

pub(crate) fn admit(envelope: &Value, facts: &Value) -> AdmissionReport {
    arena::admit(&envelope.bytes(), MARKET, &parsed(facts), now())
}

pub(crate) static MARKET_KEY: LazyLock<PrivateKey> = LazyLock::new(|| PrivateKey::generate(&[4; 32]));

pub(crate) fn issuer() -> Issuer<'static> {
    Issuer::new(&MARKET_KEY, MARKET, now())
}

pub(crate) fn market() -> Destination {
    Destination::new([MARKET_KEY.public_key()]).named(MARKET)
}

pub(crate) fn signed_receipt(application: &Value) -> Value {
    json!(gate(application).details().decision.as_ref().unwrap().receipt(&issuer()).unwrap())
}

pub(crate) fn admission_receipt() -> Value {
    json!(admit(&envelope(&profile()), &facts()).into_result().unwrap().receipt(&issuer()).unwrap())
}

/// A real avatar, with the package, version and profile that bind it.
pub(crate) struct Scout {
    pub(crate) model: Vec<u8>,
    pub(crate) runtime: Vec<u8>,
    pub(crate) package: VerifiedPackage,
    pub(crate) version: AgentVersion,
    pub(crate) profile: Value,
}

pub(crate) static SCOUT: LazyLock<Scout> = LazyLock::new(|| {
    let model = avatar::generate("scout");
    let package = new_package().describe(&model).unwrap().into_result().unwrap();
    let version = new_version(&package).create().into_result().unwrap();
    let runtime = package.avatar().default_runtime_manifest().into_bytes();
    Scout { model, runtime, package, profile: profile_of(&version), version }
});

pub(crate) fn new_package() -> NewPackage<'static> {
    NewPackage::new("scout".parse().unwrap(), "1.0.0")
}

pub(crate) fn new_version(package: &VerifiedPackage) -> NewVersion<'_> {
    NewVersion::new("agent-42".parse().unwrap(), "owner-7", &package.package().reference)
}

pub(crate) fn profile_of(version: &AgentVersion) -> Value {
    json!(*NewBinding::of(version).create(now()).into_result().unwrap())
}
