//! Keeps the games of a match or a tournament as records.

use crate::{
    agents::{Playable, Player},
    ai::{
        Agent,
        fixture::{Fixture, GameResult},
        stepwise::Turn,
    },
    archive::{form::Form, saved_game::SavedGame},
    games::{Rules, erased::AnySession},
    rules::{
        Game,
        chance::{Chance, Seed},
    },
    session::Session,
};

/// Plays a game in the plain simulator, and keeps its moves.
pub fn play<G: Game, P: Agent<G>>(game: &G, fixture: &Fixture<P>) -> (GameResult<G>, Vec<Turn<G>>) {
    let mut turns = Vec::new();
    (fixture.watched(game, |_, roll, chosen| turns.push((roll, chosen))), turns)
}

pub fn session<G: Playable>(game: G, turns: &[Turn<G>]) -> AnySession {
    let mut session = Session::new(game.into());
    game.catch_up(&mut session, turns);
    session
}

/// The file that keeps the game with this number, from 1.
pub fn file_name(rules: Rules, number: u64) -> String {
    format!("game-{number:06}{}", Form::all_for(rules)[0].extension())
}

/// The text of that file, for a game of this `series` between players of these `names`.
pub fn text<G: Playable>(
    game: G,
    result: &GameResult<G>,
    turns: &[Turn<G>],
    names: [&str; 2],
    series: Seed,
) -> String {
    let rules: Rules = game.into();
    let names = || (0..game.seats()).map(|seat| names[result.player_in(seat)]);
    let mut saved = SavedGame::new(
        session(game, turns),
        names().map(|name| Player::Absent(name.into())).collect(),
    );
    let dice = Chance::of_game(series, result.index).dice();
    if game.has_dice() && saved.session.seal(dice.into(), 0).is_ok() {
        saved.short_seed = Some(dice.0);
    }
    if let Some(forfeit) = &result.played.forfeit {
        saved.forfeit(forfeit.seat, &forfeit.reason);
    }
    let form = Form::all_for(rules)[0];
    if form == Form::Rgn {
        names().enumerate().for_each(|(seat, name)| saved.tags.set(rules.seat_name(seat), name));
        saved.tags.set("MatchSeed", series.0);
        saved.tags.set("MatchGame", result.index + 1);
    }
    form.write(&saved)
}
