use std::fs;

use bevy_tasks::block_on;

use super::{
    checkpoint::{CURVE, beside},
    samples::Sample,
    *,
};
use crate::{
    agents::{AgentFile, Mind},
    ai::Bot,
    games::{
        GameName,
        ur::{RuleSet, Ur, agents::InputSet},
    },
    lab::runs::strength::Baseline,
    rules::chance::Seed,
    storage::{Disk, document::Document},
    testing::{small_solution, test_file, ur_agent, ur_bot, ur_session},
};

fn small() -> Ur {
    "finkel:2".parse().unwrap()
}

/// The named agent's side of its games against `greedy`.
fn games_of(name: &str, rules: Ur, games: u64) -> Vec<Sample> {
    let bots = [ur_bot(name), Bot::greedy()];
    let sample =
        |index| Sample::new(&ur_session(rules, bots.each_ref(), 1, index), index as usize % 2);
    (0..games).map(sample).collect()
}

fn begin(plan: TrainingPlan) -> Training {
    let samples = if plan.method == TrainingMethod::Imitate {
        games_of("bespoke", plan.rules.ur().unwrap(), 30)
    } else {
        Vec::new()
    };
    Training::new(Checkpoint::new(plan, samples).unwrap(), Some(small_solution(RuleSet::Finkel)))
        .unwrap()
}

fn finish(mut training: Training) -> Training {
    while !training.progress().is_finished() {
        block_on(training.advance(&Baseline::Perfect(small_solution(RuleSet::Finkel)))).unwrap();
    }
    training
}

fn last_rate(training: &Training) -> f64 {
    training.progress().curve.last().unwrap().rate.0
}

#[test]
fn each_way_learns_a_small_game_and_its_agent_is_the_one_that_was_measured() {
    // On these rules `random` wins 26%, and `greedy` 37.5%.
    for (method, inputs, rounds, least) in [
        (TrainingMethod::Q, InputSet::Features, 50, 0.49),
        (TrainingMethod::Td, InputSet::Features, 15, 0.47),
        (TrainingMethod::Distil, InputSet::Board, 15, 0.47),
        (TrainingMethod::Neuro, InputSet::Features, 24, 0.375),
    ] {
        let training = finish(begin(TrainingPlan {
            rounds,
            inputs,
            hidden: vec![32],
            ..TrainingPlan::new(method, small(), 1)
        }));
        assert!(last_rate(&training) > least, "{method:?} reached {}", last_rate(&training));
        assert_eq!(AgentFile::parse(&training.agent().to_text()).unwrap(), training.agent());
    }
}

#[test]
fn staged_learns_othello_and_no_other_game() {
    let plan = |game: GameName| TrainingPlan {
        rounds: 4,
        ..TrainingPlan::new(TrainingMethod::Staged, game.standard(), 1)
    };
    let (mut training, rules) = (begin(plan(GameName::Othello)), GameName::Othello.standard());
    let rate = |training: &Training| {
        block_on(Baseline::Greedy.measure(rules, training.agent().mind, Seed(1), 100)).0
    };
    assert!(rate(&training) < 0.6);
    while !training.progress().is_finished() {
        block_on(training.advance(&Baseline::Greedy)).unwrap();
    }
    assert!(rate(&training) > 0.9);
    assert!(matches!(plan(GameName::Checkers).check(), Err(TrainingError::NoStages(_))));
}

#[test]
fn td_still_learns_from_values_alone_and_an_old_checkpoint_goes_on_that_way() {
    let plan = TrainingPlan::learning(Learns::Values, TrainingMethod::Td, small().into(), 1);
    assert_eq!((plan.rounds, &plan.hidden[..]), (300, &[96, 32][..]));
    let plan = TrainingPlan { rounds: 15, hidden: vec![32], ..plan };
    let [named, old] =
        [plan.learns, None].map(|learns| finish(begin(TrainingPlan { learns, ..plan.clone() })));
    assert!(last_rate(&named) > 0.47);
    assert_eq!(named.agent().mind, old.agent().mind);
    let stored = Checkpoint::of(&test_file("formats/trainings-1/td.agent.ron")).unwrap();
    assert_eq!(stored.progress.plan.learns, None);
}

#[test]
fn an_imitation_makes_nine_in_ten_of_each_archetypes_unseen_choices() {
    for name in ["aggressive", "rush", "pack", "cautious", "controller", "bespoke"] {
        let (rules, plan) = (
            Ur::default(),
            TrainingPlan {
                rounds: 15,
                ..TrainingPlan::new(TrainingMethod::Imitate, Ur::default(), 1)
            },
        );
        let training =
            Training::new(Checkpoint::new(plan, games_of(name, rules, 20)).unwrap(), None).unwrap();
        assert!(last_rate(&finish(training)) > 0.9, "{name}");
    }
}

