//! Likely secrets in the files that travel. This catches accidents; it is no proof that there is none.

mod find;
mod judge;
mod rules;

use super::sorting::{is_within, tidy_path};
use crate::bundle::layout::entry_fault;
use crate::report::Findings;
use crate::{Code, Error, Place, Reason};

/// How much of a large file's piece is searched again with the next, so that nothing hides on the seam.
const SEAM_BYTES: usize = 4 << 10;
const MAX_ALLOWED_LISTED: usize = 1000;

/// The text with each likely secret replaced.
pub(super) fn withhold(text: &str) -> String {
    let (mut shown, mut end) = (Vec::new(), 0);
    for secret in find::secrets(text.as_bytes(), true) {
        if secret.span.start >= end {
            shown.extend([&text.as_bytes()[end..secret.span.start], b"[withheld]"].concat());
        }
        end = end.max(secret.span.end);
    }
    shown.extend(&text.as_bytes()[end..]);
    String::from_utf8_lossy(&shown).into_owned()
}

/// A name is packed too, and is shown in reports.
pub(super) fn in_name(path: &str) -> Option<Reason> {
    let fault = format!("has what looks like {} in its name", find::secrets(path.as_bytes(), false).first()?.what);
    Some(entry_fault(Code::ExportSecret, &withhold(path), &fault).hint("Rename it, or exclude it."))
}

/// The places at which the caller lets a secret travel.
pub(super) struct Allowed {
    everywhere: bool,
    places: Vec<(String, Option<usize>)>,
}

impl Allowed {
    pub(super) fn new(places: &[String], everywhere: bool) -> Result<Self, Error> {
        let read =
            |place: &String| match place.rsplit_once(':').and_then(|(path, line)| Some((path, line.parse().ok()?))) {
                Some((path, line)) => Ok((tidy_path(path)?, Some(line))),
                None => Ok((tidy_path(place)?, None)),
            };
        Ok(Self { everywhere, places: places.iter().map(read).collect::<Result<_, Error>>()? })
    }

    fn has(&self, path: &str, line: usize) -> bool {
        self.everywhere
            || self.places.iter().any(|(place, at)| is_within(place, path) && at.is_none_or(|at| at == line))
    }
}

/// Looks through pieces that arrive in order, and notes at most one secret for each line.
pub(super) struct Search {
    allowed: Allowed,
    refused: Findings,
    let_through: Vec<Place>,
    file: Position,
}

#[derive(Default)]
struct Position {
    /// UTF-16, which without its zero bytes reads as ASCII.
    is_wide: bool,
    /// The end of the piece before, then the present one.
    window: Vec<u8>,
    /// How many lines end before the window.
    lines_before: usize,
    last_noted_line: usize,
}

impl Search {
    pub(super) fn new(allowed: Allowed) -> Self {
        Self { allowed, refused: Findings::default(), let_through: Vec::new(), file: Position::default() }
    }

    pub(super) fn update(&mut self, path: &str, offset: u64, size: u64, bytes: &[u8]) {
        let mut file = std::mem::take(&mut self.file);
        if offset == 0 {
            let is_wide = matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..0x80, 0, ..] | [0, 1..0x80, ..]);
            file.window.clear();
            file = Position { is_wide, window: file.window, ..Position::default() };
        }
        if file.is_wide {
            file.window.extend(bytes.iter().filter(|byte| **byte != 0));
        } else {
            file.window.extend(bytes);
        }

        let (mut line, mut counted) = (file.lines_before + 1, 0);
        for secret in find::secrets(&file.window, offset == 0) {
            line += count_lines(&file.window[counted..secret.span.start]);
            counted = secret.span.start;
            if line > file.last_noted_line {
                file.last_noted_line = line;
                self.note(path, line, secret.what);
            }
        }
        if offset + (bytes.len() as u64) < size {
            let spent = file.window.len().saturating_sub(SEAM_BYTES);
            file.lines_before += count_lines(&file.window[..spent]);
            file.window.drain(..spent);
        }
        self.file = file;
    }

    fn note(&mut self, path: &str, line: usize, what: &str) {
        let reason = || {
            entry_fault(Code::ExportSecret, path, &format!("holds what looks like {what}, on line {line}"))
                .on_line(line)
        };
        if !self.allowed.has(path, line) {
            if self.refused.has_room_for(&Code::ExportSecret) {
                self.refused.push(reason());
            }
        } else if self.let_through.len() < MAX_ALLOWED_LISTED {
            self.let_through.push(reason().place);
        }
    }

    /// The secrets that were allowed, if there were no others.
    pub(super) fn conclude(self) -> Result<Vec<Place>, Findings> {
        self.refused.into_proof(|| self.let_through)
    }
}

fn count_lines(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}
