//! The search of what follows one move and one roll. Values run from −1 to 1, so that the other
//! side's is exactly the negative.

use arrayvec::ArrayVec;

use super::{
    finding::Score,
    limits::{Backup, Budget, Limits},
    transposition::{Bound, Entry, TranspositionTable},
};
use crate::{
    ai::evaluator::{Evaluator, worth},
    rules::{Game, Seat, chance::Seed},
};

/// The memory for the transposition tables of all a search's branches together.
const TABLE_BYTES: usize = 32 << 20;
const NODES_BETWEEN_CHECKS: u64 = 64;
/// Estimates are clamped to this, so that only a proven result has a value of ±1.
pub const MAX_ESTIMATE: f32 = 0.999_999;

/// What all the branches of one search share.
pub(super) struct SearchContext<G, E> {
    pub game: G,
    pub evaluator: E,
    pub limits: Limits,
    pub budget: Budget,
}

/// The alpha-beta window: only values within it can affect the result.
#[derive(Clone, Copy)]
pub struct Window {
    pub low: f32,
    pub high: f32,
}

impl Window {
    pub const ALL: Self = Self { low: -1.0, high: 1.0 };

    fn flipped(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

/// Killer moves: for each remaining depth, the last two moves that caused a cutoff.
type KillerMoves<G> = Vec<[Option<<G as Game>::Move>; 2]>;

pub struct Branch<G: Game> {
    /// The index of the root move that this branch follows.
    pub root: usize,
    pub chance: f32,
    /// The branch's value for the side at the root; `None` if a limit cut it short.
    pub value: Option<f32>,
    /// Whether it is known only to be worth `value` or less.
    is_bound: bool,
    searcher: Seat,
    position: G::Position,
    roll: G::Roll,
    /// The index of the best move here in the last iteration.
    reply: Option<u16>,
    killers: KillerMoves<G>,
    table: TranspositionTable,
    estimates: u64,
}

impl<G: Game> Branch<G> {
    pub fn all(game: &G, position: &G::Position, moves: &[G::Move]) -> Vec<Self> {
        let bytes = TABLE_BYTES / (moves.len() * game.odds().len()).max(1);
        let after = moves.iter().map(|&candidate| game.play(position, candidate)).enumerate();
        let rolled = |(root, after)| {
            game.odds().iter().map(move |&(roll, chance)| Self {
                root,
                chance: chance as f32,
                value: None,
                is_bound: false,
                searcher: game.to_move(position),
                position: after,
                roll,
                reply: None,
                killers: Vec::new(),
                table: TranspositionTable::within(bytes),
                estimates: 0,
            })
        };
        after.flat_map(rolled).collect()
    }

    pub fn learn_from(&mut self, other: &Self) {
        self.killers.clone_from(&other.killers);
    }

    /// Whether every line of its last search ran to the end of the game.
    pub fn is_exhausted(&self) -> bool {
        self.estimates == 0
    }

    /// Its move's score, in a game without dice where each side picks its best move.
    pub fn score(&self) -> Option<Score> {
        let value = 0.5 + 0.5 * self.value?;
        let is_certain = self.is_exhausted() || self.value?.abs() == 1.0;
        let proved = match is_certain {
            true => [if self.is_bound { 0.0 } else { value }, value],
            false => [0.0, 1.0],
        };
        Some(Score { value, is_bound: self.is_bound, proved })
    }

    pub(super) fn searched<E: Evaluator<G>>(
        mut self,
        context: &SearchContext<G, E>,
        depth: u32,
        window: Window,
    ) -> Self {
        let (game, position, depth) = (&context.game, &self.position, depth as u8 - 1);
        let (table, killers) = (&mut self.table, &mut self.killers);
        killers.resize(if game.odds().len() == 1 { depth.into() } else { 0 }, [None; 2]);
        let mut traversal = Traversal { context, table, killers, nodes: 0, estimates: 0 };
        let is_leaf = depth == 0 || game.outcome(position).is_some();
        self.value = if is_leaf {
            traversal.for_seat(self.searcher, position, 0, window)
        } else if !context.budget.spend(0) {
            None
        } else {
            let is_own = game.to_move(position) == self.searcher;
            let window = if is_own { window } else { window.flipped() };
            let decided = traversal.decide(position, self.roll, depth, window, self.reply);
            self.reply = decided.map(|(_, reply)| reply);
            decided.map(|(value, _)| if is_own { value } else { -value })
        };
        context.budget.spend(traversal.nodes % NODES_BETWEEN_CHECKS);
        self.estimates = traversal.estimates;
        self.is_bound = !is_leaf && window.low > -1.0 && self.value <= Some(window.low);
        self
    }
}

/// One branch's depth-first search. Each method returns `None` once a limit is met.
struct Traversal<'a, G: Game, E> {
    context: &'a SearchContext<G, E>,
    table: &'a mut TranspositionTable,
    killers: &'a mut KillerMoves<G>,
    nodes: u64,
    estimates: u64,
}

impl<G: Game, E: Evaluator<G>> Traversal<'_, G, E> {
    fn for_seat(
        &mut self,
        seat: Seat,
        position: &G::Position,
        depth: u8,
        window: Window,
    ) -> Option<f32> {
        let SearchContext { game, budget, .. } = self.context;
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && !budget.spend(NODES_BETWEEN_CHECKS) {
            return None;
        }
        match game.outcome(position) {
            Some(outcome) => Some(2.0 * worth(outcome, seat) - 1.0),
            None if game.to_move(position) == seat => self.for_mover(position, depth, window),
            None => Some(-self.for_mover(position, depth, window.flipped())?),
        }
    }

