//! Searches files piece by piece as they are packed, so that it sees exactly the bytes that are signed.

use std::collections::BTreeSet;
use std::ops::Range;

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::columns;
use super::detect::{self, LOOK_AHEAD, LOOK_BEHIND};
use super::exceptions::{AllowedSecrets, Exceptions};
use super::files::{self, Holding};
use super::sqlite::Frames;
use crate::digest::Hasher;
use crate::fs::Folder;
use crate::report::{EarlyExit, Findings};
use crate::{Code, Digest, Error, Place, Reason};

const MAX_ALLOWED_LISTED: usize = 1000;
/// How much of a very long line, on each side of a secret, must stay unchanged for its exception to hold.
const MAX_CONTEXT_BYTES: usize = 2 << 10;
/// How many searched bytes stay in the window: enough for a secret's label, and for what that label's rule looks back
/// at.
const KEPT_BEHIND: usize = 2 * LOOK_BEHIND;

/// What a search looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Every kind of secret.
    Full,
    /// Only private keys and `.env` files.
    KeysOnly,
}

/// A search of one folder's files, whose pieces must arrive in order. It reports each line at most once.
pub(crate) struct Search {
    code: Code,
    depth: Depth,
    exceptions: Exceptions,
    /// Files that the caller knows to be secret as a whole.
    credentials: BTreeSet<String>,
    refused: Findings,
    allowed: Vec<Place>,
    file: Option<Reading>,
}

/// How the current file is being read.
enum Reading {
    /// The whole file is secret, so it is only hashed. The text completes a sentence that begins with the file's name.
    Whole(&'static str, Hasher),
    Lines(Lines),
}

/// A sliding window over a text. It overlaps a large file's pieces, so that a secret is found even across a boundary.
#[derive(Default)]
struct Lines {
    /// For a file that begins with the byte order mark of UTF-16.
    decoder: Option<Decoder>,
    /// For an SQLite database or its log.
    frames: Option<Frames>,
    window: Vec<u8>,
    /// How many bytes came before the window.
    bytes_dropped: u64,
    /// Secrets that start before this offset in the window have been judged.
    checked: usize,
    /// How many lines ended before the window.
    newlines_dropped: usize,
    last_allowed_line: usize,
    last_refused_line: usize,
}

impl Search {
    /// A search whose refusals have `code`. It also lets through what earlier runs allowed in `folder`.
    pub(crate) fn new(
        folder: &Folder,
        allowed_secrets: AllowedSecrets<'_>,
        code: Code,
        depth: Depth,
    ) -> Result<Self, Error> {
        let exceptions = Exceptions::load(folder, allowed_secrets)?;
        Ok(Self {
            code,
            depth,
            exceptions,
            credentials: BTreeSet::new(),
            refused: Findings::default(),
            allowed: Vec::new(),
            file: None,
        })
    }

    /// Whether some secret might be let through.
    pub(crate) fn has_exceptions(&self) -> bool {
        !self.exceptions.is_empty()
    }

    /// Treats the file `path` as secret as a whole, whatever is found in it.
    pub(crate) fn add_credential_file(&mut self, path: &str) {
        self.credentials.insert(path.to_owned());
    }

    /// Searches the piece at `offset` in the file `path`, which has `size` bytes in all.
    pub(crate) fn update(&mut self, path: &str, offset: u64, size: u64, piece: &[u8]) {
        let is_last = offset + piece.len() as u64 >= size;
        let mut reading = self.file.take().filter(|_| offset > 0).unwrap_or_else(|| self.begin(path, piece));
        match &mut reading {
            Reading::Whole(_, hasher) => hasher.update(piece),
            // Most files arrive in one piece, and need no copy.
            Reading::Lines(lines) if offset == 0 && is_last && lines.decoder.is_none() => {
                self.search(path, lines, piece, piece.len());
            }
            Reading::Lines(lines) => {
                lines.append(piece, is_last);
                let window = std::mem::take(&mut lines.window);
                let until = if is_last { window.len() } else { lines.settled(&window) };
                self.search(path, lines, &window, until);
                lines.advance(window, until);
            }
        }
        match reading {
            Reading::Whole(description, hasher) if is_last => {
                let is_allowed = self.exceptions.allows(path, None, || hasher.finish());
                self.note(is_allowed, |code| Reason::about_file(code, path, description));
            }
            reading => self.file = Some(reading),
        }
    }

    /// Remembers the new exceptions, even if other secrets stop this run, and returns the secrets that were allowed.
    pub(crate) fn finish(self) -> Result<Vec<Place>, EarlyExit> {
        self.exceptions.save()?;
        Ok(self.refused.into_proof(|| self.allowed)?)
    }

