use bevy_tasks::block_on;

use super::{
    opinion::{Opinion, Question},
    player::PlayerError,
    *,
};
use crate::{
    ai::{Genome, evaluator::worth, search::Limits},
    games::{GameName, Rules, erased::AnySession, with_game},
    lab::{duel::duel, tally::Tally},
    rules::{
        Game,
        chance::{Draw, Seed},
        notation::Notation,
        picture::Pictured,
    },
    session::{Command, Play, Session},
    storage::document::Document,
    testing::random_session,
};

fn game(name: &str) -> Rules {
    name.parse().unwrap()
}

fn mind(rules: Rules, name: &str) -> Mind {
    library::built_in(rules.game(), name).unwrap().file.mind.clone()
}

fn after(name: &str, moves: &str) -> AnySession {
    Session::new(game(name)).read_moves(moves).unwrap()
}

fn view(mind: &Mind, session: &AnySession, roll: u8, seed: u64) -> Opinion {
    let question = Question {
        mind,
        solution: None,
        rules: *session.game(),
        position: *session.position(),
        roll,
    };
    block_on(question.opinion(&mut Seed(seed).stream())).unwrap()
}

fn scores(opinion: Opinion) -> Vec<f32> {
    opinion.moves.iter().map(|scored| scored.1).collect()
}

/// Every move that it makes, over its own chance.
fn choices(name: &str, agent: &str, moves: &str, roll: u8) -> Vec<String> {
    let (session, mind) = (after(name, moves), mind(game(name), agent));
    let choice = |seed| view(&mind, &session, roll, seed).choice.unwrap();
    let mut chosen: Vec<_> =
        (0..20).map(|seed| game(name).write_move(session.position(), roll, choice(seed))).collect();
    chosen.sort();
    chosen.dedup();
    chosen
}

fn play(rules: Rules, minds: [Mind; 2], games: u64) -> Tally {
    fn between<G: Playable>(game: G, minds: [Mind; 2], games: u64) -> Tally {
        block_on(duel(game, minds.map(|mind| G::bot(&mind, None).unwrap()), Seed(2026), games))
    }
    with_game!(rules, game => between(game, minds, games))
}

#[test]
fn greedy_follows_its_rule_and_breaks_ties_at_random() {
    assert_eq!(choices("connect4", "greedy", "", 0), ["4"]);
    assert_eq!(choices("connect4", "greedy", "444444", 0), ["3", "5"]);
    assert_eq!(choices("connect4", "greedy", "17171", 0), ["1"]);
    assert_eq!(choices("connect4", "greedy", "171717", 0), ["1"]);
    assert_eq!(
        choices("ludo", "greedy", "6:0 5:1 1:pass 1:pass 1:pass 6:0 1:1 1:pass 1:pass 1:pass", 3),
        ["3:6"]
    );
    assert_eq!(choices("checkers", "greedy", "", 0).len(), 7);
    let rules = game("othello");
    for session in (0..4).map(|seed| random_session(rules, seed, usize::MAX)) {
        for (plays, &Play { before, seat, .. }) in session.plays().iter().enumerate() {
            let worth = |chosen| {
                let discs = rules
                    .pieces(&rules.play(&before, chosen))
                    .iter()
                    .filter(|piece| piece.seat == seat)
                    .count();
                (["a1", "a8", "h1", "h8"].contains(&&*rules.write_move(&before, 0, chosen)), discs)
            };
            let choice = view(&Mind::Greedy, &session.after(plays), 0, 1).choice;
            assert_eq!(choice.map(worth), rules.moves(&before, 0).map(worth).max());
        }
    }
}

