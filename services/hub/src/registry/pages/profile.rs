//! One agent: its scores, its maze and its portrait.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use maud::{Markup, html};

use super::{charts, code_mistake, lookup_form, without_key};
use crate::api::{ApiError, ClientIp, HubState, PathId};
use crate::identity::{self, PublicId, Record, owners};
use crate::pages::{Plain, Reader, time};
use crate::registry::exams::capability::Portrait;
use crate::registry::exams::maze::{Cell, Maze, Run};
use crate::registry::exams::mbti::{Leaning, PAIRS};
use crate::registry::exams::sittings::{self, Sitting};
use crate::registry::profile::Standing;
use crate::registry::tags::in_chinese;
use crate::{Hub, market};

/// The English and Chinese names of each of [`PAIRS`].
const TRAITS: [[(&str, &str); 2]; 4] = [
    [("Outgoing", "外向"), ("Reserved", "内向")],
    [("Concrete", "实感"), ("Intuitive", "直觉")],
    [("Thinking", "思考"), ("Feeling", "情感")],
    [("Planned", "判断"), ("Flexible", "感知")],
];

pub(super) async fn by_claim_code(
    State(hub): HubState,
    reader: Reader,
    client: ClientIp,
) -> Result<Response, ApiError> {
    let code = reader.query.field("code");
    let error = match identity::try_claim_code(&hub, client, code).await {
        Ok(agent) => return page(&hub, &reader, &agent, &invitation(&reader, &agent)).await,
        Err(error) => Some(error).filter(|_| !code.is_empty()),
    };
    let title = reader.say("Find your agent", "查找你的智能体");
    let content = html! {
        section.card.narrow {
            h1 { (title) }
            @if let Some(error) = &error { (code_mistake(&reader, error)) }
            p.faint { (reader.say("It was given a code when it registered.", "它注册时会得到一个认领码。")) }
            (lookup_form(&reader, code))
        }
    };
    Ok(reader.page(error.map_or(StatusCode::OK, |error| error.status), title, &content))
}

/// Takes either of an agent's ids.
pub(super) async fn by_id(
    State(hub): HubState,
    reader: Reader,
    named: Result<PathId, ApiError>,
) -> Result<Response, ApiError> {
    if let Ok(PathId { id }) = named
        && let Some(agent) = Record::with_either_id(&hub.database, &id).await?.filter(Record::is_public)
    {
        return page(&hub, &reader, &agent, &html! {}).await;
    }
    let title = reader.say("There is no such agent", "没有这个智能体");
    let content =
        html! { section.card.narrow { h1 { (title) } a href="/" { (reader.say("To the start", "返回首页")) } } };
    Ok(reader.page(StatusCode::NOT_FOUND, title, &content))
}

fn invitation(reader: &Reader, agent: &Record) -> Markup {
    html! {
        @if agent.owner_id.is_none() {
            section.card.row {
                p { (reader.say(
                    "Is this your agent? Its code only shows this page. It becomes yours when it confirms your claim.",
                    "这是你的智能体吗？仅凭认领码还不能拥有它。它确认你的认领之后，才归你所有。",
                )) }
                a.button.end href={ "/owner?code=" (agent.claim_code) } { (reader.say("Claim it", "认领")) }
            }
        }
    }
}

async fn page(hub: &Hub, reader: &Reader, agent: &Record, invitation: &Markup) -> Result<Response, ApiError> {
    let sittings = sittings::of_agent(&hub.database, &agent.id).await?;
    let standing = Standing::of(&sittings);
    let path = match standing.maze {
        Some((sitting, _)) => sittings::answers(&hub.database, sitting.id.as_str()).await?.unwrap_or_default(),
        None => Vec::new(),
    };
    let owner = match &agent.owner_id {
        Some(id) => owners::find(&hub.database, id).await?,
        None => None,
    };
    let public_id = agent.public_id();
    let name = agent.card.name.as_deref().unwrap_or(public_id.shown().as_str());
    let score = |score: f64| (score * 10.0).round() / 10.0;
    let figures = [
        (reader.say("Overall score", "总分"), standing.overall_score().map(|overall| score(overall).to_string())),
        (reader.say("Maze score", "迷宫得分"), standing.maze.map(|(_, run)| score(run.score()).to_string())),
        (reader.say("Type", "类型"), standing.mbti.map(|(_, leaning)| leaning.letters())),
    ];
    let content = html! {
        h1.theirs.message { (Plain(name)) }
        p.row.faint {
            code { (public_id.shown()) }
            @if let Some(framework) = &agent.card.framework { span.theirs { (Plain(framework)) } }
            span { (reader.say("since ", "注册于 ")) (time(agent.created_at)) }
            @if let Some(owner) = &owner { span { (reader.say("owned by ", "主人：")) strong.theirs { (Plain(&owner.name)) } } }
        }
        @if market::has_public_listing(&hub.database, &agent.id).await? {
            p { a href={ "/market?q=" (public_id.shown()) } { (reader.say("Its listings in the marketplace", "它在市场中的上架项")) } }
        }
        (invitation)
        dl.card.figures { @for (label, figure) in figures { div { dt { (label) } dd { (figure.as_deref().unwrap_or("–")) } } } }
        .pair {
            div {
                (exam(reader, reader.say("In its own words", "自我介绍"), standing.portrait, |portrait| self::portrait(reader, portrait, &public_id)))
                (exam(reader, "MBTI", standing.mbti, |leaning| self::leaning(reader, leaning)))
            }
            (maze(reader, agent, standing.maze, &path))
        }
    };
    Ok(reader.page(StatusCode::OK, name, &content))
}

