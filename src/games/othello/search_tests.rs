//! The staged evaluator and its search.

use bevy_tasks::block_on;

use super::{DISC, Othello, Position, Searcher, Staged, heuristics::symmetries};
use crate::{
    agents::{AgentFile, Mind, library},
    ai::{
        Evaluator,
        exact::Exact,
        search::{Finding, Search},
    },
    games::GameName,
    rules::{Game, solver::Effort},
    session::Session,
    storage::document::Document,
    testing::played_at_random,
};

const GAME: Othello = Othello(0);

fn shipped() -> AgentFile {
    library::built_in(GameName::Othello, "staged").unwrap().file.clone()
}

fn evaluator() -> Staged {
    let mind = shipped().mind;
    let Mind::Staged(staged) = mind.core() else { panic!("it has another mind") };
    staged.clone()
}

/// Positions after so many random moves, in games that go on.
fn positions(plays: usize, games: u64) -> impl Iterator<Item = Position> {
    (0..games)
        .map(move |seed| *played_at_random(Session::new(GAME), seed, plays).position())
        .filter(|position| GAME.outcome(position).is_none())
}

fn think(position: &Position, limits: &str) -> Finding<Option<u8>> {
    let search = Search { evaluator: evaluator(), limits: limits.parse().unwrap() };
    block_on(search.think(&GAME, position, GAME.moves(position, ()), None)).unwrap()
}

#[test]
fn a_position_and_its_mirror_images_have_one_value() {
    let evaluator = evaluator();
    for position in (1..60).flat_map(|plays| positions(plays, 2)) {
        let value = evaluator.value(&GAME, &position);
        for (own, other) in symmetries(position.own).into_iter().zip(symmetries(position.other)) {
            assert_eq!(evaluator.value(&GAME, &Position { own, other, turn: 0 }), value);
        }
    }
}

#[test]
fn the_terms_that_a_training_changes_add_up_to_the_value_that_is_searched() {
    let evaluator = evaluator();
    for position in (1..50).flat_map(|plays| positions(plays, 2)) {
        let lead = |chosen| {
            let (terms, shares) = Staged::terms(&GAME.play(&position, chosen))?;
            let weights = terms
                .iter()
                .flat_map(|&term| evaluator.weights()[term as usize].into_iter().zip(shares));
            Some(
                -weights.map(|(weight, share)| f32::from(weight) * share).sum::<f32>()
                    / DISC as f32,
            )
        };
        let (best, value) = Searcher::new(evaluator.clone()).best(&position, 1).unwrap();
        if let Some(lead) = lead(best).filter(|lead| best.is_some() && lead.abs() < 60.0) {
            // A search rounds the shares to sixteenths.
            assert!((lead - value).abs() < 1.0, "{lead} against {value}");
        }
    }
}

#[test]
fn a_search_too_shallow_to_be_selective_finds_the_best_move_of_minimax() {
    for position in (4..36).step_by(3).flat_map(|plays| positions(plays, 3)) {
        let (own, plain) =
            (think(&position, "depth=3"), think(&position, "depth=3,backup=minimax"));
        let value_of = |best| {
            let place = GAME.moves(&position, ()).position(|chosen| chosen == best).unwrap();
            plain.scores[place].value
        };
        assert_eq!(value_of(own.best), value_of(plain.best));
    }
}

#[test]
fn at_the_end_it_gets_the_exact_score_and_proves_nothing_false() {
    let mut always = |_| true;
    for position in [45, 47, 50, 54, 57, 59].into_iter().flat_map(|plays| positions(plays, 8)) {
        let (found, mut solver) = (think(&position, "depth=64"), GAME.solver().unwrap());
        let (mut exact, effort) =
            (Exact::new(&GAME, &mut *solver, position), &mut Effort::new(u64::MAX, &mut always));
        let mut score_of = |chosen| exact.value(exact.place(chosen), effort).unwrap();
        let scores: Vec<_> = GAME.moves(&position, ()).map(&mut score_of).collect();
        assert_eq!(Some(score_of(found.best)), scores.iter().copied().max());
        assert!(found.proven().is_some());
        for (score, found) in scores.into_iter().zip(found.scores) {
            assert!(
                (found.proved[0]..=found.proved[1]).contains(&(0.5 + 0.5 * score.signum() as f32))
            );
        }
    }
}

#[test]
fn a_limit_of_nodes_is_kept_and_gives_the_search_of_its_depth() {
    for position in [6, 25, 38].into_iter().flat_map(|plays| positions(plays, 3)) {
        assert_eq!(think(&position, "nodes=1").depth, 1);
        let found = think(&position, "nodes=20000");
        assert!(found.depth > 3 && found.nodes < 21_000 && found.proven().is_none());
        assert_eq!(think(&position, &format!("depth={}", found.depth)), found);
    }
}

#[test]
fn a_file_keeps_every_weight_and_a_damaged_one_is_refused() {
    let text = shipped().to_text();
    assert_eq!(AgentFile::parse(&text).unwrap(), shipped());
    let start = text.find("weights: \"").unwrap() + 5_000;
    for damaged in ["", "AAAAAAAA"].map(|put| [&text[..start], put, &text[start + 8..]].concat()) {
        let error = AgentFile::parse(&damaged).unwrap_err().to_string();
        assert!(error.contains("changed or cut short"), "{error}");
    }
}
