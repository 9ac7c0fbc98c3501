//! The player's rating on the ladder's scale, by Glickman's Glicko system.

use super::saved_game::SavedGame;
use crate::{
    agents::ladder::{self, POINTS_PER_LOG_ODDS, Rating, expected_score},
    games::Rules,
    rules::{Game, Outcome},
};

/// The standard deviation of a newcomer's rating, which begins at the lowest rung's.
const FIRST_DEVIATION: f64 = 200.0;
/// How far a person's strength may drift from one game to the next, so that the rating can follow.
const DRIFT: f64 = 8.0;

/// The opponent's rating and the person's score, if the game counts towards a rating: it is finished and
/// unassisted, and one person played one rated agent with the full number of counters.
pub fn result_of(game: &SavedGame) -> Option<(f64, f64)> {
    let rules = game.rules();
    let counts =
        game.details.aids.is_empty() && rules.seats() == 2 && ladder::is_climbed_under(rules);
    let (seat, outcome) = (game.lone_person().filter(|_| counts)?, game.session.outcome()?);
    let score = match outcome {
        Outcome::Won(winner) => f64::from(winner == seat),
        Outcome::Drawn => 0.5,
    };
    Some((ladder::rating(rules, game.players[1 - seat].id())?.points, score))
}

/// The rating after each game of this rule set that counts. The games are given from the earliest on.
pub fn history<'a>(rules: Rules, games: impl Iterator<Item = &'a SavedGame>) -> Vec<Rating> {
    let games = games.filter(|game| game.rules().rule_set_name() == rules.rule_set_name());
    let lowest = ladder::rating(rules, rules.facts().ladder[0]);
    lowest.map_or(Vec::new(), |lowest| follow(lowest.points, games.filter_map(result_of)))
}

fn follow(mut points: f64, results: impl Iterator<Item = (f64, f64)>) -> Vec<Rating> {
    let mut variance = FIRST_DEVIATION.powi(2);
    let after = |(rival, score): (f64, f64)| {
        let expected = expected_score(points - rival);
        let information = expected * (1.0 - expected) / POINTS_PER_LOG_ODDS.powi(2);
        variance = 1.0 / (1.0 / (variance + DRIFT.powi(2)) + information);
        points += variance * (score - expected) / POINTS_PER_LOG_ODDS;
        Rating { points, margin: 1.96 * variance.sqrt() }
    };
    results.map(after).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_settles_where_its_results_put_it_and_grows_surer() {
        // Three wins in four are a lead of 191 points.
        let results =
            [1.0, 1.0, 0.0, 1.0].into_iter().cycle().take(400).map(|score| (1_500.0, score));
        let history = follow(1_200.0, results);
        assert!(history[0].points > 1_300.0 && history[2].points < history[1].points);
        assert!((history[399].points - 1_691.0).abs() < 15.0, "{:?}", history[399]);
        assert!(history[399].margin < history[0].margin / 2.0);
    }
}
