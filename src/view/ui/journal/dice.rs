//! Each side's rolls beside the odds, and the seal on the dice.

use bevy_egui::egui::{Align2, FontId, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};

use crate::{
    archive::standings::{all_roll_counts, roll_counts},
    online::followed::Followed,
    rules::{
        Game,
        dice_seed::DiceSeed,
        odds::{chance_of_at_most, mean_roll},
    },
    session::tags::tag,
    view::ui::{
        shown::Shown,
        theme::{self, CORAL, GOLD, MUTED, SHELL, SKY},
        widgets,
    },
    wording::{counted, percent},
};

const CHART_HEIGHT: f32 = 92.0;

pub fn show(ui: &mut Ui, shown: &Shown, counts_all_games: &mut bool) {
    let (current, rules) = (&shown.current, shown.current.rules());
    let label = |is_all| if is_all { "All your games" } else { "This game" }.to_owned();
    *counts_all_games ^= widgets::segmented(ui, &[false, true], *counts_all_games, label).is_some();
    let counts: Vec<_> = match counts_all_games {
        true => ["You", "The computer"]
            .into_iter()
            .zip(all_roll_counts(
                shown.archive.history.played(rules.game()).map(|(_, game)| game),
                rules,
            ))
            .collect(),
        false => current
            .game
            .seats()
            .map(|seat| {
                (current.title(seat), roll_counts(&shown.game().session, |roller| roller == seat))
            })
            .collect(),
    };
    widgets::note(ui, "Bars count the rolls. Lines mark what the odds expect.");
    for (name, counts) in counts {
        widgets::section(ui, name);
        chart(ui, rules.odds(), &counts);
        widgets::note(ui, verdict(rules.odds(), &counts));
    }
    widgets::section(ui, "The seal");
    seal(ui, shown);
}

fn chart(ui: &mut Ui, odds: &[(u8, f64)], counts: &[u32]) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), CHART_HEIGHT), Sense::hover());
    let total = counts.iter().sum::<u32>() as f32;
    let tallest =
        counts.iter().fold((0.375 * total).max(1.0), |most, &count| most.max(count as f32));
    let (floor, width) = (rect.bottom() - 18.0, rect.width() / odds.len() as f32);
    let level = |count: f32| floor - (CHART_HEIGHT - 36.0) * count / tallest;
    let (painter, small) = (ui.painter(), FontId::proportional(12.0));
    for (column, &(roll, chance)) in odds.iter().enumerate() {
        let (x, count) = (rect.left() + width * (column as f32 + 0.5), counts[column]);
        let (top, expected) = (level(count as f32), level(chance as f32 * total));
        painter.rect_filled(
            Rect::from_x_y_ranges(x - 0.26 * width..=x + 0.26 * width, top..=floor),
            2,
            SKY.gamma_multiply(0.8),
        );
        painter.hline(x - 0.38 * width..=x + 0.38 * width, expected, Stroke::new(2.0, GOLD));
        painter.text(
            pos2(x, top.min(expected) - 2.0),
            Align2::CENTER_BOTTOM,
            count,
            small.clone(),
            SHELL,
        );
        let label = format!("{roll} ({:.0}%)", 100.0 * chance);
        painter.text(pos2(x, floor + 3.0), Align2::CENTER_TOP, label, small.clone(), MUTED);
    }
}

fn verdict(odds: &[(u8, f64)], counts: &[u32]) -> String {
    let rolls: u32 = counts.iter().sum();
    if rolls == 0 {
        return "No roll yet.".into();
    }
    let pips: u32 =
        odds.iter().zip(counts).map(|(&(roll, _), count)| u32::from(roll) * count).sum();
    let (side, chance) = match f64::from(pips) / f64::from(rolls) < mean_roll(odds) {
        true => ("low", chance_of_at_most(odds, pips, rolls)),
        false => (
            "high",
            1.0 - pips.checked_sub(1).map_or(0.0, |fewer| chance_of_at_most(odds, fewer, rolls)),
        ),
    };
    format!(
        "{} average {:.2}, against {:.2} in the long run. Fair dice run at least this {side} {} of the time.",
        counted(rolls.into(), "roll"),
        f64::from(pips) / f64::from(rolls),
        mean_roll(odds),
        percent(chance),
    )
}

fn seal(ui: &mut Ui, shown: &Shown) {
    let own = shown.current.session().seed();
    let (hash, seed, words) = match &shown.replay {
        Some(replay) => {
            let tag = |name| replay.tags.get(name).map(String::from);
            let words = match &replay.fairness {
                Ok(fairness) => theme::note(fairness.in_words()),
                Err(cause) => {
                    theme::note(format!("The dice fail their check: {cause}.")).color(CORAL)
                }
            };
            match tag(tag::SERVER_HASH) {
                Some(hash) => (Some(hash), tag(tag::SERVER_SECRET), words),
                None => (tag(tag::DICE_HASH), tag(tag::DICE_SEED), words),
            }
        }
        None if let Some(Followed { game, .. }) = shown.followed() => {
            let words = "The server showed this hash of its secret, and only then did each player add a number. The rolls come from all of them together. The secret is shown when the game ends, and your game then checks every roll.";
            let secret = game.end.as_ref().and_then(|end| end.secret);
            (game.start.hash.clone(), secret.map(|secret| secret.to_string()), theme::note(words))
        }
        None => {
            let words = match own {
                Some(_) => {
                    "Every roll was fixed by a seed before the game began, and no opponent can see it. This is the seed's SHA-256 hash. The seed is shown when the game ends."
                }
                None => "The throws of this game are entered by hand.",
            };
            let revealed = own.filter(|_| shown.current.session().is_over());
            (own.map(DiceSeed::hash), revealed.map(|seed| seed.to_string()), theme::note(words))
        }
    };
    widgets::paragraph(ui, words);
    for (name, digits) in [("Hash", hash), ("Seed", seed)] {
        let Some(digits) = digits else { continue };
        let copies =
            widgets::field(ui, name, |ui| widgets::button(ui, "Copy", vec2(60.0, 26.0)).clicked());
        let groups: Vec<_> = digits.as_bytes().chunks(8).map(String::from_utf8_lossy).collect();
        widgets::paragraph(ui, RichText::new(groups.join(" ")).small().color(GOLD));
        if copies {
            ui.copy_text(digits);
        }
    }
}
