//! A search to the very end of a game without dice, which asks only whether a move wins or draws.

use super::Finding;
use crate::{
    ai::evaluator::worth,
    rules::{Game, Seat},
};

/// A longer line is given up, as if the nodes had run out.
const LONGEST_LINE: u8 = 100;
pub const NANOSECONDS_A_NODE: u64 = 150;
const MOST_SLOTS: u64 = 1 << 19;

/// What a side can be sure of: 0 for a loss, 1 for a draw and 2 for a win.
type Points = u8;

struct Prover<'a, G: Game> {
    game: &'a G,
    nodes_left: u64,
    /// A key, with the least and the most that its side to move gets.
    known: Vec<(u64, [Points; 2])>,
    /// The shortlists of the line under way, end to end.
    moves: Vec<G::Move>,
}

/// Within `nodes`, looks for a certain win and then a certain draw, from the likeliest move down.
pub fn improve<G: Game>(
    game: &G,
    position: &G::Position,
    moves: &[G::Move],
    nodes: u64,
    found: &mut Finding<G::Move>,
) {
    let mut prover = Prover::new(game, nodes);
    let (order, seat) = (found.order(moves), game.to_move(position));
    'goals: for goal in [2, 1] {
        for &place in &order {
            let result = f32::from(goal) / 2.0;
            match prover.gets(seat, &game.play(position, moves[place]), goal, 0) {
                Some(false) => {
                    found.scores[place].prove([0.0, result - 0.5]);
                    continue;
                }
                Some(true) => {
                    found.best = moves[place];
                    found.scores[place].prove([result, 1.0]);
                }
                // The moves before this one are known to lose.
                None if goal == 1 => found.best = moves[place],
                None => {}
            }
            break 'goals;
        }
    }
    found.nodes += nodes - prover.nodes_left;
}

/// A way to play on from `position` in which neither side lets slip the `result` that `seat` is proved
/// to get. It ends with the game, or with the nodes.
pub fn line<G: Game>(
    game: &G,
    mut position: G::Position,
    (seat, result): (Seat, f32),
    nodes: u64,
) -> Vec<G::Move> {
    let (mut prover, mut line) = (Prover::new(game, nodes), Vec::new());
    while game.outcome(&position).is_none() && line.len() < LONGEST_LINE.into() {
        let mover = game.to_move(&position);
        let goal = (2.0 * if mover == seat { result } else { 1.0 - result }) as Points;
        let mut moves = Vec::new();
        game.shortlist(&position, &mut moves);
        // A side that is lost may have nothing on its shortlist.
        moves.extend(game.moves(&position, game.odds()[0].0));
        let keeps = |&candidate: &G::Move| {
            goal == 0 || prover.gets(mover, &game.play(&position, candidate), goal, 0) == Some(true)
        };
        let Some(chosen) = moves.into_iter().find(keeps) else { break };
        line.push(chosen);
        position = game.play(&position, chosen);
    }
    line
}

impl<'a, G: Game> Prover<'a, G> {
    fn new(game: &'a G, nodes: u64) -> Self {
        let known = vec![(0, [0, 2]); nodes.min(MOST_SLOTS).next_power_of_two() as usize];
        Self { game, nodes_left: nodes, known, moves: Vec::new() }
    }

    /// Whether `seat` can be sure of the `goal`; `None` once the nodes have run out.
    fn gets(
        &mut self,
        seat: Seat,
        position: &G::Position,
        goal: Points,
        depth: u8,
    ) -> Option<bool> {
        match self.game.outcome(position) {
            Some(outcome) => Some(2.0 * worth(outcome, seat) >= f32::from(goal)),
            None if self.game.to_move(position) == seat => self.mover_gets(position, goal, depth),
            None => Some(!self.mover_gets(position, 3 - goal, depth)?),
        }
    }

    fn mover_gets(&mut self, position: &G::Position, goal: Points, depth: u8) -> Option<bool> {
        self.nodes_left = self.nodes_left.checked_sub(1).filter(|_| depth < LONGEST_LINE)?;
        let key = self.game.key(position);
        let slot =
            (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize & (self.known.len() - 1);
        let [least, most] =
            Some(self.known[slot]).filter(|known| known.0 == key).map_or([0, 2], |known| known.1);
        if !(least + 1..=most).contains(&goal) {
            return Some(goal <= least);
        }
        let (seat, first, mut is_reached) = (self.game.to_move(position), self.moves.len(), false);
        self.game.shortlist(position, &mut self.moves);
        for index in first..self.moves.len() {
            is_reached =
                self.gets(seat, &self.game.play(position, self.moves[index]), goal, depth + 1)?;
            if is_reached {
                break;
            }
        }
        self.moves.truncate(first);
        self.known[slot] = (key, if is_reached { [goal, most] } else { [least, goal - 1] });
        Some(is_reached)
    }
}
