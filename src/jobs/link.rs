//! The two ends of a job that takes orders and reports as it goes.

use std::iter::from_fn;

use async_channel::{Receiver, Sender, TryRecvError, unbounded};
use bevy_tasks::{Task, futures::check_ready};
use serde::{Deserialize, Serialize};

use super::{Job, run_linked};
use crate::ai::pool;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// When this is false, the job saves its work before it rests.
    pub is_running: bool,
    /// The last generation that a run may breed.
    pub limit: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Report<U> {
    Update(U),
    /// The job has carried out this many orders, and waits for the next.
    Idle(u64),
}

/// The job's end.
pub struct Link<U> {
    pub(super) orders: Receiver<Order>,
    pub(super) reports: Sender<Report<U>>,
    latest: Order,
    received: u64,
}

impl<U> Link<U> {
    pub(super) fn new() -> (Self, Sender<Order>, Receiver<Report<U>>) {
        let ((to_job, orders), (reports, from_job)) = (unbounded(), unbounded());
        (Self { orders, reports, latest: Order::default(), received: 0 }, to_job, from_job)
    }

    pub(super) fn unattended() -> Self {
        Self::new().0
    }

    pub fn send(&self, update: U) {
        let _ = self.reports.try_send(Report::Update(update));
    }

    /// The latest order; `None` once the job is to end. Other work gets its turn first.
    pub async fn order(&mut self) -> Option<Order> {
        #[cfg(all(target_family = "wasm", not(feature = "gui")))]
        super::worker::take_messages().await;
        bevy_tasks::futures_lite::future::yield_now().await;
        loop {
            match self.orders.try_recv() {
                Ok(order) => self.note(order),
                Err(TryRecvError::Empty) => return Some(self.latest),
                Err(TryRecvError::Closed) => return None,
            }
        }
    }

    /// Rests until there is another order, or the job is to end.
    pub async fn wait(&mut self) {
        let _ = self.reports.try_send(Report::Idle(self.received));
        if let Ok(order) = self.orders.recv().await {
            self.note(order);
        }
    }

    fn note(&mut self, order: Order) {
        (self.latest, self.received) = (order, self.received + 1);
    }
}

/// The window's end. Dropping it stops the job where it stands.
pub struct RunningJob<J: Job> {
    task: Option<Task<J::Output>>,
    orders: Sender<Order>,
    reports: Receiver<Report<J::Update>>,
    latest: Order,
    sent: u64,
    carried_out: Option<u64>,
}

impl<J: Job> RunningJob<J> {
    /// The job begins once the task `after` has ended.
    pub fn start(job: J, after: Option<Task<J::Output>>) -> Self {
        let (link, orders, reports) = Link::new();
        let task = Some(pool::start(None).spawn(async move {
            if let Some(after) = after {
                after.await;
            }
            run_linked(job, link).await
        }));
        Self { task, orders, reports, latest: Order::default(), sent: 0, carried_out: None }
    }

    pub fn order(&mut self, order: Order) {
        if std::mem::replace(&mut self.latest, order) != order
            && self.orders.try_send(order).is_ok()
        {
            self.sent += 1;
        }
    }

    /// Has the job save its work and end.
    pub fn end(&mut self) {
        self.orders.close();
    }

    /// The same, for an owner that will not wait for it.
    pub fn shut_down(&mut self) -> Option<Task<J::Output>> {
        self.end();
        self.task.take()
    }

    /// What it has reported since it was last asked, and its result if it has just ended.
    pub fn poll(&mut self) -> (Vec<J::Update>, Option<J::Output>) {
        let output = self.task.as_mut().and_then(check_ready);
        self.task.take_if(|_| output.is_some());
        let mut updates = Vec::new();
        for report in from_fn(|| self.reports.try_recv().ok()) {
            match report {
                Report::Update(update) => updates.push(update),
                Report::Idle(orders) => self.carried_out = Some(orders),
            }
        }
        (updates, output)
    }

    /// Whether it has ended, or has done all that it was told to.
    pub fn is_at_rest(&self) -> bool {
        self.task.is_none() || (self.carried_out == Some(self.sent) && !self.orders.is_closed())
    }
}
