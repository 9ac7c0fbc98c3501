//! The way to the database from any thread but the hub's.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc,
    thread::JoinHandle,
};

use rusqlite::Connection;
use tokio::sync::oneshot;
use tracing::warn;

use super::{
    database::{Failure, Outcome},
    hub::{Input, Status},
    threads::{self, Priority},
};
use crate::online::protocol::{Code, Refusal};

type Read = Box<dyn FnOnce(&Connection) + Send>;

#[derive(Clone)]
pub struct Store {
    inbox: mpsc::Sender<Input>,
    reads: async_channel::Sender<Read>,
}

fn unavailable() -> Refusal {
    Code::Storage.because("the server cannot use its database just now")
}

impl Store {
    /// Also gives the thread that reads.
    pub fn start(inbox: mpsc::Sender<Input>, db: Connection) -> io::Result<(Self, JoinHandle<()>)> {
        let (reads, waiting) = async_channel::unbounded::<Read>();
        let reader = threads::spawn("reader", Priority::Low, move || {
            while let Some(read) = waiting.recv_blocking().ok().filter(|_| !waiting.is_closed()) {
                let _ = catch_unwind(AssertUnwindSafe(|| read(&db)));
            }
            // Whoever waits for one of these learns that no answer will come.
            while waiting.try_recv().is_ok() {}
        })?;
        Ok((Self { inbox, reads }, reader))
    }

    pub fn stop_reading(&self) {
        self.reads.close();
    }

    pub fn tell(&self, input: Input) {
        let _ = self.inbox.send(input);
    }

    pub async fn status(&self) -> Result<Status, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.tell(Input::Status(reply));
        answer.await.map_err(|_| unavailable())
    }

    /// Does slow work where it delays no move, on one unchanging view of the database.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Outcome<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        let read = |db: &Connection| {
            let view = db.unchecked_transaction().map_err(Failure::from);
            let _ = reply.send(view.and_then(|view| work(&view)));
        };
        let _ = self.reads.try_send(Box::new(read));
        answer.await.map_err(|_| unavailable())?.map_err(|failure| match failure {
            Failure::Refused(refusal) => refusal,
            Failure::Database(cause) => {
                warn!("cannot read the database: {cause}");
                unavailable()
            }
        })
    }

    /// Has the hub do quick work, and answers once that is committed. It must refuse before it writes.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Outcome<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.tell(Input::Write(Box::new(|db| {
            let result = Failure::split(work(db))?;
            Ok(Box::new(|| _ = reply.send(result)))
        })));
        answer.await.map_err(|_| unavailable())?
    }
}
