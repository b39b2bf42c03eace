//! Passing an option on to a builder.

/// Implemented for every type, so that a chain of builder calls need not stop for an `Option`.
pub trait Builder: Sized {
    /// Calls `set` with the value, if there is one.
    #[must_use]
    fn maybe<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<B> Builder for B {}