    fn begin(&mut self, path: &str, head: &[u8]) -> Reading {
        let is_full = self.depth == Depth::Full;
        if let Some(rejection) = is_full.then(|| super::in_name(self.code.clone(), path)).flatten() {
            let is_allowed = self.exceptions.allows_all();
            self.note(is_allowed, |_| rejection);
        }
        let is_confirmed = || Holding::of(path, head) != Holding::Harmless;
        let is_suspect =
            || files::is_credential_file(path) || files::may_be_session(path) || files::is_session_store(head);
        let description = if files::is_env(path) && is_confirmed() {
            "is a .env file"
        } else if files::is_key_file(head) {
            "is a private key"
        } else if is_full && is_suspect() && is_confirmed() {
            "is a file of credentials, or a browser's session"
        } else if self.credentials.contains(path) {
            "looks like a file of credentials, and its skill may not work without it"
        } else {
            let encoding = Encoding::for_bom(head).map(|(encoding, _)| encoding).filter(|found| *found != UTF_8);
            let (decoder, frames) = (encoding.map(Encoding::new_decoder), Frames::of(head).filter(|_| is_full));
            return Reading::Lines(Lines { decoder, frames, ..Lines::default() });
        };
        Reading::Whole(description, Hasher::default())
    }

    /// Judges the secrets in `text` that start before `until`, and that have not been judged yet.
    fn search(&mut self, path: &str, lines: &mut Lines, text: &[u8], until: usize) {
        let mut secrets = match self.depth {
            Depth::Full => detect::secrets(text),
            Depth::KeysOnly => detect::private_keys(text),
        };
        secrets.retain(|secret| (lines.checked..until).contains(&secret.span.start));
        if let Some(frames) = lines.frames {
            let starts =
                frames.starts(text, lines.bytes_dropped).filter(|start| (lines.checked..until).contains(start));
            secrets = columns::merge(secrets, text, starts.flat_map(|start| frames.texts(text, start)).collect());
        }
        let (mut line, mut counted) = (lines.newlines_dropped + 1, 0);
        for detect::Secret { span, what } in secrets {
            line += count_lines(&text[counted..span.start]);
            counted = span.start;
            let is_allowed = self.exceptions.allows(path, Some(line), || Digest::of(lines_around(text, span)));
            let last_line = if is_allowed { &mut lines.last_allowed_line } else { &mut lines.last_refused_line };
            if std::mem::replace(last_line, line) < line {
                let description = || format!("holds what looks like {what}, on line {line}");
                self.note(is_allowed, |code| {
                    Reason::about_file(code, &super::withhold(path), &description()).on_line(line)
                });
            }
        }
    }

    fn note(&mut self, is_allowed: bool, reason: impl FnOnce(Code) -> Reason) {
        if is_allowed && self.allowed.len() < MAX_ALLOWED_LISTED {
            self.allowed.push(reason(self.code.clone()).place);
        } else if !is_allowed && self.refused.has_room_for(&self.code) {
            self.refused.push(reason(self.code.clone()));
        }
    }
}

impl Lines {
    fn append(&mut self, piece: &[u8], is_last: bool) {
        let Some(decoder) = &mut self.decoder else { return self.window.extend(piece) };
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(piece.len()).unwrap_or_default());
        // The room is enough for the whole piece, and malformed units are replaced.
        let _ = decoder.decode_to_string(piece, &mut text, is_last);
        self.window.extend(text.as_bytes());
    }

    /// How far a window can be judged before more of the file arrives. A database is judged in whole pages.
    fn settled(&self, window: &[u8]) -> usize {
        let until = window.len().saturating_sub(LOOK_AHEAD + MAX_CONTEXT_BYTES);
        self.frames.map_or(until, |frames| frames.starts(&window[..until], self.bytes_dropped).last().unwrap_or(0))
    }

    /// Takes the window back once it has been judged up to `until`, and drops what no rule will look at again.
    fn advance(&mut self, mut window: Vec<u8>, until: usize) {
        let checked = until.max(self.checked);
        let spent = checked.saturating_sub(KEPT_BEHIND);
        self.newlines_dropped += count_lines(&window[..spent]);
        self.bytes_dropped += spent as u64;
        window.drain(..spent);
        (self.window, self.checked) = (window, checked - spent);
    }
}

/// The whole lines that a secret lies on, without the space around them.
fn lines_around(text: &[u8], secret: Range<usize>) -> &[u8] {
    let (first, last) =
        (secret.start.saturating_sub(MAX_CONTEXT_BYTES), text.len().min(secret.end + MAX_CONTEXT_BYTES));
    let start = memchr::memrchr(b'\n', &text[first..secret.start]).map_or(first, |at| first + at);
    let end = memchr::memchr(b'\n', &text[secret.end..last]).map_or(last, |at| secret.end + at);
    text[start..end].trim_ascii()
}

fn count_lines(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}
