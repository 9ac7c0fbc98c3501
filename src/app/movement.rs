//! Gives the session the chosen move, and walks its piece along the move's route.

use bevy::prelude::*;

use super::{
    board::BoardPiece,
    clock::Clock,
    current::{CurrentGame, SessionEvent},
    online::Cue,
    picking::Picks,
    preferences::Preferences,
    save_queue::SaveQueue,
    states::{Phase, Step, during},
    turn::Mover,
};
use crate::{
    games::Move,
    rules::picture::{Change, Pictured, Piece, Spot, changes},
    session::Command,
};

/// Long enough to read the roll before a forced move is played.
const FORCED_SECONDS: f32 = 0.5;
/// Long enough to read why there is no move.
const PASS_SECONDS: f32 = 1.5;
const HOP_SECONDS: f32 = 0.19;
/// A hop of more than one square takes this long, and a little more for each square.
const LEAP_SECONDS: [f32; 2] = [0.26, 0.03];

pub fn plugin(app: &mut App) {
    app.add_message::<Chosen>().add_message::<Landed>();
    app.add_systems(Update, play_forced.run_if(during(Phase::Choosing)).in_set(Step::Choice));
    app.add_systems(
        Update,
        (set_off, walk.run_if(during(Phase::Moving)), pass.run_if(during(Phase::Passing)))
            .chain()
            .in_set(Step::Movement),
    );
}

/// The move that is to be made, by a person or an agent.
#[derive(Message)]
pub struct Chosen(pub Move);

/// A piece has reached the end of its move, with what that does to the others.
#[derive(Message)]
pub struct Landed {
    pub piece: Piece,
    /// Whether it has been crowned, or has left the board for its home.
    pub is_promoted: bool,
    pub changes: Vec<Change>,
}

/// On a piece that is on its way.
#[derive(Component)]
pub struct Walk {
    /// The spots that are still to be reached, the next one last.
    ahead: Vec<Spot>,
    /// From 0 to 1, towards the next spot.
    pub progress: f32,
    /// The piece as it will stand.
    pub arrived: Piece,
    changes: Vec<Change>,
    events: Vec<SessionEvent>,
}

impl Walk {
    pub fn next(&self) -> Spot {
        self.ahead.last().copied().unwrap_or(self.arrived.spot)
    }
}

/// A person's only move, or one that has been made elsewhere.
fn play_forced(
    mover: Mover,
    (current, preferences, clock): (Res<CurrentGame>, Res<Preferences>, Res<Clock>),
    mut chosen: MessageWriter<Chosen>,
) {
    if clock.in_phase < FORCED_SECONDS {
        return;
    }
    if let Some(Cue::Move(played)) = current.cue() {
        chosen.write(Chosen(played));
    } else if current.is_persons_turn() && !mover.waits(&current, &preferences) {
        chosen.write_batch(current.offered().pop().map(Chosen));
    }
}

fn set_off(
    mut commands: Commands,
    mut chosen: MessageReader<Chosen>,
    (mut current, picks): (ResMut<CurrentGame>, Res<Picks>),
    pieces: Query<(Entity, &BoardPiece)>,
) {
    let Some(&Chosen(chosen)) = chosen.read().last() else { return };
    let (rules, before) = (current.rules(), *current.position());
    let events = current.act(Command::Move(chosen));
    if events.is_empty() {
        return;
    }
    let route = rules.gesture(&before, chosen).route;
    let changes = changes(&rules.pieces(&before), &route, &rules.pieces(current.position()));
    let Some(&Change::Moves(left, arrived)) =
        changes.iter().find(|change| matches!(change, Change::Moves(..)))
    else {
        return events.into_iter().for_each(|event| _ = commands.write_message(event));
    };
    let carried = route.iter().position(|&spot| Some(spot) == picks.carried_to).unwrap_or(0);
    // A piece that is only set down takes one hop on the spot.
    let ahead = route[carried + usize::from(route.len() > 1)..].iter().rev().copied().collect();
    let standing = pieces.iter().find(|(_, piece)| piece.0 == left).map(|(entity, _)| entity);
    let entity = standing.unwrap_or_else(|| commands.spawn_empty().id());
    let piece = BoardPiece(Piece { spot: route[carried], ..left });
    commands
        .entity(entity)
        .insert((piece, Walk { ahead, progress: 0.0, arrived, changes, events }));
    commands.set_state(Phase::Moving);
}

/// A piece lands only once its move has been saved.
fn walk(
    mut commands: Commands,
    walker: Single<(Entity, &mut BoardPiece, &mut Walk)>,
    (clock, current, saves): (Res<Clock>, Res<CurrentGame>, Res<SaveQueue>),
    (mut landed, mut events): (MessageWriter<Landed>, MessageWriter<SessionEvent>),
) {
    let (entity, mut piece, mut walk) = walker.into_inner();
    let mut time = clock.delta;
    while let Some(&next) = walk.ahead.last() {
        let squares = Vec2::from(current.rules().place(piece.spot))
            .distance(current.rules().place(next).into());
        let hop =
            if squares < 1.1 { HOP_SECONDS } else { LEAP_SECONDS[0] + LEAP_SECONDS[1] * squares };
        walk.progress += time / hop;
        if walk.progress < 1.0 {
            return;
        }
        (time, walk.progress, piece.spot) = ((walk.progress - 1.0) * hop, 0.0, next);
        walk.ahead.pop();
    }
    if saves.is_idle() {
        let is_promoted =
            piece.kind != walk.arrived.kind || !current.rules().spots().contains(&piece.spot);
        piece.0 = walk.arrived;
        commands.entity(entity).remove::<Walk>();
        landed.write(Landed {
            piece: walk.arrived,
            is_promoted,
            changes: std::mem::take(&mut walk.changes),
        });
        events.write_batch(walk.events.drain(..));
    }
}

fn pass(
    clock: Res<Clock>,
    mut current: ResMut<CurrentGame>,
    mut events: MessageWriter<SessionEvent>,
) {
    let reading = if current.beat().is_some() { 2.5 } else { 1.0 };
    if clock.in_phase >= reading * PASS_SECONDS
        && current.cue().is_none_or(|cue| matches!(cue, Cue::Move(_)))
        && let Some(pass) = current.session().moves().pop()
    {
        events.write_batch(current.act(Command::Move(pass)));
    }
}
