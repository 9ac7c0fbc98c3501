//! The coach on the board: the bar of the chances, a better move with its reason, and the tutor's offer.

use bevy::prelude::{Res, ResMut, Vec2};
use bevy_egui::egui::{
    self, Align2, Frame, Id, LayerId, Order, Rect, Sense, Stroke, StrokeKind, Ui, vec2,
};

use super::{
    marks::{ATTACK, Marks, PATH},
    pointing,
};
use crate::{
    ai::evaluator::result_name,
    analysis::judgement::Judgement,
    app::{Advice, Intent, Phase, Screen},
    games::ur::Side,
    rules::{MOST_SEATS, notation::Notation},
    view::{
        layout::Shape,
        ui::{
            asks::Asks,
            control_log,
            pages::BannerShown,
            shown::{Canvas, Shown},
            theme::{BRONZE, GOLD, LAPIS, PANEL, RED},
            widgets,
        },
    },
    wording::{percent, points},
};

pub fn show(
    canvas: ResMut<Canvas>,
    shown: Shown,
    advice: Res<Advice>,
    mut asks: Asks,
    mut banner_shown: ResMut<BannerShown>,
) {
    banner_shown.0 = false;
    let mut say = |words: &str, controls: &mut dyn FnMut(&mut Ui)| {
        banner_shown.0 = true;
        banner(&canvas, &shown, words, controls);
    };
    // On the pointer's layer and after it, a label stays legible over the move that is previewed.
    let painter = canvas.layer_painter(LayerId::new(Order::Background, pointing::LAYER.into()));
    let (marks, rules) = (
        Marks { painter: &painter, current: &shown.current, layout: &shown.layout },
        shown.current.rules(),
    );
    shown.chances().into_iter().for_each(|chances| bar(&canvas, &shown, chances));
    let better = |judged: &Judgement| {
        marks.path(judged.best);
        marks.stamp(marks.ends(judged.best)[1], "Best", LAPIS);
    };
    let named = |judged: &Judgement, chosen| rules.in_words(&judged.position, chosen);
    let reason = |judged: &Judgement| judged.reason(rules).unwrap_or_default();
    match (shown.replay.as_ref().and_then(|replay| replay.studied()), *advice) {
        (Some(judged), _)
            if judged.position == *shown.current.position() && judged.best == judged.chosen =>
        {
            marks.path(judged.chosen);
            let replay = shown
                .replay
                .as_ref()
                .and_then(|replay| Some((replay.review.as_ref()?, replay.cursor)));
            let Some((review, index)) = replay else { return };
            let [before, after] =
                [review.chances[index][review.mover(index)], judged.best_value].map(percent);
            let whose = match shown.game().author(index) {
                "You" => "your".into(),
                name => format!("{name}'s"),
            };
            let words =
                format!("With this roll, {whose} chance of winning went from {before} to {after}.");
            say(&words, &mut |_| {});
        }
        (Some(judged), _) if judged.position == *shown.current.position() => {
            let ([from, played], [_, best]) = (marks.ends(judged.chosen), marks.ends(judged.best));
            marks.way(judged.chosen, ATTACK);
            better(judged);
            // Red is the played move's, even where the better one captures.
            marks.way(judged.best, PATH);
            marks.stamp(if played == best { from } else { played }, "Played", RED);
            let judge = judged.grounds().map_or("The".into(), |grounds| format!("{grounds}, the"));
            let words = format!(
                "{judge} best move, {}, is {} points better. {}",
                named(judged, judged.best),
                points(judged.loss),
                reason(judged)
            );
            say(&words, &mut |_| {});
        }
        _ if shown.is_on(Screen::Analysis) && shown.picks.spots.is_empty() => {
            shown
                .appraiser
                .of(&shown.current)
                .and_then(|appraisal| appraisal.moves.first())
                .into_iter()
                .for_each(|best| marks.path(best.0));
        }
        _ if shown.mover.running_phase() != Some(Phase::Choosing) => {}
        (_, Advice::Hint(judged)) if judged.position == *shown.current.position() => {
            let best = shown
                .appraiser
                .of(&shown.current)
                .map_or(judged.best, |appraisal| appraisal.moves[0].0);
            better(&Judgement { best, ..judged });
            let chance = percent(judged.best_value);
            let claim = match judged.proven {
                Some(0.0) => "Every move is a proven loss against best play".into(),
                Some(result) => format!("This move is a proven {}", result_name(result)),
                None if judged.is_estimate => {
                    format!("Champion estimates that this move wins {chance}")
                }
                None => format!("This move wins {chance}"),
            };
            let why = match judged.is_choice {
                false => "It is your only move.".into(),
                true if judged.loss < 5e-4 => "Another is as good.".into(),
                true => format!(
                    "That is {} points more than {}. {}",
                    points(judged.loss),
                    named(&judged, judged.chosen),
                    reason(&judged)
                ),
            };
            say(&format!("{claim}. {why}"), &mut |_| {});
        }
        (_, Advice::Stopped(judged)) if judged.position == *shown.current.position() => {
            marks.way(judged.chosen, ATTACK);
            marks.stamp(marks.ends(judged.chosen)[1], "Mistake", RED);
            let judge =
                judged.grounds().map_or("That".into(), |grounds| format!("{grounds}, that"));
            let words = format!(
                "{judge} move would lose {} points of your winning chances.",
                points(judged.loss)
            );
            let answers = [
                ("Take it back", Intent::TakeBack),
                ("Show me", Intent::Hint),
                ("Play it anyway", Intent::PlayAnyway),
            ];
            say(&words, &mut |ui| {
                let answers = answers.clone().map(|(label, answer)| (label, answer.into()));
                match shown.layout.shape {
                    Shape::Low => answers.into_iter().for_each(|answer| asks.row(ui, [answer])),
                    Shape::Wide | Shape::Tall => asks.row(ui, answers),
                }
            });
        }
        _ => {}
    }
}

