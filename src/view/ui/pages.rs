//! The interface's own state: which page of the menu and which tab of the journal is open.

use bevy::prelude::*;

use crate::{agents::AgentFile, archive::form::Form, games::Rules, rules::Seat};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Page {
    /// Who has the seats that are not the player's.
    Opponent,
    Seat(Seat),
    Game,
    More,
    Progress,
    Options,
    Settings,
    Data,
    Learn,
    Rules,
    History,
    Keys,
    Games,
    Trial,
    TrialOpponent(usize),
    TrialResults,
    Online(OnlinePage),
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum OnlinePage {
    Lobby,
    Game,
    Bots,
    Profile,
}

impl Page {
    pub fn title(self, rules: Rules) -> String {
        let fixed = match self {
            Self::Seat(seat) => return format!("Who plays {}?", rules.seat_name(seat)),

            Self::Opponent => "Your opponent",
            Self::Game => "The game",
            Self::More => "More",
            Self::Progress => "Your progress",
            Self::Options => "Game options",
            Self::Settings => "Settings",
            Self::Data => "Your data",
            Self::Learn => "How to play",
            Self::Rules => "The rules",
            Self::History => "Its history",
            Self::Keys => "The keys",
            Self::Games => "Past games",
            Self::Trial => "The blind trial",
            Self::TrialOpponent(_) => "An opponent",
            Self::TrialResults => "Trial results",
            Self::Online(OnlinePage::Lobby) => "Online",
            Self::Online(OnlinePage::Game) => "The game",
            Self::Online(OnlinePage::Bots) => "The server's bots",
            Self::Online(OnlinePage::Profile) => "A player",
        };
        fixed.into()
    }
}

/// The pages that are open over the menu's first, the one in sight last.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Pages(Vec<Page>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Tab {
    #[default]
    Moves,
    Dice,
    Why,
    Record,
    Review,
    /// The players of an online game, and what can be said to them.
    Online,
}

#[derive(Resource, Default)]
pub struct Journal {
    pub is_open: bool,
    /// Whether it, and not the menu, is what the panel holds as it slides away.
    pub has_panel: bool,
    pub tab: Tab,
    pub counts_all_games: bool,
    /// How many choices back Why? looks, and how many there were when that was set.
    pub why: (usize, usize),
}

impl Journal {
    pub fn shows_why(&self) -> bool {
        self.is_open && self.tab == Tab::Why
    }
}

/// Whether the panel holds a finished game's result, which then leaves the board in sight.
#[derive(Resource, Default)]
pub struct ResultInPanel(pub bool);

/// Whether the coach has words on the screen, for which a tall window makes room.
#[derive(Resource, Default)]
pub struct BannerShown(pub bool);

/// A job for the file dialog or the clipboard.
#[derive(Message, Clone)]
pub enum FileJob {
    Import,
    Paste,
    /// Saves the game that is shown.
    Export(Form),
    /// Puts it on the clipboard.
    Copy(Form),
    /// Puts a link that holds it on the clipboard.
    Link,
    ExportAgent(Box<AgentFile>),
    LinkAgent(Box<AgentFile>),
    ExportAll,
    ExportTrials,
    /// Writes a report of the lab's runs.
    Report,
}
