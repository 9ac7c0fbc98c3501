//! What egui draws on and around the board.

pub mod arrows;
pub mod bars;
mod coaching;
pub mod die;
mod labels;
mod lesson;
mod marks;
mod places;
mod pointing;
pub mod prompt;
mod scrubber;
pub mod title;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    pages::BannerShown,
    shown::{Pass, Shown},
};
use crate::app::Screen;

pub fn plugin(app: &mut App) {
    let is_in_sight =
        |shown: Shown| !shown.is_on(Screen::Simulation) && !shown.layout.is_board_hidden();
    app.init_resource::<BannerShown>();
    app.add_plugins(pointing::plugin).add_systems(
        EguiPrimaryContextPass,
        (
            labels::label,
            die::show,
            pointing::point.run_if(in_state(Screen::Playing).or_else(in_state(Screen::Analysis))),
            coaching::show,
            title::title,
            bars::bars,
        )
            .chain()
            .run_if(is_in_sight)
            .in_set(Pass::Board),
    );
}
