//! The game's state in words: whose turn it is, what was rolled, and what to do next.

use crate::{
    app::{Bonus, CurrentGame, Phase},
    games::ur::Obstacle,
    rules::{Game, notation::Notation},
    view::ui::shown::Shown,
};

pub fn whose_turn(shown: &Shown) -> String {
    match shown.mover.turn.seat {
        seat if shown.current.game.lone_person() == Some(seat) => "Your turn".into(),
        seat => format!("{} to play", shown.current.title(seat)),
    }
}

/// A headline, and a line to go under it.
pub fn prompt(shown: &Shown, is_touched: bool) -> [String; 2] {
    let (mover, current, rules) = (&shown.mover, &*shown.current, shown.current.rules());
    let (who, is_awaited) =
        (current.title(mover.turn.seat), mover.waits(current, &shown.preferences));
    let turn = whose_turn(shown);
    let rolled =
        mover.shown_roll(current).map_or(turn.clone(), |roll| format!("{who} rolled {roll}"));
    let prompts = rules.facts().prompts;
    let step = prompts[shown.picks.spots.len().min(prompts.len() - 1)];
    let choose = match (is_touched, shown.picks.targets().len()) {
        (true, _) => format!("{step}."),
        (false, 1) => format!("{step}, or press Space."),
        (false, _) => format!("{step}, or pick with the arrows."),
    };
    let roll = if is_touched { "Tap Roll." } else { "Click Roll, or press Space." };
    let [headline, detail]: [&str; 2] = match (mover.running_phase(), mover.turn.bonus) {
        (None, _) => ["Paused", ""],
        (Some(Phase::Over), _) => ["", ""],
        (Some(Phase::AwaitingRoll), _)
            if shown.followed().is_some_and(|followed| !followed.game.are_dice_ready()) =>
        {
            ["Sealing the dice", "Each player adds a number."]
        }
        (Some(Phase::AwaitingRoll), _) if current.is_online() && is_awaited => [&turn, ""],
        (Some(Phase::AwaitingRoll), _) if current.roll_command().is_none() => ["", ""],
        (Some(Phase::AwaitingRoll), None) if is_awaited => [&turn, roll],
        (Some(Phase::AwaitingRoll | Phase::Rolling), bonus) => [
            &turn,
            match bonus {
                None => "",
                Some(Bonus::Rosette) => "The rosette earns another roll.",
                Some(Bonus::Capture) if rules.ur().is_some() => "The capture earns another roll.",
                Some(Bonus::Capture | Bonus::Roll) => "There is another roll.",
            },
        ],
        (Some(Phase::Choosing), _) if is_awaited => [&rolled, &choose],
        (Some(Phase::Choosing | Phase::Moving), _) => [&rolled, ""],
        (Some(Phase::Passing), _) => [&rolled, why_no_move(current)],
    };
    [headline.into(), detail.into()]
}

fn why_no_move(current: &CurrentGame) -> &'static str {
    let Some(((rules, position), roll)) = current.ur().zip(current.session().roll()) else {
        return "There is no move to make.";
    };
    let obstacles =
        (0..rules.route().home()).filter_map(|from| rules.try_move(&position, roll, from).err());
    let mut obstacles = obstacles.filter(|&obstacle| obstacle != Obstacle::NoCounter);
    if roll == 0 {
        "Nothing moves, so the turn passes."
    } else if obstacles.all(|obstacle| matches!(obstacle, Obstacle::Overshoots { .. })) {
        "Too far: home takes an exact roll. The turn passes."
    } else {
        "No counter can move that far, so the turn passes."
    }
}

/// What the last play came to.
pub fn recap(current: &CurrentGame) -> Option<String> {
    let (play, earlier) = current.plays().split_last()?;
    let (rules, who) = (current.rules(), current.author(earlier.len()));
    let words = rules.in_words(&play.before, play.chosen);
    Some(match (rules.has_dice(), rules.captures(&play.before, play.chosen) > 0) {
        (true, true) => format!("{who} rolled {}: {words}, a capture.", play.roll),
        (true, false) => format!("{who} rolled {}: {words}.", play.roll),
        (false, _) if rules.is_pass(play.chosen) => format!("{who} had no move."),
        (false, _) => format!("{who} played {words}."),
    })
}