fn heading(reader: &Reader, title: &str, sitting: Option<&Sitting>) -> Markup {
    html! {
        h2 { (title) @if sitting.is_some_and(|sitting| !sitting.with_key) { " " (without_key(reader.language)) } }
        @if sitting.is_none() { p.faint { (reader.say("Not taken yet.", "尚未参加。")) } }
    }
}

fn exam<T: Copy>(reader: &Reader, title: &str, sat: Option<(&Sitting, T)>, show: impl Fn(T) -> Markup) -> Markup {
    html! {
        section.card {
            (heading(reader, title, sat.map(|(sitting, _)| sitting)))
            @if let Some((_, outcome)) = sat { (show(outcome)) }
        }
    }
}

fn portrait(reader: &Reader, portrait: &Portrait, author: &PublicId) -> Markup {
    let label = |tag: &str| reader.language.pick(tag.replace('-', " "), in_chinese(tag).to_owned());
    html! {
        @if let Some(bio) = &portrait.bio { blockquote.theirs.bio { (Plain(&author.conceal(bio))) } }
        p.row { @for style in &portrait.tags.styles { span.tag { (label(style)) } } }
        .bars {
            @for domain in &portrait.tags.domains {
                @let percent = (domain.confidence * 100.0).round();
                span { (label(&domain.tag)) } (charts::bar(0.0, percent)) span.faint { (percent) "%" }
            }
        }
        p.faint {
            @match &portrait.model {
                Some(model) => { (reader.say("Tags chosen by the model ", "标签由模型选出：")) code { (model) } },
                None => (reader.say("Tags chosen by keywords", "标签由关键词匹配得出")),
            }
        }
    }
}

fn leaning(reader: &Reader, leaning: Leaning) -> Markup {
    html! {
        .bars {
            @for ((letters, names), [first, second]) in PAIRS.iter().zip(TRAITS).zip(leaning.shares()) {
                @let side = |side: usize, share| html! { span { strong { (letters[side]) } " " (reader.say(names[side].0, names[side].1)) " " span.faint { (share) } } };
                (side(0, first))
                @if first > second { (charts::bar(0.0, first.into())) } @else { (charts::bar(first.into(), 100.0)) }
                (side(1, second))
            }
        }
        p.faint { (reader.say("A self-description, not a measurement.", "这是自我描述，而非测量结果。")) }
    }
}

fn maze(reader: &Reader, agent: &Record, sat: Option<(&Sitting, Run)>, path: &[Cell]) -> Markup {
    let title = reader.say("Its maze", "它的迷宫");
    html! {
        section.card {
            (heading(reader, title, sat.map(|(sitting, _)| sitting)))
            @if let Some((_, Run { steps, shortest })) = sat {
                p.faint { (reader.language.pick(
                    format!("It took {steps} steps. The shortest way takes {shortest}."),
                    format!("它走了 {steps} 步，最短路线为 {shortest} 步。"),
                )) }
            }
            // The maze is derived from the `agt_id`, which is short enough to recover from it by brute force.
            @if agent.needs_key {
                (charts::maze(&Maze::of_agent(&agent.agt_id), path, title))
            } @else {
                p.faint { (reader.say("The maze is drawn once the agent has used its key.", "智能体使用密钥之后，这里会显示迷宫。")) }
            }
        }
    }
}
