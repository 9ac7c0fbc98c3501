//! What the lab's screen reads from the app, and what it remembers between frames.

use std::{collections::BTreeSet, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::Res};
use web_time::Instant;

use crate::{
    agents::{
        AgentFile, Name,
        ladder::Rating,
        library::{CHAMPION, NamedAgent, built_in_for},
    },
    app::{
        Roster,
        ga::{
            Control, Simulation,
            adoption::UNSAVED,
            editor::{Draft, Editor},
            exhibition::Exhibition,
            saved_runs::SavedRuns,
            tournament::LabTournament,
            trainings::Trainings,
        },
    },
    games::{GameName, Rules},
    lab::evolve::{Elite, Place, parts::CrossoverMode},
    view::ui::shown::Shown,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Tab {
    #[default]
    Evolve,
    Train,
    Compare,
    Editor,
}

/// The resources that the lab's screen reads.
#[derive(SystemParam)]
pub struct Lab<'w> {
    pub shown: Shown<'w>,
    pub simulation: Res<'w, Simulation>,
    pub saved_runs: Res<'w, SavedRuns>,
    pub exhibition: Res<'w, Exhibition>,
    pub trainings: Res<'w, Trainings>,
    pub editor: Res<'w, Editor>,
    pub tournament: Res<'w, LabTournament>,
    pub roster: Res<'w, Roster>,
}

impl Lab<'_> {
    pub fn rules(&self) -> Rules {
        self.simulation.plan.config.rules
    }

    /// The run's champion first, if it plays the lab's rules, and then the library.
    pub fn agents(&self, champion: &str) -> Vec<Arc<NamedAgent>> {
        let champion =
            self.champion(Name::trimmed(champion)).filter(|file| file.plays(self.rules()));
        let champion = champion.map(|file| Arc::new(NamedAgent { name: UNSAVED.into(), file }));
        champion.into_iter().chain(self.roster.all_for(self.rules())).collect()
    }

    /// The champion that the run offers.
    pub fn champion(&self, name: Name) -> Option<AgentFile> {
        let run = self.simulation.run.as_ref()?;
        Some(AgentFile { name, ..run.config.champion(run.offered()?) })
    }

    /// The rules for a game against an agent that was made under these. The player keeps their own number of counters.
    pub fn rules_for(&self, made_under: Rules) -> Rules {
        Some(self.rules())
            .filter(|own| own.rule_set_name() == made_under.rule_set_name())
            .unwrap_or(made_under)
    }
}

/// The screen's own state, and the controls that it has asked for in this pass.
#[derive(Default)]
pub struct LabUi {
    pub tab: Tab,
    pub section: Section,
    /// Whether a narrow window shows the results, and not the controls.
    pub shows_results: bool,
    /// The plot to show in the place that several share.
    pub plot: Option<Plot>,
    pub cell: Option<Cell>,
    /// The editor's last rating, which stands in while the next is measured.
    pub draft_rating: Option<Rating>,
    /// The names typed for a new agent in the Evolve, Editor and Train tabs.
    pub names: [String; 3],
    pub doubles_seen: u64,
    pub crossing: Crossing,
    pub entries: Entries,
    pub asked: Vec<Control>,
}

impl LabUi {
    pub fn ask_if(&mut self, is_asked: bool, control: Control) {
        self.asked.extend(is_asked.then_some(control));
    }
}

/// The parts of the Evolve tab's panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Section {
    #[default]
    Breed,
    Settings,
    Kept,
}

/// A cell of the map that has been clicked. Its agent stays as it was then, though a better one may take the cell.
pub struct Cell {
    /// When its run began.
    pub run: Instant,
    pub place: Place,
    pub elite: Elite,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Plot {
    Map,
    Strength,
    Population,
    Genes,
    Diversity,
    Crossover,
    Game,
}

/// The editor's choice of a mate and a crossover.
pub struct Crossing {
    pub mate: Option<Draft>,
    pub mixing: CrossoverMode,
}

impl Default for Crossing {
    fn default() -> Self {
        Self { mate: None, mixing: CrossoverMode::CoinFlip }
    }
}

/// The agents that are ticked for the tournament, and the games that each pair plays.
pub struct Entries {
    pub game: GameName,
    pub names: BTreeSet<String>,
    pub games: u64,
}

impl Default for Entries {
    fn default() -> Self {
        let names = [UNSAVED, "sage", "evolved", "bespoke", "greedy", "cautious", "rush", "random"];
        Self { game: GameName::Ur, names: names.map(String::from).into(), games: 2_000 }
    }
}

impl Entries {
    /// The default entrants. The other games are slower than Ur, so their deepest search is left
    /// out.
    pub fn of(game: GameName) -> Self {
        if game.standard().ur().is_some() {
            return Self::default();
        }
        let agents = built_in_for(game);
        let names = agents.iter().map(|agent| agent.name.clone()).filter(|name| name != CHAMPION);
        Self { game, names: names.chain([UNSAVED.into()]).collect(), games: 20 }
    }
}
