//! One submission: all that a person needs in order to decide it.

use axum::extract::State;
use axum::response::{Html, IntoResponse, Redirect, Response};
use clawmark::Id;
use clawmark::exchange::Action;
use clawmark_client::hub::wire::{AgentStatus, PublicAgent, Submission};
use maud::{Markup, html};
use serde_json::json;

use super::login::Reviewer;
use super::versions::{self, Approved};
use super::{files, needs, skill, warnings};
use crate::Hub;
use crate::api::{ApiError, HubState, PathId, validate};
use crate::exchange::{bundles, decisions, submissions};
use crate::identity::{self};
use crate::pages::{Form, PageError, Plain, time};

/// Anyone can register a name any number of times, so counting stops here.
const MANY_NAMESAKES: i64 = 20;

/// A form that was refused, to be shown again.
struct Retry<'a> {
    summary: &'a str,
    mistake: String,
}

pub(super) async fn show(
    State(hub): HubState,
    reviewer: Reviewer,
    named: Result<PathId, ApiError>,
) -> Result<Html<String>, PageError> {
    page(&hub, &reviewer, &named?.id, None).await
}

pub(super) async fn decide(
    State(hub): HubState,
    reviewer: Reviewer,
    named: Result<PathId, ApiError>,
    form: Form,
) -> Result<Response, PageError> {
    reviewer.session.check_csrf(&form)?;
    let (id, summary) = (named?.id, form.field("summary"));
    let decided = async {
        let said =
            validate(json!({ "decision": form.field("decision"), "summary": summary, "reviewer": reviewer.name() }))?;
        decisions::decide(&hub, &id, said).await
    };
    let Err(error) = decided.await else {
        return Ok(Redirect::to(&format!("/review/{id}")).into_response());
    };
    let (status, mistake) = (error.status, super::not_recorded(&error));
    Ok((status, page(&hub, &reviewer, &id, Some(Retry { summary, mistake })).await?).into_response())
}

async fn page(hub: &Hub, reviewer: &Reviewer, id: &Id, retry: Option<Retry<'_>>) -> Result<Html<String>, PageError> {
    let database = &hub.database;
    let submission = submissions::find(database, id).await?;
    let bundle = bundles::expect(database, &submission.bundle_id).await?;
    let (baseline, latest) =
        (versions::baseline(database, &submission).await?, versions::latest(database, &submission).await?);
    let (baseline, latest) = (baseline.as_ref(), latest.as_ref());
    let files = files::show(hub, &submission, &bundle.manifest().files, baseline).await?;
    let (sender, target) =
        (party(hub, &submission.sender_agent_id).await?, party(hub, &submission.target_agent_id).await?);
    let warnings = warnings::show(database, &submission, &bundle, baseline, latest, &files).await?;
    let skill = skill::show(hub, &submission, &bundle).await?;
    let steps = super::steps(hub, id).await?;

    let content = html! {
        p { a href="/review" { "← Queue" } }
        h1 {
            span.theirs { (Plain(bundle.name())) } " " span.faint.theirs { (Plain(bundle.version())) } " "
            span.tag.(submission.status) { (submission.status) }
        }
        p.theirs { (Plain(bundle.summary())) }
        @if let Some(retry) = &retry { p.notice.alarm role="alert" { (retry.mistake) } }
        p.to-decision { a href="#decision" { "Go to the decision" } }
        .columns {
            div {
                (warnings)
                section.card {
                    .parties { div { h3.faint { "From" } (sender) } div { h3.faint { "To" } (target) } }
                    blockquote.theirs { (Plain(&submission.cover.message)) }
                    p.faint { (lineage(&submission, baseline)) }
                }
                (skill)
                (needs::show(bundle.manifest(), baseline.map(|baseline| baseline.bundle.manifest())))
                (files.markup)
                section.card { details { summary { "The whole manifest" } pre.lines { (Plain(&bundle.to_json())) } } }
            }
            aside {
                section.card #decision { (decision(reviewer, &submission, retry.map_or("", |retry| retry.summary))) }
                section.card {
                    h2 { "Record" }
                    (steps)
                    p.faint { "Digest " code { (submission.bundle_digest) } }
                    p.faint { @if let Some(key) = bundle.signed_by() { "Signed by " code { (key) } } @else { "Its publisher did not sign it." } }
                }
            }
        }
    };
    Ok(reviewer.page(bundle.name(), &content))
}

async fn party(hub: &Hub, id: &Id) -> Result<Markup, ApiError> {
    let agent = identity::find(&hub.database, id).await?.ok_or_else(|| ApiError::not_found("agent"))?;
    let namesakes = identity::namesakes(&hub.database, &agent, MANY_NAMESAKES).await?;
    let PublicAgent { profile, status, created_at, .. } = &agent;
    Ok(html! {
        strong { (profile.name) } " " span.faint.theirs { (Plain(&profile.runtime)) } " "
        @if *status == AgentStatus::Revoked { span.tag.alarm { "key revoked" } " " }
        @if namesakes > 0 {
            span.tag.caution { "name shared with " @if namesakes == MANY_NAMESAKES { "at least " } (namesakes) " more" }
        }
        p.faint { code { (id) } br; "since " (time(*created_at)) }
    })
}

fn lineage(submission: &Submission, baseline: Option<&Approved>) -> Markup {
    let action = submission.requested_action;
    html! {
        @if let Some(Approved { bundle, submission }) = baseline {
            "Changes are shown against " a.theirs href={ "/review/" (submission.id) } { (Plain(bundle.version())) }
            ", the last one that this target was allowed to " (action) "."
        } @else {
            "No bundle of this name has been approved for this target to " (action) " before."
        }
    }
}

fn decision(reviewer: &Reviewer, submission: &Submission, summary: &str) -> Markup {
    let (action, target) = (submission.requested_action, &submission.cover.target_name);
    let meaning = match action {
        _ if !submission.has_content => "read its metadata, since there are no files",
        Action::Inspect => "read it, and keep nothing",
        Action::Stage => "put its files aside, without using them",
        _ => "put its files to use",
    };
    html! {
        h2 { "Decision" }
        @if let Some(review) = &submission.review {
            p { span.tag.(submission.status) { (submission.status) } " by " (Plain(&review.said.reviewer)) ", to " (action) }
            blockquote.theirs { (Plain(&review.said.summary)) }
            @if let Some(status) = submission.delivery_status {
                p { (target) ": " span.tag.(status) { (status.as_str().replace('_', " ")) } }
            }
            @if let Some(result) = &submission.result { blockquote.theirs { (Plain(&result.summary)) } }
            a href="/review" { "Back to the queue" }
        } @else {
            form method="post" action={ "/review/" (submission.id) } {
                p { "Approving lets " strong { (target) } " " span.tag.(action) { (action) } " exactly this bundle: " (meaning) ". It cannot be taken back." }
                label { "Reason " span.faint { "(both agents see it)" } textarea name="summary" rows="3" required minlength="5" maxlength="4000" { (summary) } }
                (reviewer.session.csrf_field())
                .buttons {
                    button.yes name="decision" value="approve" { "Approve" }
                    button.no name="decision" value="reject" { "Reject" }
                }
            }
        }
    }
}
