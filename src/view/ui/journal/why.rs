//! Why an agent made its move: the genes that each of its candidates hit.

use bevy_egui::egui::{Align2, FontId, Frame, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};

use crate::{
    agents::{
        Mind,
        opinion::{Opinion, Question},
    },
    ai::Reason,
    games::Rules,
    rules::{Game, notation::Notation},
    session::Play,
    view::ui::{
        control_log, frames,
        shown::Shown,
        theme::{self, CARD, CORAL, GOLD, MUTED, NIGHT, ROUND, SHELL, SKY},
        widgets,
    },
    wording::percent,
};

const MOST_LISTED: usize = 12;
const BAR_WIDTH: f32 = 56.0;

/// `back` counts choices from the latest, and is kept with the number of rolls that it was set at.
pub fn show(ui: &mut Ui, shown: &Shown, back: &mut (usize, usize)) {
    let (game, rules, plays) = (&shown.current.game, shown.current.rules(), shown.current.plays());
    let is_choice = |&index: &usize| {
        let play = &plays[index];
        // An earlier player's move has other reasons than this one would give.
        game.players[play.seat].agent().is_some()
            && game.former_title(index).is_none()
            && rules.moves(&play.before, play.roll).len() > 1
    };
    let choices: Vec<usize> = (0..plays.len()).rev().filter(is_choice).collect();
    *back = if back.1 == choices.len() { *back } else { (0, choices.len()) };
    let Some(&index) = choices.get(back.0) else {
        return widgets::note(
            ui,
            "Once the computer has had a choice of moves, its reasons are here.",
        );
    };
    let play = &plays[index];
    widgets::field(ui, theme::title("Why that move?", 23.0).color(GOLD), |ui| {
        for (label, target) in [
            ("›", back.0.checked_sub(1)),
            ("‹", Some(back.0 + 1).filter(|&older| older < choices.len())),
        ] {
            if widgets::button_if(ui, target.is_some(), label, vec2(32.0, 28.0)).clicked() {
                back.0 = target.unwrap_or(0);
            }
        }
    });
    let (name, words) = (game.title(play.seat), rules.in_words(&play.before, play.chosen));
    let rolled =
        if rules.has_dice() { format!("rolled {} and ", play.roll) } else { String::new() };
    widgets::paragraph(
        ui,
        format!("On {} {}, {name} {rolled}played {words}.", rules.unit(), index + 1),
    );
    let Some(mind) =
        game.players[play.seat].mind().map(|mind| mind.among(rules.seats()).playing(play.seat))
    else {
        return;
    };
    widgets::note(
        ui,
        match mind {
            Mind::Genome(_) => {
                "A move scores the mean of the genes that it hits, and the highest is played."
            }
            Mind::Rich(_) => {
                "A move scores the sum of what it changes, gene by gene, and the highest is played."
            }
            Mind::Styled { .. } => {
                "A move scores the sum of what it changes, gene by gene. To play at a rung's strength it wavers between scores, or else avoids the worst moves."
            }
            Mind::Greedy if rules.ur().is_none() => {
                "It has no genes. It scores each move by one simple rule, and plays the highest."
            }
            Mind::Weights(_) => {
                "Its genes weigh what it sees, and the move with the highest sum is played."
            }
            Mind::Greedy => {
                "It has no genes. It takes a capture, or else a rosette, or else moves its furthest counter."
            }
            Mind::Perfect => {
                "It has no genes. It looks up the move that wins most often; the review shows the figures."
            }
            Mind::Solver(_) => {
                "It has no genes. It searches to the very end, and never lets a win or a draw slip."
            }
            Mind::Network(_)
            | Mind::BoardNetwork(_)
            | Mind::Patterns(_)
            | Mind::Staged(_)
            | Mind::Values(_)
            | Mind::Distilled
            | Mind::Shipped(_) => {
                "It has learned how often each position wins, and plays to the best."
            }
            Mind::Search(_) => {
                "It looks several moves ahead. These are its first impressions of how often each move wins."
            }
            Mind::Fallible(_) => {
                "It has a fair idea of how often each move wins, but between close ones it can be tempted, or misjudge."
            }
            Mind::Engine(_) => "It is an outside program, and gives no reasons.",
            _ => "It has no genes, and no reason: it picks at random.",
        },
    );
    if mind.genome().is_some() || !mind.is_policy() {
        let plain =
            if let Mind::Styled { genes, .. } = mind { &Mind::Rich(genes.clone()) } else { mind };
        frames::scrolling(ui, |ui| candidates(ui, rules, play, plain));
    }
}

fn candidates(ui: &mut Ui, rules: Rules, play: &Play<Rules>, mind: &Mind) {
    let question = Question { mind, solution: None, rules, position: play.before, roll: play.roll };
    let Some(Opinion { moves: mut judged, .. }) = question.first_impression() else { return };
    judged.iter_mut().for_each(|(.., reasons)| reasons.sort_by(|a, b| b.worth.total_cmp(&a.worth)));
    judged
        .sort_by(|a, b| (b.0 == play.chosen).cmp(&(a.0 == play.chosen)).then(b.1.total_cmp(&a.1)));
    let is_signed = rules.ur().is_some() && matches!(mind, Mind::Rich(_) | Mind::Weights(_));
    let largest = judged
        .iter()
        .flat_map(|(.., reasons)| reasons)
        .map(|reason| reason.worth.abs())
        .fold(1e-6, f32::max);
    for (candidate, score, reasons) in judged.iter().take(MOST_LISTED) {
        let is_chosen = *candidate == play.chosen;
        let frame = Frame::new()
            .fill(CARD)
            .corner_radius(ROUND)
            .inner_margin(8)
            .stroke(Stroke::new(1.0, if is_chosen { GOLD } else { CARD }));
        frame.show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 22.0);
            let title =
                rules.in_words(&play.before, *candidate) + if is_chosen { " (played)" } else { "" };
            let bold = |text: String| {
                RichText::new(text).font(theme::bold(14.5)).color(if is_chosen {
                    GOLD
                } else {
                    SHELL
                })
            };
            let score =
                if mind.is_policy() { format!("{score:.3}") } else { percent((*score).into()) };
            widgets::field(ui, bold(title), |ui| ui.label(bold(score)));
            reasons.iter().for_each(|reason| gene(ui, reason, is_signed.then_some(largest)));
        });
    }
}

/// With a `scale`, the bar runs either way from its middle.
fn gene(ui: &mut Ui, Reason { gene, worth }: &Reason, scale: Option<f32>) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    control_log::locate(ui, "reason", rect);
    response.on_hover_text(gene.in_full());
    let track = Rect::from_min_size(
        pos2(rect.right() - 46.0 - BAR_WIDTH, rect.center().y - 3.0),
        vec2(BAR_WIDTH, 6.0),
    );
    let ends = scale
        .map_or([0.0, *worth], |scale| [0.5, 0.5 + 0.5 * worth / scale])
        .map(|end| track.left() + BAR_WIDTH * end);
    let (painter, small) = (ui.painter(), FontId::proportional(12.5));
    painter.rect_filled(track, 2, NIGHT);
    painter.rect_filled(
        Rect::from_two_pos(pos2(ends[0], track.top()), pos2(ends[1], track.bottom())),
        2,
        if *worth < 0.0 { CORAL } else { SKY },
    );
    painter.with_clip_rect(rect.with_max_x(track.left() - 4.0)).text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        &gene.label,
        small.clone(),
        MUTED,
    );
    painter.text(rect.right_center(), Align2::RIGHT_CENTER, format!("{worth:.3}"), small, SHELL);
}
