//! What a control can ask for: of the game, or of the interface itself.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;

use super::{
    aid::{self, WantedAid},
    focus,
    pages::{FileJob, Journal, Page, Pages, Tab},
    widgets,
};
use crate::{
    app::{CurrentGame, Intent, online::OnlineIntent},
    archive::settings::Settings,
};

#[derive(Clone)]
pub enum Action {
    Game(Intent),
    Several(Vec<Intent>),
    Open(Page),
    File(FileJob),
    ToggleJournal,
    /// The same, but it goes to the moves from a tab that has a key of its own.
    ToggleMoves,
    /// Opens the journal at a tab, or closes it if it is there.
    Toggle(Tab),
    /// Opens a replay at its review.
    Review(Intent),
    Quit,
}

impl From<Intent> for Action {
    fn from(intent: Intent) -> Self {
        Self::Game(intent)
    }
}

impl From<OnlineIntent> for Action {
    fn from(intent: OnlineIntent) -> Self {
        Self::Game(intent.into())
    }
}

impl From<Page> for Action {
    fn from(page: Page) -> Self {
        Self::Open(page)
    }
}

impl From<FileJob> for Action {
    fn from(job: FileJob) -> Self {
        Self::File(job)
    }
}

/// Asks for the settings with one thing changed.
pub fn changed(settings: &Settings, change: impl FnOnce(&mut Settings)) -> Action {
    let mut settings = settings.clone();
    change(&mut settings);
    Intent::Configure(Box::new(settings)).into()
}

#[derive(SystemParam)]
pub struct Asks<'w> {
    pub pages: ResMut<'w, Pages>,
    pub journal: ResMut<'w, Journal>,
    pub aid: ResMut<'w, WantedAid>,
    current: Res<'w, CurrentGame>,
    intents: MessageWriter<'w, Intent>,
    file_jobs: MessageWriter<'w, FileJob>,
    exit: MessageWriter<'w, AppExit>,
}

impl Asks<'_> {
    pub fn ask(&mut self, action: impl Into<Action>) {
        match action.into() {
            Action::Game(intent) if self.current.counts() && aid::consent_to(&intent).is_some() => {
                self.aid.0 = Some(intent)
            }
            Action::Game(intent) => _ = self.intents.write(intent),
            Action::Several(intents) => _ = self.intents.write_batch(intents),
            Action::Open(page) => {
                self.pages.push(page);
                self.intents.write(Intent::LookInFolder);
            }
            Action::File(job) => _ = self.file_jobs.write(job),
            Action::ToggleMoves if matches!(self.journal.tab, Tab::Why | Tab::Online) => {
                self.ask(Action::Toggle(Tab::Moves))
            }
            Action::ToggleJournal | Action::ToggleMoves => self.journal.is_open ^= true,
            Action::Toggle(tab) => {
                self.journal.is_open = !(self.journal.is_open && self.journal.tab == tab);
                self.journal.tab = tab;
            }
            Action::Review(replay) => {
                self.journal.tab = Tab::Review;
                self.intents.write(replay);
            }
            Action::Quit => _ = self.exit.write(AppExit::Success),
        }
    }

    pub fn grant_aid(&mut self) {
        self.intents.write_batch(self.aid.0.take());
    }

    pub fn ask_if(&mut self, is_asked: bool, action: impl Into<Action>) {
        if is_asked {
            self.ask(action);
        }
    }

    /// Lets `edit` draw controls on a copy of the settings.
    pub fn configure(&mut self, settings: &Settings, edit: impl FnOnce(&mut Settings)) {
        let mut edited = settings.clone();
        edit(&mut edited);
        self.ask_if(edited != *settings, Intent::Configure(Box::new(edited)));
    }

    /// Buttons that share a row.
    pub fn row<const COUNT: usize>(&mut self, ui: &mut Ui, buttons: [(&str, Action); COUNT]) {
        ui.horizontal(|ui| {
            let size = widgets::share(ui, COUNT, 34.0);
            for (label, action) in buttons {
                self.ask_if(widgets::button(ui, label, size).clicked(), action);
            }
        });
    }

    /// The wide button that Enter presses.
    pub fn main(&mut self, ui: &mut Ui, label: &str, action: impl Into<Action>) {
        let button = widgets::primary(ui, label, widgets::share(ui, 1, 44.0));
        self.ask_if(button.clicked() || focus::confirms(ui, false), action);
    }
}
