//! Passing an option on to a builder.

pub(crate) trait Builder: Sized {
    /// Calls `set` with the value, if there is one.
    fn maybe<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<B> Builder for B {}
