//! The GA plugin: the lab's runs, its trainings, its editor and its tournament.

pub mod adoption;
mod best;
mod curve;
pub mod editor;
pub mod exhibition;
mod run;
pub mod saved_runs;
mod simulation;
pub mod tournament;
pub mod trainer;
pub mod trainings;

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    launch::Launch,
    preferences::Preferences,
    signals::{Busy, Notice},
    states::{Screen, Step},
};
use crate::lab::runs::{Goal, RunConfig};

pub use self::{
    curve::Curve,
    run::{Run, Status},
    simulation::{Plan, Simulation, Speed},
};

pub fn plugin(app: &mut App) {
    app.add_message::<Control>().init_resource::<Simulation>();
    app.add_message::<saved_runs::Request>().init_resource::<saved_runs::SavedRuns>();
    app.add_message::<trainings::Request>().init_resource::<trainings::Trainings>();
    app.add_message::<editor::Request>().init_resource::<editor::Editor>();
    app.add_message::<tournament::Request>().init_resource::<tournament::LabTournament>();
    app.add_message::<adoption::Request>().init_resource::<exhibition::Exhibition>();
    app.add_systems(OnEnter(Screen::Simulation), (adopt_rules, saved_runs::mark_stale));
    app.add_systems(OnExit(Screen::Simulation), (pause, trainings::leave));
    let evolving = (control, advance, exhibition::play, saved_runs::update).chain();
    let training = (trainings::handle_requests, trainings::update).chain();
    let all = (evolving, training, editor::update, tournament::update, adoption::adopt);
    app.add_systems(Update, all.chain().before(Step::Intents));
}

#[derive(Message, Clone, Debug)]
pub enum Control {
    /// Begins a new run for the plan's game and rules, and leaves the rest of the plan as it is.
    Begin(Goal),
    /// Resumes the run, or begins a new one by the plan if it is over.
    Start,
    Pause,
    /// Breeds one generation.
    Step,
    Stop,
    /// Opens a saved run. Given a generation number, it also resumes the run, to end there.
    Open(PathBuf, Box<RunConfig>, Option<u64>),
    /// Replaces the plan for the next run.
    Plan(Box<Plan>),
    Speed(Speed),
    /// Shows an earlier generation, or with `None` follows the latest.
    LookBack(Option<u64>),
    /// Sets whether the exhibition game between the two best goes on while the run is at rest.
    Watch(bool),
    Adopt(adoption::Request),
    SavedRuns(saved_runs::Request),
    Training(trainings::Request),
    Editor(editor::Request),
    Tournament(tournament::Request),
}

fn adopt_rules(
    mut simulation: ResMut<Simulation>,
    preferences: Res<Preferences>,
    launch: Res<Launch>,
    mut has_been_here: Local<bool>,
) {
    let rules = preferences.rules();
    if simulation.run.is_none() || rules.game() != simulation.plan.config.rules.game() {
        simulation.plan.config.set_rules(rules);
    }
    if !std::mem::replace(&mut *has_been_here, true) && launch.is_seed_chosen {
        (simulation.plan.config.seed, simulation.plan.is_seed_fixed) = (launch.seed, true);
    }
}

fn pause(mut simulation: ResMut<Simulation>) {
    if let Some(run) = &mut simulation.run {
        run.pause();
    }
}

/// Carries out the controls of the run, and passes the rest on to the systems that they are for.
fn control(
    mut controls: MessageReader<Control>,
    mut simulation: ResMut<Simulation>,
    launch: Res<Launch>,
    mut exhibition: ResMut<exhibition::Exhibition>,
    mut commands: Commands,
) {
    for control in controls.read() {
        match (control, &mut simulation.run) {
            (Control::Begin(goal), _) => {
                let config = goal.config(simulation.plan.config.rules, 0);
                simulation.begin(config, &launch).resume()
            }
            (Control::Start, _) => simulation.live_run(&launch).resume(),
            (Control::Step, _) => simulation.live_run(&launch).step(),
            (Control::Pause, Some(run)) => run.pause(),
            (Control::Stop, Some(run)) if !run.is_over() => run.end(Status::Stopped),
            (Control::Open(path, config, generations), run) => {
                // The last run may be this very one, and must unlock its folder first.
                let last = run.take().and_then(Run::shut_down);
                let (config, data) = (RunConfig::clone(config), launch.folder.clone());
                let run = run.insert(Run::open(path.clone(), config, *generations, data, last));
                if generations.is_some() {
                    run.resume();
                }
            }
            (&Control::LookBack(number), Some(run)) => run.looking_back = number,
            (Control::Plan(plan), _) => simulation.plan = Plan::clone(plan),
            (&Control::Speed(speed), _) => simulation.speed = speed,
            (Control::Adopt(request), _) => _ = commands.write_message(request.clone()),
            (&Control::Watch(is_watched), _) => exhibition.is_watched = is_watched,
            (Control::SavedRuns(request), _) => _ = commands.write_message(request.clone()),
            (Control::Training(request), _) => _ = commands.write_message(request.clone()),
            (Control::Editor(request), _) => _ = commands.write_message(request.clone()),
            (Control::Tournament(request), _) => _ = commands.write_message(request.clone()),
            _ => {}
        }
    }
}

fn advance(
    mut simulation: ResMut<Simulation>,
    time: Res<Time<Real>>,
    mut was_running: Local<bool>,
    (mut busy, mut notices): (MessageWriter<Busy>, MessageWriter<Notice>),
) {
    let speed = simulation.speed;
    let Some(run) = &mut simulation.run else { return };
    // The wait before a click on Start is not time that the run has had.
    let problems = run.advance(if *was_running { time.delta() } else { default() }, speed);
    notices.write_batch(problems.into_iter().map(Notice::problem));
    run.measure();
    *was_running = run.status == Status::Running;
    if run.is_settling() {
        busy.write(Busy);
    }
    simulation.run.take_if(|run| run.is_over() && run.latest().is_none() && !run.is_settling());
}
