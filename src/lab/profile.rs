//! Measures any agent's strength on the ladder's scale, and its habits.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    duel::duel,
    ratings::{Rating, performance},
};
use crate::{
    agents::{Mind, Playable, ladder, library},
    ai::{
        Agent, Species,
        fixture::Fixture,
        habits::{Habit, observe},
        pool,
    },
    games::{Rules, ur::solve::Solution, with_game},
    rules::chance::Seed,
};

/// Ur's rungs are networks. These genomes span the same scale, and play fast enough for a live plot.
const QUICK_IN_UR: [&str; 4] = ["random", "greedy", "evolved", "sage"];
const FEWEST_GAMES: u64 = 8;
/// An opponent that is this many points away counts for about a third as much as an equal.
const REACH: f64 = 200.0;
/// A game that takes more microseconds than this would keep the window's machine busy for long.
const SLOWEST_GAME: u64 = 40_000;
/// A habit must differ by this share of its size for a person to notice.
const NOTICEABLE: f64 = 0.06;

/// How much work a measurement may take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effort {
    /// A fraction of a second, for a point on a plot.
    Quick,
    /// A few seconds at the most, for a card.
    Close,
    /// So many games against each rung that needs no table, however long they take.
    Rungs(u64),
}

impl Effort {
    /// The games against one opponent, where a game takes so many microseconds.
    fn games(self, cost: u64) -> Option<u64> {
        let (microseconds, most) = match self {
            Self::Quick => (80_000, 1_000),
            Self::Close => (800_000, 1_000),
            Self::Rungs(games) => return Some(games),
        };
        let games = (microseconds / cost.max(1)).clamp(FEWEST_GAMES, most);
        (cost <= SLOWEST_GAME).then_some(games.next_multiple_of(2))
    }

    fn opponents(self, rules: Rules) -> Vec<&'static str> {
        match self {
            Self::Rungs(_) => rules.facts().ladder.into(),
            Self::Close if rules.ur().is_some() => rules.facts().ladder.into(),
            Self::Quick if rules.ur().is_some() => QUICK_IN_UR.into(),
            _ => [&["random"], rules.facts().ladder].concat(),
        }
    }
}

/// What is to be measured. The scale is that of the rule set's usual number, so that is what is played.
#[derive(Clone, Serialize, Deserialize)]
pub struct Subject {
    pub rules: Rules,
    pub mind: Mind,
    /// Only for a mind that needs the table.
    #[serde(skip)]
    pub solution: Option<Solution>,
}

impl Subject {
    pub fn new(rules: Rules, mind: Mind) -> Self {
        Self { rules: rules.usual(), mind, solution: None }
    }

    /// `None` for a mind that cannot play, or is too slow for the effort.
    pub async fn rating(&self, seed: Seed, effort: Effort) -> Option<Rating> {
        with_game!(self.rules, game => self.rating_in(game, seed, effort).await)
    }

    async fn rating_in<G: Playable>(&self, game: G, seed: Seed, effort: Effort) -> Option<Rating> {
        let (player, mut results) = (G::bot(&self.mind, self.solution.as_ref())?, Vec::new());
        let opponents = effort.opponents(self.rules);
        for (&name, label) in opponents.iter().zip(0..) {
            let known =
                library::built_in(self.rules.game(), name).zip(ladder::rating(self.rules, name));
            let Some((rival, rating)) = known else { continue };
            let Some(rival) = G::bot(&rival.file.mind, None) else { continue };
            let cost = player.microseconds_a_game() + rival.microseconds_a_game();
            let Some(games) = effort.games(cost) else { continue };
            let tally = duel(game, [player.clone(), rival], seed.branch(label), games).await;
            results.push((rating.points, tally.win_rate(), tally.evidence() as f64));
        }
        let total: f64 = results.iter().map(|result| result.0).sum();
        let middle = (!results.is_empty()).then_some(total / results.len() as f64)?;
        let mut rating = performance(&results, (middle, 1.0));
        if opponents.contains(&"random") {
            // How thoroughly it crushes a far weaker opponent says little of its place on the ladder.
            let far = |rival: f64| ((rival - rating.points) / REACH).powi(2);
            let nearest = results.iter().map(|result| far(result.0)).fold(f64::MAX, f64::min);
            results
                .iter_mut()
                .for_each(|(rival, _, games)| *games *= libm::exp(nearest - far(*rival)));
            rating = performance(&results, (rating.points, 1.0));
        }
        // Only luck can put anything above perfect play.
        let most = ladder::rating(self.rules, "perfect").map_or(f64::MAX, |perfect| perfect.points);
        Some(Rating { points: rating.points.min(most), ..rating })
    }

    /// `None` as for [`rating`](Self::rating).
    pub async fn profile(self, seed: Seed, effort: Effort) -> Option<Profile> {
        let rating = self.rating(seed, effort).await?;
        // Random play always has the same dice, so that its figures hold still.
        let random = Self::new(self.rules, Mind::Random).habits(Seed(1), effort).await;
        let habits = self.habits(seed, effort).await.zip(random);
        Some(Profile {
            rating,
            lessons: habits.map_or(String::new(), |(own, random)| own.lessons(&random)),
        })
    }

