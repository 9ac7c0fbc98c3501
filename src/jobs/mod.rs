//! All the window's long work, as data that can be sent to where it is done: to the task pool on a
//! desktop, and to a web worker in a browser.

pub mod evolving;
pub mod link;
pub mod measuring;
#[cfg(target_family = "wasm")]
mod messages;
pub mod playing;
#[cfg(target_family = "wasm")]
mod remote;
pub mod training;
#[cfg(all(target_family = "wasm", not(feature = "gui")))]
mod worker;

use std::path::Path;

use bevy_tasks::{ConditionalSendFuture, Task};
use serde::{Serialize, de::DeserializeOwned};

use self::link::Link;
#[cfg(target_family = "wasm")]
use self::remote::run_linked;
use crate::ai::pool;

/// Whatever can pass between the page and a worker. A solved table cannot, and a browser has none.
pub trait Data: Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Data for T {}

/// Each job is also listed in `worker.rs`.
pub trait Job: Data {
    /// What it reports as it goes.
    type Update: Data;
    type Output: Data;

    /// Whether it may read this file, which a worker must then be given.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    fn reads(&self, _: &Path) -> bool {
        false
    }

    fn run(self, link: Link<Self::Update>) -> impl ConditionalSendFuture<Output = Self::Output>;
}

#[cfg(not(target_family = "wasm"))]
async fn run_linked<J: Job>(job: J, link: Link<J::Update>) -> J::Output {
    job.run(link).await
}

/// Does a job that takes no orders, from within a task. Dropping the future stops it.
pub async fn run<J: Job<Update = ()>>(job: J) -> J::Output {
    run_linked(job, Link::unattended()).await
}

pub fn spawn<J: Job<Update = ()>>(job: J) -> Task<J::Output> {
    pool::start(None).spawn(run(job))
}
