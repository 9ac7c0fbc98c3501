//! The settings, read at launch and written whenever they change.

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
};

use super::{Busy, Intent, Launch, Notice, Step, take_finished};
use crate::store::{
    atomic::{self, WriteError},
    document::Document,
    log,
    settings::{Loaded, Settings},
};

pub fn plugin(app: &mut App) {
    let launch = app.world().resource::<Launch>();
    let Loaded { mut settings, problem, keep_file } = Settings::load(&launch.folder.settings());
    settings.rules = launch.rules.unwrap_or(settings.rules);
    let unwritable = log::failure()
        .map(|cause| Notice::Problem(format!("The game runs, but nothing can be saved: {cause}")));
    app.world_mut().write_message_batch(problem.map(Notice::problem).into_iter().chain(unwritable));
    if !keep_file {
        app.insert_resource(Saver { saved: settings.clone(), task: None, has_failed: false });
    }
    app.insert_resource(Preferences(settings));
    app.add_systems(
        Update,
        (choose.in_set(Step::Intents), save.run_if(resource_exists::<Saver>).in_set(Step::Setup)),
    );
}

#[derive(Resource, Deref, DerefMut)]
pub struct Preferences(Settings);

#[derive(Resource)]
struct Saver {
    saved: Settings,
    task: Option<Task<Result<(), WriteError>>>,
    has_failed: bool,
}

fn choose(mut intents: MessageReader<Intent>, mut preferences: ResMut<Preferences>) {
    for intent in intents.read() {
        match *intent {
            Intent::ChooseRules(rules) => preferences.rules = rules,
            Intent::ChoosePace(pace) => preferences.pace = pace,
            _ => {}
        }
    }
}

/// One write at a time, so that an older one cannot finish last.
fn save(
    mut commands: Commands,
    mut saver: ResMut<Saver>,
    preferences: Res<Preferences>,
    launch: Res<Launch>,
) {
    if let Some(Err(error)) = take_finished(&mut saver.task)
        && !std::mem::replace(&mut saver.has_failed, true)
    {
        commands.write_message(Notice::problem(format!(
            "Your choices will not be remembered: {error}"
        )));
    }
    if saver.task.is_none() && saver.saved != preferences.0 {
        saver.saved = preferences.0.clone();
        let (path, text) = (launch.folder.settings(), preferences.to_text());
        saver.task = Some(IoTaskPool::get().spawn(async move { atomic::replace(&path, &text) }));
    }
    if saver.task.is_some() {
        commands.write_message(Busy);
    }
}
