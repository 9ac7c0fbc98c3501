//! What a player can do to a game besides playing it: undo, redo, ask for the risks, resign.

use bevy::prelude::*;

use super::{
    current::{CurrentGame, Mode},
    intent::Intent,
    preferences::Preferences,
    setup::NextGame,
    states::{Screen, Step},
};
use crate::{agents::Player, archive::saved_game::Aid, session::Command};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, revise.in_set(Step::Setup));
}

fn revise(
    mut intents: MessageReader<Intent>,
    screen: Res<State<Screen>>,
    preferences: Res<Preferences>,
    mut current: ResMut<CurrentGame>,
    mut next: ResMut<NextGame>,
) {
    for intent in intents.read() {
        if **screen != Screen::Playing || current.session().is_over() || current.is_online() {
            continue;
        }
        let is_contest = matches!(current.mode, Mode::Casual | Mode::Trial(..));
        let (seat, command) = match *intent {
            Intent::Undo if current.is_casual() => {
                (0, current.game.undo_command(preferences.auto_move))
            }
            Intent::Redo => (0, Some(Command::Redo)),
            Intent::Resign(seat)
                if is_contest && current.game.players.get(seat).is_some_and(Player::is_person) =>
            {
                (seat, Some(Command::Resign))
            }
            Intent::ShowRisks(shows) if current.is_casual() && current.rules().ur().is_some() => {
                current.shows_risks = shows;
                current.game.details.aids.extend(shows.then_some(Aid::Hints));
                continue;
            }
            _ => continue,
        };
        let mut revised = current.clone();
        if command.is_some_and(|command| revised.game.session.apply(seat, command).is_ok()) {
            revised.game.details.aids.extend(matches!(intent, Intent::Undo).then_some(Aid::Undo));
            // From here on, the moves are those of whoever has the seats now.
            let plays = revised.plays().len();
            revised
                .game
                .details
                .handovers
                .iter_mut()
                .for_each(|handover| handover.plays = handover.plays.min(plays));
            debug!(?intent, position = %revised.session().write_position(), "revised");
            next.same_game(revised);
        }
    }
}
