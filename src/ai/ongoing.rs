//! A game between two players that is played a move at a time, because one is outside the simulator.

use super::{
    agent::Agent,
    outsider::{Ask, Clocks, Forfeit},
    playout::{Played, Trail},
    seating::Seating,
    stepwise::Stepwise,
};
use crate::rules::{Game, Outcome, Roll, Seat};

pub struct Ongoing<G: Game> {
    pub going: Stepwise<G>,
    pub seating: Seating,
    /// By player, for those that are outsiders.
    asks: [Option<Ask<G>>; 2],
    clocks: Clocks,
    forfeit: Option<Forfeit>,
}

impl<G: Game> Ongoing<G> {
    pub fn new(going: Stepwise<G>, seating: Seating) -> Self {
        Self { going, seating, asks: [None, None], clocks: Clocks::default(), forfeit: None }
    }

    /// The player whose turn it is; `None` once the game is over.
    pub fn mover(&self) -> Option<usize> {
        self.outcome().is_none().then(|| self.seating.player_in(self.going.seat()))
    }

    /// Has the [`mover`](Self::mover), which is this agent, make its move or forfeit.
    pub fn step(&mut self, agent: &impl Agent<G>) {
        let (seat, going) = (self.going.seat(), &mut self.going);
        let answer = match (agent.outsider(), going.forced()) {
            (None, _) => Ok(going.choice_of(agent)),
            (Some(_), Some(only)) => Ok(only),
            (Some(outsider), None) => {
                let ask =
                    self.asks[self.seating.player_in(seat)].get_or_insert_with(|| outsider.join());
                ask(going, &mut self.clocks)
            }
        };
        match answer {
            Ok(chosen) => going.play(chosen),
            Err(reason) => self.forfeit = Some(Forfeit { seat, roll: going.roll.number(), reason }),
        }
    }

    /// A forfeit gives the game to the best placed of the other player's seats.
    pub fn outcome(&self) -> Option<Outcome> {
        let Some(forfeit) = &self.forfeit else { return self.going.outcome() };
        let (game, loser) = (&self.going.game, self.seating.player_in(forfeit.seat));
        let rivals =
            (0..game.seats()).rev().filter(|&seat: &Seat| self.seating.player_in(seat) != loser);
        rivals.max_by_key(|&seat| game.margin(&self.going.position, seat)).map(Outcome::Won)
    }

    /// The game, which is over, and its fingerprint. `watch` is shown each move.
    pub fn finish(
        self,
        mut watch: impl FnMut(&G::Position, G::Roll, G::Move),
    ) -> (Played<G>, Option<u64>) {
        let (game, outcome) = (&self.going.game, self.outcome().unwrap_or(Outcome::Drawn));
        let (mut last, mut trail, mut captures) = (game.start(), Trail::new(game), 0);
        for &(roll, chosen) in &self.going.turns {
            trail.add(game, &last);
            watch(&last, roll, chosen);
            captures += game.captures(&last, chosen);
            last = game.play(&last, chosen);
        }
        trail.add(game, &last);
        let (rolls, forfeit) = (self.going.turns.len() as u32, self.forfeit.map(Box::new));
        (Played { outcome, last, rolls, captures, forfeit }, trail.0)
    }
}
