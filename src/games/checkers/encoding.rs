//! Checkers as arrays. Each side sees the board from its own back row.

use super::{
    heuristics::facing,
    rules::{Checkers, MOST_MOVES, Move, Position, square_number},
};
use crate::{
    ai::{encoding::Encoded, network::Signals},
    rules::bits::Bits,
};

const SQUARES: usize = 32;

impl Encoded for Checkers {
    fn inputs(&self) -> usize {
        4 * SQUARES
    }

    fn see(&self, position: &Position, inputs: &mut Signals) {
        let (seat, kings) = (position.seat(), position.kings);
        let (own, other) = (position.pieces[seat], position.pieces[1 - seat]);
        for (plane, cells) in
            [own & !kings, own & kings, other & !kings, other & kings].into_iter().enumerate()
        {
            Bits(facing(cells, seat))
                .for_each(|cell| inputs.light(SQUARES * plane + usize::from(cell - cell / 9)));
        }
    }

    fn turned(&self, position: &Position) -> Position {
        Position::new(position.pieces, position.kings, 1 - position.seat() as u8)
    }

    fn actions(&self) -> usize {
        SQUARES * SQUARES + MOST_MOVES
    }

    /// A chain of jumps with the same ends as an earlier one goes by its place in the list of moves.
    fn action(&self, position: &Position, chosen: Move) -> usize {
        if chosen.taken.count_ones() > 1 {
            let moves = position.legal_moves();
            let place = moves.iter().position(|&legal| legal == chosen).unwrap_or(0);
            if moves[..place]
                .iter()
                .any(|earlier| (earlier.from, earlier.to) == (chosen.from, chosen.to))
            {
                return SQUARES * SQUARES + place;
            }
        }
        let index = |cell| match usize::from(square_number(cell)) {
            number if position.seat() == 0 => number - 1,
            number => SQUARES - number,
        };
        SQUARES * index(chosen.from) + index(chosen.to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{rules::Game, session::Session};

    #[test]
    fn two_chains_with_the_same_ends_have_different_actions() {
        let (game, session) =
            (Checkers(0), Session::read_position(Checkers(0), "B:W6,7,14,15:B2").unwrap());
        let action = |chain| game.action(session.position(), chain);
        assert_eq!(
            game.moves(session.position(), ()).map(action).collect::<Vec<_>>(),
            [32 + 17, 1_024 + 1]
        );
    }
}
