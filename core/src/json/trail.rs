//! The way from a document's root to one of its values.

const LONGEST_KEY: usize = 256;

/// Costs nothing to keep while walking. It is only spelt out when there is something to report.
#[derive(Clone, Copy)]
pub(crate) enum Trail<'a> {
    Root,
    Member(&'a Self, &'a str),
    Item(&'a Self, usize),
}

impl Trail<'_> {
    /// The JSON pointer (RFC 6901). It stops short of a key that is too long to repeat in a report.
    pub(crate) fn pointer(&self) -> String {
        self.spelt().unwrap_or_else(|part| part)
    }

    fn spelt(&self) -> Result<String, String> {
        match self {
            Self::Root => Ok(String::new()),
            Self::Member(parent, key) if key.len() > LONGEST_KEY => Err(parent.spelt()?),
            Self::Member(parent, key) => Ok(super::pointer_to(&parent.spelt()?, key)),
            Self::Item(parent, index) => Ok(format!("{}/{index}", parent.spelt()?)),
        }
    }
}
