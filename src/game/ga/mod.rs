//! The GA plugin: the simulation's controls, and what becomes of its agents.

mod history;
mod run;

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
};

pub use self::run::{Run, Status};
use super::{Busy, Intent, Launch, Notice, Screen, Step, preferences::Preferences, take_finished};
use crate::{
    ai::{
        AgentFile, Name,
        library::{self, Agent, UserFile},
    },
    archive::Controller,
    lab::{
        evolve::{Method, Recipe, Settings},
        fresh_seed,
    },
    rules::ur::{Side, Ur},
    store::atomic::WriteError,
};

/// No file can have this name.
const UNSAVED: &str = "simulation/champion";

pub fn plugin(app: &mut App) {
    app.add_message::<Control>().init_resource::<Simulation>().init_resource::<Saving>();
    app.add_systems(OnEnter(Screen::Simulation), adopt_rules)
        .add_systems(OnExit(Screen::Simulation), pause);
    app.add_systems(
        Update,
        (control, adopt_champion, advance, report_save).chain().before(Step::Intents),
    );
}

#[derive(Message, Clone, Debug)]
pub enum Control {
    /// Resumes the run, or begins a new one if it is over.
    Start,
    Pause,
    /// Breeds one generation.
    Step,
    Stop,
    /// For the next run.
    Plan(Plan),
    /// In generations a second; `None` is uncapped.
    Speed(Option<f64>),
    /// Shows an earlier generation, or with `None` follows the latest.
    LookBack(Option<u64>),
    /// Saves the shown generation's champion to the data folder.
    Save(Name),
    /// Starts a game against it.
    Challenge(Name),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub rules: Ur,
    pub settings: Settings,
    /// `None` for a fresh one each run.
    pub seed: Option<u64>,
}

#[derive(Resource)]
pub struct Simulation {
    pub plan: Plan,
    pub speed: Option<f64>,
    pub run: Option<Run>,
}

impl Default for Simulation {
    fn default() -> Self {
        let plan = Plan { rules: Ur::default(), settings: Method::default().preset(), seed: None };
        Self { plan, speed: None, run: None }
    }
}

impl Simulation {
    pub fn status(&self) -> Option<Status> {
        self.run.as_ref().map(|run| run.status)
    }

    /// The run that can go on, which is a new one if the last is over.
    fn live_run(&mut self, notices: &mut MessageWriter<Notice>) -> Option<&mut Run> {
        if self.run.as_ref().is_none_or(Run::is_over) {
            let Plan { rules, settings, seed } = self.plan;
            let seed = seed.unwrap_or_else(fresh_seed);
            let run = Run::new(Recipe::new(rules, settings, seed));
            self.run = Some(
                run.map_err(|invalid| {
                    notices.write(Notice::problem(format!("Cannot start: {invalid}")))
                })
                .ok()?,
            );
            info!(%rules, method = settings.method.name(), seed, "a simulation has begun");
        }
        self.run.as_mut()
    }

    fn champion(&self, name: &Name) -> Option<(AgentFile, Ur)> {
        let run = self.run.as_ref()?;
        Some((run.recipe.champion(name.clone(), run.shown()?), run.recipe.rules))
    }
}

#[derive(Resource, Default)]
struct Saving(Option<Task<Result<UserFile, WriteError>>>);

fn adopt_rules(
    mut simulation: ResMut<Simulation>,
    preferences: Res<Preferences>,
    launch: Res<Launch>,
) {
    if simulation.run.is_none() {
        simulation.plan.rules = preferences.rules;
        simulation.plan.seed =
            simulation.plan.seed.or(launch.is_seed_chosen.then_some(launch.seed));
    }
}

fn pause(mut simulation: ResMut<Simulation>) {
    if let Some(run) = &mut simulation.run {
        run.pause();
    }
}

fn control(
    mut controls: MessageReader<Control>,
    mut simulation: ResMut<Simulation>,
    mut notices: MessageWriter<Notice>,
) {
    for control in controls.read() {
        match (control, &mut simulation.run) {
            (Control::Start, _) => _ = simulation.live_run(&mut notices).map(Run::resume),
            (Control::Step, _) => _ = simulation.live_run(&mut notices).map(Run::step),
            (Control::Pause, Some(run)) => run.pause(),
            (Control::Stop, Some(run)) if !run.is_over() => run.end(Status::Stopped),
            (&Control::LookBack(number), Some(run)) => run.looking_back = number,
            (&Control::Plan(plan), _) => simulation.plan = plan,
            (&Control::Speed(speed), _) => simulation.speed = speed,
            _ => {}
        }
    }
}

fn adopt_champion(
    mut controls: MessageReader<Control>,
    simulation: Res<Simulation>,
    launch: Res<Launch>,
    mut saving: ResMut<Saving>,
    mut intents: MessageWriter<Intent>,
) {
    for control in controls.read() {
        let (Control::Save(name) | Control::Challenge(name)) = control else { continue };
        let Some((file, rules)) = simulation.champion(name) else { continue };
        if let Control::Save(_) = control {
            let folder = launch.folder.clone();
            saving.0.get_or_insert_with(|| {
                IoTaskPool::get().spawn(async move { library::save(&folder, &file) })
            });
        } else {
            let champion = Controller::Computer(Arc::new(Agent { name: UNSAVED.into(), file }));
            let seats =
                [Intent::Seat(Side::Light, Controller::Person), Intent::Seat(Side::Dark, champion)];
            intents.write_batch(
                seats.into_iter().chain([Intent::ChooseRules(rules), Intent::NewGame]),
            );
        }
    }
}

fn advance(
    mut simulation: ResMut<Simulation>,
    time: Res<Time<Real>>,
    mut was_running: Local<bool>,
    mut busy: MessageWriter<Busy>,
) {
    let speed = simulation.speed;
    let Some(run) = &mut simulation.run else { return };
    // The wait before a click on Start is not time that the run has had.
    run.advance(if *was_running { time.delta() } else { default() }, speed);
    *was_running = run.status == Status::Running;
    if run.is_settling() {
        busy.write(Busy);
    }
}

fn report_save(mut commands: Commands, mut saving: ResMut<Saving>) {
    match take_finished(&mut saving.0) {
        Some(Ok(UserFile { name, path })) => {
            info!(path = %path.display(), "saved an agent");
            commands.write_message(Notice::Done(format!(
                "Saved as `{name}`. It is now among your agents in the menu."
            )));
            commands.write_message(Intent::LookInFolder);
        }
        Some(Err(error)) => {
            _ = commands.write_message(Notice::problem(format!("The agent is not saved: {error}")))
        }
        None if saving.0.is_some() => _ = commands.write_message(Busy),
        None => {}
    }
}
