//! Why a file was not written.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::kind::Kind;

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("it is {0}, and is left as it is; choose another name")]
    OtherKind(Kind),
    #[error("it is now {0}, and is left as it is; the output is in {1} instead")]
    KeptBeside(Kind, PathBuf),
}

impl WriteError {
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self { path: path.to_owned(), cause }
    }

    pub fn kind(&self) -> ErrorKind {
        self.cause.kind()
    }

    /// Whether the fault is in the path that was chosen, which names a file of another kind.
    pub fn is_refusal(&self) -> bool {
        self.cause.get_ref().is_some_and(|cause| cause.is::<Refusal>())
    }
}
