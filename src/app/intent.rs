//! What the user asks for.

use std::path::PathBuf;

use bevy::prelude::*;

use super::online::OnlineIntent;
use crate::{
    agents::{AgentFile, Name, Player},
    archive::{
        form::Form,
        saved_game::SavedGame,
        settings::Settings,
        trial::{Experience, TrialDesign, Verdict},
    },
    games::{
        Rules,
        erased::AnySession,
        ur::{Ur, solve::Stored},
    },
    rules::{Seat, picture::Spot},
    storage::label::Nickname,
};

/// Where a game to import comes from.
#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    Text(String),
}

/// One that does not fit the moment is dropped, never kept for later.
#[derive(Message, Clone, Debug)]
pub enum Intent {
    Roll,
    /// What real dice have shown.
    Throw(u8),
    /// One of the clicks of a move.
    Pick(Spot),
    /// A piece that was dragged from one spot and let go on another.
    Drop(Spot, Spot),
    /// Takes the last click back.
    Unpick,
    /// Ends the wait or the animation that is under way, or all that is left of the computer's turn.
    Skip,
    Undo,
    Redo,
    Resign(Seat),
    ShowRisks(bool),
    Hint,
    /// The two answers to the tutor, once it has stopped a move.
    TakeBack,
    PlayAnyway,

    NewGame,
    /// The match's next game, or a rematch.
    NextGame,
    /// Plays on from where a session stands. If it has a roll, a person is to play that.
    PlayFrom(Box<AnySession>),
    Analyse(Box<AnySession>),
    /// Goes on with a saved game or trial.
    Continue(PathBuf),
    Delete(PathBuf),
    Lesson(usize),
    BeginTrial(Nickname, Experience, TrialDesign),
    /// Rates the trial's game that has just ended.
    Rate(Verdict),
    ExportTrials(PathBuf),

    OpenReplay(PathBuf),
    /// Goes back to the result that the replay was opened from, or else to the first screen.
    CloseReplay,
    /// Goes to after so many plays of the replay.
    Seek(usize),
    /// Goes there, and shows the next play with what the review makes of it.
    Study(usize),
    RunReplay(bool),
    /// Takes in games, an agent, or an export of all the data. The rules are for a record that names none.
    Import(Source, Option<Rules>),
    /// Imports the game that has this index in the list of a collection.
    PickImported(usize),
    /// Gives up a record whose rules are ambiguous, or a collection's list.
    CancelImport,
    Export(PathBuf, Form, Box<SavedGame>),
    ExportAgent(PathBuf, Box<AgentFile>),
    ExportAll(PathBuf),

    /// Asks whether to solve these rules, even if that has been declined.
    OfferSolve(Ur),
    AnswerSolve(bool),
    CancelSolve,
    DeleteTable(Stored),

    Pause,
    Resume,
    /// Leaves the game for the first screen.
    OpenMenu,
    OpenSimulation,
    /// Opens the lab, and breeds an agent from the player's own games.
    BreedDouble,
    /// Returns to the game that was left, if there was one.
    LeaveSimulation,
    /// Chooses who has a seat in the chosen game.
    Seat(Seat, Player),
    /// Chooses the next game and its rules.
    ChooseRules(Rules),
    Configure(Box<Settings>),
    /// Looks for agents and games that have come or gone.
    LookInFolder,
    /// Has the past games judged, until the menu is left.
    MeasureAccuracy,
    /// These two are for one of the user's own agents, by its name in the library.
    RenameAgent(String, Name),
    DeleteAgent(String),
    /// Runs the command that was typed, and adds it to the menu if it answers as an engine.
    AddEngine(String),
    Online(Box<OnlineIntent>),
    /// The window has this size now.
    Resized([u16; 2]),
}
