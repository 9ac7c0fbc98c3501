//! Games, agents and data in and out, as files, as links and by the clipboard.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    file_dialog::{self, Filing},
    journal::analysis::read_position,
    pages::FileJob,
    shown::{Canvas, Pass, Shown},
};
use crate::{
    agents::{AgentFile, library::EXTENSION},
    app::{
        Intent, Mode, Notice, Screen, Source,
        ga::{Control, saved_runs},
    },
    archive::{form::Form, saved_game::SavedGame, share},
    storage::{document::Document, names::portable_stem},
};

pub fn plugin(app: &mut App) {
    app.add_message::<FileJob>().add_message::<Pasted>().init_resource::<Filing>();
    app.add_systems(
        EguiPrimaryContextPass,
        (run_file_jobs, file_dialog::attend, take_pasted).chain().in_set(Pass::Dialogs),
    );
}

/// The clipboard's text, once it has been asked for.
#[derive(Message)]
pub struct Pasted(pub String);

/// What a file is to be chosen for.
pub enum Purpose {
    Import,
    Game(Form, Box<SavedGame>),
    Agent(Box<AgentFile>),
    AllData,
    Trials,
    Report,
}

impl Purpose {
    /// The name to offer for a file that is to be written.
    pub fn file_name(&self) -> Option<String> {
        Some(match self {
            Self::Import => return None,
            Self::Game(form, _) => format!("game{}", form.extension()),
            Self::Agent(agent) => portable_stem(&agent.name) + EXTENSION,
            Self::AllData => format!("ur-data-{}.zip", jiff::Timestamp::now().strftime("%F")),
            Self::Trials => "trials.csv".into(),
            Self::Report => "report.html".into(),
        })
    }

    pub fn carry_out(self, path: PathBuf, commands: &mut Commands) {
        commands.write_message(match self {
            Self::Import => Intent::Import(Source::File(path), None),
            Self::Game(chosen, game) => {
                let named =
                    Form::of(&path).filter(|form| Form::all_for(game.rules()).contains(form));
                Intent::Export(path, named.unwrap_or(chosen), game)
            }
            Self::Agent(agent) => Intent::ExportAgent(path, agent),
            Self::AllData => Intent::ExportAll(path),
            Self::Trials => Intent::ExportTrials(path),
            Self::Report => {
                commands.write_message(Control::SavedRuns(saved_runs::Request::Report(path)));
                return;
            }
        });
    }
}

/// A trial's games stay in their trial, and a lesson is no game.
fn game_to_export(shown: &Shown) -> Option<SavedGame> {
    (shown.replay.is_some() || shown.current.is_casual()).then(|| shown.game().clone())
}

fn copy_link(canvas: &Canvas, text: &str) -> Notice {
    match share::link(&file_dialog::page_address().unwrap_or_default(), text) {
        Ok(link) => {
            canvas.copy_text(link);
            Notice::Done("The link is on the clipboard.".into())
        }
        Err(cause) => Notice::problem(format!("There is no link: {cause}.")),
    }
}

fn run_file_jobs(
    mut commands: Commands,
    mut file_jobs: MessageReader<FileJob>,
    (canvas, shown): (Res<Canvas>, Shown),
    mut filing: ResMut<Filing>,
) {
    for job in file_jobs.read() {
        let mut choose = |purpose| filing.open(purpose, shown.layout.window);
        match (job.clone(), game_to_export(&shown)) {
            (FileJob::Import, _) => choose(Purpose::Import),
            (FileJob::Report, _) => choose(Purpose::Report),
            (FileJob::ExportTrials, _) => choose(Purpose::Trials),
            (FileJob::ExportAll, _) => choose(Purpose::AllData),
            (FileJob::ExportAgent(agent), _) => choose(Purpose::Agent(agent)),
            (FileJob::Export(form), Some(game)) => choose(Purpose::Game(form, Box::new(game))),
            (FileJob::Copy(form), Some(game)) => {
                canvas.copy_text(form.write(&game));
                commands.write_message(Notice::Done("The game is on the clipboard.".into()));
            }
            (FileJob::Link, Some(game)) => {
                commands.write_message(copy_link(
                    &canvas,
                    &Form::all_for(game.rules())[0].write(&game),
                ));
            }
            (FileJob::LinkAgent(agent), _) => {
                _ = commands.write_message(copy_link(&canvas, &agent.to_text()))
            }
            (FileJob::Export(_) | FileJob::Copy(_) | FileJob::Link, None) => {}
            (FileJob::Paste, _) => filing.wants_paste = true,
        }
    }
}

fn take_pasted(mut commands: Commands, mut pasted: MessageReader<Pasted>, shown: Shown) {
    let is_open = !matches!(shown.current.mode, Mode::Trial(..) | Mode::Online(_));
    for Pasted(text) in pasted.read().filter(|_| is_open) {
        let is_analysing = shown.is_on(Screen::Analysis) && share::text_of(text).is_none();
        match read_position(shown.current.rules(), text) {
            // Away from the analysis board, a list of moves is a game to import.
            Ok(position) if is_analysing || shown.current.ur().is_some() => {
                _ = commands.write_message(position)
            }
            Err(fault) if is_analysing && text.trim().lines().count() < 2 => {
                commands.write_message(Notice::problem(format!("Not pasted: {fault}")));
            }
            _ => _ = commands.write_message(Intent::Import(Source::Text(text.clone()), None)),
        }
    }
}
