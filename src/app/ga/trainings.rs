//! The lab's trainings: the next, the current one, and those that were left unfinished.

use std::path::PathBuf;

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
};

use super::{simulation::Simulation, trainer::Trainer};
use crate::{
    app::{
        history::Archive,
        intent::Intent,
        launch::Launch,
        preferences::Preferences,
        signals::{Busy, Notice, take_finished},
        solutions::Solutions,
        states::Screen,
    },
    games::{Rules, ur::solve::Solution},
    jobs::training::Beginning,
    lab::training::{
        self, Progress, TrainingMethod, TrainingPlan,
        samples::{FEWEST_CHOICES, Sample, own_play},
    },
    storage::names::dated,
};

#[derive(Message, Clone, Debug)]
pub enum Request {
    /// Replaces the next training's plan. The rules and the seed still come from the lab's plan.
    Plan(Box<TrainingPlan>),
    /// Resumes the training, or begins a new one if it is over.
    Start,
    Pause,
    /// Stops the training, which stays in the list of unfinished ones.
    Stop,
    Resume(PathBuf, Rules),
    Delete(PathBuf),
}

type Listing = (Vec<(PathBuf, Progress)>, Vec<String>);

#[derive(Resource)]
pub struct Trainings {
    pub plan: TrainingPlan,
    pub trainer: Option<Trainer>,
    /// The unfinished trainings, the latest first, each with the path of its agent.
    pub unfinished: Vec<(PathBuf, Progress)>,
    pub broken: Vec<String>,
    /// Whether the last double (an imitation of the player) had too few moves to learn from.
    pub lacks_games: bool,
    /// How many times a double has been asked for.
    pub doubles: u64,
    listing: Option<Task<Listing>>,
    is_list_stale: bool,
}

impl Default for Trainings {
    fn default() -> Self {
        let plan = TrainingPlan::new(TrainingMethod::Td, Rules::default(), 1);
        Self {
            plan,
            trainer: None,
            unfinished: Vec::new(),
            broken: Vec::new(),
            lacks_games: false,
            doubles: 0,
            listing: None,
            is_list_stale: true,
        }
    }
}

impl Trainings {
    pub fn is_running(&self) -> bool {
        self.trainer.as_ref().is_some_and(|trainer| trainer.is_running)
    }

    /// Begins a training, which is saved in `folder` if one is given.
    fn begin(
        &mut self,
        plan: TrainingPlan,
        archive: &Archive,
        solutions: &Solutions,
        folder: Option<PathBuf>,
    ) {
        info!(rules = %plan.rules, method = plan.method.name(), plan.seed, "a training has begun");
        let imitates = plan.method == TrainingMethod::Imitate;
        let samples = if imitates { own_play(&archive.history, plan.rules) } else { Vec::new() };
        self.lacks_games =
            imitates && samples.iter().map(Sample::choices).sum::<usize>() < FEWEST_CHOICES;
        if self.lacks_games {
            return self.trainer = None;
        }
        let (rules, place) =
            (plan.rules, folder.map(|folder| folder.join(dated(plan.method.name()))));
        let beginning = Beginning::New(Box::new(plan), samples, place);
        self.trainer = Some(Trainer::new(rules, solutions.of(rules), beginning));
    }

    fn resume(&mut self, path: PathBuf, rules: Rules, solution: Option<&Solution>) {
        self.trainer = Some(Trainer::new(rules, solution, Beginning::Saved(path)));
    }

    /// Lists the unfinished trainings in a task, after deleting `to_delete`.
    fn list(&mut self, folder: PathBuf, to_delete: Option<PathBuf>) {
        self.is_list_stale = false;
        self.listing = Some(IoTaskPool::get().spawn(async move {
            let mut listing = Listing::default();
            let failure = to_delete.and_then(|path| training::abandon(&path).err());
            listing.1.extend(failure.as_ref().map(ToString::to_string));
            for (path, progress) in training::unfinished_in(&folder) {
                match progress {
                    Ok(progress) => listing.0.insert(0, (path, progress)),
                    Err(error) => listing.1.push(error.to_string()),
                }
            }
            listing
        }));
    }
}

pub(super) fn handle_requests(
    mut trainings: ResMut<Trainings>,
    (mut requests, mut intents): (MessageReader<Request>, MessageReader<Intent>),
    (simulation, preferences, launch): (Res<Simulation>, Res<Preferences>, Res<Launch>),
    (archive, solutions): (Res<Archive>, Res<Solutions>),
) {
    let rules = simulation.plan.config.rules;
    if trainings.plan.rules.game() != rules.game() {
        let method = Some(trainings.plan.method)
            .filter(|method| method.suits(rules))
            .unwrap_or(TrainingMethod::Td);
        trainings.plan = TrainingPlan::new(method, rules, trainings.plan.seed);
    }
    if intents.read().filter(|intent| matches!(intent, Intent::BreedDouble)).count() > 0 {
        let rules = preferences.rules();
        let plan = TrainingPlan::new(TrainingMethod::Imitate, rules, simulation.plan.next_seed());
        (trainings.plan, trainings.doubles) = (plan.clone(), trainings.doubles + 1);
        trainings.begin(plan, &archive, &solutions, None);
    }
    for request in requests.read() {
        match (request, trainings.trainer.as_mut().filter(|trainer| !trainer.is_over())) {
            (Request::Plan(plan), _) => trainings.plan = TrainingPlan::clone(plan),
            (Request::Start, Some(trainer)) => trainer.is_running = true,
            (Request::Start, None) => {
                let (seed, folder) = (simulation.plan.next_seed(), Some(launch.folder.trainings()));
                let plan = TrainingPlan { rules, seed, ..trainings.plan.clone() };
                trainings.begin(plan, &archive, &solutions, folder);
            }
            (Request::Pause, Some(trainer)) => trainer.is_running = false,
            (Request::Stop, Some(trainer)) => {
                (trainer.is_running, trainer.is_stopped) = (false, true)
            }
            (Request::Resume(path, rules), _) => {
                trainings.resume(path.clone(), *rules, solutions.of(*rules))
            }
            (Request::Delete(path), _) => {
                trainings.list(launch.folder.trainings(), Some(path.clone()))
            }
            (Request::Pause | Request::Stop, None) => {}
        }
    }
}

pub(super) fn update(
    mut trainings: ResMut<Trainings>,
    (solutions, launch, screen): (Res<Solutions>, Res<Launch>, Res<State<Screen>>),
    (mut busy, mut notices): (MessageWriter<Busy>, MessageWriter<Notice>),
) {
    let trainings = &mut *trainings;
    if let Some(trainer) = &mut trainings.trainer {
        trainings.is_list_stale |=
            trainer.poll(solutions.of(trainer.rules), |notice| _ = notices.write(notice));
        if trainer.is_settling() {
            busy.write(Busy);
        }
    }
    if let Some(listing) = take_finished(&mut trainings.listing) {
        (trainings.unfinished, trainings.broken) = listing;
    }
    if trainings.is_list_stale && trainings.listing.is_none() && **screen == Screen::Simulation {
        trainings.list(launch.folder.trainings(), None);
    }
    if trainings.listing.is_some() {
        busy.write(Busy);
    }
}

pub(super) fn leave(mut trainings: ResMut<Trainings>) {
    trainings.trainer.iter_mut().for_each(|trainer| trainer.is_running = false);
    trainings.is_list_stale = true;
}
