//! The path from a document's root to one of its values.

const LONGEST_KEY: usize = 256;

/// A linked list on the stack, so walking allocates nothing. It becomes a string only when there is something to
/// report.
#[derive(Clone, Copy)]
pub(crate) enum JsonPath<'a> {
    Root,
    Member(&'a Self, &'a str),
    Item(&'a Self, usize),
}

impl JsonPath<'_> {
    /// The JSON pointer (RFC 6901). It stops short of a key that is too long to repeat in a report.
    pub(crate) fn pointer(&self) -> String {
        self.render().unwrap_or_else(|part| part)
    }

    fn render(&self) -> Result<String, String> {
        match self {
            Self::Root => Ok(String::new()),
            Self::Member(parent, key) if key.len() > LONGEST_KEY => Err(parent.render()?),
            Self::Member(parent, key) => Ok(super::pointer_to(&parent.render()?, key)),
            Self::Item(parent, index) => Ok(format!("{}/{index}", parent.render()?)),
        }
    }
}
