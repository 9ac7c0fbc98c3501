//! The settings, read at launch and written whenever they change.

use bevy::prelude::*;

use super::{
    intent::Intent,
    launch::Launch,
    save_queue::{SaveNotice, SaveQueue},
    signals::Notice,
    states::Step,
};
use crate::archive::settings::{Loaded, Settings};

pub fn plugin(app: &mut App) {
    let launch = app.world().resource::<Launch>();
    let Loaded { mut settings, problem, keep_file } = Settings::open(&launch.folder);
    settings.game = launch.game.unwrap_or(settings.game);
    launch.rules.into_iter().for_each(|rules| settings.choose_rules(rules));
    #[cfg(target_family = "wasm")]
    let failure: Option<&str> = None;
    #[cfg(not(target_family = "wasm"))]
    let failure = crate::storage::log::failure();
    let unwritable = failure
        .map(|cause| Notice::Problem(format!("The game runs, but nothing can be saved: {cause}")));
    app.world_mut().write_message_batch(problem.map(Notice::problem).into_iter().chain(unwritable));
    if !keep_file {
        app.insert_resource(Saved(settings.clone()));
    }
    app.insert_resource(Preferences(settings));
    app.add_systems(
        Update,
        (choose.in_set(Step::Intents), save.run_if(resource_exists::<Saved>).in_set(Step::Saving)),
    );
}

#[derive(Resource, Deref, DerefMut)]
pub struct Preferences(Settings);

#[derive(Resource)]
struct Saved(Settings);

pub(super) fn choose(mut intents: MessageReader<Intent>, mut preferences: ResMut<Preferences>) {
    for intent in intents.read() {
        match intent {
            &Intent::ChooseRules(rules) => preferences.choose_rules(rules),
            &Intent::Resized(size) => preferences.window = Some(size),
            Intent::Configure(settings) => preferences.0 = Settings::clone(settings),
            _ => {}
        }
    }
}

/// Waits for the saves, so that a slider being dragged does not queue a write a frame.
fn save(
    mut saved: ResMut<Saved>,
    preferences: Res<Preferences>,
    launch: Res<Launch>,
    mut saves: ResMut<SaveQueue>,
) {
    if saved.0 != preferences.0 && saves.is_idle() {
        let (before, after) =
            (std::mem::replace(&mut saved.0, preferences.0.clone()), preferences.0.clone());
        let notice = SaveNotice::Unasked("Your choices will not be remembered");
        let folder = launch.folder.clone();
        saves.order(folder.settings(), notice, move |_| after.save_changes(&before, &folder));
    }
}
