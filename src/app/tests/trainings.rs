use super::Bare;
use crate::{
    agents::library::HUMAN,
    app::{
        ga::{
            Control,
            trainer::Snapshot,
            trainings::{Request, Trainings},
        },
        intent::Intent,
        states::Screen,
    },
    archive::settings::Pace,
    games::ur::Ur,
    lab::training::{Learns, TrainingMethod, TrainingPlan, samples::Sample},
    storage::lock::FileLock,
};

impl Bare {
    fn trainer(&self) -> Option<&Snapshot> {
        self.get::<Trainings>().trainer.as_ref()?.shown.as_ref()
    }

    fn rounds(&self) -> u64 {
        self.trainer().map_or(0, |trainer| trainer.progress.rounds)
    }
}

#[test]
fn a_training_pauses_when_the_lab_is_left_and_goes_on_after_a_relaunch() {
    let (mut game, rules) = (Bare::new(), "finkel:2".parse().unwrap());
    game.send(Intent::ChooseRules(rules));
    game.ask(Intent::OpenSimulation);
    let plan = TrainingPlan {
        hidden: vec![8],
        rounds: 100_000,
        ..TrainingPlan::learning(Learns::Values, TrainingMethod::Td, rules, 0)
    };
    game.send(Control::Training(Request::Plan(plan.into())));
    game.send(Control::Training(Request::Start));
    game.until(|game| game.rounds() >= 2);
    game.ask(Intent::LeaveSimulation);
    let (rounds, path) = (game.rounds(), game.trainer().unwrap().path.clone().unwrap());

    let mut game = game.relaunch();
    game.ask(Intent::OpenSimulation);
    let listed = |game: &Bare| {
        game.get::<Trainings>()
            .unfinished
            .iter()
            .map(|(path, progress)| (path.clone(), progress.rounds))
            .collect::<Vec<_>>()
    };
    assert_eq!(listed(&game), [(path.clone(), rounds)]);
    // Here the last launch is in the same process, and its job may not have ended yet.
    game.until(|_| FileLock::take(&path).is_some());
    game.send(Control::Training(Request::Resume(path.clone(), rules)));
    game.until(|game| game.rounds() > rounds);
    for request in [Request::Stop, Request::Delete(path.clone())] {
        game.send(Control::Training(request));
        game.rest();
    }
    assert!(listed(&game).is_empty() && !path.exists() && game.problems().is_empty());
}

#[test]
fn a_double_is_bred_from_the_players_own_moves_and_needs_some() {
    let mut game = Bare::new();
    game.ask(Intent::BreedDouble);
    assert!(game.screen() == Screen::Simulation && game.get::<Trainings>().lacks_games);
    game.ask(Intent::LeaveSimulation);
    game.configure(|settings| settings.pace = Pace::Instant);
    game.start(Ur::default(), ["greedy", HUMAN]);
    game.play_out(|_| {});
    let own_choices = Sample::new(game.session(), 1).choices();
    game.ask(Intent::OpenMenu);
    game.send(Intent::BreedDouble);
    game.until(|game| game.trainer().is_some_and(|trainer| trainer.progress.is_finished()));
    let double = game.trainer().unwrap();
    assert!(
        double.agent.mind.genome().is_some() && double.choices.iter().sum::<usize>() == own_choices
    );
}
