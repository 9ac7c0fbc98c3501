//! The result of a search.

use super::branch::MAX_ESTIMATE;

/// What is known of the mover's chance after one move, with a draw as a half.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The search's own figure, which knows nothing of a later proof.
    pub value: f32,
    /// Whether alpha-beta has shown only that the move is worth `value` or less.
    pub is_bound: bool,
    /// The least and the most that the move is proved to give with best play.
    pub proved: [f32; 2],
}

impl Score {
    pub fn estimate(value: f32) -> Self {
        Self { value, is_bound: false, proved: [0.0, 1.0] }
    }

    /// An estimate that is kept short of certainty, which only a proof has.
    pub fn unproved(value: f32) -> Self {
        Self::estimate(value.clamp(0.5 - 0.5 * MAX_ESTIMATE, 0.5 + 0.5 * MAX_ESTIMATE))
    }

    /// The result with best play, if that is proved.
    pub fn proven(self) -> Option<f32> {
        (self.proved[0] >= self.proved[1]).then_some(self.proved[0])
    }

    /// The search's figure, held within what is proved.
    pub fn expected(self) -> f32 {
        self.value.min(self.proved[1]).max(self.proved[0])
    }

    /// Whether [`expected`](Self::expected) is only the most that the move can be worth.
    pub fn is_ceiling(self) -> bool {
        self.proven().is_none() && (self.is_bound || self.value > self.proved[1])
    }

    pub fn prove(&mut self, [least, most]: [f32; 2]) {
        self.proved = [self.proved[0].max(least), self.proved[1].min(most)];
    }

    /// Takes a later search's figure, and keeps what either has proved.
    pub fn update(&mut self, later: Self) {
        self.prove(later.proved);
        (self.value, self.is_bound) = (later.value, later.is_bound);
    }
}

/// What the deepest search that was finished has found.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding<M> {
    pub best: M,
    /// In the order of the moves.
    pub scores: Vec<Score>,
    /// How many moves deep it went, counting its own.
    pub depth: u32,
    pub nodes: u64,
}

impl<M> Finding<M> {
    /// The places of the moves: the best, and then from the highest value down.
    pub fn order(&self, moves: &[M]) -> Vec<usize>
    where
        M: PartialEq,
    {
        let mut order: Vec<_> = (0..moves.len()).collect();
        order.sort_by(|&a, &b| {
            (moves[b] == self.best)
                .cmp(&(moves[a] == self.best))
                .then(self.scores[b].value.total_cmp(&self.scores[a].value))
        });
        order
    }

    /// The mover's result with best play, if that is proved.
    pub fn proven(&self) -> Option<f32> {
        let [least, most] =
            [0, 1].map(|end| self.scores.iter().map(|score| score.proved[end]).fold(0.0, f32::max));
        (least >= most).then_some(least)
    }

    /// The mover's chance after its best move.
    pub fn value(&self) -> f32 {
        self.scores.iter().map(|score| score.expected()).fold(0.0, f32::max)
    }
}
