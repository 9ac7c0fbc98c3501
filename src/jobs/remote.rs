//! The page's side of a job that a web worker does.

use std::any::type_name;

use bevy_tasks::futures_lite::{FutureExt, future::pending};
use wasm_bindgen::prelude::*;

use super::{
    Job,
    link::{Link, Order},
    messages::{Reply, Start, decode, encode},
};
use crate::storage::fs;

#[wasm_bindgen(raw_module = "./jobs.js")]
extern "C" {
    type WorkerJob;

    #[wasm_bindgen(constructor)]
    fn new(name: &str, start: Vec<u8>, on_reply: &Closure<dyn Fn(Vec<u8>)>) -> WorkerJob;
    #[wasm_bindgen(method)]
    fn send(this: &WorkerJob, order: Vec<u8>);
    #[wasm_bindgen(method)]
    fn abandon(this: &WorkerJob);
}

struct AbandonOnDrop(WorkerJob);

impl Drop for AbandonOnDrop {
    fn drop(&mut self) {
        self.0.abandon();
    }
}

pub async fn run_linked<J: Job>(job: J, link: Link<J::Update>) -> J::Output {
    let (sender, replies) = async_channel::unbounded();
    let on_reply = Closure::new(move |reply: Vec<u8>| _ = sender.try_send(reply));
    let files = fs::memory().copy_of(|path| job.reads(path));
    let worker =
        AbandonOnDrop(WorkerJob::new(type_name::<J>(), encode(&Start { job, files }), &on_reply));
    let pass_orders = async {
        while let Ok(order) = link.orders.recv().await {
            worker.0.send(encode(&Some(order)));
        }
        worker.0.send(encode(&None::<Order>));
        pending().await
    };
    let take_replies = async {
        while let Ok(reply) = replies.recv().await {
            match decode(&reply) {
                Reply::Changed(change) => fs::change(change),
                Reply::Report(report) => _ = link.reports.try_send(report),
                Reply::Done(output) => return output,
            }
        }
        pending().await
    };
    take_replies.or(pass_orders).await
}
