//! Totals over the games that people have played.

use std::{cmp::Reverse, collections::BTreeMap};

use super::saved_game::SavedGame;
use crate::{
    agents::ladder,
    games::{GameName, Rules, erased::AnySession},
    rules::{Game, Outcome, Seat},
};

/// One person's finished, unassisted games against one opponent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub player: String,
    pub opponent: String,
    /// The opponent's name in the library, unless it is a person.
    pub agent: Option<String>,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// Whether any of the wins was under rules that climb the ladder.
    pub climbs: bool,
}

impl Standing {
    /// Such as `3 won, 1 drawn, 2 lost`.
    pub fn in_words(&self) -> String {
        let drawn = if self.draws > 0 { format!("{} drawn, ", self.draws) } else { String::new() };
        format!("{} won, {drawn}{} lost", self.wins, self.losses)
    }
}

/// The most played first. A game of more than two counts only if one agent had all the other seats.
pub fn standings<'a>(games: impl Iterator<Item = &'a SavedGame>) -> Vec<Standing> {
    let mut rows = BTreeMap::new();
    for game in games.filter(|game| game.details.aids.is_empty()) {
        // Two friends have one row, whichever seat each took.
        let seat = game
            .seats()
            .filter(|&seat| game.players[seat].is_person())
            .min_by_key(|&seat| game.title(seat));
        let Some((seat, outcome)) = seat.zip(game.session.outcome()) else { continue };
        let other = usize::from(seat == 0);
        let rival = &game.players[other];
        if game.seats().any(|third| {
            ![seat, other].contains(&third) && (rival.is_person() || game.players[third] != *rival)
        }) {
            continue;
        }
        let agent = (!rival.is_person()).then(|| rival.id().to_owned());
        let (player, opponent) =
            (game.title(seat), if rival.is_person() { game.title(other) } else { rival.name() });
        let row = rows.entry((player, agent.clone(), agent.is_none().then_some(opponent)));
        let row = row.or_insert_with(|| Standing {
            player: player.into(),
            opponent: opponent.into(),
            agent,
            ..Standing::default()
        });
        row.climbs |= outcome == Outcome::Won(seat) && ladder::is_climbed_under(game.rules());
        *match outcome {
            Outcome::Won(winner) if winner == seat => &mut row.wins,
            Outcome::Won(_) => &mut row.losses,
            Outcome::Drawn => &mut row.draws,
        } += 1;
    }
    let mut rows: Vec<_> = rows.into_values().collect();
    rows.sort_by_key(|row| Reverse(row.wins + row.draws + row.losses));
    rows
}

/// The ladder's rung above the highest that anyone here has beaten.
pub fn next_rung(game: GameName, standings: &[Standing]) -> Option<&'static str> {
    ladder::next_rung(game, |rung| {
        standings.iter().any(|row| row.agent.as_deref() == Some(rung) && row.climbs)
    })
}

/// How often some seats rolled each of the game's rolls, in the order of its odds.
pub fn roll_counts(session: &AnySession, is_counted: impl Fn(Seat) -> bool) -> Vec<u32> {
    let count = |roll| {
        session.plays().iter().filter(|play| play.roll == roll && is_counted(play.seat)).count()
            as u32
    };
    session.game().odds().iter().map(|&(roll, _)| count(roll)).collect()
}

/// The same for the person and for the computer, over all their games on the sealed dice of these rules.
pub fn all_roll_counts<'a>(
    games: impl Iterator<Item = &'a SavedGame>,
    rules: Rules,
) -> [Vec<u32>; 2] {
    let mut totals = [(); 2].map(|()| vec![0; rules.odds().len()]);
    for game in
        games.filter(|game| game.session.seed().is_some() && game.rules().odds() == rules.odds())
    {
        let Some(person) = game.lone_person() else { continue };
        for (total, is_person) in totals.iter_mut().zip([true, false]) {
            let counts = roll_counts(&game.session, |seat| (seat == person) == is_person);
            total.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        }
    }
    totals
}
