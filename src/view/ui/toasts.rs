//! Notices. Good news fades by itself; a problem stays until it is clicked away.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Order, RichText, vec2},
};

use super::{
    shown::{Canvas, Pass, Shown},
    theme::{self, CORAL, GOLD},
    touch, widgets,
};
use crate::{
    app::{Busy, Notice},
    view::layout::{Shape, TOOLS_HEIGHT},
};

const GOOD_NEWS_LASTS: Duration = Duration::from_secs(5);
const MOST_AT_ONCE: usize = 3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Toasts>().add_systems(PostUpdate, collect);
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Dialogs));
}

/// Each with the time that it came.
#[derive(Resource, Default)]
pub struct Toasts(Vec<(Notice, Duration)>);

impl Toasts {
    pub fn will_expire(&self) -> bool {
        self.0.iter().any(|(notice, _)| matches!(notice, Notice::Done(_)))
    }
}

fn collect(
    mut toasts: ResMut<Toasts>,
    mut notices: MessageReader<Notice>,
    time: Res<Time<Real>>,
    mut busy: MessageWriter<Busy>,
) {
    let before = toasts.0.len();
    toasts.0.retain(|(notice, came)| {
        matches!(notice, Notice::Problem(_)) || time.elapsed() < *came + GOOD_NEWS_LASTS
    });
    for notice in notices.read() {
        if toasts.0.iter().all(|(shown, _)| shown != notice) {
            toasts.0.push((notice.clone(), time.elapsed()));
        }
    }
    if toasts.0.len() != before {
        busy.write(Busy);
    }
}

fn show(canvas: ResMut<Canvas>, shown: Shown, mut toasts: ResMut<Toasts>) {
    if toasts.0.is_empty() {
        return;
    }
    let mut dismissed = None;
    // They stand clear of the tools under the board.
    let layout = &shown.layout;
    let lift = match layout.shape {
        _ if !shown.screen.shows_a_game() => 6.0,
        Shape::Low => TOOLS_HEIGHT,
        Shape::Wide | Shape::Tall => layout.window.bottom() - layout.bottom_bar.top(),
    };
    let area = egui::Area::new("toasts".into())
        .order(Order::Tooltip)
        .anchor(Align2::RIGHT_BOTTOM, vec2(-12.0, -6.0 - lift));
    area.show(&canvas, |ui| {
        ui.set_width(380f32.min(canvas.content_rect().width() - 24.0));
        for (index, (notice, _)) in toasts.0.iter().enumerate().rev().take(MOST_AT_ONCE) {
            let (heading, colour, text) = match notice {
                Notice::Done(text) => ("Note", GOLD, text),
                Notice::Problem(text) => ("Something is wrong", CORAL, text),
            };
            let card = widgets::card(ui, &format!("notice {index}"), true, |ui| {
                ui.spacing_mut().interact_size.y = 16.0;
                widgets::field(
                    ui,
                    RichText::new(heading).font(theme::bold(14.0)).color(colour),
                    |ui| ui.label(theme::note(touch::worded(ui, "Click to close"))),
                );
                ui.add(egui::Label::new(theme::message(text)).wrap());
            });
            dismissed = card.clicked().then_some(index).or(dismissed);
        }
    });
    if let Some(index) = dismissed {
        toasts.0.remove(index);
    }
}
