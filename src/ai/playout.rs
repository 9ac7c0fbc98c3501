//! The plain simulator: one game from start to finish, without allocating.

use super::{agent::Agent, outsider::Forfeit};
use crate::rules::{
    Game, Outcome,
    chance::{Chance, Draw, Stream, hash},
};

/// A finished game.
#[derive(Debug)]
pub struct Played<G: Game> {
    pub outcome: Outcome,
    pub last: G::Position,
    /// Passes included.
    pub rolls: u32,
    pub captures: u32,
    pub forfeit: Option<Box<Forfeit>>,
}

/// A hash of the positions so far, in a game without dice.
pub struct Trail(pub Option<u64>);

impl Trail {
    pub fn new(game: &impl Game) -> Self {
        Self((!game.has_dice()).then_some(0))
    }

    #[inline]
    pub fn add<G: Game>(&mut self, game: &G, position: &G::Position) {
        self.0 = self.0.map(|trail| hash([trail ^ game.key(position)]));
    }
}

/// The position after the game's random opening moves.
pub fn opened<G: Game>(game: &G, dice: &mut Stream) -> G::Position {
    (0..game.opening()).fold(game.start(), |position, _| {
        let mut moves = game.moves(&position, game.roll(dice));
        moves.nth(dice.below(moves.len())).map_or(position, |chosen| game.play(&position, chosen))
    })
}

/// Plays a game out, showing `watch` each roll and the move made with it.
#[inline]
pub fn play<G: Game, P: Agent<G>, const SEATS: usize>(
    game: &G,
    seats: [&P; SEATS],
    chance: Chance,
    mut watch: impl FnMut(&G::Position, G::Roll, G::Move),
) -> Played<G> {
    debug_assert!(game.seats() <= SEATS);
    let mut dice = chance.dice().stream();
    let mut minds: [Stream; SEATS] = std::array::from_fn(|seat| chance.mind(seat).stream());
    let (mut position, mut rolls, mut captures) = (game.start(), 0, 0);
    loop {
        if let Some(outcome) = game.outcome(&position) {
            return Played { outcome, last: position, rolls, captures, forfeit: None };
        }
        let seat = game.to_move(&position);
        let roll = game.roll(&mut dice);
        let mut moves = game.moves(&position, roll);
        let chosen = match rolls < game.opening().into() {
            true => moves.nth(dice.below(moves.len())),
            false => seats[seat].choose(game, &position, moves, &mut minds[seat]),
        };
        let chosen = chosen.expect("an unfinished game has a move");
        watch(&position, roll, chosen);
        rolls += 1;
        captures += game.captures(&position, chosen);
        position = game.play(&position, chosen);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        agents::library,
        games::{GameName, ur::RuleSet},
        rules::chance::{Chance, Seed},
        testing::{allocations, ur_bot},
    };

    #[test]
    fn a_game_allocates_nothing() {
        assert_eq!(allocations(|| drop(std::hint::black_box(Box::new(1)))), 1);
        for agent in
            library::built_in_for(GameName::Ur).iter().filter(|agent| agent.file.mind.is_policy())
        {
            let player = ur_bot(&agent.name);
            for set in RuleSet::ALL {
                let game = || {
                    let played = play(
                        &set.standard(),
                        [&player; 2],
                        Chance::of_game(Seed(1), 0),
                        |_, _, _| {},
                    );
                    assert!(played.rolls > 0);
                };
                assert_eq!(allocations(game), 0, "{}", agent.name);
            }
        }
    }
}
