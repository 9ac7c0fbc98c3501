//! Spreads work over Bevy's async compute pool, with results that do not depend on the threads.

use std::{collections::VecDeque, num::NonZero, sync::Arc};

use bevy_tasks::{AsyncComputeTaskPool, TaskPoolBuilder};

/// About half a millisecond of Ur, so that nothing else in the pool waits long for its turn.
const LARGEST_PIECE: u64 = 256;
const SMALLEST_PIECE: u64 = 16;
const PIECES_A_THREAD: usize = 4;

/// The pool, started on first use with this many threads, or else with one a core.
pub fn start(threads: Option<NonZero<usize>>) -> &'static AsyncComputeTaskPool {
    AsyncComputeTaskPool::get_or_init(|| {
        let threads = threads.or_else(|| std::thread::available_parallelism().ok());
        let builder = TaskPoolBuilder::new().thread_name("lab".into());
        builder.num_threads(threads.map_or(1, NonZero::get)).build()
    })
}

/// Does `work` for each index below `count` in the pool, and hands the results to `take` in order.
///
/// Only a few pieces are ever under way, so memory does not grow with `count`.
pub async fn try_for_each<T: Send + 'static, E>(
    count: u64,
    work: impl Fn(u64) -> T + Send + Sync + 'static,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let pool = start(None);
    let work = Arc::new(work);
    let window = pool.thread_num() * PIECES_A_THREAD;
    let size = (count / window as u64).clamp(SMALLEST_PIECE, LARGEST_PIECE);
    let mut pieces = (0..count).step_by(size as usize).map(|first| {
        let work = Arc::clone(&work);
        let indices = first..count.min(first.saturating_add(size));
        pool.spawn(async move { indices.map(&*work).collect::<Vec<T>>() })
    });
    let mut under_way: VecDeque<_> = pieces.by_ref().take(window).collect();
    while let Some(piece) = under_way.pop_front() {
        let results = piece.await;
        under_way.extend(pieces.next());
        results.into_iter().try_for_each(&mut take)?;
    }
    Ok(())
}

/// [`try_for_each`], where taking a result cannot fail.
pub async fn for_each<T: Send + 'static>(
    count: u64,
    work: impl Fn(u64) -> T + Send + Sync + 'static,
    mut take: impl FnMut(T),
) {
    let take = |result| {
        take(result);
        Ok::<(), std::convert::Infallible>(())
    };
    let Ok(()) = try_for_each(count, work, take).await;
}

#[cfg(test)]
mod tests {
    use bevy_tasks::block_on;

    use super::*;

    #[test]
    fn every_result_comes_once_and_in_order() {
        for count in [0, 1, 17, 10_001] {
            let mut results = Vec::new();
            block_on(for_each(count, |index| index, |result| results.push(result)));
            assert_eq!(results, (0..count).collect::<Vec<_>>());
        }
    }

    #[test]
    fn an_error_stops_the_work() {
        let take = |index| if index < 1_000 { Ok(()) } else { Err(index) };
        assert_eq!(block_on(try_for_each(u64::MAX, |index| index, take)), Err(1_000));
    }
}
