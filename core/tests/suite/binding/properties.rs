use std::sync::LazyLock;

use clawmark::Code;
use clawmark::arena::{self, Admission, Look, Session};
use clawmark::binding::{self, ArenaState, LocalVerifier, Projector};
use clawmark::listing::ServerState;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::support::rfc::{
    Json, MARKET, SCOUT, admission_receipt, admit, application, check, envelope, facts, gate, listed_profile, market,
    other_hash, parsed, plain_receipt, profile, project, project_authenticated, signed_receipt,
};
use crate::support::{now, seeded};

static LISTING_RECEIPT: LazyLock<Value> = LazyLock::new(|| signed_receipt(&application()));
static ADMISSION_RECEIPT: LazyLock<Value> = LazyLock::new(admission_receipt);

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(json!(null)),
        any::<bool>().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        "[a-z é]{0,7}".prop_map(Value::from)
    ];
    leaf.prop_recursive(2, 8, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::btree_map("x[a-z]{1,2}", inner, 0..3).prop_map(|members| json!(members)),
        ]
    })
}

/// A valid profile of the scout, claiming any mix of states, with fields that we do not know.
fn any_profile() -> impl Strategy<Value = Value> {
    let word = |known: &'static [&str]| prop_oneof![3 => select(known).prop_map(Value::from), 1 => "[a-z]{1,7}".prop_map(Value::from), 1 => Just(json!(null))];
    let local = (word(&["bound", "unbound"]), word(&["ready", "not-ready"]), word(&["ready", "not-ready"]));
    let marketplace = select(&["not-listed", "review", "listed", "rejected", "blocked"][..]);
    let arena = word(&["not-submitted", "submitted", "admitted", "rejected"]);
    (local, marketplace, arena, any_json(), any_json()).prop_map(
        |((local, home, office), marketplace, arena, lounge, extra)| {
            let destinations = json!({
                "localMiteClaw": local, "home": home, "office3d": office,
                "marketplace": marketplace, "arenaGlobal": arena, "vrLounge": lounge,
            });
            let profile = SCOUT.profile.clone().with("/destinations", destinations).with("/x_extra", extra);
            profile.with("/marketplaceListing", &listed_profile()["marketplaceListing"])
        },
    )
}

/// No receipt, or a plain one for the scout in any state.
fn any_receipt() -> impl Strategy<Value = Option<Vec<u8>>> {
    prop::option::of(select(&["review", "active", "rejected"][..]).prop_map(|state| {
        let receipt = plain_receipt().with("/state", state).with("/listing_id", "lst_new");
        receipt.with("/agent_id", SCOUT.version.agent_id()).with("/agent_version_id", SCOUT.version.id()).bytes()
    }))
}

fn scout_facts() -> Value {
    let version = SCOUT.version.record("active".into());
    facts()
        .with("/authenticatedSubject", "owner-7")
        .with("/agentVersion", version)
        .with("/package", SCOUT.package.package())
}

fn projected(profile: &[u8], receipt: Option<&[u8]>, blocked: bool) -> String {
    let projector = receipt
        .into_iter()
        .fold(Projector::new(now()).allow_unauthenticated(true).blocked(blocked), Projector::receipt);
    projector.project(profile).into_result().unwrap().to_json()
}

/// A word that is none of ours: random, or one of ours slightly changed.
fn unknown_word() -> impl Strategy<Value = String> {
    let ours = || select(&["active", "listed", "verified", "approved", "admitted", "bound", "ready"][..]);
    prop_oneof![
        select(&["unknown", "not-granted", "ok", "true", "success", "accepted", ""][..]).prop_map(str::to_owned),
        ours().prop_map(str::to_uppercase),
        (ours(), "[ \\x00\\n\u{200b}a-z]").prop_map(|(word, tail)| format!("{word}{tail}")),
        "[A-Z0-9é_]{1,12}",
    ]
}

fn leaves(value: &Value, pointer: &str) -> Vec<String> {
    match value.as_object() {
        Some(members) => members.iter().flat_map(|(key, value)| leaves(value, &format!("{pointer}/{key}"))).collect(),
        None => vec![pointer.to_owned()],
    }
}

/// Whether a receipt, as either kind, is accepted under the destination's key.
fn vouches(receipt: &[u8], profile: &Value) -> bool {
    project_authenticated(profile, receipt).is_accepted()
        || Admission::project(&profile.bytes(), receipt, &market(), now()).is_accepted()
}

fn either_receipt() -> impl Strategy<Value = Value> {
    select(vec![LISTING_RECEIPT.clone(), ADMISSION_RECEIPT.clone()])
}

