//! Puts a game on the board: a new one, a saved one, or the same one at another moment.

use bevy::prelude::*;

use super::{
    board::{self, BoardPiece, Die, OnBoard},
    current::{CurrentGame, Mode},
    movement::Walk,
    preferences::Preferences,
    roster::Roster,
    save_queue::{SaveNotice, SaveQueue},
    states::{Pause, Screen, Step},
    turn::Turn,
};
use crate::{agents::Player, rules::picture::Pictured};

pub fn plugin(app: &mut App) {
    app.add_message::<BoardSetUp>().init_resource::<NextGame>();
    app.add_systems(Update, set_up.in_set(Step::Board));
}

/// What is to be set up at the end of this frame, over whatever the old game did in it.
#[derive(Resource, Default)]
pub struct NextGame(Option<(CurrentGame, BoardSetUp)>);

impl NextGame {
    pub fn another_game(&mut self, current: CurrentGame) {
        self.0 = Some((current, BoardSetUp::AnotherGame));
    }

    pub fn same_game(&mut self, current: CurrentGame) {
        self.0.get_or_insert((current, BoardSetUp::SameGame));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum BoardSetUp {
    AnotherGame,
    SameGame,
}

fn set_up(
    mut commands: Commands,
    (mut next, mut current): (ResMut<NextGame>, ResMut<CurrentGame>),
    (mut preferences, mut saves): (ResMut<Preferences>, ResMut<SaveQueue>),
    roster: Res<Roster>,
    things: Query<Entity, With<OnBoard>>,
    mut pieces: Query<(Entity, &mut BoardPiece)>,
    mut dice: Query<&mut Die>,
) {
    let Some((mut new, kind)) = next.0.take() else { return };
    // A saved game has only an engine's name, by which the user's own list is searched.
    let game = new.rules().game();
    for player in new.game.players.iter_mut().filter(|player| matches!(player, Player::Absent(_))) {
        if let Some(engine) = roster.engines_for(game).find(|engine| engine.name == player.id()) {
            *player = Player::Agent(engine.clone());
        }
    }
    if things.is_empty() || new.rules() != current.rules() {
        things.iter().for_each(|entity| commands.entity(entity).despawn());
        board::spawn(&mut commands, &new);
    } else {
        pieces.iter().for_each(|(entity, _)| _ = commands.entity(entity).remove::<Walk>());
        board::arrange(
            &mut commands,
            pieces.iter_mut().collect(),
            new.rules().pieces(new.position()),
        );
        dice.iter_mut().for_each(|mut die| die.face = new.faces()[usize::from(die.index)]);
    }
    let is_only_watched = new.is_online() && !new.game.has_people();
    if new.mode != Mode::Display && !is_only_watched && preferences.game != new.rules().game() {
        preferences.game = new.rules().game();
    }
    // Letting go of a file's lock touches the disk.
    if let Some(file) =
        std::mem::replace(&mut *current, new).file.filter(|_| kind == BoardSetUp::AnotherGame)
    {
        saves.order(file.path.clone(), SaveNotice::Silent, move |_| {
            drop(file);
            Ok(())
        });
    }
    commands.insert_resource(Turn::of(current.session()));
    commands.write_message(kind);
    match current.mode {
        Mode::Display => {}
        Mode::Replay => commands.set_state_if_neq(Screen::Replay),
        Mode::Analysis => commands.set_state_if_neq(Screen::Analysis),
        Mode::Casual | Mode::Lesson(_) | Mode::Trial(..) | Mode::Online(_) => {
            commands.set_state_if_neq(Screen::Playing);
            commands.set_state(current.phase());
            commands.set_state(if current.absent_seat().is_some() {
                Pause::Paused
            } else {
                Pause::Running
            });
        }
    }
}
