//! What holds for every game.

use std::collections::HashSet;

use super::{
    amazons::Amazons, checkers::Checkers, connect4::ConnectFour, ludo::Ludo, othello::Othello,
    ur::Ur, *,
};
use crate::{
    rules::{
        Game, Outcome,
        chance::{Draw, Seed},
        notation::Notation,
        perft,
        picture::{Change, Pictured, changes},
    },
    session::{Play, Session},
    testing::{allocations, every_game, random_session},
};

fn read<G: Notation>(game: &G, text: &str) -> Result<G::Position, String> {
    let session = Session::new(game.clone()).read_moves(text);
    session.map(|session| *session.position()).map_err(|cause| cause.to_string())
}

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
    counts(ConnectFour(0), &[7, 49, 343, 2401, 16807, 117649, 823536, 5673234]);
    counts(Checkers(0), &[7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680]);
    counts(Othello(0), &[4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288]);
    counts(Amazons(0), &[2176, 4307152]);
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
    is_sound(Ur::default(), 20);
    is_sound(ConnectFour(0), 100);
    is_sound(Checkers(0), 100);
    is_sound(Othello(0), 100);
    is_sound(Amazons(0), 3);
    (2..=4).for_each(|seats| is_sound(Ludo(seats), 20));
}

#[test]
fn random_connect_four_ends_as_published() {
    let outcomes: Vec<_> = (0..200_000)
        .map(|seed| ConnectFour(0).outcome(&random_game(&ConnectFour(0), seed, |_, _, _| {})))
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
    assert_eq!(
        ConnectFour(0).outcome(&read(&ConnectFour(0), "4455667").unwrap()),
        Some(Outcome::Won(0))
    );
    let wiped_out = read(&Othello(0), "E6F4E3F6G5D6E7F5C5").unwrap();
    assert_eq!(
        (Othello(0).outcome(&wiped_out), Othello(0).margin(&wiped_out, 0)),
        (Some(Outcome::Won(0)), 13)
    );
    assert_eq!(Checkers(0).margin(&read(&Checkers(0), "11-15, 22-18, 15x22").unwrap(), 0), 1);
    assert_eq!(Amazons(0).to_move(&read(&Amazons(0), "d1-d7/g7 g10-g8/g10").unwrap()), 0);
    assert_eq!(
        read(&Checkers(0), "11-15 22-18 9-13"),
        Err("move 3 cannot be `9-13`; the choices are 15x22".into())
    );
}

#[test]
fn every_move_has_clicks_of_its_own_and_its_changes_lead_to_the_next_picture() {
    for (rules, seed) in every_game().into_iter().flat_map(|rules| [(rules, 1), (rules, 2)]) {
        for &Play { before, seat, roll, chosen } in random_session(rules, seed, usize::MAX).plays()
        {
            let moves = rules.moves(&before, roll);
            let clicks: HashSet<_> =
                moves.clone().map(|other| rules.gesture(&before, other).clicks).collect();
            assert_eq!(clicks.len(), moves.len(), "{rules}: {before:?}");
            let (mut expected, route) =
                (rules.pieces(&rules.play(&before, chosen)), rules.gesture(&before, chosen).route);
            let mut moved = 0;
            let mut standing: Vec<_> = changes(&rules.pieces(&before), &route, &expected)
                .into_iter()
                .filter_map(|change| match change {
                    Change::Falls(_) => None,
                    Change::Moves(old, new) => {
                        moved += 1;
                        assert_eq!([old.seat, new.seat], [seat; 2]);
                        Some(new)
                    }
                    Change::Stays(new) | Change::Flips(_, new) | Change::Flies(_, new) => Some(new),
                })
                .collect();
            [&mut standing, &mut expected]
                .into_iter()
                .for_each(|pieces| pieces.sort_by_key(|piece| piece.spot));
            assert_eq!((&standing, moved), (&expected, route.len().min(1)), "{rules}");
            assert!(standing.windows(2).all(|pair| pair[0].spot != pair[1].spot));
            assert!(standing.iter().all(|piece| rules.spot_name(piece.seat, piece.spot).is_some()));
        }
    }
}

#[test]
fn a_click_on_a_piece_finds_its_spot() {
    for rules in every_game().into_iter().chain(GameName::Ur.rule_sets()) {
        let session = random_session(rules, 1, usize::MAX);
        for piece in (0..=session.plays().len())
            .flat_map(|plays| rules.pieces(session.position_after(plays)))
        {
            // One of Ur's trays is clicked as a whole, and stands for its first spot.
            let is_in_tray = rules.ur().is_some() && ur::picture::cell_at(piece.spot).is_none();
            let expected = if is_in_tray { [0, piece.spot[1]] } else { piece.spot };
            assert_eq!(rules.spot_at(rules.place(piece.spot)), expected, "{rules}");
        }
    }
}

#[test]
fn rules_are_read_as_they_are_written_and_a_number_out_of_range_is_named() {
    for text in ["finkel:6", "connect4", "connect4:0", "ludo", "ludo:3", "amazons:6"] {
        assert_eq!(text.parse::<Rules>().unwrap().to_string(), text);
    }
    assert_eq!(
        "ludo:5".parse::<Rules>().unwrap_err().to_string(),
        "ludo has 2 to 4 seats, not `5`"
    );
    assert!("othelo".parse::<Rules>().unwrap_err().to_string().contains("did you mean `othello`?"));
}

#[test]
fn each_legal_move_has_an_action_of_its_own_and_a_stepwise_game_is_the_plain_one() {
    fn check<G: crate::agents::Playable>(game: G) {
        use crate::{
            ai::{Bot, playout, stepwise::Stepwise},
            rules::chance::{Chance, Seed},
        };

        for index in 0..10 {
            let (chance, mut plain) = (Chance::of_game(Seed(1), index), Vec::new());
            playout::play(&game, [&Bot::<G>::Random; 4], chance, |_, roll, chosen| {
                plain.push((roll, chosen))
            });
            let mut going = Stepwise::opened(game, chance);
            while going.outcome().is_none() {
                let mut mask = vec![false; game.actions()];
                going.moves().for_each(|legal| mask[game.action(&going.position, legal)] = true);
                assert_eq!(mask.iter().filter(|&&is_legal| is_legal).count(), going.moves().len());
                let chosen = going.choice_of(&Bot::Random);
                going.play(chosen);
            }
            assert!(going.turns == plain);
        }
    }
    for rules in
        GameName::ALL.into_iter().flat_map(GameName::rule_sets).chain(["ludo:4".parse().unwrap()])
    {
        with_game!(rules, game => check(game));
    }
}
