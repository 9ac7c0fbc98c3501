//! The module that a web worker loads. It does one job at a time, for `web/src/worker.js`.

use std::{
    any::type_name,
    cell::{Cell, RefCell},
    time::Duration,
};

use async_channel::Sender;
use bevy_tasks::futures_lite::future::zip;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_time::Instant;

use super::{
    Job,
    evolving::{Evolve, WriteReport},
    link::{Link, Order},
    measuring::{MeasureProfile, MeasureRating, PlayTournament},
    messages::{Reply, Start, decode, encode},
    playing::{Appraise, ChooseMove, PlayExhibition, ReviewGame},
    training::Train,
};
use crate::{
    sound,
    storage::{fs, memory::Memory},
};

/// A job looks for new orders no more often than this, because each look costs a little.
const BETWEEN_LOOKS: Duration = Duration::from_millis(15);

thread_local! {
    static ORDERS: RefCell<Option<Sender<Order>>> = const { RefCell::new(None) };
    static LAST_LOOK: Cell<Instant> = Cell::new(Instant::now());
}

#[wasm_bindgen(raw_module = "./worker-port.js")]
extern "C" {
    fn reply(message: Vec<u8>, is_last: bool);
    fn fail(cause: &str);
    #[wasm_bindgen(js_name = nextTask)]
    fn next_task() -> js_sys::Promise;
}

#[wasm_bindgen(start)]
fn prepare() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
    fs::LISTENER
        .get_or_init(|| |change| reply(encode(&Reply::<(), ()>::Changed(change.clone())), false));
}

#[wasm_bindgen(js_name = startJob)]
pub fn start_job(name: &str, start: &[u8]) {
    macro_rules! start_one_of {
        ($($job:ty),*) => {
            match name {
                $(_ if name == type_name::<$job>() => begin::<$job>(decode(start)),)*
                _ => fail(&format!("a worker knows no job {name}")),
            }
        };
    }
    start_one_of!(
        Appraise,
        ChooseMove,
        Evolve,
        MeasureProfile,
        MeasureRating,
        PlayExhibition,
        PlayTournament,
        ReviewGame,
        Train,
        WriteReport
    );
}

#[wasm_bindgen(js_name = orderJob)]
pub fn order_job(order: &[u8]) {
    ORDERS.with_borrow_mut(|orders| match decode(order) {
        Some(order) => orders.iter().for_each(|orders| _ = orders.try_send(order)),
        None => *orders = None,
    });
}

/// This is no job, because the samples go straight to the page's mixer, and never into the game.
#[wasm_bindgen(js_name = renderClip)]
pub fn render_clip(clip: usize) -> Vec<f32> {
    sound::render(clip)
}

fn begin<J: Job>(Start { job, files }: Start<J>) {
    *fs::memory() = Memory::default();
    files.into_iter().for_each(|change| fs::memory().apply(change));
    let (link, orders, reports) = Link::new();
    ORDERS.set(Some(orders));
    let pass_reports = async move {
        while let Ok(report) = reports.recv().await {
            reply(encode(&Reply::<_, ()>::Report(report)), false);
        }
    };
    wasm_bindgen_futures::spawn_local(async move {
        let (output, ()) = zip(job.run(link), pass_reports).await;
        reply(encode(&Reply::<(), _>::Done(output)), true);
    });
}

/// A worker hears the page only between the tasks of its event loop, and awaiting ours ends none.
pub async fn take_messages() {
    if LAST_LOOK.get().elapsed() >= BETWEEN_LOOKS {
        let _ = JsFuture::from(next_task()).await;
        LAST_LOOK.set(Instant::now());
    }
}
