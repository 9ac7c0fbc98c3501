//! The agents of a map of styles, as files in a run's `styles` folder.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use super::{config::RunConfig, files::STYLES};
use crate::{
    agents::{AgentFile, Playable, library::EXTENSION},
    ai::{Species, habits::Habit},
    games::{Rules, with_game},
    lab::evolve::{Elite, Place, StyleMap, parts::Replacement},
    storage::{
        atomic::{self, WriteError},
        document::Document,
        fs,
        label::Label,
        sorted_files,
    },
};

/// What can be seen of an agent's play in a game.
pub fn habits_of(rules: Rules) -> Vec<&'static Habit> {
    fn of<G: Playable>(_: G) -> Vec<&'static Habit> {
        G::Species::habits().iter().map(|observer| observer.0).collect()
    }
    with_game!(rules, game => of(game))
}

impl RunConfig {
    pub fn is_map(&self) -> bool {
        self.method.replacement == Replacement::Styles
    }

    /// The map's two habits.
    pub fn axes(&self) -> [&'static Habit; 2] {
        let habits = habits_of(self.rules);
        [0, 1].map(|axis| {
            let name = self.method.axes.get(axis).map_or("", |name| name.trim());
            let named = habits.iter().find(|habit| habit.name.eq_ignore_ascii_case(name));
            *named.unwrap_or(&habits[axis])
        })
    }

    /// The agent of a cell, as the map stood after this generation.
    pub fn style(&self, [column, row]: Place, elite: &Elite, generation: u64) -> AgentFile {
        let name = format!("Style {column}-{row}");
        let [across, up] = [0, 1].map(|axis| self.axes()[axis].state(elite.measures[axis]));
        let agent = self.agent(&name, "", std::slice::from_ref(&elite.genome), generation);
        AgentFile { about: Label::trimmed(&format!("It {across}, and {up}.")), ..agent }
    }

    pub fn style_path(&self, run: &Path, [column, row]: Place) -> PathBuf {
        let [across, up] = self.axes().map(|habit| habit.name);
        run.join(STYLES).join(format!("{across}-{column:02}-{up}-{row:02}{EXTENSION}"))
    }

    /// Writes the files that are missing or out of date. A cell never empties, so none is removed.
    pub(super) fn write_styles(
        &self,
        run: &Path,
        map: &StyleMap,
        generation: u64,
    ) -> Result<(), WriteError> {
        map.elites.iter().try_for_each(|(&place, elite)| {
            let (path, text) =
                (self.style_path(run, place), self.style(place, elite, generation).to_text());
            let is_current = fs::read_to_string(&path).is_ok_and(|stored| stored == text);
            if is_current { Ok(()) } else { atomic::replace(&path, &text) }
        })
    }

    /// The files in a run's `styles` folder that have the names that it gives them.
    pub(super) fn style_files(&self, run: &Path) -> Vec<PathBuf> {
        let words: HashSet<_> = self.axes().map(|habit| habit.name).into();
        let is_ours = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_part = |part: &str| words.contains(part) || part.parse::<u32>().is_ok();
            name.strip_suffix(EXTENSION).is_some_and(|stem| stem.split('-').all(is_part))
        };
        sorted_files(&run.join(STYLES)).into_iter().filter(is_ours).collect()
    }
}
