//! The agent gets an avatar, a listing and an admission, and two forgeries fail.

use clawmark::arena;
use clawmark::avatar::{self, NewPackage};
use clawmark::binding::{self, LocalVerifier, NewBinding, Projector};
use clawmark::listing::{self, Application, Moderation};
use clawmark::receipt::{Destination, Issuer};
use clawmark::registry::{AgentVersion, Facts, NewVersion, PackageRecord, VersionStatus};
use clawmark::{Code, PrivateKey};

use super::Stage;
use super::bundles::Agent;
use crate::failure::Result;
use crate::system;
use crate::ui::Page;

const OWNER: &str = "owner-7";
const MARKET: &str = "market.example";
const PROFILE: &str = "binding.json";

/// The profile, and what a destination's registry would hold for it.
struct Bound {
    profile: String,
    version: AgentVersion,
    facts: Facts,
}

pub(super) fn play(stage: &mut Stage, agent: &Agent) -> Result<()> {
    let bound = bind(stage, agent)?;
    list(stage, &bound)?;
    let envelope = arena::handoff(bound.profile.as_bytes(), MARKET, stage.now).into_result()?;
    let admitted = arena::admit(envelope.to_json().as_bytes(), MARKET, &bound.facts, stage.now);
    let caption = "Arena admits the agent from its own registry. The listing plays no part in that.";
    stage.verdict(caption, "handoff.json", &admitted, None, Page::admission)
}

fn bind(stage: &mut Stage, agent: &Agent) -> Result<Bound> {
    let model = avatar::generate("tally");
    let free_for_all = NewPackage::new("tally-crab".parse()?, "1.0.0").license("CC0-1.0");
    let made = free_for_all.commercial_use(true).redistribution(true).create(&model, stage.path("crab"))?;
    stage.verdict("The owner generates an avatar, and makes a package of it.", "crab", &made, None, Page::package)?;
    let package = made.into_result()?;
    let runtime_manifest = package.avatar().default_runtime_manifest();

    let version = NewVersion::new("tally".parse()?, OWNER, &package.package().reference);
    let version = version.pin(&agent.as_packed, &agent.owner).create().into_result()?;
    let profile = NewBinding::of(&version).create(stage.now).into_result()?.to_json();

    let verifier = LocalVerifier::new(stage.now).running(&version, &agent.after_a_hop);
    let local = verifier.verify(profile.as_bytes(), &model, runtime_manifest.as_bytes())?;
    let caption = "An agent version binds it to the signed code. A hop later, with a new memory, it still fits.";
    stage.verdict(caption, PROFILE, &local, None, Page::local)?;

    let swapped = verifier.verify(profile.as_bytes(), &avatar::generate("impostor"), runtime_manifest.as_bytes())?;
    stage.verdict("Someone swaps the avatar.", PROFILE, &swapped, Some(&Code::PackageArtifactHash), Page::local)?;

    let mut facts = Facts::default();
    facts.authenticated_subject = Some(OWNER.to_owned());
    facts.compatibility_profiles = vec![NewBinding::DEFAULT_COMPATIBILITY.to_owned()];
    facts.agent_version = Some(version.record(VersionStatus::Active));
    facts.package = Some(PackageRecord::from(&package));
    Ok(Bound { profile, version, facts })
}

fn list(stage: &mut Stage, bound: &Bound) -> Result<()> {
    let key = PrivateKey::generate(&system::entropy()?);
    let issuer = Issuer::new(&key, MARKET, stage.now);
    let mut application = application(bound);
    let in_review = listing::gate(&application).details().decision.clone().expect("the registry has the version");
    let early_receipt = in_review.receipt(&issuer)?.to_json();

    application.moderation = Moderation::Approved;
    application.evidence.approval_evidence_ref = Some("approval:1".to_owned());
    let gated = listing::gate(&application);
    stage.verdict(
        "A marketplace's moderator approves, and its gate lists the version.",
        "tally",
        &gated,
        None,
        Page::gate,
    )?;
    let receipt = gated.into_result()?.receipt(&issuer)?.to_json();

    let market = Destination::new([key.public_key()]).named(MARKET);
    let projector = Projector::new(stage.now).destination(&market);
    let projected = projector.clone().receipt(receipt.as_bytes()).project(bound.profile.as_bytes());
    let caption = "A client verifies the signed receipt offline, and projects it onto the profile.";
    stage.verdict(caption, PROFILE, &projected, None, Page::projection)?;

    let forged = early_receipt.replace(r#""state": "review""#, r#""state": "active", "approval_evidence_ref": "mine""#);
    let caught = projector.receipt(forged.as_bytes()).project(bound.profile.as_bytes());
    let caption = "Someone forges `listed`, by editing the receipt that they got while in review.";
    stage.verdict(caption, PROFILE, &caught, Some(&Code::ReceiptSignature), Page::projection)?;

    let claimed = binding::check(bound.profile.replace(r#""not-listed""#, r#""listed""#).as_bytes(), stage.now);
    let caption = "Writing `listed` into the profile does no better.";
    stage.verdict(caption, PROFILE, &claimed, Some(&Code::ListingNoReceipt), |_, _| {})
}

fn application(bound: &Bound) -> Application {
    let mut application = Application::new(bound.facts.clone());
    application.agent_id = Some(bound.version.agent_id().clone());
    application.agent_version_id = Some(bound.version.id().clone());
    application.evidence.consent_evidence_ref = Some("consent:1".to_owned());
    application.evidence.outcome_evidence_ref = Some("outcome:1".to_owned());
    application.evidence.settlement_evidence_ref = Some("terms:1".to_owned());
    application
}
