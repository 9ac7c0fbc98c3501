//! A game that its caller advances a move at a time, on the dice that the plain simulator would roll.

use super::agent::Agent;
use crate::rules::{
    Game, MOST_SEATS, Outcome, Seat,
    chance::{Chance, Draw, Stream},
};

/// A roll, and the move that was made with it.
pub type Turn<G> = (<G as Game>::Roll, <G as Game>::Move);

pub struct Stepwise<G: Game> {
    pub game: G,
    pub position: G::Position,
    /// The roll that is to be played.
    pub roll: G::Roll,
    pub turns: Vec<Turn<G>>,
    dice: Stream,
    minds: [Stream; MOST_SEATS],
}

impl<G: Game> Stepwise<G> {
    pub fn new(game: G, chance: Chance) -> Self {
        let mut dice = chance.dice().stream();
        let minds = std::array::from_fn(|seat| chance.mind(seat).stream());
        let (position, roll) = (game.start(), game.roll(&mut dice));
        Self {
            game,
            position,
            roll,
            turns: Vec::with_capacity(2 * G::SCALE.choices_a_game as usize),
            dice,
            minds,
        }
    }

    /// A game between agents, whose random opening moves have been made.
    pub fn opened(game: G, chance: Chance) -> Self {
        let mut opened = Self::new(game, chance);
        for _ in 0..opened.game.opening() {
            let mut moves = opened.moves();
            let chosen = moves.nth(opened.dice.below(moves.len()));
            chosen.into_iter().for_each(|chosen| opened.play(chosen));
        }
        opened
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome(&self.position)
    }

    pub fn seat(&self) -> Seat {
        self.game.to_move(&self.position)
    }

    pub fn moves(&self) -> G::Moves {
        self.game.moves(&self.position, self.roll)
    }

    /// The only legal move, if there is no other.
    pub fn forced(&self) -> Option<G::Move> {
        let mut moves = self.moves();
        moves.next().filter(|_| moves.next().is_none())
    }

    /// `chosen` must be one of the legal [`moves`](Self::moves).
    pub fn play(&mut self, chosen: G::Move) {
        self.turns.push((self.roll, chosen));
        self.position = self.game.play(&self.position, chosen);
        self.roll = self.game.roll(&mut self.dice);
    }

    /// The agent's move in a game that is not over.
    pub fn choice_of(&mut self, agent: &impl Agent<G>) -> G::Move {
        let (moves, seat) = (self.moves(), self.seat());
        let chosen = agent.choose(&self.game, &self.position, moves, &mut self.minds[seat]);
        chosen.expect("an unfinished game has a move")
    }
}