#[test]
fn a_resumed_training_leaves_the_files_of_one_that_never_stopped() {
    for method in TrainingMethod::ALL {
        let (rules, baseline) = match method.suits(small().into()) {
            true => (small().into(), Baseline::Perfect(small_solution(RuleSet::Finkel))),
            false => (GameName::Othello.standard(), Baseline::Greedy),
        };
        let finish = |mut training: Training| {
            while !training.progress().is_finished() {
                block_on(training.advance(&baseline)).unwrap();
            }
        };
        let folder = tempfile::tempdir().unwrap();
        let [whole, broken] = ["whole", "broken"].map(|name| folder.path().join(name));
        let [straight, mut stopped] = [&whole, &broken].map(|path| {
            let mut training = begin(TrainingPlan {
                rounds: 2,
                hidden: vec![8],
                ..TrainingPlan::new(method, rules, 3)
            });
            training.save_as(path).unwrap();
            training
        });
        finish(straight);
        block_on(stopped.advance(&baseline)).unwrap();
        stopped.save().unwrap();
        assert!(matches!(abandon(&broken), Err(TrainingError::Busy(_))));
        drop(stopped);
        assert_eq!(
            unfinished_in(folder.path())
                .map(|(path, progress)| (path, progress.unwrap().rounds))
                .collect::<Vec<_>>(),
            [(broken.clone(), 1)]
        );
        let mut resumed =
            Training::new(Checkpoint::of(&broken).unwrap(), Some(small_solution(RuleSet::Finkel)))
                .unwrap();
        resumed.resume_as(&broken).unwrap();
        finish(resumed);
        for ending in ["", CURVE] {
            assert_eq!(
                fs::read(beside(&whole, ending)).unwrap(),
                fs::read(beside(&broken, ending)).unwrap(),
                "{method:?}"
            );
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    }
}

#[test]
fn a_new_training_leaves_a_file_that_came_while_it_was_setting_up() {
    for ending in ["", CURVE] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new.agent.ron");
        Checkpoint::is_free(&path).unwrap();
        let state = Checkpoint::new(TrainingPlan::new(TrainingMethod::Q, small(), 3), Vec::new());
        let mut training = Training::new(state.unwrap(), None).unwrap();
        fs::write(beside(&path, ending), "mine").unwrap();
        assert!(matches!(training.save_as(&path), Err(TrainingError::Taken(_))));
        assert_eq!(fs::read_to_string(beside(&path, ending)).unwrap(), "mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn only_distil_is_shown_the_table() {
    for method in [TrainingMethod::Td, TrainingMethod::Q] {
        let plan =
            TrainingPlan { rounds: 1, hidden: vec![8], ..TrainingPlan::new(method, small(), 3) };
        let mut blind =
            Training::new(Checkpoint::new(plan.clone(), Vec::new()).unwrap(), None).unwrap();
        block_on(blind.advance(&Baseline::Greedy)).unwrap();
        assert_eq!(blind.agent(), finish(begin(plan)).agent());
    }
}

#[test]
fn a_checkpoint_and_an_agent_of_format_1_open_whole_and_go_on_for_each_way() {
    for method in TrainingMethod::ALL.into_iter().filter(|method| method.suits(small().into())) {
        let path = test_file(&format!("formats/trainings-1/{}.agent.ron", method.name()));
        let (agent, text) = AgentFile::load_with_text(&Disk, &path).unwrap();
        let mut training =
            Training::new(Checkpoint::of(&path).unwrap(), Some(small_solution(RuleSet::Finkel)))
                .unwrap();
        assert_eq!((training.agent().to_text(), training.agent()), (text, agent));
        let before = training.progress().rounds;
        block_on(training.advance(&Baseline::Greedy)).unwrap();
        assert!(before > 0 && training.progress().rounds == before + 1);
    }
}

/// A stored network or table means nothing if what it sees, or a position's key, is ever changed.
#[test]
fn the_shipped_learners_keep_their_strength() {
    for (name, least) in
        [("q", 0.495), ("td", 0.47), ("neuro", 0.44), ("distil", 0.49), ("distil-raw", 0.47)]
    {
        let mind: &Mind = &ur_agent(name).file.mind;
        let (rate, _) = block_on(Baseline::Perfect(small_solution(RuleSet::Finkel)).measure(
            small().into(),
            mind.clone(),
            Seed(1),
            500,
        ));
        assert!(rate > least, "{name} wins {rate}");
    }
}
