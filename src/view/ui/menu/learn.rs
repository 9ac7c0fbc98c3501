//! The pages that teach: the rules, the odds, the history and the keys.

use bevy_egui::egui::{Align2, FontId, Rect, RichText, Sense, Ui, vec2};

use crate::{
    app::Intent,
    games::ur::Dice,
    view::ui::{
        asks::Asks,
        keyboard::KEYS,
        pages::Page,
        rules,
        shown::Shown,
        theme::{self, GOLD, SHELL, SKY},
        widgets,
    },
};

const HISTORY: [(&str, &str); 4] = [
    (
        "The boards",
        "In the 1920s Leonard Woolley dug up the royal tombs of Ur, in the south of Iraq. Among the gold and the lyres lay game boards of about 2600 to 2400 BC, inlaid with shell, red limestone and lapis lazuli. The best known is in the British Museum.",
    ),
    (
        "Three thousand years of play",
        "The game of twenty squares spread from Iran to Crete and Egypt. Later boards straighten the far block into one long lane, as the Aseb board here does; Tutankhamun was buried with several. Guards scratched it into the palace gates of Assyria, and the Jews of Kochi in India played a descendant into the 1950s.",
    ),
    (
        "The rules",
        "No rules were buried at Ur. In 177 BC a Babylonian scribe, Itti-Marduk-balatu, wrote a late form of them on a clay tablet, and in the 1980s Irving Finkel of the British Museum made sense of it. The classic rules here are his simple reconstruction. The routes of R. C. Bell and James Masters are modern guesses.",
    ),
    (
        "Solved",
        "Computers have now worked out the best move in every position. Between perfect players under the classic rules, whoever starts wins 51.5% of games.",
    ),
];

pub fn contents(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    if shown.current.ur().is_none() {
        rules(ui, shown, asks);
        widgets::section(ui, "The keys");
        return keys(ui);
    }
    widgets::paragraph(
        ui,
        "Two players race their counters along a track, knocking each other back to the start. The dice say how far, and you choose which counter.",
    );
    ui.add_space(4.0);
    asks.main(ui, "Start the tutorial", Intent::Lesson(0));
    ui.vertical_centered(|ui| {
        ui.label(theme::note("Seven short lessons on the board, in two minutes"))
    });
    ui.add_space(4.0);
    for page in [Page::Rules, Page::History, Page::Keys] {
        asks.row(ui, [(&page.title(shown.current.rules()), page.into())]);
    }
}

pub fn rules(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    let rules = shown.current.rules();
    if shown.is_paused() {
        ui.label(theme::title(rules.title(), 22.0));
    } else if let Some(picked) = rules::set_picker(ui, rules) {
        asks.ask(Intent::ChooseRules(picked));
    }
    for (heading, words) in rules.rules_in_words() {
        widgets::section(ui, heading);
        widgets::paragraph(ui, words);
    }
    if let Some(ur) = rules.ur() {
        widgets::section(ui, "The odds of each roll");
        odds(ui, ur.dice());
    }
}

fn odds(ui: &mut Ui, dice: Dice) {
    let throws = 1u8 << dice.count();
    for &(roll, chance) in dice.odds() {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
        let bar = vec2((row.width() - 140.0) * chance as f32 / 0.375, 14.0);
        let words = format!("{} in {throws}, {}%", chance * f64::from(throws), 100.0 * chance);
        let painter = ui.painter();
        painter.text(row.left_center(), Align2::LEFT_CENTER, roll, theme::bold(15.0), GOLD);
        painter.rect_filled(Rect::from_min_size(row.min + vec2(20.0, 3.0), bar), 3, SKY);
        painter.text(
            row.right_center(),
            Align2::RIGHT_CENTER,
            words,
            FontId::proportional(13.5),
            SHELL,
        );
    }
}

pub fn history(ui: &mut Ui) {
    for (heading, words) in HISTORY {
        widgets::section(ui, heading);
        widgets::paragraph(ui, words);
    }
}

pub fn keys(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 28.0;
    for (keys, deed) in KEYS {
        widgets::field(ui, RichText::new(keys).font(theme::bold(13.5)).color(GOLD), |ui| {
            ui.label(RichText::new(deed).small())
        });
    }
}
