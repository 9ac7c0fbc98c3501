//! A desktop's side of filing: the file dialog, and reading the clipboard.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{
    EguiClipboard,
    egui::{self, Align2, vec2},
};
use egui_file_dialog::{DialogState, FileDialog};

use super::{
    filing::{Pasted, Purpose},
    shown::Canvas,
    theme,
};
use crate::storage::DataFolder;

#[derive(Resource, Default)]
pub struct Filing {
    pub wants_paste: bool,
    dialog: Option<(FileDialog, Purpose)>,
    last_folder: Option<PathBuf>,
}

/// The page that a shared link opens, which only a browser has.
pub fn page_address() -> Option<String> {
    None
}

pub fn where_data_is_kept(folder: &DataFolder) -> String {
    format!("It is all kept in {}", folder.root().display())
}

impl Filing {
    pub fn is_browsing(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn open(&mut self, purpose: Purpose, window: egui::Rect) {
        let home = || Some(directories::UserDirs::new()?.home_dir().to_owned());
        let size = vec2(720.0, 440.0).min(window.size() - vec2(30.0, 70.0));
        let mut dialog = FileDialog::new()
            .initial_directory(self.last_folder.clone().or_else(home).unwrap_or_default())
            .anchor(Align2::CENTER_CENTER, egui::Vec2::ZERO)
            .min_size(size)
            .max_size(size)
            .resizable(false)
            .show_left_panel(size.x > 600.0)
            .show_pinned_folders(false)
            .title(match purpose {
                Purpose::Import => "Import a file",
                Purpose::Game(..) => "Export the game",
                Purpose::Agent(_) => "Export the agent",
                Purpose::AllData => "Export all your data",
                Purpose::Trials => "Export the results",
                Purpose::Report => "Write the report",
            });
        match purpose.file_name() {
            Some(name) => {
                dialog = dialog.default_file_name(&name);
                dialog.save_file();
            }
            None => dialog.pick_file(),
        }
        self.dialog = Some((dialog, purpose));
    }
}

pub fn attend(
    mut commands: Commands,
    canvas: Res<Canvas>,
    (mut filing, mut clipboard): (ResMut<Filing>, ResMut<EguiClipboard>),
) {
    if std::mem::take(&mut filing.wants_paste) {
        commands.write_message(Pasted(clipboard.get_text().unwrap_or_default()));
    }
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
    purpose.carry_out(path, &mut commands);
}
