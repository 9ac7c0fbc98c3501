//! The game by the pure rules, and the start of a new one.

use bevy::prelude::*;

use super::{
    Intent, Launch, Pause, Phase, Screen, Step,
    board::{self, OnTable},
    preferences::Preferences,
    turn::Turn,
};
use crate::{
    lab::playout::Chance,
    rules::{
        Game,
        chance::{Seed, Stream},
        ur::{Effect, Move, Moves, Position, Side, Ur},
    },
};

pub fn plugin(app: &mut App) {
    let rules = app.world().resource::<Preferences>().rules;
    let seed = app.world().resource::<Launch>().seed;
    app.insert_resource(Table::new(rules, seed, 0)).add_message::<TableLaid>();
    app.add_systems(Update, lay_table.in_set(Step::Setup));
}

/// The table has been cleared and laid afresh.
#[derive(Message)]
pub struct TableLaid;

/// One roll, and what was done with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    pub side: Side,
    pub roll: u8,
    pub chosen: Move,
    pub effect: Effect,
}

#[derive(Resource)]
pub struct Table {
    pub rules: Ur,
    /// It changes when a move has been carried out in full.
    pub position: Position,
    /// From the throw until it has been played.
    pub roll: Option<u8>,
    pub history: Vec<Play>,
    pub(super) dice: Stream,
    pub(super) minds: [Stream; 2],
}

impl Table {
    fn new(rules: Ur, seed: u64, earlier_games: u64) -> Self {
        // Even numbers only, because the games of a pair share their dice.
        let chance = Chance::of_game(Seed(seed), 2 * earlier_games);
        Self {
            rules,
            position: rules.start(),
            roll: None,
            history: Vec::new(),
            dice: chance.dice(),
            minds: Side::BOTH.map(|side| chance.mind(side.seat())),
        }
    }

    pub fn moves(&self) -> Option<Moves> {
        Some(self.rules.moves(&self.position, self.roll?))
    }

    pub fn effect(&self, chosen: Move) -> Effect {
        self.rules.effect(&self.position, chosen)
    }

    /// The latest unbroken run of one side's plays.
    pub fn last_turn(&self) -> &[Play] {
        self.history.chunk_by(|a, b| a.side == b.side).next_back().unwrap_or_default()
    }

    pub(super) fn play(&mut self, chosen: Move) {
        let Some(roll) = self.roll.take() else { return };
        self.history.push(Play {
            side: self.position.turn(),
            roll,
            chosen,
            effect: self.effect(chosen),
        });
        self.position = self.rules.play(&self.position, chosen);
        debug!(roll, from = chosen.from(), position = %self.position, "played");
    }
}

/// Starts a game when asked, and on the first screen shows the rules that are chosen.
fn lay_table(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    mut games: Local<u64>,
    (launch, preferences, screen): (Res<Launch>, Res<Preferences>, Res<State<Screen>>),
    table: Res<Table>,
    leftovers: Query<Entity, With<OnTable>>,
) {
    let starts = intents.read().filter(|intent| matches!(intent, Intent::NewGame)).count() > 0;
    let outdated =
        **screen == Screen::Menu && (screen.is_changed() || table.rules != preferences.rules);
    if !(starts || outdated || leftovers.is_empty()) {
        return;
    }
    for entity in &leftovers {
        commands.entity(entity).despawn();
    }
    board::lay_out(&mut commands, &preferences.rules);
    commands.insert_resource(Table::new(preferences.rules, launch.seed, *games));
    commands.insert_resource(Turn::default());
    commands.write_message(TableLaid);
    if starts {
        *games += 1;
        info!(rules = %preferences.rules, "a game has begun");
        commands.set_state_if_neq(Screen::Playing);
        commands.set_state(Phase::AwaitingRoll);
        commands.set_state(Pause::Running);
    }
}
