//! Which games count towards the player's rating and the ladder.

use super::Bare;
use crate::{
    agents::library::HUMAN,
    app::{history::Archive, intent::Intent},
    archive::{saved_game::Aid, settings::Pace, standings::next_rung},
    games::{GameName, Rules},
    session::Session,
};

impl Bare {
    fn ratings(&self) -> Vec<f64> {
        self.get::<Archive>().ratings(Rules::default()).iter().map(|rating| rating.points).collect()
    }

    fn next_rung(&self) -> Option<&str> {
        next_rung(GameName::Ur, self.get::<Archive>().standings(GameName::Ur))
    }

    /// Gives the number of games that it took.
    fn play_until_won(&mut self, rules: &str) -> usize {
        self.configure(|settings| settings.pace = Pace::Instant);
        let is_won = |_: &usize| {
            self.start(rules.parse::<Rules>().unwrap(), [HUMAN, "shepherd"]);
            self.play_out(|_| {});
            self.rest();
            self.session().winner() == Some(0)
        };
        (1..200).find(is_won).unwrap()
    }
}

#[test]
fn a_win_with_one_counter_is_not_rated_and_climbs_no_rung() {
    let mut game = Bare::new();
    game.play_until_won("finkel:1");
    assert_eq!((game.ratings(), game.next_rung()), (vec![], Some("shepherd")));
}

#[test]
fn each_full_game_moves_the_rating_and_a_win_climbs() {
    let mut game = Bare::new();
    let games = game.play_until_won("finkel");
    game.start(Rules::default(), [HUMAN, "potter"]);
    game.reach_choice(2);
    game.ask(Intent::Resign(0));
    let game = game.relaunch();
    let ratings = game.ratings();
    assert_eq!((ratings.len(), game.next_rung()), (games + 1, Some("potter")));
    assert!(ratings[games] < ratings[games - 1]);
    assert!(games == 1 || ratings[games - 2] < ratings[games - 1]);
}

#[test]
fn a_game_from_the_analysis_board_or_with_a_hint_is_not_rated() {
    let mut game = Bare::new();
    game.ask(Intent::PlayFrom(Session::new(Rules::default()).into()));
    assert_eq!((game.aids(), game.current().counts()), (vec![Aid::SetUp], false));
    game.reach_choice(2);
    game.ask(Intent::Resign(0));
    game.ask(Intent::NewGame);
    game.reach_choice(2);
    assert!(game.current().counts());
    game.ask(Intent::Hint);
    game.ask(Intent::Resign(0));
    assert_eq!(game.ratings(), [0.0; 0]);
}
