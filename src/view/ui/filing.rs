//! Records in and out, by the file dialog and the clipboard.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{
    EguiClipboard, EguiPrimaryContextPass,
    egui::{self, Align2, vec2},
};
use egui_file_dialog::{DialogState, FileDialog};

use super::{
    journal::analysis::read_position,
    pages::FileJob,
    shown::{Canvas, Pass, Shown},
    theme,
};
use crate::{
    app::{
        Intent, Mode, Notice, Screen, Source,
        ga::{Control, saved_runs},
    },
    archive::{form::Form, saved_game::SavedGame},
};

pub fn plugin(app: &mut App) {
    app.add_message::<FileJob>().init_resource::<Filing>();
    app.add_systems(
        EguiPrimaryContextPass,
        (run_file_jobs, pick_file).chain().in_set(Pass::Dialogs),
    );
}

enum Purpose {
    Import,
    Export(Form, Box<SavedGame>),
    Trials,
    Report,
}

#[derive(Resource, Default)]
pub struct Filing {
    dialog: Option<(FileDialog, Purpose)>,
    last_folder: Option<PathBuf>,
}

impl Filing {
    pub fn is_browsing(&self) -> bool {
        self.dialog.is_some()
    }

    fn open(&mut self, purpose: Purpose, window: egui::Rect) {
        let home = || Some(directories::UserDirs::new()?.home_dir().to_owned());
        let size = vec2(720.0, 440.0).min(window.size() - vec2(30.0, 70.0));
        let mut dialog = FileDialog::new()
            .initial_directory(self.last_folder.clone().or_else(home).unwrap_or_default())
            .anchor(Align2::CENTER_CENTER, egui::Vec2::ZERO)
            .min_size(size)
            .max_size(size)
            .resizable(false)
            .show_left_panel(size.x > 600.0)
            .show_pinned_folders(false);
        match &purpose {
            Purpose::Import => {
                dialog = dialog.title("Import a game");
                dialog.pick_file();
            }
            Purpose::Export(form, _) => {
                dialog = dialog
                    .title("Export the game")
                    .default_file_name(&format!("game{}", form.extension()));
                dialog.save_file();
            }
            Purpose::Report => {
                dialog = dialog.title("Write the report").default_file_name("report.html");
                dialog.save_file();
            }
            Purpose::Trials => {
                dialog = dialog.title("Export the results").default_file_name("trials.csv");
                dialog.save_file();
            }
        }
        self.dialog = Some((dialog, purpose));
    }
}

/// A trial's games stay in their trial, and a lesson is no game.
fn game_to_export(shown: &Shown) -> Option<SavedGame> {
    (shown.replay.is_some() || shown.current.is_casual()).then(|| shown.game().clone())
}

fn run_file_jobs(
    mut commands: Commands,
    mut file_jobs: MessageReader<FileJob>,
    shown: Shown,
    mut filing: ResMut<Filing>,
    mut clipboard: ResMut<EguiClipboard>,
) {
    for &job in file_jobs.read() {
        match (job, game_to_export(&shown)) {
            (FileJob::Import, _) => filing.open(Purpose::Import, shown.layout.window),
            (FileJob::Report, _) => filing.open(Purpose::Report, shown.layout.window),
            (FileJob::ExportTrials, _) => filing.open(Purpose::Trials, shown.layout.window),
            (FileJob::Export(form), Some(game)) => {
                filing.open(Purpose::Export(form, Box::new(game)), shown.layout.window);
            }
            (FileJob::Copy(form), Some(game)) => {
                clipboard.set_text(&form.write(&game));
                commands.write_message(Notice::Done("The game is on the clipboard.".into()));
            }
            (FileJob::Export(_) | FileJob::Copy(_), None) => {}
            (FileJob::Paste, _)
                if matches!(shown.current.mode, Mode::Trial(..) | Mode::Online(_)) => {}
            (FileJob::Paste, _) => {
                let text = clipboard.get_text().unwrap_or_default();
                match read_position(shown.current.rules(), &text) {
                    // Away from the analysis board, a list of moves is a game to import.
                    Ok(position)
                        if shown.is_on(Screen::Analysis) || shown.current.ur().is_some() =>
                    {
                        _ = commands.write_message(position)
                    }
                    Err(fault)
                        if shown.is_on(Screen::Analysis) && text.trim().lines().count() < 2 =>
                    {
                        commands.write_message(Notice::problem(format!("Not pasted: {fault}")));
                    }
                    _ => _ = commands.write_message(Intent::Import(Source::Text(text), None)),
                }
            }
        }
    }
}

fn pick_file(
    canvas: ResMut<Canvas>,
    mut filing: ResMut<Filing>,
    (mut intents, mut controls): (MessageWriter<Intent>, MessageWriter<Control>),
) {
    let Some((mut dialog, purpose)) = filing.dialog.take() else { return };
    let style = canvas.global_style();
    if matches!(purpose, Purpose::Import) {
        // The dialog writes the chosen file's name in the selection's fill, which must be light.
        canvas.global_style_mut(|style| {
            style.visuals.selection.bg_fill = theme::GOLD;
            style.visuals.selection.stroke.color = theme::INK;
        });
    }
    dialog.update(&canvas);
    canvas.set_global_style(style);
    let Some(path) = dialog.take_picked() else {
        filing.dialog = (*dialog.state() == DialogState::Open).then_some((dialog, purpose));
        return;
    };
    filing.last_folder = path.parent().map(PathBuf::from);
    intents.write(match purpose {
        Purpose::Import => Intent::Import(Source::File(path), None),
        Purpose::Export(chosen, game) => {
            let form = Form::of(&path)
                .filter(|form| Form::all_for(game.rules()).contains(form))
                .unwrap_or(chosen);
            Intent::Export(path, form, game)
        }
        Purpose::Report => {
            controls.write(Control::SavedRuns(saved_runs::Request::Report(path)));
            return;
        }
        Purpose::Trials => Intent::ExportTrials(path),
    });
}
