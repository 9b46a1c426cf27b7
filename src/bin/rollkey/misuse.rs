//! The error that gives exit status 2.

/// A wrong command line that the parser cannot see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Misuse(pub String);