/// Beside the board, with the first seat's share at the bottom; or in a tall window over it, with that
/// share on the left.
fn bar(canvas: &Canvas, shown: &Shown, chances: [f64; MOST_SEATS]) {
    let (board, is_lying) = (shown.layout.board, shown.layout.shape == Shape::Tall);
    let whole = match is_lying {
        true => Rect::from_center_size(
            board.center_top() + vec2(0.0, 3.0),
            vec2(0.612 * board.width(), 7.0),
        ),
        false => {
            let centre = board.left_center() + vec2(0.13 * shown.layout.unit, 0.0);
            Rect::from_center_size(centre, vec2(0.028, 0.612) * board.height())
        }
    };
    let part = |share: f32| match is_lying {
        true => whole.with_max_x(whole.left() + share * whole.width()),
        false => whole.with_min_y(whole.bottom() - share * whole.height()),
    };
    let painter = canvas.layer_painter(LayerId::background());
    painter.rect_stroke(whole, 3, Stroke::new(1.0, GOLD), StrokeKind::Outside);
    for seat in shown.current.game.seats().rev() {
        let share = chances[..=seat].iter().sum::<f64>() as f32;
        let share = canvas.animate_value_with_time(
            Id::new(("chance", seat)),
            share,
            canvas.global_style().animation_time,
        );
        painter.rect_filled(part(share), 3, shown.stone(seat).face_and_dots()[0]);
    }
    let half = part(0.5);
    let middle = [half.right_top(), if is_lying { half.right_bottom() } else { half.left_top() }];
    painter.line_segment(middle, Stroke::new(1.5, BRONZE));
}

/// In Ur it lies over the piles of the side that is not to move, and in any other game over the top bar.
/// On a phone it keeps off the board altogether.
fn banner(canvas: &Canvas, shown: &Shown, words: &str, controls: impl FnOnce(&mut Ui)) {
    let layout = &shown.layout;
    let (pivot, place) = match shown.current.ur().map(|(_, position)| position.turn()) {
        _ if layout.shape == Shape::Tall => {
            (Align2::CENTER_BOTTOM, layout.board.center_top() - vec2(0.0, 4.0))
        }
        _ if layout.shape == Shape::Low => {
            (Align2::CENTER_TOP, layout.top_bar.center_top() + vec2(0.0, 48.0))
        }
        Some(Side::Light) => (Align2::CENTER_BOTTOM, layout.to_screen(1.6 * Vec2::Y)),
        Some(Side::Dark) => (Align2::CENTER_TOP, layout.to_screen(-1.6 * Vec2::Y)),
        None => (Align2::CENTER_BOTTOM, layout.top_bar.center_bottom() + vec2(-30.0, 12.0)),
    };
    let area =
        egui::Area::new("banner".into()).order(Order::Foreground).pivot(pivot).fixed_pos(place);
    area.sense(Sense::CLICK).show(canvas, |ui| {
        let frame = Frame::new()
            .fill(PANEL)
            .stroke(Stroke::new(1.0, GOLD))
            .corner_radius(10)
            .inner_margin(vec2(12.0, 8.0));
        frame.show(ui, |ui| {
            let widest = if shown.current.ur().is_some() { 480f32 } else { 400.0 };
            ui.set_width(widest.min(layout.top_bar.width() - 24.0));
            control_log::locate(ui, &format!("advice {words}"), Rect::from_pos(ui.cursor().min));
            let words = egui::RichText::new(words);
            widgets::paragraph(ui, if layout.shape == Shape::Wide { words } else { words.small() });
            controls(ui);
        });
    });
}
