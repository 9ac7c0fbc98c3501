//! Who is chosen for each seat of each game. That can be changed at any moment, in the middle of a game too.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;

use super::{
    current::CurrentGame,
    ga::adoption::UNSAVED,
    intent::Intent,
    preferences::{self, Preferences},
    roster::Roster,
    signals::Notice,
    states::{Screen, Step},
};
use crate::{
    agents::{Player, characters, library::HUMAN},
    archive::{saved_game::SavedGame, settings::Settings},
    games::{GameName, Rules},
    rules::{Game, MOST_SEATS, Seat},
    storage::label::Nickname,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Lineup>();
    app.add_systems(OnExit(Screen::Loading), seat_remembered);
    app.add_systems(
        Update,
        (seat, unseat_deleted, rename, follow_edits.run_if(resource_changed::<Roster>))
            .chain()
            .after(preferences::choose)
            .in_set(Step::Intents),
    );
}

#[derive(Resource, Default)]
pub struct Lineup(HashMap<(GameName, Seat), Player>);

impl Lineup {
    /// The players of the next game, by seat. The ladder's lowest rung stands in for an agent that cannot play these rules.
    pub fn players(&self, rules: Rules, settings: &Settings) -> Vec<Player> {
        let player = |seat| match self.0.get(&(rules.game(), seat)) {
            Some(Player::Agent(agent)) if agent.file.plays(rules) => {
                // A character plays at a rung's strength by other settings in each rule set.
                Player::Agent(
                    characters::named(rules, &agent.name).unwrap_or_else(|| Arc::clone(agent)),
                )
            }
            Some(Player::Person(_)) => Player::Person(settings.names()[seat].clone()),
            _ => Player::named(rules.game(), rules.facts().ladder[0]),
        };
        (0..rules.seats()).map(player).collect()
    }

    pub(super) fn take_over(&mut self, game: &SavedGame) {
        let present = game
            .players
            .iter()
            .enumerate()
            .filter(|(_, player)| !matches!(player, Player::Absent(_)));
        self.0.extend(present.map(|(seat, player)| ((game.rules().game(), seat), player.clone())));
    }
}

fn named(game: GameName, name: &str, roster: &Roster) -> Option<Player> {
    if name == HUMAN { Some(Player::person()) } else { roster.get(game, name).map(Player::Agent) }
}

/// Whether a change of players reaches the game on the board.
fn is_open(current: &CurrentGame, screen: &State<Screen>) -> bool {
    **screen == Screen::Playing
        && !current.session().is_over()
        && (current.is_casual() || current.absent_seat().is_some())
}

fn seat_remembered(
    mut lineup: ResMut<Lineup>,
    (preferences, roster): (Res<Preferences>, Res<Roster>),
    mut notices: MessageWriter<Notice>,
) {
    for (game, seat) in
        GameName::ALL.into_iter().flat_map(|game| (0..MOST_SEATS).map(move |seat| (game, seat)))
    {
        let (name, rules) = (preferences.player(game, seat), preferences.rules_of(game));
        let player = named(game, &name, &roster).or_else(|| {
            if game == preferences.game && seat < rules.seats() {
                notices.write(Notice::problem(format!(
                    "`{name}` last played {}, but is no longer among the agents.",
                    rules.seat_name(seat)
                )));
            }
            named(game, &Settings::default().player(game, seat), &roster)
        });
        lineup.0.extend(player.map(|player| ((game, seat), player)));
    }
}

fn seat(
    mut intents: MessageReader<Intent>,
    screen: Res<State<Screen>>,
    (mut lineup, mut preferences, mut current): (
        ResMut<Lineup>,
        ResMut<Preferences>,
        ResMut<CurrentGame>,
    ),
) {
    for intent in intents.read() {
        let &Intent::Seat(seat @ ..MOST_SEATS, ref player) = intent else { continue };
        info!(seat, player = player.id(), "seated");
        lineup.0.insert((preferences.game, seat), player.clone());
        // An agent that could not be saved has no file to be found by next time.
        if player.id() != UNSAVED {
            preferences.set_player(seat, player.id());
        }
        let seated = lineup.players(current.rules(), &preferences).into_iter().nth(seat);
        if let Some(player) = seated
            .filter(|player| is_open(&current, &screen) && current.game.players[seat] != *player)
        {
            current.game.hand_over(seat, player);
        }
    }
}

/// The game on the board keeps its own copy of the agent.
fn unseat_deleted(
    mut intents: MessageReader<Intent>,
    mut lineup: ResMut<Lineup>,
    mut preferences: ResMut<Preferences>,
) {
    for intent in intents.read() {
        let Intent::DeleteAgent(name) = intent else { continue };
        lineup.0.retain(|_, player| player.id() != name);
        let game = preferences.game;
        for seat in 0..MOST_SEATS {
            if preferences.player(game, seat) == *name {
                preferences.set_player(seat, game.facts().ladder[0]);
            }
        }
    }
}

fn rename(
    preferences: Res<Preferences>,
    mut known: Local<[Nickname; MOST_SEATS]>,
    screen: Res<State<Screen>>,
    mut current: ResMut<CurrentGame>,
) {
    if preferences.is_changed() && known.each_ref() != preferences.names() {
        *known = preferences.names().map(Nickname::clone);
        if is_open(&current, &screen) {
            let people = current
                .game
                .players
                .iter_mut()
                .zip(known.iter())
                .filter(|(player, _)| player.is_person());
            people.for_each(|(player, name)| *player = Player::Person(name.clone()));
        }
    }
}

/// Keeps a chosen agent the same as its file, for the next game.
fn follow_edits(mut lineup: ResMut<Lineup>, roster: Res<Roster>) {
    for (&(game, _), player) in &mut lineup.0 {
        if let Some(edited) = named(game, player.id(), &roster) {
            *player = edited;
        }
    }
}
