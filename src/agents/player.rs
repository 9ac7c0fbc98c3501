//! Whoever has a seat in a game that is played one move at a time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    library::{self, HUMAN, NamedAgent},
    mind::Mind,
    opinion::Question,
};
use crate::{
    engine::{Fault, Timing, milliseconds},
    games::{GameName, Move, erased::AnySession, ur::solve::Solution},
    rules::chance::Stream,
    storage::label::Nickname,
    suggest::excerpt,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Player {
    /// With a name, which may be empty.
    Person(Nickname),
    Agent(Arc<NamedAgent>),
    /// A record gives only this name, and no agent here has it. Someone else must take the seat.
    Absent(String),
}

/// Why a player gave no move.
#[derive(Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum PlayerError {
    #[error("a person's move comes from the keyboard or the mouse")]
    Person,
    #[error("`{}` is not among the agents", excerpt(.0))]
    Absent(String),
    #[error("`{0}` needs the solved table")]
    NeedsTable(String),
    #[error("`{0}` {1}")]
    Unfit(String, String),
    #[error("`{0}` has no move to give")]
    NoMove(String),
    #[error("the engine `{0}` could not be run: {1}")]
    Unrunnable(String, String),
    /// An engine has lost the game, for this reason.
    #[error("`{0}` forfeits: it {1}")]
    Forfeit(String, String),
}

pub fn engine_id(name: &str) -> String {
    format!("engine:{name}")
}

impl Player {
    pub fn person() -> Self {
        Self::Person(Nickname::default())
    }

    /// A person for `human`, or else the built-in agent of this name if there is one.
    pub fn named(game: GameName, name: &str) -> Self {
        match library::built_in(game, name) {
            _ if name == HUMAN => Self::person(),
            Some(agent) => Self::Agent(agent),
            None => Self::Absent(name.into()),
        }
    }

    pub fn is_person(&self) -> bool {
        matches!(self, Self::Person(_))
    }

    pub fn agent(&self) -> Option<&Arc<NamedAgent>> {
        if let Self::Agent(agent) = self { Some(agent) } else { None }
    }

    pub fn mind(&self) -> Option<&Mind> {
        self.agent().map(|agent| &agent.file.mind)
    }

    pub fn needs_table(&self) -> bool {
        self.mind().is_some_and(Mind::needs_table)
    }

    /// The name that flags and settings know it by.
    pub fn id(&self) -> &str {
        match self {
            Self::Person(_) => HUMAN,
            Self::Agent(agent) => &agent.name,
            Self::Absent(name) => name,
        }
    }

    /// The name in a stored game. An engine's is marked, so that it is not taken for one of our agents.
    pub fn stored_name(&self) -> String {
        self.mind()
            .and_then(Mind::engine)
            .map_or_else(|| self.id().into(), |engine| engine_id(engine.name()))
    }

    /// The name to show, which is empty for a person who gave none.
    pub fn name(&self) -> &str {
        match self {
            Self::Person(name) => name,
            Self::Agent(agent) => &agent.file.name,
            Self::Absent(name) => name,
        }
    }

    /// The player's move for the roll that is showing. It may take long, and is stopped by dropping the
    /// future. An agent is shown the position and the roll, and never the dice.
    pub async fn choose(
        &self,
        session: &AnySession,
        chance: &mut Stream,
        solution: Option<&Solution>,
    ) -> Result<Move, PlayerError> {
        self.choose_in_time(session, chance, solution, None).await
    }

    /// With a `timing`, an engine is told it and a search is cut short to keep to it.
    pub async fn choose_in_time(
        &self,
        session: &AnySession,
        chance: &mut Stream,
        solution: Option<&Solution>,
        timing: Option<Timing>,
    ) -> Result<Move, PlayerError> {
        let (name, mind) = match self {
            Self::Person(_) => return Err(PlayerError::Person),
            Self::Absent(name) => return Err(PlayerError::Absent(name.clone())),
            Self::Agent(agent) => (agent.name.clone(), &agent.file.mind),
        };
        let roll = session.roll().ok_or_else(|| PlayerError::NoMove(name.clone()))?;
        if let Some(engine) = mind.engine().filter(|_| session.moves().len() > 1) {
            return engine.choose(session, roll, timing).await.map_err(|fault| match fault {
                Fault::Unrunnable(cause) => {
                    PlayerError::Unrunnable(engine.name().into(), cause.to_string())
                }
                fault => PlayerError::Forfeit(engine.name().into(), fault.to_string()),
            });
        }
        let hurried =
            timing.map(|timing| mind.within(milliseconds(timing.budget(session.to_move()))));
        let question = Question {
            mind: hurried.as_ref().unwrap_or(mind),
            solution,
            rules: *session.game(),
            position: *session.position(),
            roll,
        };
        match (question.choice(chance).await, &session.moves()[..]) {
            (Some(chosen), _) | (None, &[chosen]) => Ok(chosen),
            _ if mind.needs_table() => Err(PlayerError::NeedsTable(name)),
            _ => Err(match question.check_reach() {
                Err(cause) => PlayerError::Unfit(name, cause.to_string()),
                Ok(()) => PlayerError::NoMove(name),
            }),
        }
    }
}
