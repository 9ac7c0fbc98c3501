//! An online game as a record, which `ur replay` can check without the server.

use super::{game::OnlineGame, protocol::Reason};
use crate::{
    agents::Player,
    archive::saved_game::{Aid, SavedGame},
    rules::{Outcome, Seat, script::result_of},
    session::tags::tag,
    storage::label::Nickname,
};

impl OnlineGame {
    /// `own` is the seat of the person who is to keep it.
    pub fn saved(&self, own: Option<Seat>) -> SavedGame {
        let player = |seat: Seat| match &self.start.players[seat].name {
            name if own == Some(seat) => Player::Person(Nickname::trimmed(name)),
            name => Player::Absent(name.to_string()),
        };
        let mut game = SavedGame::new(self.session.unsealed(), self.seats().map(player).collect());
        let (details, tags) = (&mut game.details, &mut game.tags);
        (details.started, details.last_played) = (self.start.time, self.start.time);
        details.aids.extend(self.has_takeback.then_some(Aid::Undo));
        details.aids.extend(self.replaced.first().map(|_| Aid::ChangedPlayers));
        tags.set(tag::ONLINE_GAME, &self.id);
        self.start.hash.iter().for_each(|hash| tags.set(tag::SERVER_HASH, hash));
        let Some(end) = &self.end else { return game };

        details.last_played = end.time;
        details.seconds =
            end.time.duration_since(self.start.time).as_secs().try_into().unwrap_or(0);
        if let Some(secret) = end.secret {
            let (values, seed) = (self.values(), secret.mixed_with(&self.values()));
            tags.set(tag::SERVER_SECRET, secret);
            tags.set(
                tag::PLAYER_NUMBERS,
                values.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
            );
            tags.set(tag::DICE_HASH, seed.hash());
            tags.set(tag::DICE_SEED, seed);
        }
        let side = end.loser.map_or("", |seat| self.rules().seat_name(seat));
        match end.reason {
            Reason::Board | Reason::Resignation => {}
            Reason::Time => tags.set(tag::FORFEIT, format!("{side} ran out of time")),
            Reason::Absence => tags.set(tag::FORFEIT, format!("{side} left the game")),
            Reason::Agreement => {
                tags.set(tag::RESULT, result_of(Some(Outcome::Drawn)));
                tags.set(tag::TERMINATION, "agreement");
            }
            Reason::Void => tags.set(tag::TERMINATION, "void"),
        }
        game
    }
}
