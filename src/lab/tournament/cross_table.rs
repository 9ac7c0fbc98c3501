//! A tournament's standings, with each entrant's results against each other one.

use super::round_robin::Tournament;
use crate::{
    lab::{
        ratings::Rating,
        report::html::{self, escape},
        tally::{Reasons, Tally},
    },
    storage::sheet::{text_cell, to_text},
    wording::{count, counted, percent},
};

pub const RATINGS_NOTE: &str =
    "Ratings are on Elo's scale with a mean of 1500, and come with a 95% interval.";

pub struct Standing<'a> {
    pub name: &'a str,
    /// `None` until every pair has met.
    pub rating: Option<Rating>,
    /// `None` until it has played.
    pub win_rate: Option<f64>,
    /// Against the entrant in each place.
    pub duels: Vec<Option<Tally>>,
    pub reasons: &'a Reasons,
}

/// An entry that could not play, and why.
pub struct LeftOut {
    pub name: String,
    pub file: String,
    pub reason: String,
}

/// From the first place down.
pub struct CrossTable<'a>(pub Vec<Standing<'a>>);

impl Standing<'_> {
    pub fn total(&self, of: impl Fn(&Tally) -> u64) -> u64 {
        self.duels.iter().flatten().map(of).sum()
    }

    pub fn forfeits(&self) -> u64 {
        self.total(|duel| duel.forfeits[0])
    }

    pub fn rating_in_words(&self) -> String {
        self.rating
            .map_or("-".into(), |Rating { points, margin }| format!("{points:.0} ±{margin:.0}"))
    }
}

impl<'a> CrossTable<'a> {
    pub fn of(played: &'a Tournament, names: &'a [String]) -> Self {
        let order = played.standings();
        let standing = |&(player, rating): &(usize, Rating)| Standing {
            name: &names[player],
            rating: played.is_rated().then_some(rating),
            win_rate: Some(played.win_rate(player)).filter(|rate| !rate.is_nan()),
            duels: order.iter().map(|&(rival, _)| played.between(player, rival)).collect(),
            reasons: played.reasons(player),
        };
        Self(order.iter().map(standing).collect())
    }

    pub fn csv(&self) -> String {
        let first =
            "place name rating rating_low rating_high win_rate games wins draws losses forfeits";
        let rivals = self.0.iter().map(|rival| format!("v {}", rival.name));
        let heading = first.split(' ').map(String::from).chain(rivals).collect();
        let row = |(place, standing): (u64, &Standing)| {
            let rating = |side: f64| {
                standing.rating.map(|rating| format!("{:.1}", rating.points + side * rating.margin))
            };
            let rate =
                |rate: Option<f64>| rate.map(|rate| format!("{rate:.5}")).unwrap_or_default();
            let counts: [fn(&Tally) -> u64; 5] = [
                |duel| duel.games,
                |duel| duel.wins[0],
                Tally::draws,
                |duel| duel.wins[1],
                |duel| duel.forfeits[0],
            ];
            let mut cells = vec![place.to_string(), text_cell(standing.name)];
            cells.extend([0.0, -1.0, 1.0].map(|side| rating(side).unwrap_or_default()));
            cells.push(rate(standing.win_rate));
            cells.extend(counts.map(|of| standing.total(of).to_string()));
            cells.extend(standing.duels.iter().map(|duel| rate(duel.map(|duel| duel.win_rate()))));
            cells
        };
        to_text(std::iter::once(heading).chain((1..).zip(&self.0).map(row)))
    }

    /// `about` says what was played.
    pub fn page(&self, about: &str, left_out: &[LeftOut], passed_over: &[String]) -> String {
        let heading = |(place, rival): (u64, &Standing)| {
            format!("<th title=\"{}\">{place}</th>", escape(rival.name))
        };
        let places: String = (1..).zip(&self.0).map(heading).collect();
        let rows: String =
            (1..).zip(&self.0).map(|(place, standing)| self.row(place, standing)).collect();
        let forfeits = self.0.iter().flat_map(|standing| {
            let item = |(reason, games)| {
                (standing.name, format!("in {} it {reason}", counted(games, "game")))
            };
            standing.reasons.iter().map(item)
        });
        let left_out = left_out.iter().map(|entry| (entry.name.as_str(), entry.reason.clone()));
        let left_out = left_out.chain(
            passed_over.iter().map(|file| (file.as_str(), "it is of no entrant's kind".into())),
        );
        let body = format!(
            "<h2>Standings</h2>\n<div class=\"wide\"><table class=\"cross\">\n\
             <tr><th>Entrant</th><th>Rating</th><th>Wins</th><th>Forfeits</th>{places}</tr>\n{rows}</table></div>\n\
             <p class=\"note\">Each row gives its entrant's wins, in percent, against the entrant in that place. \
             A draw counts as half. {RATINGS_NOTE}</p>\n{}{}",
            list("Forfeits", forfeits),
            list("Left out", left_out),
        );
        html::page("Tournament", about, "broad", &body)
    }

    fn row(&self, place: u64, standing: &Standing) -> String {
        let cell = |(duel, rival): (&Option<Tally>, &Standing)| {
            let Some(duel) = duel else { return "<td class=\"none\"></td>".into() };
            let (lead, [won, lost]) = (duel.win_rate() - 0.5, duel.wins);
            let colour = if lead > 0.0 { "40,66,140" } else { "194,72,31" };
            let tip =
                format!("{} {won} - {lost} {}, {} drawn", standing.name, rival.name, duel.draws());
            format!(
                "<td style=\"background:rgba({colour},{:.2})\" title=\"{}\">{:.0}</td>",
                lead.abs(),
                escape(&tip),
                100.0 * duel.win_rate()
            )
        };
        format!(
            "<tr><td><b>{place}</b> {}</td><td>{}</td><td>{}</td><td>{}</td>{}</tr>\n",
            escape(standing.name),
            standing.rating_in_words(),
            standing.win_rate.map_or("-".into(), percent),
            count(standing.forfeits()),
            standing.duels.iter().zip(&self.0).map(cell).collect::<String>(),
        )
    }
}

/// A section with a line about each of some entrants; nothing if there are none.
fn list<'a>(heading: &str, items: impl Iterator<Item = (&'a str, String)>) -> String {
    let item = |(name, text): (&str, String)| {
        format!("<li><b>{}</b>: {}</li>\n", escape(name), escape(&text))
    };
    let items: String = items.map(item).collect();
    if items.is_empty() { items } else { format!("<h2>{heading}</h2>\n<ul>{items}</ul>\n") }
}
