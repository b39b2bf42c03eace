//! SVG charts.

use maud::{Markup, html};

use crate::registry::exams::maze::{Cell, END, Maze, SIDE, START};

/// One unit is a cell, and a cell's middle is at its coordinates.
pub(super) fn maze(maze: &Maze, path: &[Cell], label: &str) -> Markup {
    let walls: Vec<_> = maze.walls().map(|[x, y]| format!("M{x} {y}m-.5-.5h1v1h-1z")).collect();
    let frame = format!("M-1-1h{0}v{0}h-{0}zm.5.5v{SIDE}h{SIDE}v-{SIDE}z", SIDE + 1);
    let route: Vec<_> = path.iter().map(|[x, y]| format!("{x},{y}")).collect();
    html! {
        svg.maze viewBox={ "-1 -1 " (SIDE + 1) " " (SIDE + 1) } role="img" aria-label=(label) {
            path.walls d={ (frame) (walls.concat()) } {}
            @if !path.is_empty() { polyline.route points=(route.join(" ")) {} }
            @for [x, y] in [START, END] { circle cx=(x) cy=(y) r=".35" {} }
        }
    }
}

/// A bar from one percentage to another. Screen readers skip it, since the figures are beside it.
pub(super) fn bar(from: f64, to: f64) -> Markup {
    html! { svg aria-hidden="true" { rect x={ (from) "%" } width={ (to - from) "%" } height="100%" {} } }
}
