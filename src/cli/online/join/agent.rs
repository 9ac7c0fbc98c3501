//! An agent or an engine in an online seat.

use std::{future::pending, pin::Pin};

use anyhow::Result;

use super::series::Act;
use crate::{
    agents::{Player, player::PlayerError},
    cli::context::Context,
    engine::{TimeControl, Timing},
    games::{Move, Rules, ur::solve::Solution},
    online::{
        followed::Followed,
        protocol::{Clock, Command},
    },
    rules::{Seat, chance::Seed},
};

/// The seconds of a clock that are kept back for the way to the server.
const LAG: f64 = 0.2;

type Thought = Pin<Box<dyn Future<Output = Result<Move, PlayerError>>>>;

pub struct AgentPlayer {
    wanted: String,
    rules: Rules,
    player: Player,
    solution: Option<Solution>,
    movetime: Option<TimeControl>,
    seed: Seed,
    choices: u64,
    /// With the turn that it is about. It outlasts news that changes nothing.
    thought: Option<(u32, Thought)>,
    /// The last offer that it has declined.
    declined: u32,
    has_failed: bool,
}

impl AgentPlayer {
    pub fn new(wanted: &str, context: &Context) -> Result<Self> {
        Self::for_rules(wanted, context.rules, context)
    }

    fn for_rules(wanted: &str, rules: Rules, context: &Context) -> Result<Self> {
        let player = Player::Agent(context.agent_for(rules, wanted, &[])?.into());
        let solution = rules
            .ur()
            .filter(|_| player.needs_table())
            .map(|rules| context.solution(rules))
            .transpose()?;
        let (wanted, movetime, seed) = (wanted.into(), context.movetime, Seed(context.seed));
        Ok(Self {
            wanted,
            rules,
            player,
            solution,
            movetime,
            seed,
            choices: 0,
            thought: None,
            declined: 0,
            has_failed: false,
        })
    }

    pub fn name(&self) -> &str {
        self.player.id()
    }

    /// A room may play other rules than those that the agent was found for.
    pub fn prepare(&mut self, rules: Rules, context: &Context) -> Result<()> {
        if rules != self.rules {
            *self =
                Self { choices: self.choices, ..Self::for_rules(&self.wanted, rules, context)? };
        }
        (self.thought, self.declined, self.has_failed) = (None, 0, false);
        Ok(())
    }

    /// Never ends while there is nothing to do. Dropping the future loses nothing.
    pub async fn act(&mut self, followed: &Followed) -> Act {
        if let Some(open) = followed.offer_to_us().filter(|open| open.number > self.declined) {
            self.declined = open.number;
            return Act::Command(Command::Decline { after: open.number });
        }
        self.thought.take_if(|(turn, _)| followed.own_turn() != Some(*turn));
        let Some(turn) = followed.own_turn().filter(|_| !self.has_failed) else {
            return pending().await;
        };
        if self.thought.is_none() {
            self.thought = Some((turn, self.think(followed)));
        }
        let Some((_, thought)) = &mut self.thought else { return pending().await };
        let chosen = thought.await;
        (self.thought, self.has_failed) = (None, chosen.is_err());
        chosen.map_or_else(Act::Fail, |chosen| Act::Move(turn, chosen))
    }

    fn think(&mut self, followed: &Followed) -> Thought {
        let (player, session, solution) =
            (self.player.clone(), followed.game.session.clone(), self.solution.clone());
        let (timing, mut chance) = (self.timing(followed), self.seed.branch(self.choices).stream());
        self.choices += 1;
        Box::pin(async move {
            player.choose_in_time(&session, &mut chance, solution.as_ref(), timing).await
        })
    }

    /// The game's clock, or `--movetime` for as long as that clock can afford it.
    fn timing(&self, followed: &Followed) -> Option<Timing> {
        let Clock::Timed { start, increment } = followed.game.start.clock else {
            return self.movetime.map(|time| Timing { time, clocks: Default::default() });
        };
        let left = |seat: Seat| {
            followed
                .time_left(seat)
                .map(|left| left.as_secs_f64())
                .map(|left| (left - LAG).max(left / 2.0))
        };
        let time =
            TimeControl::Clock { start: start as f64 / 1e3, increment: increment as f64 / 1e3 };
        let clock = Timing { time, clocks: std::array::from_fn(left) };
        Some(self.movetime.map_or(clock, |movetime| {
            let seconds =
                movetime.allowance(None).min(clock.budget(followed.game.session.to_move()));
            Timing { time: TimeControl::EachMove(seconds), ..clock }
        }))
    }
}
