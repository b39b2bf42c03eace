//! Markdown as a preview. No HTML gets through, no link can be followed, and no image loads.

use maud::{Markup, PreEscaped, Render, html};
use pulldown_cmark::{Alignment, CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::Plain;

pub(crate) fn preview(source: &str) -> Markup {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let ours = |markup: Markup| Event::InlineHtml(markup.into_string().into());
    // Demote the headings, so that they rank below the page's own.
    let demoted = |level| HeadingLevel::try_from(level as usize + 3).unwrap_or(HeadingLevel::H6);
    let mut addresses = Vec::new();
    let events = Parser::new_ext(source, options).map(|event| match event {
        Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => ours(Plain(&text).render()),
        Event::Code(text) => ours(html! { code { (Plain(&text)) } }),
        Event::Start(Tag::Link { dest_url, .. }) => {
            addresses.push(dest_url);
            ours(html! {})
        }
        Event::Start(Tag::Image { dest_url, .. }) => {
            addresses.push(dest_url);
            ours(html! { "Image: " })
        }
        Event::End(TagEnd::Link | TagEnd::Image) => {
            ours(html! { " " code.address { (Plain(&addresses.pop().unwrap_or("".into()))) } })
        }
        Event::Start(Tag::HtmlBlock | Tag::MetadataBlock(_) | Tag::CodeBlock(_)) => {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
        }
        Event::End(TagEnd::HtmlBlock | TagEnd::MetadataBlock(_)) => Event::End(TagEnd::CodeBlock),
        Event::Start(Tag::Heading { level, .. }) => {
            Event::Start(Tag::Heading { level: demoted(level), id: None, classes: Vec::new(), attrs: Vec::new() })
        }
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(demoted(level))),
        // Alignment would be an inline style, which the page's policy forbids.
        Event::Start(Tag::Table(columns)) => Event::Start(Tag::Table(vec![Alignment::None; columns.len()])),
        other => other,
    });
    // Limit the output as well as the input, because one long URL can be referenced any number of times.
    let mut room = 8 * source.len() + 1024;
    let within_room = |event: &Event<'_>| {
        let len = if let Event::InlineHtml(text) = event { text.len() } else { 0 };
        room.checked_sub(len).map(|left| room = left).is_some()
    };
    let mut out = String::new();
    pulldown_cmark::html::push_html(&mut out, events.filter(within_room));
    PreEscaped(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_structure_survives() {
        let source =
            "# Title\n\n<script>x()</script>\n\n**bold** <img src=a> [b](javascript:c) ![d](//e/f) `\u{202E}`\n";
        let out = preview(source).into_string();
        assert!(
            out.contains("<h4>Title</h4>") && out.contains("<strong>bold</strong>") && out.contains("U+202E"),
            "{out}"
        );
        assert!(out.contains("&lt;script&gt;") && out.contains("javascript:c") && out.contains("//e/f"), "{out}");
        assert!(["<script", "<img", "<a", "href"].iter().all(|markup| !out.contains(markup)), "{out}");
    }
}
