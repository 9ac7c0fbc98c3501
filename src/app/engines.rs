//! The outside engines that the user has added to the menu.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
};

use super::{
    intent::Intent,
    launch::Launch,
    preferences::Preferences,
    roster::Roster,
    save_queue::{SaveNotice, SaveQueue},
    signals::{Busy, Notice, take_finished},
    states::Step,
};
use crate::{
    agents::{Name, library::NamedAgent, player::engine_id},
    engine::{
        Conditions, Engine, EngineCommand,
        list::{EngineList, Opponent},
    },
    games::{GameName, Rules},
    storage::names::variations,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<EngineCheck>();
    app.add_systems(Startup, load)
        .add_systems(Update, (change, add_checked).chain().in_set(Step::Setup));
}

/// The trial run of an engine that is being added.
#[derive(Resource, Default)]
pub struct EngineCheck {
    task: Option<Task<anyhow::Result<Opponent>>>,
    /// Why the last one was not added.
    pub problem: Option<String>,
    pub added: u32,
}

impl EngineCheck {
    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }
}

fn as_agent(Opponent { name, game, command }: Opponent) -> (GameName, Arc<NamedAgent>) {
    let agent = Engine::new(&name, command, Conditions::of_process()).into();
    (game, Arc::new(NamedAgent { name: engine_id(&name), ..agent }))
}

fn load(launch: Res<Launch>, mut roster: ResMut<Roster>, mut notices: MessageWriter<Notice>) {
    match EngineList::of(&launch.folder) {
        Ok(list) => roster.engines = list.opponents.into_iter().map(as_agent).collect(),
        Err(error) => _ = notices.write(Notice::problem(format!("Skipped your engines: {error}"))),
    }
}

/// A command that names no protocol speaks UGI.
fn check(typed: &str, rules: Rules) -> anyhow::Result<Opponent> {
    let command: EngineCommand = if EngineCommand::is_meant(typed) {
        typed.parse()
    } else {
        format!("ugi:{typed}").parse()
    }?;
    let engine = Engine::start(None, command.clone(), None, (rules, Conditions::of_process()))?;
    // This leaves room for a number.
    let name = Name::trimmed(engine.name().chars().take(50).collect::<String>().trim());
    Ok(Opponent { name, game: rules.game(), command })
}

fn change(
    mut intents: MessageReader<Intent>,
    (launch, preferences): (Res<Launch>, Res<Preferences>),
    (mut checking, mut roster, mut saves): (ResMut<EngineCheck>, ResMut<Roster>, ResMut<SaveQueue>),
) {
    for intent in intents.read() {
        match intent {
            Intent::AddEngine(typed) if !checking.is_running() => {
                let (typed, rules) = (typed.clone(), preferences.rules());
                checking.problem = None;
                checking.task = Some(IoTaskPool::get().spawn(async move { check(&typed, rules) }));
            }
            Intent::DeleteAgent(id)
                if roster.engines.iter().any(|(_, agent)| agent.name == *id) =>
            {
                roster.engines.retain(|(_, agent)| agent.name != *id);
                let (folder, id) = (launch.folder.clone(), id.clone());
                saves.order(
                    folder.engines(),
                    SaveNotice::Asked("The engine is off the list.".into()),
                    move |_| {
                        EngineList::change(&folder, |list| {
                            list.opponents.retain(|known| engine_id(&known.name) != id)
                        })
                    },
                );
            }
            _ => {}
        }
    }
}

fn add_checked(
    launch: Res<Launch>,
    (mut checking, mut roster, mut saves): (ResMut<EngineCheck>, ResMut<Roster>, ResMut<SaveQueue>),
    mut busy: MessageWriter<Busy>,
) {
    if !checking.is_running() {
        return;
    }
    busy.write(Busy);
    match take_finished(&mut checking.task) {
        None => {}
        Some(Err(error)) => checking.problem = Some(format!("Not added: {error}.")),
        Some(Ok(mut opponent)) => {
            let is_free = |name: &String| {
                roster.engines.iter().all(|(_, agent)| agent.name != engine_id(name))
            };
            opponent.name =
                Name::trimmed(&variations(&opponent.name).find(is_free).unwrap_or_default());
            roster.engines.push(as_agent(opponent.clone()));
            checking.added += 1;
            let (folder, notice) =
                (launch.folder.clone(), SaveNotice::Asked(format!("{} is added.", opponent.name)));
            saves.order(folder.engines(), notice, move |_| {
                EngineList::change(&folder, |list| list.opponents.push(opponent))
            });
        }
    }
}
