//! The error that names one of the user's files.

use tilefall_core::ReadError;

/// A file that could not be read as what it should be.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {error}")]
pub struct BadFile {
    pub name: String,
    pub error: ReadError,
}
