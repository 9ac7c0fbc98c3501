//! The jobs of a game on the board: an agent's move, and the judge's views.

use serde::{Deserialize, Serialize};

use super::{Job, link::Link};
use crate::{
    agents::{Mind, opinion::Question, player::PlayerError},
    analysis::{
        judge::{Appraisal, Judge, Query},
        review::Review,
    },
    archive::saved_game::SavedGame,
    games::{Move, Position, Rules, ur::solve::Solution},
    rules::{Game, chance::Seed},
};

/// The move of the agent whose turn it is.
#[derive(Serialize, Deserialize)]
pub struct ChooseMove {
    pub game: SavedGame,
    #[serde(skip)]
    pub solution: Option<Solution>,
}

impl Job for ChooseMove {
    type Update = ();
    type Output = Result<Move, PlayerError>;

    async fn run(self, _: Link<()>) -> Self::Output {
        self.game.agents_move(&mut self.game.agent_chance(), self.solution.as_ref()).await
    }
}

/// One roll and move of the lab's exhibition game.
#[derive(Serialize, Deserialize)]
pub struct PlayExhibition {
    pub mind: Mind,
    pub rules: Rules,
    pub position: Position,
    pub seed: Seed,
}

impl Job for PlayExhibition {
    type Update = ();
    type Output = Option<(u8, Move)>;

    async fn run(self, _: Link<()>) -> Self::Output {
        let (mind, rules, position) = (&self.mind, self.rules, self.position);
        let mut chance = self.seed.stream();
        let roll = rules.roll(&mut chance);
        let question = Question { mind, solution: None, rules, position, roll };
        Some((roll, question.choice(&mut chance).await?))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Appraise {
    pub query: Query,
    #[serde(skip)]
    pub solution: Option<Solution>,
}

impl Job for Appraise {
    type Update = ();
    type Output = Appraisal;

    async fn run(self, _: Link<()>) -> Appraisal {
        Judge::best(self.solution.as_ref()).appraise(self.query)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReviewGame {
    pub game: SavedGame,
    #[serde(skip)]
    pub solution: Option<Solution>,
}

impl Job for ReviewGame {
    type Update = ();
    type Output = Review;

    async fn run(self, _: Link<()>) -> Review {
        Review::of(Judge::best(self.solution.as_ref()), self.game.session).await
    }
}