proptest! {
    #![proptest_config(seeded(1, 1))]

    #[test]
    fn no_profile_without_registry_facts_is_admitted(profile in any_profile(), lacking in select(&["/agentVersion", "/package", "/authenticatedSubject", "/compatibilityProfiles"][..])) {
        prop_assert!(admit(&envelope(&profile), &scout_facts()).is_accepted());
        for facts in [json!({}), scout_facts().without(lacking)] {
            let report = admit(&envelope(&profile), &facts);
            prop_assert_eq!((&report.details().arena_global, &report.details().binding), (&ArenaState::Rejected, &None));
            let session = Session::new(SCOUT.version.agent_id().clone(), SCOUT.version.id().clone(), report.proof(), now());
            prop_assert_eq!(session.look, Look::Default);
        }
        prop_assert!(!Admission::restore(&profile.bytes(), &market(), now()).is_accepted());
    }

    #[test]
    fn nothing_unknown_reads_as_success(word in unknown_word()) {
        for pointer in ["/avatarPackage/lifecycleStatus", "/destinations/marketplace"] {
            prop_assert!(!check(&listed_profile().with(pointer, &word)).is_accepted());
        }
        for pointer in ["/agentVersion/status", "/package/lifecycleStatus"] {
            prop_assert!(!binding::verify(&profile().bytes(), &parsed(&facts().with(pointer, &word)), now()).is_accepted());
        }
        for pointer in ["/moderation", "/registry/agentVersion/status", "/registry/package/lifecycleStatus"] {
            prop_assert_eq!(gate(&application().with(pointer, &word)).details().state, ServerState::Rejected);
        }
        prop_assert!(!project(&profile(), &plain_receipt().with("/state", &word)).is_accepted());

        let carried = profile().with("/destinations/arenaGlobal", &word).with("/evidence/reasonCodes", [&word]);
        let kept = check(&carried).into_result().unwrap();
        prop_assert!(matches!(&kept.destinations().arena_global, Some(state @ ArenaState::Unknown(_)) if state.as_str() == word));
        prop_assert!(matches!(&kept.evidence().reason_codes[..], [code @ Code::Unknown(_)] if code.as_str() == word));
    }

    #[test]
    fn changing_one_destination_changes_no_other(profile in any_profile(), receipt in any_receipt(), blocked: bool) {
        let bytes = profile.bytes();
        let local = LocalVerifier::new(now()).verify(&bytes, &SCOUT.model, &SCOUT.runtime).unwrap();
        let listed: Value = serde_json::from_str(&projected(&bytes, receipt.as_deref(), blocked)).unwrap();
        let outcomes: [(Value, &[&str]); 4] = [
            (json!(local.details().binding), &["/destinations/localMiteClaw", "/destinations/home", "/destinations/office3d"]),
            (listed, &["/destinations/marketplace", "/marketplaceListing"]),
            (json!(arena::handoff(&bytes, MARKET, now()).into_result().unwrap().binding()), &["/destinations/arenaGlobal"]),
            (json!(admit(&envelope(&profile), &scout_facts()).details().binding), &["/destinations/arenaGlobal"]),
        ];
        for (after, its_own) in outcomes {
            let the_rest = |profile: Value| its_own.iter().fold(profile, |profile, pointer| profile.with(pointer, ()));
            prop_assert_eq!(the_rest(after), the_rest(profile.clone()));
        }
    }

    #[test]
    fn projecting_twice_equals_projecting_once(profile in any_profile(), receipt in any_receipt(), blocked: bool) {
        let once = projected(&profile.bytes(), receipt.as_deref(), blocked);
        prop_assert_eq!(projected(once.as_bytes(), receipt.as_deref(), blocked), once);
    }

    #[test]
    fn any_change_to_a_signed_receipts_fields_is_caught(receipt in either_receipt(), place: Index, value in any_json()) {
        prop_assert!(vouches(&receipt.bytes(), &profile()));
        let pointer = place.get(&leaves(&receipt, "")).clone();
        let changed = [receipt.clone().with(&pointer, &value), receipt.clone().without(&pointer), receipt.clone().with("/x_added", &value)];
        for changed in changed.iter().filter(|changed| **changed != receipt) {
            prop_assert!(!vouches(&changed.bytes(), &profile()), "{changed:#}");
        }
    }

    #[test]
    fn any_change_to_a_signed_receipts_bytes_is_caught(receipt in either_receipt(), place: Index, bit in 0..8_u8) {
        let mut bytes = receipt.to_string().into_bytes();
        *place.get_mut(&mut bytes) ^= 1 << bit;
        prop_assert!(!vouches(&bytes, &profile()), "{}", String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn any_change_to_the_avatar_under_a_receipt_is_caught(receipt in either_receipt(), place: Index, bit in 0..8_u8) {
        let swaps = [("packageId", json!("other")), ("packageVersion", json!("1.0.1")), ("artifactHash", json!(other_hash())), ("runtimeManifestHash", json!(other_hash()))];
        let (key, value) = place.get(&swaps);
        let swapped = profile().with(&format!("/avatarPackage/{key}"), value);
        prop_assert!(!vouches(&receipt.bytes(), &swapped));

        let (mut model, mut runtime) = (SCOUT.model.clone(), SCOUT.runtime.clone());
        *place.get_mut(&mut model) ^= 1 << bit;
        *place.get_mut(&mut runtime) ^= 1 << bit;
        for (model, runtime) in [(&model, &SCOUT.runtime), (&SCOUT.model, &runtime)] {
            prop_assert!(!LocalVerifier::new(now()).verify(&SCOUT.profile.bytes(), model, runtime).unwrap().is_accepted());
        }
    }
}
