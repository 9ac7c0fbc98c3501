//! The games' solvers, against a search that knows nothing but the rules.

use std::collections::HashMap;

use super::{connect4::ConnectFour, othello::Othello};
use crate::{
    ai::exact::{self, Exact},
    rules::{
        Game,
        chance::{Draw, Seed},
        notation::Notation,
        solver::Effort,
    },
    session::Session,
};

/// The score of a finished game, for the side to move.
type Ending<G> = fn(&G, &<G as Game>::Position) -> i32;

const CONNECT_FOUR: Ending<ConnectFour> = |game, end| game.margin(end, game.to_move(end));
const OTHELLO: Ending<Othello> = |game, end| {
    let lead = game.margin(end, game.to_move(end));
    lead + lead.signum() * (end.own | end.other).count_zeros() as i32
};

/// Whether the mover scores `goal` or more.
fn plainly<G: Game<Roll = ()>>(
    (game, ending): (&G, Ending<G>),
    position: &G::Position,
    goal: i32,
    known: &mut HashMap<(u64, i32), bool>,
) -> bool {
    let (key, mut moves) = ((game.key(position), goal), game.moves(position, ()));
    if moves.len() == 0 {
        return ending(game, position) >= goal;
    } else if let Some(&answer) = known.get(&key) {
        return answer;
    }
    let answer =
        moves.any(|chosen| !plainly((game, ending), &game.play(position, chosen), 1 - goal, known));
    known.insert(key, answer);
    answer
}

/// The position after so many moves of a random game that no blunder cuts short, if it gets so far.
fn after_random_play<G: Game<Roll = ()>>(game: &G, moves: usize, seed: u64) -> Option<G::Position> {
    let mut stream = Seed(seed).stream();
    (0..moves).try_fold(game.start(), |position, _| {
        let goes_on = |after: &G::Position| game.outcome(after).is_none();
        let is_quiet = |after: &G::Position| {
            goes_on(after) && game.moves(after, ()).all(|reply| goes_on(&game.play(after, reply)))
        };
        let quiet: Vec<_> = game
            .moves(&position, ())
            .map(|chosen| game.play(&position, chosen))
            .filter(is_quiet)
            .collect();
        quiet.get(stream.below(quiet.len())).copied()
    })
}

fn agrees_with_the_rules<G: Game<Roll = ()>>(game: G, ending: Ending<G>, moves: usize, seeds: u64) {
    let positions: Vec<_> = (0..seeds)
        .filter_map(|seed| after_random_play(&game, moves + seed as usize % 4, seed))
        .collect();
    assert!(4 * positions.len() as u64 >= seeds);
    for position in positions {
        let (mut solver, mut always, known) =
            (game.solver().unwrap(), |_| true, &mut HashMap::new());
        let (mut exact, effort) =
            (Exact::new(&game, &mut *solver, position), &mut Effort::new(u64::MAX, &mut always));
        let mut is_score = |position: &G::Position, score| {
            [score, score + 1].map(|goal| plainly((&game, ending), position, goal, known))
                == [true, false]
        };
        let (wins, score) = (exact.wins(effort).unwrap(), exact.solve(effort).unwrap());
        assert!(is_score(&position, score) && wins == (score > 0), "{position:?}");
        for place in 0..exact.moves.len() {
            let value = exact.value(place, effort).unwrap();
            assert!(is_score(&game.play(&position, exact.moves[place].0), -value), "{position:?}");
            assert!(place > 0 || value == score);
        }
        let line = exact::line(&game, &mut *solver, position, (score, false), effort);
        let end = line.iter().fold(position, |position, &chosen| game.play(&position, chosen));
        assert!(game.outcome(&end).is_some());
        assert_eq!(ending(&game, &end), if line.len() % 2 == 0 { score } else { -score });
    }
}

#[test]
fn connect_four_is_solved_as_the_rules_alone_solve_it() {
    agrees_with_the_rules(ConnectFour(0), CONNECT_FOUR, 26, 300);
}

#[test]
fn othello_is_solved_as_the_rules_alone_solve_it() {
    agrees_with_the_rules(Othello(0), OTHELLO, 52, 100);
    agrees_with_the_rules(Othello(0), OTHELLO, 48, 8);
}

#[test]
fn a_search_ends_at_its_limit_or_on_request_and_claims_nothing_false() {
    let (game, mut always, mut never) = (ConnectFour(0), |_| true, |_| false);
    // The first player wins with its last disc.
    let position = *Session::read_position(game, "444").unwrap().position();
    for mut effort in [Effort::new(50_000, &mut always), Effort::new(u64::MAX, &mut never)] {
        let mut solver = game.solver().unwrap();
        let mut exact = Exact::new(&game, &mut *solver, position);
        assert_eq!(exact.solve(&mut effort), None);
        let [least, most] = exact.bounds();
        assert!(effort.nodes < 51_000 && least < most && (least..=most).contains(&-1));
    }
}

#[test]
fn the_start_of_othello_is_out_of_reach() {
    assert_eq!(exact::best_move(&Othello(0), &Othello(0).start(), |_| true), None);
}

/// Each row is a position, in as many columns as `position_columns`, and ends with its score.
fn solves_the_file<G: Notation>(game: G, name: &str, position_columns: usize) {
    let folder = std::path::PathBuf::from(std::env::var_os("UR_POSITIONS").unwrap());
    let text = std::fs::read_to_string(folder.join(name)).unwrap();
    let rows: Vec<Vec<_>> = text.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() > 30);
    for row in rows {
        let session =
            Session::read_position(game.clone(), &row[..position_columns].join(" ")).unwrap();
        let mut solver = game.solver().unwrap();
        let score = Exact::new(&game, &mut *solver, *session.position())
            .solve(&mut Effort::new(u64::MAX, &mut |_| true));
        assert_eq!(score, row[row.len() - 1].parse().ok(), "{row:?}");
    }
}

/// They are Pascal Pons's and the French Othello Federation's, and are not kept here.
#[test]
#[ignore = "needs the folder of connect4.tsv and othello-endgames.tsv in UR_POSITIONS"]
fn the_test_positions_of_another_program_get_their_published_scores() {
    solves_the_file(ConnectFour(0), "connect4.tsv", 1);
    solves_the_file(Othello(0), "othello-endgames.tsv", 2);
}
