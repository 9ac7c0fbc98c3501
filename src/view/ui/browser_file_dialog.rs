//! What `file_dialog.rs` is in a browser, which has dialogs of its own. A file that is written outside
//! the data folder becomes a download.

use bevy::prelude::*;
use bevy_egui::egui;

use super::filing::Purpose;
use crate::{storage::DataFolder, view::browser::page};

#[derive(Resource, Default)]
pub struct Filing {
    pub wants_paste: bool,
    wanted: Option<Purpose>,
}

pub fn page_address() -> Option<String> {
    Some(page::address())
}

pub fn where_data_is_kept(_: &DataFolder) -> String {
    page::storage_in_words()
}

impl Filing {
    pub fn is_browsing(&self) -> bool {
        false
    }

    pub fn open(&mut self, purpose: Purpose, _: egui::Rect) {
        self.wanted = Some(purpose);
    }
}

pub fn attend(mut commands: Commands, mut filing: ResMut<Filing>) {
    if std::mem::take(&mut filing.wants_paste) {
        page::ask_for_text();
    }
    let Some(purpose) = filing.wanted.take() else { return };
    crate::view::browser::files::forget_transfers();
    match purpose.file_name() {
        Some(name) => purpose.carry_out(name.into(), &mut commands),
        None => page::ask_for_file(),
    }
}
