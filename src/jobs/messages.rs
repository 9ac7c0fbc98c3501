//! What the page and a worker say to each other, in CBOR. Both come from one build.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::link::Report;
use crate::storage::memory::Change;

/// The page's first message. Each later one is an `Option<Order>`, where `None` ends the job.
#[derive(Serialize, Deserialize)]
pub struct Start<J> {
    pub job: J,
    pub files: Vec<Change>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply<U, O> {
    Changed(Change),
    Report(Report<U>),
    Done(O),
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(message, &mut bytes)
        .expect("a browser has no engine, and all else is plain data");
    bytes
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    ciborium::from_reader(bytes).expect("the page and its workers come from one build")
}
