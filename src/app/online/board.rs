//! Brings the board up to the server's game, through the same phases as any other game.
//!
//! The board may be any way behind, and at most the player's own move ahead. It is told only its next step.

use bevy::prelude::*;

use super::Online;
use crate::{
    agents::Player,
    app::{
        current::{CurrentGame, Mode},
        intent::Intent,
        setup::NextGame,
        states::{Phase, Screen},
        turn::Mover,
    },
    archive::saved_game::SavedGame,
    games::{Move, erased::AnySession},
    online::{
        followed::Followed,
        protocol::{GameId, OWN_BOT},
    },
};

/// Further behind than this, the board jumps to where the game stands.
const MOST_BEHIND: usize = 12;
const BRISK: f32 = 2.2;
/// With less than so many seconds on the player's running clock, nothing is animated.
const SHORT_OF_TIME: u64 = 15;

/// What is next on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// The server has yet to say.
    Wait,
    Roll(u8),
    Move(Move),
    /// The player is to answer the turn that has this number, after so many plays.
    Choose {
        turn: u32,
        plays: usize,
    },
    Over,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Following {
    pub game: GameId,
    pub cue: Cue,
    /// The least speed of the animation, since a clock does not wait for it.
    pub speed: f32,
}

/// `None` if the board is not on the way to `target`.
fn cue(board: &AnySession, target: &AnySession, followed: &Followed) -> Option<Cue> {
    let (plays, due) = (board.plays().len(), target.plays().get(board.plays().len()));
    let (roll, shown) = (due.map_or(target.roll(), |play| Some(play.roll)), board.roll());
    let is_on_its_way =
        target.plays().starts_with(board.plays()) && target.plays().len() <= plays + MOST_BEHIND;
    Some(match due {
        _ if !is_on_its_way => return None,
        None if followed.is_over() => Cue::Over,
        _ if shown.is_some() && shown != roll => return None,
        _ if shown.is_none() => roll.map_or(Cue::Wait, Cue::Roll),
        Some(play) => Cue::Move(play.chosen),
        None => followed.own_turn().map_or(Cue::Wait, |turn| Cue::Choose { turn, plays }),
    })
}

fn speed(board: &AnySession, target: &AnySession, followed: &Followed) -> f32 {
    let own_time = followed
        .seat
        .filter(|_| followed.moment.running == followed.seat)
        .and_then(|seat| followed.time_left(seat));
    let behind = target.plays().len().saturating_sub(board.plays().len()) as f32;
    match own_time {
        Some(left) if left.as_secs() < SHORT_OF_TIME => 1e4,
        Some(_) => BRISK.max(behind),
        None if behind > 2.0 => 0.75 * behind,
        None => 0.0,
    }
}

/// The game as it stands, with nothing left to animate.
fn as_it_stands(followed: &Followed, session: AnySession) -> CurrentGame {
    let (game, saved) = (followed.game.rules().game(), followed.game.saved(followed.seat));
    let shown = |player: &Player| match player
        .name()
        .strip_suffix(OWN_BOT)
        .map(|rung| Player::named(game, rung))
    {
        _ if player.is_person() => Player::person(),
        Some(agent @ Player::Agent(_)) => agent,
        _ => player.clone(),
    };
    let cue = cue(&session, &session, followed).unwrap_or(Cue::Wait);
    let game = SavedGame { session, players: saved.players.iter().map(shown).collect(), ..saved };
    CurrentGame::new(
        game,
        Mode::Online(Following { game: followed.game.id.clone(), cue, speed: 0.0 }),
        None,
    )
}

/// `begun` is the last game that has been put on the board.
pub fn follow(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    (mut online, mut current, mut next): (ResMut<Online>, ResMut<CurrentGame>, ResMut<NextGame>),
    (screen, mover): (Res<State<Screen>>, Mover),
    mut begun: Local<Option<GameId>>,
) {
    let closes_replay =
        intents.read().filter(|intent| matches!(intent, Intent::CloseReplay)).count() > 0;
    let on_board = current.following().filter(|_| **screen == Screen::Playing).cloned();
    if let Some((client, Following { game, cue: Cue::Choose { turn, plays }, .. })) =
        online.client.as_mut().zip(on_board.clone())
        && let Some(play) = current.plays().get(plays)
        && client.followed.as_ref().is_some_and(|followed| followed.game.id == game)
    {
        client.play(turn, play.chosen);
    }
    let Some(followed) = online.followed() else {
        *begun = None;
        if on_board.is_some() && next.is_empty() {
            commands.set_state(Screen::Menu);
        }
        return;
    };
    let (id, target) = (&followed.game.id, followed.session());
    if on_board.is_none_or(|following| following.game != *id) || !next.is_empty() {
        let is_new = begun.replace(id.clone()).as_ref() != Some(id);
        // A player stays at their game to its end, and so cannot consult the coach.
        if is_new || followed.playing().is_some() || closes_replay {
            info!(game = %id, seat = followed.seat, "an online game is on the board");
            next.another_game(CurrentGame {
                is_revisited: !is_new && followed.is_over(),
                ..as_it_stands(followed, target)
            });
        } else if next.is_empty() && current.mode != Mode::Replay {
            online.client.iter_mut().for_each(|client| client.unfollow());
        }
        return;
    }
    let (board, is_at_rest) =
        (current.session(), !matches!(mover.phase(), Some(Phase::Moving | Phase::Rolling)));
    let mode = |cue| {
        Mode::Online(Following { game: id.clone(), cue, speed: speed(board, &target, followed) })
    };
    let mode = match cue(board, &target, followed) {
        Some(Cue::Over) if current.cue() == Some(Cue::Over) || board.is_over() => mode(Cue::Over),
        // The game has ended off the board, which is shown once the pieces have come to rest.
        Some(Cue::Over) if !is_at_rest => mode(Cue::Wait),
        Some(Cue::Over) | None => return next.same_game(as_it_stands(followed, target)),
        Some(cue) => mode(cue),
    };
    if current.mode != mode {
        current.mode = mode;
    }
}
