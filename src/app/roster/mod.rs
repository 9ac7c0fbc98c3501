//! The agents that the menu offers. The user's are loaded as assets one by one, so a broken file costs only itself.

mod source;

use std::{collections::HashMap, sync::Arc};

use bevy::{
    asset::LoadState,
    prelude::*,
    tasks::{IoTaskPool, Task},
};
use bevy_common_assets::ron::RonAssetPlugin;
use serde::Deserialize;

use super::{
    intent::Intent,
    launch::Launch,
    save_queue::{SaveNotice, SaveQueue},
    signals::{Busy, Notice, take_finished},
    states::{Pause, Screen, Step},
};
use crate::{
    agents::{
        AgentFile, characters,
        library::{self, NamedAgent, UserFile},
    },
    games::{GameName, Rules},
};

pub use self::source::register_source;

pub fn plugin(app: &mut App) {
    app.add_plugins(RonAssetPlugin::<AgentAsset>::new(&["agent.ron"]));
    app.init_resource::<Roster>().insert_resource(Search { is_due: true, task: None });

    app.add_systems(OnEnter(Screen::Menu), look_again)
        .add_systems(OnEnter(Pause::Paused), look_again);
    app.add_systems(
        Update,
        (change_files, search_data_folder, collect_loaded).chain().in_set(Step::Setup),
    );
}

#[derive(Asset, TypePath, Deserialize)]
#[serde(transparent)]
struct AgentAsset(AgentFile);

#[derive(Resource, Default)]
pub struct Roster {
    /// A file that has changed since it was seen is loaded again.
    own: Vec<(UserFile, Slot)>,
    /// Whether every file that was asked for has been read.
    pub is_ready: bool,
    /// Each plays the game that it was added for.
    pub(super) engines: Vec<(GameName, Arc<NamedAgent>)>,
}

enum Slot {
    Loading { name: String, handle: Handle<AgentAsset> },
    Ready(Arc<NamedAgent>),
    Broken(String),
}

impl Slot {
    fn agent(&self) -> Option<&Arc<NamedAgent>> {
        if let Self::Ready(agent) = self { Some(agent) } else { None }
    }
}

impl Roster {
    pub fn own_for(&self, rules: Rules) -> impl Iterator<Item = &Arc<NamedAgent>> {
        self.own
            .iter()
            .filter_map(|(_, slot)| slot.agent())
            .filter(move |agent| agent.file.plays(rules))
    }

    pub fn engines_for(&self, game: GameName) -> impl Iterator<Item = &Arc<NamedAgent>> {
        self.engines.iter().filter(move |(own, _)| *own == game).map(|(_, agent)| agent)
    }

    /// The user's first, and then the built-in ones and the characters.
    pub fn all_for(&self, rules: Rules) -> Vec<Arc<NamedAgent>> {
        let built_in =
            library::built_in_for(rules.game()).into_iter().filter(|agent| agent.file.plays(rules));
        let characters = characters::NAMES
            .iter()
            .filter_map(|name| characters::at(rules, name, characters::BRED));
        self.own_for(rules).cloned().chain(built_in).chain(characters).collect()
    }

    pub fn get(&self, game: GameName, name: &str) -> Option<Arc<NamedAgent>> {
        library::built_in(game, name)
            .or_else(|| {
                self.own_for(game.standard())
                    .chain(self.engines_for(game))
                    .find(|agent| agent.name == name)
                    .cloned()
            })
            .or_else(|| characters::named(game.standard(), name))
    }

    /// What is wrong with each file that was skipped.
    pub fn broken(&self) -> impl Iterator<Item = &str> {
        self.slots()
            .filter_map(|slot| if let Slot::Broken(why) = slot { Some(why.as_str()) } else { None })
    }

    fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.own.iter().map(|(_, slot)| slot)
    }

    fn is_loading(&self) -> bool {
        self.slots().any(|slot| matches!(slot, Slot::Loading { .. }))
    }
}

#[derive(Resource)]
struct Search {
    is_due: bool,
    task: Option<Task<Vec<UserFile>>>,
}

fn look_again(mut search: ResMut<Search>) {
    search.is_due = true;
}

fn change_files(
    mut intents: MessageReader<Intent>,
    (roster, launch): (Res<Roster>, Res<Launch>),
    (mut saves, mut search): (ResMut<SaveQueue>, ResMut<Search>),
) {
    for intent in intents.read() {
        let (Intent::RenameAgent(name, _) | Intent::DeleteAgent(name)) = intent else { continue };
        let Some((file, _)) = roster.own.iter().find(|(file, _)| file.name == *name) else {
            continue;
        };
        let (folder, path) = (launch.folder.clone(), file.path.clone());
        if let Intent::RenameAgent(_, title) = intent.clone() {
            let notice = SaveNotice::Asked(format!("It is now called {title}."));
            saves.order(path, notice, move |path| library::retitle(&folder, path, title));
        } else {
            let notice = SaveNotice::Asked("The agent is deleted.".into());
            saves.order(path, notice, move |path| folder.storage().remove(path));
        }
        search.is_due = true;
    }
}

fn search_data_folder(
    mut intents: MessageReader<Intent>,
    mut search: ResMut<Search>,
    mut roster: ResMut<Roster>,
    (launch, saves): (Res<Launch>, Res<SaveQueue>),
    server: Res<AssetServer>,
) {
    search.is_due |=
        intents.read().filter(|intent| matches!(intent, Intent::LookInFolder)).count() > 0;
    if let Some(files) = take_finished(&mut search.task) {
        let mut known: HashMap<_, _> =
            roster.own.drain(..).map(|known| (known.0.path.clone(), known)).collect();
        let place = |file: UserFile| match known.remove(&file.path).filter(|(old, _)| *old == file)
        {
            Some(unchanged) => unchanged,
            None => {
                let handle = server.load(source::asset_path(&launch.folder, &file.path));
                let name = file.name.clone();
                (file, Slot::Loading { name, handle })
            }
        };
        roster.own = files.into_iter().map(place).collect();
    }
    // While a handle lives, the server would answer for an edited file from memory.
    if search.is_due && search.task.is_none() && !roster.is_loading() && saves.is_idle() {
        let folder = launch.folder.clone();
        *search = Search {
            is_due: false,
            task: Some(IoTaskPool::get().spawn(async move { library::user_files(&folder) })),
        };
    }
}

fn collect_loaded(
    mut commands: Commands,
    mut roster: ResMut<Roster>,
    (server, assets): (Res<AssetServer>, Res<Assets<AgentAsset>>),
    search: Res<Search>,
) {
    let is_ready = !(search.is_due || search.task.is_some() || roster.is_loading());
    roster.bypass_change_detection().is_ready = is_ready;
    if is_ready {
        return;
    }
    commands.write_message(Busy);
    for (_, slot) in &mut roster.own {
        let Slot::Loading { name, handle } = &*slot else { continue };
        if let Some(AgentAsset(file)) = assets.get(handle) {
            *slot = Slot::Ready(Arc::new(NamedAgent { name: name.clone(), file: file.clone() }));
        } else if let LoadState::Failed(error) = server.load_state(handle) {
            let why = source::explain(&error);
            commands.write_message(Notice::problem(format!("Skipped an agent: {why}")));
            *slot = Slot::Broken(why);
        }
    }
}
