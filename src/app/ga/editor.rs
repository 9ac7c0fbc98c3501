//! The agent editor: a genome to change by hand or by crossing.

use bevy::prelude::*;

use super::simulation::Simulation;
use crate::{
    agents::{AgentFile, GenomeKind, Name, library},
    ai::Genome,
    entropy::fresh_seed,
    games::GameName,
    lab::evolve::{
        parts::CrossoverMode,
        variation::{cross, random_genome},
    },
    rules::chance::Seed,
    storage::{document::Format, label::Label},
};

#[derive(Message, Clone, Debug)]
pub enum Request {
    Load(Draft),
    Edit(Genome),
    /// Replaces the genome by its child with this one.
    Cross(Draft, CrossoverMode),
    Randomise,
    /// Restores the genome from before the last `Load`, `Cross` or `Randomise`.
    Undo,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// Says where the genome came from, such as an agent's name.
    pub title: String,
    pub species: GenomeKind,
    pub genome: Genome,
}

impl Draft {
    /// `None` for an agent with no genes.
    pub fn of(file: &AgentFile) -> Option<Self> {
        let (species, genome) = file.mind.genome()?;
        Some(Self { title: file.name.to_string(), species, genome: genome.clone() })
    }

    pub fn to_agent(&self, name: Name) -> AgentFile {
        let about = format!("Made in the agent editor, from {}.", self.title);
        let mind = self.species.mind(std::slice::from_ref(&self.genome));
        AgentFile { format: Format, name, about: Label::trimmed(&about), origin: None, mind }
    }
}

#[derive(Resource)]
pub struct Editor {
    pub draft: Draft,
    /// The draft's genome before any slider moved.
    pub unedited: Genome,
    earlier: Vec<(Draft, Genome)>,
}

impl Default for Editor {
    fn default() -> Self {
        Self::of(GameName::Ur)
    }
}

impl Editor {
    /// An editor that starts from a hand-set genome, if the game has one.
    fn of(game: GameName) -> Self {
        let mut agents = library::built_in_for(game);
        agents.sort_by_key(|agent| agent.file.origin.is_some());
        let draft = agents.iter().find_map(|agent| Draft::of(&agent.file));
        let draft = draft.expect("every game has a built-in genome");
        Self { unedited: draft.genome.clone(), draft, earlier: Vec::new() }
    }

    /// Starts afresh if the game has changed, because all the drafts must be of one game.
    fn turn_to(&mut self, game: GameName) {
        if self.draft.species.game != game {
            *self = Self::of(game);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    fn replace(&mut self, draft: Draft) {
        let unedited = std::mem::replace(&mut self.unedited, draft.genome.clone());
        self.earlier.push((std::mem::replace(&mut self.draft, draft), unedited));
    }

    fn handle(&mut self, request: &Request) {
        let (mut stream, Draft { title, species, genome }) =
            (Seed(fresh_seed()).stream(), self.draft.clone());
        match request {
            Request::Load(draft) => self.replace(draft.clone()),
            Request::Edit(edited) if edited.genes.len() == genome.genes.len() => {
                self.draft.genome = edited.clone()
            }
            Request::Cross(mate, mixing) if mate.species == species => {
                let title =
                    format!("{} × {}", title.split(" × ").next().unwrap_or_default(), mate.title);
                let genome = cross([&genome, &mate.genome], *mixing, &mut stream);
                self.replace(Draft { title, species, genome });
            }
            Request::Randomise => {
                let genome = random_genome(species.layout(), default(), &mut stream);
                self.replace(Draft { title: "a random genome".into(), species, genome });
            }
            Request::Undo => {
                if let Some(earlier) = self.earlier.pop() {
                    (self.draft, self.unedited) = earlier;
                }
            }
            Request::Edit(_) | Request::Cross(..) => {}
        }
    }
}

pub(super) fn update(
    mut editor: ResMut<Editor>,
    mut requests: MessageReader<Request>,
    mut simulation: ResMut<Simulation>,
) {
    for request in requests.read() {
        if let Request::Load(Draft { species, .. }) = request
            && species.game != simulation.plan.config.rules.game()
        {
            simulation.plan.config.set_rules(species.game.standard());
            editor.turn_to(species.game);
        }
        editor.handle(request);
    }
    editor.turn_to(simulation.plan.config.rules.game());
}
