//! The AI plugin: a computer's move is chosen by a job, never in a frame.

use bevy::{prelude::*, tasks::Task};

use super::{
    clock::Clock,
    current::{CurrentGame, Mode},
    movement::Chosen,
    setup::NextGame,
    signals::{Notice, take_finished},
    solutions::Solutions,
    states::{Pause, Phase, Step, during},
};
use crate::{
    agents::{Player, library::CHAMPION, player::PlayerError},
    archive::saved_game::Aid,
    games::Move,
    jobs::{self, playing::ChooseMove},
};

/// Long enough to read the roll before the piece moves.
const SHOWS_ROLL_SECONDS: f32 = 0.6;
/// In a trial no pace or click cuts this short, or a slow thinker would stand out.
const BLIND_SECONDS: f32 = 0.4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Thought>();
    app.add_systems(Update, think.run_if(during(Phase::Choosing)).in_set(Step::Choice));
    app.add_systems(OnExit(Phase::Choosing), forget);
}

#[derive(Resource, Default)]
struct Thought(Option<Task<Result<Move, PlayerError>>>);

fn think(
    mut commands: Commands,
    mut thought: ResMut<Thought>,
    (clock, solutions): (Res<Clock>, Res<Solutions>),
    (mut current, mut next): (ResMut<CurrentGame>, ResMut<NextGame>),
    mut chosen: MessageWriter<Chosen>,
) {
    if current.is_changed() {
        thought.0 = None;
    }
    if current.is_persons_turn() || current.is_online() {
        return;
    }
    if thought.0.is_none() {
        let (mut game, rules, seat) =
            (current.game.clone(), current.rules(), current.session().to_move());
        let solution = solutions.of(rules).cloned();
        if game.mover().needs_table() && solution.is_none() && game.session.moves().len() > 1 {
            if !solutions.lacks(rules) || solutions.question.is_some() {
                return;
            }
            current.game.details.aids.insert(Aid::StandIn);
            game.players[seat] = Player::named(rules.game(), CHAMPION);
        }
        thought.0 = Some(jobs::spawn(ChooseMove { game, solution }));
    }
    let is_blind = matches!(current.mode, Mode::Trial(..));
    if clock.in_phase < SHOWS_ROLL_SECONDS || (is_blind && clock.unhurried < BLIND_SECONDS) {
        return;
    }
    match take_finished(&mut thought.0) {
        Some(Ok(choice)) => _ = chosen.write(Chosen(choice)),
        Some(Err(PlayerError::Forfeit(name, reason))) => {
            let mut ended = current.clone();
            ended.game.forfeit(current.session().to_move(), &reason);
            next.same_game(ended);
            commands.write_message(Notice::problem(format!("{name} forfeits: it {reason}.")));
        }
        Some(Err(failure)) => {
            commands.write_message(Notice::problem(format!("The game is paused: {failure}.")));
            commands.set_state(Pause::Paused);
        }
        None => {}
    }
}

fn forget(mut thought: ResMut<Thought>) {
    thought.0 = None;
}
