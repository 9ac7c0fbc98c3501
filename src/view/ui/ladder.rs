//! The offer of the ladder's next rung.

use super::{asks::Action, shown::Shown};
use crate::{agents::Player, app::Intent, archive::standings::next_rung, games::Rules};

/// A button's words and what it does, for a lone person whose opponents are all on rungs that they have outgrown.
pub fn offer(shown: &Shown, rules: Rules, players: &[Player]) -> Option<(String, Action)> {
    let next = next_rung(rules.game(), shown.archive.standings(rules.game()))?;
    let below: Vec<_> =
        rules.facts().ladder.iter().copied().take_while(|&rung| rung != next).collect();
    let outgrown: Vec<_> =
        (0..players.len()).filter(|&seat| below.contains(&players[seat].id())).collect();
    if outgrown.len() + 1 != players.len() || !players.iter().any(Player::is_person) {
        return None;
    }
    let next = Player::named(rules.game(), next);
    let seating = outgrown.into_iter().map(|seat| Intent::Seat(seat, next.clone()));
    Some((
        format!("Next rung: play {}", next.name()),
        Action::Several(seating.chain([Intent::NewGame]).collect()),
    ))
}
