//! Habits: the things about an agent's play that a person at the board can see, as numbers.

use super::{agent::Agent, fixture::Fixture};
use crate::rules::Game;

/// How a habit's observations become one number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// Their sum over a game.
    Total,
    Mean,
    /// The mean of observations that are 0 or 1.
    Share,
}

#[derive(Debug, PartialEq)]
pub struct Habit {
    /// The name in settings, file names and JSON.
    pub name: &'static str,
    /// What an axis calls it.
    pub title: &'static str,
    pub unit: Unit,
    /// Goes on from "It", with `{}` for the figure.
    pub statement: &'static str,
    /// Go on from "It has learned to", for less of it and for more.
    pub lessons: [&'static str; 2],
}

impl Habit {
    pub fn figure(&self, value: f64) -> String {
        match self.unit {
            Unit::Share => format!("{:.0}%", 100.0 * value),
            _ if value < 9.95 => format!("{value:.1}"),
            _ => format!("{value:.0}"),
        }
    }

    pub fn state(&self, value: f64) -> String {
        self.statement.replace("{}", &self.figure(value))
    }
}

/// What one of the agent's own moves adds to a habit; `None` if the move has no bearing on it.
pub type Observe<G> =
    fn(&G, &<G as Game>::Position, <G as Game>::Roll, <G as Game>::Move) -> Option<f32>;

/// A habit, and how it is seen in a game.
pub struct Observer<G: Game>(pub &'static Habit, pub Observe<G>);

impl<G: Game> Clone for Observer<G> {
    fn clone(&self) -> Self {
        Self(self.0, self.1)
    }
}

/// The habits that need no more of a game than its rules.
impl<G: Game> Observer<G> {
    pub fn captures() -> Self {
        static HABIT: Habit = Habit {
            name: "captures",
            title: "Captures a game",
            unit: Unit::Total,
            statement: "makes {} captures a game",
            lessons: ["get by with few captures", "hunt for captures"],
        };
        Self(&HABIT, |game, position, _, chosen| Some(game.captures(position, chosen) as f32))
    }

    /// Whether a turn ends where some roll would let the next player capture.
    pub fn danger() -> Self {
        static HABIT: Habit = Habit {
            name: "danger",
            title: "Turns ended in danger",
            unit: Unit::Share,
            statement: "ends {} of its turns in danger",
            lessons: ["keep out of danger", "run risks"],
        };
        Self(&HABIT, |game, position, _, chosen| {
            let after = game.play(position, chosen);
            let has_ended = game.to_move(&after) != game.to_move(position);
            let mut rolls = game.odds().iter();
            has_ended.then(|| rolls.any(|&(roll, _)| can_capture(game, &after, roll)).into())
        })
    }

    /// Whether it captures, where it has the choice.
    pub fn appetite() -> Self {
        static HABIT: Habit = Habit {
            name: "appetite",
            title: "Offered captures taken",
            unit: Unit::Share,
            statement: "takes {} of the captures on offer",
            lessons: ["pass captures up", "seize the captures on offer"],
        };
        Self(&HABIT, |game, position, roll, chosen| {
            let is_choice =
                game.moves(position, roll).len() > 1 && can_capture(game, position, roll);
            is_choice.then(|| (game.captures(position, chosen) > 0).into())
        })
    }

    pub fn length() -> Self {
        static HABIT: Habit = Habit {
            name: "length",
            title: "Moves a game",
            unit: Unit::Total,
            statement: "makes {} moves a game",
            lessons: ["keep the game short", "make the game last"],
        };
        Self(&HABIT, |_, _, _, _| Some(1.0))
    }

    pub fn choices() -> Self {
        static HABIT: Habit = Habit {
            name: "choices",
            title: "Moves to choose from",
            unit: Unit::Mean,
            statement: "has {} moves to choose from",
            lessons: ["make do with few choices", "keep its choices open"],
        };
        Self(&HABIT, |game, position, roll, _| Some(game.moves(position, roll).len() as f32))
    }

    /// For a game without dice.
    pub fn room() -> Self {
        static HABIT: Habit = Habit {
            name: "room",
            title: "Replies left to the enemy",
            unit: Unit::Mean,
            statement: "leaves the enemy {} replies",
            lessons: ["hem the enemy in", "leave the enemy room"],
        };
        Self(&HABIT, |game, position, roll, chosen| {
            Some(game.moves(&game.play(position, chosen), roll).len() as f32)
        })
    }
}

fn can_capture<G: Game>(game: &G, position: &G::Position, roll: G::Roll) -> bool {
    game.moves(position, roll).any(|candidate| game.captures(position, candidate) > 0)
}

/// The habits of the first player of these games, in the order of `observers`.
pub fn observe<G: Game, P: Agent<G>>(
    game: &G,
    observers: &[Observer<G>],
    fixtures: &[Fixture<P>],
) -> Vec<f64> {
    let (mut sums, mut seats) = (vec![(0.0, 0.0); observers.len()], 0.0);
    for fixture in fixtures {
        let is_its = |seat| fixture.seating.player_in(seat) == 0;
        seats += (0..game.seats()).filter(|&seat| is_its(seat)).count() as f64;
        fixture.watched(game, |position, roll, chosen| {
            if !is_its(game.to_move(position)) {
                return;
            }
            for (Observer(_, observe), (sum, count)) in observers.iter().zip(&mut sums) {
                if let Some(seen) = observe(game, position, roll, chosen) {
                    (*sum, *count) = (*sum + f64::from(seen), *count + 1.0);
                }
            }
        });
    }
    let mean = |(Observer(habit, _), (sum, count)): (&Observer<G>, (f64, f64))| {
        sum / if habit.unit == Unit::Total { seats } else { count }.max(1.0)
    };
    observers.iter().zip(sums).map(mean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ai::Bot, games::ur::Ur, lab::duel::duel, rules::chance::Seed};

    #[test]
    fn each_side_is_credited_with_its_own_captures_and_moves() {
        let (game, greedy, random) = (Ur::default(), Bot::greedy(), Bot::Random);
        let observers = [Observer::captures(), Observer::length(), Observer::appetite()];
        let of = |players, shift| {
            let fixture = |index| Fixture {
                seating: crate::ai::fixture::Seating::alternate(index + shift),
                ..Fixture::new(players, Seed(1), index)
            };
            observe(&game, &observers, &(0..50).map(fixture).collect::<Vec<_>>())
        };
        let [first, second] = [of([&greedy, &random], 0), of([&random, &greedy], 1)];
        let tally = bevy_tasks::block_on(duel(game, [greedy.clone(), random.clone()], Seed(1), 50));
        assert!((first[0] + second[0] - tally.per_game(tally.captures)).abs() < 1e-9);
        assert!((first[1] + second[1] - tally.per_game(tally.rolls)).abs() < 1e-9);
        assert!(first[2] == 1.0 && second[2] < 0.6);
    }

    #[test]
    fn danger_is_judged_where_a_turn_ends() {
        let (game, Observer(_, danger)) = ("finkel:1".parse::<Ur>().unwrap(), Observer::danger());
        for (position, from, expected) in [
            ("0/9/0 0/8/0 l", 9, Some(1.0)),
            ("0/9/0 0/11/0 l", 9, Some(0.0)),
            // A rosette gives another roll.
            ("0/7/0 0/6/0 l", 7, None),
        ] {
            let position = game.parse_position(position).unwrap();
            let chosen = game.try_move(&position, 1, from).unwrap();
            assert_eq!(danger(&game, &position, 1, chosen), expected);
        }
    }
}
