//! What changes for a finger: every control is large enough for one, and nothing speaks of clicking.

use std::borrow::Cow;

use bevy::prelude::*;
use bevy_egui::egui::{Context, Margin, vec2};

/// The least side of a control under a finger, in points.
const TARGET: f32 = 44.0;
/// A finger shows a tooltip by resting on a control for this many seconds.
const HOLD_SECONDS: f32 = 0.45;

/// Whether the screen is worked by touch.
#[derive(Resource, Default)]
pub struct IsTouched(pub bool);

pub fn plugin(app: &mut App) {
    app.init_resource::<IsTouched>();
    app.add_systems(Update, |mut is_touched: ResMut<IsTouched>, touches: Res<Touches>| {
        // Not before it lifts, or the controls would move from under it.
        is_touched.0 |= touches.any_just_released();
    });
}

pub fn enlarge_controls(context: &Context) {
    context.all_styles_mut(|style| {
        style.spacing.interact_size = vec2(TARGET, TARGET);
        style.interaction.tooltip_delay = HOLD_SECONDS;
    });
}

pub fn is_touched(context: &Context) -> bool {
    context.global_style().spacing.interact_size.y >= TARGET
}

/// The side of a control that would be so many points under a mouse.
pub fn target(context: &Context, points: f32) -> f32 {
    if is_touched(context) { points.max(TARGET) } else { points }
}

pub fn field_margin(context: &Context) -> Margin {
    Margin::symmetric(8, if is_touched(context) { 13 } else { 6 })
}

/// One of our own instructions, in the words that suit the device.
pub fn worded<'a>(context: &Context, words: &'a str) -> Cow<'a, str> {
    match is_touched(context) {
        true => words.replace("Click", "Tap").replace("click", "tap").into(),
        false => words.into(),
    }
}
