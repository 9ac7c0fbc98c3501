//! The page that moves all of a user's data to or from another device.

use bevy_egui::egui::Ui;

use crate::{
    storage::DataFolder,
    view::ui::{asks::Asks, file_dialog::where_data_is_kept, pages::FileJob, widgets},
};

pub fn show(ui: &mut Ui, folder: &DataFolder, asks: &mut Asks) {
    widgets::paragraph(
        ui,
        "Your games, agents, runs, trials, settings and online names fit in one file, which moves them between browsers and desktops.",
    );
    widgets::note(ui, where_data_is_kept(folder));
    widgets::section(ui, "Export");
    asks.row(ui, [("Export all your data…", FileJob::ExportAll.into())]);
    widgets::note(
        ui,
        "Keep the file to yourself: whoever has it can play online under your names.",
    );
    widgets::section(ui, "Import");
    asks.row(ui, [("Import such a file…", FileJob::Import.into())]);
    widgets::note(
        ui,
        "It adds what is missing here, and brings its settings. Nothing of yours is lost.",
    );
}