    /// An entry answers only for its own depth, so the table changes the speed and never the value.
    fn for_mover(&mut self, position: &G::Position, depth: u8, window: Window) -> Option<f32> {
        let SearchContext { game, evaluator, limits, .. } = self.context;
        // With dice a position recurs at many depths, and each has its own entry. Without, the
        // last depth's best move is the one to try first.
        let salt = if game.odds().len() > 1 { Seed(0).branch(depth.into()).0 } else { 0 };
        let (key, estimates_before) = (game.key(position) ^ salt, self.estimates);
        let known = self.table.get(key).filter(|_| !limits.forgets);
        let answers = |entry: &Entry| match entry.bound {
            _ if entry.depth != depth => false,
            Bound::Exact => true,
            Bound::AtLeast => entry.value >= window.high,
            Bound::AtMost => entry.value <= window.low,
        };
        if let Some(entry) = known.filter(answers) {
            self.estimates += u64::from(entry.is_estimate);
            return Some(entry.value);
        }
        let (value, bound, best) = match game.odds() {
            _ if depth == 0 => {
                self.estimates += 1;
                let value = 2.0 * evaluator.value(game, position) - 1.0;
                (value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE), Bound::Exact, 0)
            }
            &[(roll, _)] => {
                let first = known.filter(|entry| entry.depth > 0).map(|entry| entry.best);
                let (value, best) = self.decide(position, roll, depth, window, first)?;
                let bound = match value {
                    _ if value >= window.high => Bound::AtLeast,
                    _ if value <= window.low => Bound::AtMost,
                    _ => Bound::Exact,
                };
                (value, bound, best)
            }
            odds => {
                let share = |&(roll, chance): &(G::Roll, f64)| {
                    Some(chance as f32 * self.decide(position, roll, depth, Window::ALL, None)?.0)
                };
                (odds.iter().map(share).sum::<Option<f32>>()?, Bound::Exact, 0)
            }
        };
        let is_estimate = self.estimates > estimates_before;
        self.table.insert(Entry { key, value, depth, bound, is_estimate, best });
        Some(value)
    }

    /// The best move's value and index. The move with index `first` is tried before the others.
    fn decide(
        &mut self,
        position: &G::Position,
        roll: G::Roll,
        depth: u8,
        mut window: Window,
        first: Option<u16>,
    ) -> Option<(f32, u16)> {
        let SearchContext { game, limits, .. } = self.context;
        let (seat, moves) = (game.to_move(position), (0..).zip(game.moves(position, roll)));
        let mut early: ArrayVec<_, 3> =
            first.and_then(|first| moves.clone().nth(first.into())).into_iter().collect();
        let level = usize::from(depth - 1);
        for &killer in self.killers.get(level).into_iter().flatten().flatten() {
            let legal = moves.clone().find(|&(_, candidate)| candidate == killer);
            early.extend(legal.filter(|legal| !early.contains(legal)));
        }
        let (mut best, mut sum, mut count) = ((f32::MIN, 0), 0.0, 0.0);
        for (place, candidate) in
            early.iter().copied().chain(moves.filter(|late| !early.contains(late)))
        {
            let value = self.for_seat(seat, &game.play(position, candidate), depth - 1, window)?;
            (sum, count) = (sum + f64::from(value), count + 1.0);
            best = if value > best.0 { (value, place) } else { best };
            if !limits.backup.is_usual() {
                continue;
            }
            window.low = window.low.max(value);
            if value >= window.high {
                let known = self.killers.get_mut(level);
                if let Some(known) = known.filter(|known| known[0] != Some(candidate)) {
                    *known = [Some(candidate), known[0]];
                }
                break;
            }
        }
        Some(if limits.backup == Backup::Mean { ((sum / count) as f32, best.1) } else { best })
    }
}
