//! Small JSON documents that arrive from outside and get a verdict: profiles, receipts and the like.

use crate::json::{self, FieldError, FieldErrors, Fields, Object, SyntaxError, Value};
use crate::report::Findings;
use crate::size::Size;
use crate::text::Encoding;
use crate::{Code, Digest, Id, Reason, scan};

/// One kind of document, with its limits and codes.
pub(crate) struct Document {
    /// The noun that messages use, as in "The profile is past the limit".
    pub(crate) name: &'static str,
    /// The file name that reasons give it, when an operation takes it together with another document.
    pub(crate) file: Option<&'static str>,
    pub(crate) encoding: Encoding,
    pub(crate) max_bytes: usize,
    pub(crate) max_depth: usize,
    pub(crate) malformed: Code,
    pub(crate) too_large: Code,
}

impl Document {
    /// Parses `bytes` and passes the result to `judge`. Each reason with a JSON pointer gets its line number.
    pub(crate) fn read<T>(
        &self,
        bytes: &[u8],
        judge: impl FnOnce(Object) -> Result<T, Findings>,
    ) -> Result<T, Findings> {
        self.check_size(bytes.len())?;
        let text = self.encoding.decode(bytes).map_err(|error| self.unparsed(&error.into()))?;
        let root = json::parse_nested(text.as_bytes(), self.max_depth).map_err(|error| self.unparsed(&error))?;
        judge(root).map_err(|findings| findings.into_iter().map(|reason| self.locate(&text, reason)).collect())
    }

    /// Reads typed fields. Any field that is missing or invalid makes the document malformed.
    pub(crate) fn fields<T>(
        &self,
        root: &Object,
        read: impl FnOnce(&Fields<'_, '_>) -> Option<T>,
    ) -> Result<T, Findings> {
        read_fields(root, read, |_| self.malformed.clone())
    }

    pub(crate) fn check_size(&self, len: usize) -> Result<(), Reason> {
        if len <= self.max_bytes {
            return Ok(());
        }
        let message = format!("The {} is past the limit of {}.", self.name, Size(self.max_bytes as u64));
        Err(self.claim(Reason::new(self.too_large.clone(), message)))
    }

    /// The text of a document: indented, unless that alone would take it past the limit.
    pub(crate) fn write(&self, root: &Object) -> String {
        Some(root.to_pretty()).filter(|text| text.len() <= self.max_bytes).unwrap_or_else(|| root.to_compact())
    }

    /// Marks a reason as being about this document.
    pub(crate) fn claim(&self, mut reason: Reason) -> Reason {
        reason.place.file = self.file.map(str::to_owned);
        reason
    }

    fn unparsed(&self, error: &SyntaxError) -> Reason {
        // A key is the only untrusted text that a syntax error quotes, and it could be a secret.
        let is_a_word = |key: &str| key.len() <= 24 && key.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
        let key = error.message.strip_prefix("the key \"").and_then(|rest| rest.strip_suffix("\" occurs twice"));
        let message = if key.is_none_or(is_a_word) { &error.message } else { "a key occurs twice" };
        let message = format!("The {} is not acceptable JSON: {message}.", self.name);
        self.claim(Reason::new(self.malformed.clone(), message).on_line(error.line))
    }

    fn locate(&self, text: &str, reason: Reason) -> Reason {
        match &reason.place.pointer {
            Some(pointer) if reason.place.file.is_none() => {
                let line = json::line_of(text, pointer);
                self.claim(reason.on_line(line))
            }
            _ => reason,
        }
    }
}

/// Reads typed fields. Each one that is absent or wrong is a reason, with the code that `code_of` picks.
pub(crate) fn read_fields<T>(
    root: &Object,
    read: impl FnOnce(&Fields<'_, '_>) -> Option<T>,
    code_of: impl Fn(&FieldError<'_>) -> Code,
) -> Result<T, Findings> {
    let errors = FieldErrors::default();
    let reason = |error: &FieldError<'_>| error.to_reason(code_of(error), shown);
    read(&errors.reader(root)).ok_or_else(|| errors.into_vec().iter().map(reason).collect())
}

/// The code that RFC-0007's documents give a field that is absent or wrong.
pub(crate) fn code_of_form(error: &FieldError<'_>) -> Code {
    match error {
        _ if error.is_missing() => Code::BindingMissingField,
        _ if error.is_unparsable::<Id>() => Code::BindingMalformedId,
        _ if error.is_unparsable::<Digest>() => Code::BindingMalformedHash,
        _ => Code::BindingInvalidField,
    }
}

/// Formats an untrusted value for a reason, and withholds it if it may be a secret.
pub(crate) fn shown(value: &Value) -> String {
    if value.as_str().is_some_and(scan::is_forbidden) { scan::WITHHELD.to_owned() } else { value.describe() }
}