#[test]
fn the_seven_weights_count_the_lines_through_a_cell() {
    let kind: GenomeKind = "lines".parse().unwrap();
    let scores = |moves: &str, gene: usize| {
        let genome = Genome::new((0..7).map(|index| f32::from(index == gene)).collect());
        scores(view(&kind.mind(&[genome]), &after("connect4", moves), 0, 1))
    };
    assert_eq!(scores("", 0), [3.0, 4.0, 5.0, 7.0, 5.0, 4.0, 3.0]);
    assert_eq!(scores("4", 4), [1.0, 2.0, 3.0, 1.0, 3.0, 2.0, 1.0]);
    assert_eq!(scores("45", 1), [1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn every_genome_plays_legal_moves_and_survives_its_file() {
    let mut stream = Seed(1).stream();
    for game in GameName::ALL {
        let session = random_session(game.standard(), 1, usize::MAX);
        for kind in GenomeKind::of_game(game) {
            let genes =
                kind.layout().genes.iter().map(|_| kind.layout().value_at(stream.fraction()));
            let mind = kind.mind(&[Genome::new(genes.collect())]);
            let file =
                AgentFile { mind, ..library::built_in(game, "random").unwrap().file.clone() };
            assert_eq!(AgentFile::parse(&file.to_text()).unwrap(), file);
            assert!(
                GameName::ALL.iter().all(|&other| file.plays(other.standard()) == (other == game))
            );
            for (plays, play) in session.plays().iter().enumerate().step_by(5) {
                let opinion = view(&file.mind, &session.after(plays), play.roll, 1);
                let legal: Vec<_> = game.standard().moves(&play.before, play.roll).collect();
                assert!(
                    legal.contains(&opinion.choice.unwrap()) && opinion.moves.len() == legal.len()
                );
                assert!(scores(opinion).iter().all(|score| score.is_finite()), "{kind:?}");
            }
        }
    }
}

#[test]
fn a_player_that_gives_no_move_says_why() {
    let mut session = after("finkel", "2:0 0:pass");
    session.act(Command::EnterRoll(1)).unwrap();
    let ask = |name| {
        block_on(Player::named(GameName::Ur, name).choose(&session, &mut Seed(1).stream(), None))
    };
    assert_eq!(ask("human"), Err(PlayerError::Person));
    assert_eq!(ask("gone"), Err(PlayerError::Absent("gone".into())));
    assert_eq!(ask("perfect"), Err(PlayerError::NeedsTable("perfect".into())));
    assert!(session.moves().contains(&ask("sage").unwrap()));
}

#[test]
fn a_search_sees_a_double_threat_coming() {
    assert!(
        choices("connect4", "adept", "445", 0).iter().all(|column| ["3", "6"].contains(&&**column))
    );
    assert_eq!(choices("connect4", "adept", "4455", 0).len(), 1);
}

/// The champions search less here than they do in play, to be quick.
#[test]
fn each_champion_beats_the_agent_that_it_is_measured_against() {
    for (name, nodes, rival, games, least) in [
        ("connect4", 2_000, "published", 60, 0.85),
        ("ludo", 1, "seven", 4_000, 0.52),
        ("checkers", 2_000, "greedy", 20, 0.8),
        ("othello", 10_000, "adept", 40, 0.75),
        ("amazons", 1, "greedy", 12, 0.7),
    ] {
        let (game, limits) = (game(name), Limits { nodes: Some(nodes), ..Limits::default() });
        let champion = mind(game, library::CHAMPION).searching(limits).unwrap();
        let tally = play(game, [champion, mind(game, rival)], games);
        assert!(tally.interval()[0] > least, "{name}: {:?}", tally.rate());
    }
}

/// Ur's ratings are tested with its ladder, and a game with no champion needs none.
#[test]
fn every_agent_is_rated_and_the_champion_highest() {
    let has_champion = |game| library::built_in(game, library::CHAMPION).is_some();
    for game in GameName::ALL.into_iter().filter(|&game| game != GameName::Ur && has_champion(game))
    {
        let rating = |name: &str| ladder::rating(game.standard(), name).map(|rated| rated.points);
        let agents = library::built_in_for(game);
        let is_below =
            |name: &str| rating(name).is_some() && rating(name) <= rating(library::CHAMPION);
        assert!(agents.iter().all(|agent| is_below(&agent.name)), "{game}");
    }
}

#[test]
fn the_champion_of_ludo_searches_among_two_and_uses_genes_among_more() {
    for (name, like) in [("ludo", "network"), ("ludo:3", "evolved"), ("ludo:4", "evolved")] {
        let file = &library::built_in(GameName::Ludo, library::CHAMPION).unwrap().file;
        assert!(file.plays(game(name)));
        assert_eq!(file.mind.among(game(name).seats()).core(), &mind(game(name), like));
        let line = &random_session(game(name), 1, 60);
        assert_eq!(view(&file.mind, line, 6, 1).search.is_some(), name == "ludo");
    }
}

#[test]
fn a_proof_keeps_the_result_that_a_search_to_the_end_finds() {
    let (mut proved, search) = ([0; 3], |game, limits: &str| {
        mind(game, "evolved").searching(limits.parse().unwrap()).unwrap()
    });
    for (name, longest, left) in [("connect4", 42, 14), ("othello", 60, 7)] {
        let game = game(name);
        let (exact, prover) = (search(game, "depth=20"), search(game, "depth=1,proof=1000000"));
        for seed in 0..40 {
            let mut session = random_session(game, seed, 5);
            while !session.is_over() && session.plays().len() < longest - left {
                session.play(0, view(&Mind::Greedy, &session, 0, seed).choice.unwrap()).unwrap();
            }
            let Some(chosen) = view(&prover, &session, 0, 1).choice else { continue };
            let value = |session: &AnySession| {
                scores(view(&exact, session, 0, 1)).into_iter().fold(0.0, f32::max)
            };
            let (before, seat) = (value(&session), session.to_move());
            session.play(0, chosen).unwrap();
            let after = session
                .outcome()
                .map_or_else(|| 1.0 - value(&session), |outcome| worth(outcome, seat));
            assert_eq!(after, before, "{}", session.write_moves());
            proved[(2.0 * before) as usize] += 1;
        }
    }
    assert!(proved.iter().all(|&count| count > 0), "{proved:?}");
}
