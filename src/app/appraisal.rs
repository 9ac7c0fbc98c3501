//! The judge's view of the position on the board, worked out by a job while anything shows it.

use bevy::{prelude::*, tasks::Task};

use super::{
    current::{CurrentGame, Mode},
    preferences::Preferences,
    setup::BoardSetUp,
    signals::{Busy, take_finished},
    solutions::Solutions,
    states::Step,
};
use crate::{
    ai::pool,
    analysis::judge::{Appraisal, Query},
    games::{Move, Rules},
    jobs::{self, playing::Appraise},
    rules::{Game, MOST_SEATS},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Appraiser>().add_systems(Update, appraise.in_set(Step::Saving));
}

/// A query, and whether the champion was to answer it.
type Order = (Query, bool);

#[derive(Resource, Default)]
pub struct Appraiser {
    /// Whether the coach is waiting for an appraisal, and the move that it must value.
    pub(super) coach: (bool, Option<Move>),
    known: Option<(Order, Appraisal)>,
    ordered: Option<Order>,
    task: Option<Task<(Order, Appraisal)>>,
}

impl Appraiser {
    /// `None` until the position and its roll have been appraised.
    pub fn of(&self, current: &CurrentGame) -> Option<&Appraisal> {
        let ((query, _), appraisal) = self.known.as_ref()?;
        ((query.rules, query.position, query.roll)
            == (current.rules(), *current.position(), current.session().roll()))
            .then_some(appraisal)
    }

    /// Each seat's chance by the latest appraisal, which may be a move behind. A roll counts only `with_roll`.
    pub fn chances(&self, rules: Rules, with_roll: bool) -> Option<[f64; MOST_SEATS]> {
        let ((query, _), appraisal) =
            self.known.as_ref().filter(|((query, _), _)| query.rules == rules)?;
        let (mut chances, mover) = (appraisal.chances, rules.to_move(&query.position));
        if let Some(&(_, best)) =
            appraisal.moves.first().filter(|_| with_roll && rules.seats() == 2)
        {
            (chances[mover], chances[1 - mover]) = (best, 1.0 - best);
        }
        Some(chances)
    }
}

fn appraise(
    mut appraiser: ResMut<Appraiser>,
    (current, preferences, solutions): (Res<CurrentGame>, Res<Preferences>, Res<Solutions>),
    mut set_ups: MessageReader<BoardSetUp>,
    mut busy: MessageWriter<Busy>,
) {
    // The last game's chances must not stand in for this one's.
    if set_ups.read().filter(|&&kind| kind == BoardSetUp::AnotherGame).count() > 0 {
        *appraiser = default();
    }
    let (is_asked, candidate) = appraiser.coach;
    let runners_up = match current.mode {
        Mode::Analysis => 6,
        Mode::Replay => 0,
        Mode::Casual if is_asked || preferences.is_coached() => 1,
        _ => return *appraiser = default(),
    };
    let (rules, solution) = (current.rules(), solutions.of(current.rules()).cloned());
    let order = (
        Query {
            rules,
            position: *current.position(),
            roll: current.session().roll(),
            candidate,
            runners_up,
        },
        solution.is_none(),
    );
    if appraiser.ordered.replace(order) != Some(order) {
        let appraisal = jobs::run(Appraise { query: order.0, solution });
        appraiser.task = Some(pool::start(None).spawn(async move { (order, appraisal.await) }));
    }
    if appraiser.task.is_some() {
        appraiser.known = take_finished(&mut appraiser.task).or(appraiser.known.take());
        busy.write(Busy);
    }
}
