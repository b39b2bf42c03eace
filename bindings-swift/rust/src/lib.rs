//! The bridge, for Swift.
