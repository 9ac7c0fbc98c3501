//! What holds for all the games but Ur, which has tests of its own.

use std::collections::HashSet;

use super::{
    amazons::Amazons,
    chance::{Draw, Seed},
    checkers::Checkers,
    connect4::ConnectFour,
    ludo::Ludo,
    othello::Othello,
    transcript::{Notation, read},
    *,
};
use crate::testing::allocations;

fn counts<G: Game>(game: G, expected: &[u64]) {
    assert_eq!(
        (1..=expected.len() as u32)
            .map(|depth| perft(&game, &game.start(), depth))
            .collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn perft_agrees_with_the_published_counts() {
    counts(ConnectFour, &[7, 49, 343, 2401, 16807, 117649, 823536, 5673234]);
    counts(Checkers, &[7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680]);
    counts(Othello, &[4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288]);
    counts(Amazons, &[2176, 4307152]);
}

fn random_game<G: Game>(
    game: &G,
    seed: u64,
    mut watch: impl FnMut(&G::Position, G::Roll, G::Move),
) -> G::Position {
    let (mut position, mut stream) = (game.start(), Seed(seed).stream());
    loop {
        let roll = game.roll(&mut stream);
        let mut moves = game.moves(&position, roll);
        let Some(chosen) = moves.nth(stream.below(moves.len())) else { return position };
        watch(&position, roll, chosen);
        position = game.play(&position, chosen);
    }
}

fn is_sound<G: Notation>(game: G, games: u64) {
    assert_eq!(allocations(|| _ = random_game(&game, 0, |_, _, _| {})), 0);
    for seed in 0..games {
        let mut written = Vec::new();
        let last = random_game(&game, seed, |position, roll, chosen| {
            let moves = game.moves(position, roll);
            let keys: HashSet<_> =
                moves.clone().map(|other| game.key(&game.play(position, other))).collect();
            assert!(game.outcome(position).is_none() && keys.len() == moves.len());
            written.push(game.write_move(position, roll, chosen));
        });
        assert_eq!(read(&game, &written.join(" ")), Ok(last));
        assert_eq!(
            read(&game, &(written.join(" ") + " 1")),
            Err(format!("the game is over after move {}", written.len()))
        );
        assert!(game.outcome(&last).is_some());
    }
}

#[test]
fn random_games_end_allocate_nothing_and_are_read_back_from_their_notation() {
    is_sound(ConnectFour, 100);
    is_sound(Checkers, 100);
    is_sound(Othello, 100);
    is_sound(Amazons, 3);
    (2..=4).for_each(|seats| is_sound(Ludo::with_seats(seats).unwrap(), 20));
}

#[test]
fn random_connect_four_ends_as_published() {
    let outcomes: Vec<_> = (0..200_000)
        .map(|seed| ConnectFour.outcome(&random_game(&ConnectFour, seed, |_, _, _| {})))
        .collect();
    let share =
        |wanted| outcomes.iter().filter(|&&outcome| outcome == Some(wanted)).count() as f64 / 2e5;
    assert!(
        (share(Outcome::Won(0)) - 0.5555).abs() < 0.004
            && (share(Outcome::Drawn) - 0.0026).abs() < 0.0004
    );
}

#[test]
fn known_games_in_the_usual_notations_end_as_they_should() {
    assert_eq!(ConnectFour.outcome(&read(&ConnectFour, "4455667").unwrap()), Some(Outcome::Won(0)));
    let wiped_out = read(&Othello, "E6F4E3F6G5D6E7F5C5").unwrap();
    assert_eq!(
        (Othello.outcome(&wiped_out), Othello.margin(&wiped_out, 0)),
        (Some(Outcome::Won(0)), 13)
    );
    assert_eq!(Checkers.margin(&read(&Checkers, "11-15, 22-18, 15x22").unwrap(), 0), 1);
    assert_eq!(Amazons.to_move(&read(&Amazons, "d1-d7/g7 g10-g8/g10").unwrap()), 0);
    assert_eq!(
        read(&Checkers, "11-15 22-18 9-13"),
        Err("move 3 cannot be `9-13`; the choices are 15x22".into())
    );
}
