//! Who plays each side. Either can be changed at any moment.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Intent, Notice, Screen, Step, preferences::Preferences, roster::Roster};
use crate::{
    ai::{library::Agent, ur::Mind},
    rules::ur::Side,
    store::settings::{HUMAN, Settings},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Players>();
    app.add_systems(OnExit(Screen::Loading), seat_remembered);
    app.add_systems(
        Update,
        (seat, follow_edits.run_if(resource_changed::<Roster>)).in_set(Step::Intents),
    );
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Controller {
    #[default]
    Person,
    Computer(Arc<Agent>),
}

impl Controller {
    pub fn agent(&self) -> Option<&Arc<Agent>> {
        match self {
            Self::Person => None,
            Self::Computer(agent) => Some(agent),
        }
    }

    pub fn mind(&self) -> Option<&Mind> {
        self.agent().map(|agent| &agent.file.mind)
    }

    pub fn name(&self) -> &str {
        self.agent().map_or(HUMAN, |agent| &agent.name)
    }

    fn named(name: &str, roster: &Roster) -> Option<Self> {
        if name == HUMAN {
            Some(Self::Person)
        } else {
            roster.get(name).cloned().map(Self::Computer)
        }
    }
}

#[derive(Resource, Default)]
pub struct Players([Controller; 2]);

impl Players {
    pub fn of(&self, side: Side) -> &Controller {
        &self.0[side.seat()]
    }

    /// The side of the one person at the table, who can then be called "you".
    pub fn lone_person(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| {
            self.of(side).agent().is_none() && self.of(side.other()).agent().is_some()
        })
    }

    /// What to call a side: "You", its agent's name, or its colour where nothing else tells the two apart.
    pub fn title(&self, side: Side) -> &str {
        let name = |side| self.of(side).agent().map(|agent| &*agent.file.name);
        if name(side) == name(side.other()) { side.name() } else { name(side).unwrap_or("You") }
    }
}

fn seat_remembered(
    mut players: ResMut<Players>,
    preferences: Res<Preferences>,
    roster: Res<Roster>,
    mut notices: MessageWriter<Notice>,
) {
    players.0 = Side::BOTH.map(|side| {
        let name = preferences.player(side);
        Controller::named(name, &roster).unwrap_or_else(|| {
            notices.write(Notice::problem(format!(
                "`{name}` last played {}, but is no longer among the agents.",
                side.name()
            )));
            Controller::named(Settings::default().player(side), &roster).unwrap_or_default()
        })
    });
}

fn seat(
    mut intents: MessageReader<Intent>,
    mut players: ResMut<Players>,
    roster: Res<Roster>,
    mut preferences: ResMut<Preferences>,
) {
    for intent in intents.read() {
        let Intent::Seat(side, controller) = intent else { continue };
        info!(side = side.name(), player = controller.name(), "seated");
        players.0[side.seat()] = controller.clone();
        // An agent straight from the simulation has no file to be found by next time.
        if Controller::named(controller.name(), &roster).is_some() {
            preferences.set_player(*side, controller.name());
        }
    }
}

/// Keeps a seated agent the same as its file.
fn follow_edits(mut players: ResMut<Players>, roster: Res<Roster>) {
    for side in Side::BOTH {
        if let Some(current) = Controller::named(players.of(side).name(), &roster)
            && current != *players.of(side)
        {
            players.0[side.seat()] = current;
        }
    }
}