    /// Its habits against the game's strongest genome.
    pub async fn habits(&self, seed: Seed, effort: Effort) -> Option<Habits> {
        with_game!(self.rules, game => self.habits_in(game, seed, effort).await)
    }

    async fn habits_in<G: Playable>(&self, game: G, seed: Seed, effort: Effort) -> Option<Habits> {
        const PIECES: u64 = 4;
        let rival = G::bot(&library::strongest_genome(self.rules.game()).file.mind, None)?;
        let players = Arc::new([G::bot(&self.mind, self.solution.as_ref())?, rival]);
        // Watched games are played one at a time, and so are slow even for a quick agent.
        let cost = players.iter().map(Agent::microseconds_a_game).sum::<u64>() + 1_000;
        let each = effort.games(cost)?.div_ceil(PIECES).next_multiple_of(2);
        let pieces = pool::map(PIECES as usize, move |piece| {
            let fixture =
                |index| Fixture::new(players.each_ref(), seed.branch(piece as u64), index);
            observe(&game, &G::Species::habits(), &(0..each).map(fixture).collect::<Vec<_>>())
        });
        let pieces = pieces.await;
        let mean =
            |habit: usize| pieces.iter().map(|piece| piece[habit]).sum::<f64>() / PIECES as f64;
        let observers = G::Species::habits().into_iter().enumerate();
        Some(Habits(observers.map(|(index, observer)| (observer.0, mean(index))).collect()))
    }
}

/// What the window says of an agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub rating: Rating,
    /// See [`Habits::lessons`]. It is empty where the games would take too long.
    pub lessons: String,
}

/// Each of a game's habits, with an agent's figure.
#[derive(Clone, Debug, PartialEq)]
pub struct Habits(pub Vec<(&'static Habit, f64)>);

impl Habits {
    /// A sentence on the two habits in which it differs most from `random`'s.
    pub fn lessons(&self, random: &Self) -> String {
        let shift = |(&(habit, own), &(_, usual)): (&(&'static Habit, f64), &(_, f64))| {
            ((own - usual).abs() / (own + usual).max(1e-9), habit, own, usual)
        };
        let mut shifts: Vec<_> = self.0.iter().zip(&random.0).map(shift).collect();
        shifts.retain(|shift| shift.0 >= NOTICEABLE);
        shifts.sort_by(|a, b| b.0.total_cmp(&a.0));
        shifts.truncate(2);
        if shifts.is_empty() {
            return "So far it plays much as a random player does.".into();
        }
        let join = |part: &dyn Fn(&Habit, f64, f64) -> String, and: &str| {
            let parts = shifts.iter().map(|&(_, habit, own, usual)| part(habit, own, usual));
            parts.collect::<Vec<_>>().join(and)
        };
        format!(
            "It has learned {}: it {}. For a random player that is {}.",
            join(
                &|habit, own, usual| format!("to {}", habit.lessons[usize::from(own > usual)]),
                " and "
            ),
            join(&|habit, own, _| habit.state(own), ", and "),
            join(&|habit, _, usual| habit.figure(usual), " and "),
        )
    }
}

#[cfg(test)]
mod tests {
    use bevy_tasks::block_on;

    use super::*;
    use crate::{games::GameName, testing::ur_agent};

    fn subject(name: &str) -> Subject {
        Subject::new(Rules::default(), ur_agent(name).file.mind.clone())
    }

    #[test]
    fn the_quick_opponents_give_a_rung_the_rating_that_the_ladder_does() {
        for name in ["potter", "scribe", "queen"] {
            let measured = block_on(subject(name).rating(Seed(1), Effort::Quick)).unwrap();
            let stored = ladder::rating(Rules::default(), name).unwrap();
            assert!((measured.points - stored.points).abs() < 45.0, "{name}: {measured:?}");
        }
    }

    #[test]
    fn in_every_game_greedy_is_rated_above_random_and_has_habits() {
        for rules in GameName::ALL.map(GameName::standard) {
            let [random, greedy] =
                [Mind::Random, Mind::Greedy].map(|mind| Subject::new(rules, mind));
            let points = |subject: &Subject| {
                block_on(subject.rating(Seed(1), Effort::Quick)).unwrap().points
            };
            assert!(points(&greedy) > points(&random), "{rules}");
            let Habits(habits) = block_on(greedy.habits(Seed(1), Effort::Quick)).unwrap();
            assert!(
                habits.len() > 2 && habits[..2].iter().all(|habit| habit.1 > 0.0),
                "{habits:?}"
            );
        }
    }

    #[test]
    fn what_an_agent_has_learned_comes_from_its_play() {
        let habits =
            |name, seed| block_on(subject(name).habits(Seed(seed), Effort::Close)).unwrap();
        let random = habits("random", 1);
        assert!(habits("aggressive", 1).lessons(&random).contains("takes 100% of the captures"));
        assert!(habits("controller", 1).lessons(&random).contains("to hold the centre rosette"));
        assert!(habits("random", 2).lessons(&random).starts_with("So far"));
    }
}
