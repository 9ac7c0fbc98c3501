//! What becomes of an agent from the lab: it is saved, and then played if that was asked for.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task},
};

use crate::{
    agents::{
        AgentFile, Name, Player,
        library::{self, NamedAgent, UserFile},
    },
    app::{
        intent::Intent,
        launch::Launch,
        online::OnlineIntent,
        roster::Roster,
        signals::{Busy, Notice, take_finished},
    },
    games::Rules,
    rules::Game,
    storage::atomic::WriteError,
};

/// No file can have this name.
pub const UNSAVED: &str = "simulation/champion";

#[derive(Message, Clone, Debug)]
pub enum Request {
    Save(Box<AgentFile>),
    /// It is saved first, unless it has been, so that it is still the opponent at the next launch.
    Play(Box<AgentFile>, Rules),
    /// Sends it to the arena of the server that the player is on.
    Enter(Box<AgentFile>, Rules),
}

/// Also gives the agent back, with the rules to play it under.
type Saving = Task<(Result<UserFile, WriteError>, AgentFile, Option<Rules>)>;

pub(super) fn adopt(
    mut commands: Commands,
    mut requests: MessageReader<Request>,
    mut intents: MessageWriter<Intent>,
    (launch, roster): (Res<Launch>, Res<Roster>),
    mut saving: Local<Option<Saving>>,
) {
    for request in requests.read() {
        let (file, rules) = match request {
            Request::Save(file) => (file, None),
            Request::Play(file, rules) => (file, Some(*rules)),
            Request::Enter(file, rules) => {
                intents.write(OnlineIntent::Enter(file.clone(), *rules).into());
                continue;
            }
        };
        let saved = rules.and_then(|rules| {
            Some((roster.own_for(rules).find(|own| own.file.mind == file.mind)?, rules))
        });
        if let Some((agent, rules)) = saved {
            intents.write_batch(game_against(Arc::clone(agent), rules));
        } else if saving.is_none() {
            let (folder, file) = (
                launch.folder.clone(),
                AgentFile { name: unused_title(file, &roster), ..*file.clone() },
            );
            *saving = Some(
                IoTaskPool::get()
                    .spawn(async move { (library::save(&folder, &file), file, rules) }),
            );
        }
    }
    if saving.is_some() {
        commands.write_message(Busy);
    }
    let Some((saved, file, rules)) = take_finished(&mut saving) else { return };
    let name = match saved {
        Ok(UserFile { name, path, .. }) => {
            info!(path = %path.display(), "saved an agent");
            commands.write_message(Notice::Done(format!(
                "{} is now among the opponents, under Yours.",
                file.name
            )));
            intents.write(Intent::LookInFolder);
            name
        }
        Err(error) => {
            commands.write_message(Notice::problem(format!("The agent is not saved: {error}")));
            UNSAVED.into()
        }
    };
    if let Some(rules) = rules {
        intents.write_batch(game_against(Arc::new(NamedAgent { name, file }), rules));
    }
}

/// The agent's name, with a number if another of the user's has it.
fn unused_title(file: &AgentFile, roster: &Roster) -> Name {
    let rules = file.game().map_or(Rules::default(), |game| game.standard());
    let stem: String = file.name.chars().take(55).collect();
    let mut titles = [file.name.clone()]
        .into_iter()
        .chain((2..).map(|number| Name::trimmed(&format!("{stem} {number}"))));
    titles
        .find(|title| roster.own_for(rules).all(|own| own.file.name != *title))
        .unwrap_or(file.name.clone())
}

fn game_against(agent: Arc<NamedAgent>, rules: Rules) -> impl Iterator<Item = Intent> {
    let player =
        move |seat| if seat == 0 { Player::person() } else { Player::Agent(Arc::clone(&agent)) };
    let seats = (0..rules.seats()).map(move |seat| Intent::Seat(seat, player(seat)));
    [Intent::ChooseRules(rules)].into_iter().chain(seats).chain([Intent::NewGame])
}
