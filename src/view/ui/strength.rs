//! How every screen words a strength: a rating on the ladder's scale, and the rung that it is like.

use bevy_egui::egui::{Label, RichText, Ui};

use super::{shown::Shown, theme::GOLD, widgets};
use crate::{
    agents::{
        ladder::{Rating, likeness},
        library::NamedAgent,
    },
    app::Unrated,
    games::Rules,
};

/// Such as `1560, about as strong as Scribe`.
pub fn in_words(rules: Rules, rating: Rating) -> String {
    format!("{:.0}, {}", rating.points, likeness(rules, rating.points))
}

/// The small print of a rating.
pub fn explained(rules: Rules, Rating { points, margin }: Rating) -> String {
    format!(
        "On the ladder's scale for {}, with a 95% interval of {:.0} to {:.0}. A lead of 100 wins 64% of games.",
        rules.usual().title(),
        points - margin,
        points + margin,
    )
}

/// `rating` is called only for a line that is in sight, because asking for one has it measured.
pub fn line(
    ui: &mut Ui,
    rules: Rules,
    rung: Option<usize>,
    rating: impl FnOnce() -> Result<Rating, Unrated>,
) {
    let rating = if widgets::is_next_in_sight(ui) { rating() } else { Err(Unrated::Measuring) };
    let words = match (rating, rung) {
        (Ok(rating), None) => format!("Rated {}", in_words(rules, rating)),
        (Ok(Rating { points, .. }), Some(rung)) => {
            format!("Rated {points:.0}, rung {} of {}", rung + 1, rules.facts().ladder.len())
        }
        (Err(why), _) => why.to_string(),
    };
    let label = ui.add(Label::new(RichText::new(words).size(12.5).color(GOLD)).wrap());
    if let Ok(rating) = rating {
        label.on_hover_text(explained(rules, rating));
    }
}

pub fn of_agent(ui: &mut Ui, shown: &Shown, rules: Rules, agent: &NamedAgent) {
    let rung = rules.facts().ladder.iter().position(|&rung| rung == agent.name);
    line(ui, rules, rung, || shown.strengths.rating(rules, agent));
}

pub fn of_player(shown: &Shown, rules: Rules) -> String {
    match shown.archive.ratings(rules).last() {
        Some(&rating) => format!("You are rated {}.", in_words(rules, rating)),
        None => "Finish a game without help, and you are rated too.".into(),
    }
}
