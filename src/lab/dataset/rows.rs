//! Plays the games of a data set, and describes each choice in them.

use crate::{
    agents::Playable,
    ai::{
        Agent, Bot, Policy, evaluator::worth, network::Signals, outsider::Clocks,
        stepwise::Stepwise,
    },
    games::Rules,
    rules::{
        Roll,
        chance::{Chance, Draw, Seed},
        notation::Notation,
    },
    session::Session,
};

pub struct LegalMove {
    pub action: usize,
    pub name: String,
    /// The mover's chance after it, from an agent that has estimates.
    pub value: Option<f32>,
}

/// A position and a roll with more than one move. All is from the place of the side to move.
pub struct Row {
    pub game: u64,
    pub position: String,
    pub roll: u8,
    pub observation: Vec<f32>,
    pub legal: Vec<LegalMove>,
    /// The agent's choice, even where a random move was then played.
    pub action: usize,
    /// The agent's estimate before the roll, if it has one.
    pub value: Option<f32>,
    /// 1 if the game was won, and a half if it was drawn.
    pub result: f32,
}

pub struct Source<G: Playable> {
    pub game: G,
    pub agent: Bot<G>,
    /// Whether the agent's values are chances of winning.
    pub has_estimates: bool,
    /// The share of moves that are random, so that the data also covers what the agent would avoid.
    pub exploration: f32,
    pub seed: Seed,
}

impl<G: Playable> Source<G> {
    /// The rows of one game that the agent plays against itself, or why it forfeited.
    pub fn play(&self, number: u64) -> Result<Vec<Row>, String> {
        let (game, chance) = (self.game, Chance::of_game(self.seed.branch(0), 2 * number));
        let (mut going, mut luck) =
            (Stepwise::opened(game, chance), self.seed.branch(1).branch(number).stream());
        let (mut ask, mut clocks) =
            (self.agent.outsider().map(|outsider| outsider.join()), Clocks::default());
        let (mut session, mut rows) = (Session::new(game.into()), Vec::new());
        let outcome = loop {
            if let Some(outcome) = going.outcome() {
                break outcome;
            } else if let Some(only) = going.forced() {
                going.play(only);
                continue;
            }
            let chosen = match &mut ask {
                Some(ask) => ask(&going, &mut clocks)?,
                None => going.choice_of(&self.agent),
            };
            game.catch_up(&mut session, &going.turns);
            rows.push((
                going.seat(),
                Row {
                    game: number + 1,
                    position: session.write_position(),
                    ..self.describe(&going, chosen)
                },
            ));
            // An engine may already have made its move on its own board.
            let (explores, mut moves) =
                (ask.is_none() && luck.fraction() < self.exploration, going.moves());
            going.play(
                explores.then(|| moves.nth(luck.below(moves.len()))).flatten().unwrap_or(chosen),
            );
        };
        Ok(rows
            .into_iter()
            .map(|(seat, row)| Row { result: worth(outcome, seat), ..row })
            .collect())
    }

    fn describe(&self, going: &Stepwise<G>, chosen: G::Move) -> Row {
        let (game, position, moves) = (&self.game, &going.position, going.moves());
        let agent = self.agent.playing(game, going.seat());
        let estimate = || match agent.evaluator() {
            Some(evaluator) => Some(evaluator.value(game, position)),
            None => Some(agent.policy()?.chance(game, position)? as f32),
        };
        let (rules, any_position): (Rules, _) = ((*game).into(), game.any_position(*position));
        let legal = |candidate| LegalMove {
            action: game.action(position, candidate),
            name: rules.write_move(&any_position, going.roll.number(), game.any_move(candidate)),
            value: self.has_estimates.then(|| agent.score(game, position, &moves, candidate)),
        };
        let mut observation = vec![0.0; game.observed()];
        game.observe(position, Some(going.roll), &mut Signals::new(), &mut observation);
        Row {
            game: 0,
            position: String::new(),
            roll: going.roll.number(),
            observation,
            legal: moves.clone().map(legal).collect(),
            action: game.action(position, chosen),
            value: self.has_estimates.then(estimate).flatten(),
            result: 0.0,
        }
    }
}
