//! A tournament's result, as JSON and for the terminal.

use serde_json::{Value, json};

use crate::{
    cli::{output, series},
    lab::tournament::{
        Rating, Tournament,
        cross_table::{CrossTable, LeftOut, RATINGS_NOTE, Standing},
        folder::Terms,
    },
    wording::percent,
};

/// With more entrants, a column for each would not fit a terminal.
const MOST_COLUMNS: usize = 24;

pub fn result(
    terms: &Terms,
    played: &Tournament,
    table: &CrossTable,
    left_out: &[LeftOut],
) -> (Value, String) {
    let (order, standings) = (played.standings(), &table.0);
    let rates = |standing: &Standing| -> Vec<_> {
        standing.duels.iter().map(|duel| duel.map(|duel| duel.win_rate())).collect()
    };
    let entry = |standing: &Standing| {
        json!({
            "name": standing.name,
            "rating": standing.rating.map(|rating| rating.points),
            "interval": standing.rating.map(|Rating { points, margin }| [points - margin, points + margin]),
            "win_rate": standing.win_rate,
            "against": rates(standing),
            "forfeits": standing.forfeits(),
        })
    };
    let columns = if standings.len() <= MOST_COLUMNS { standings.len() } else { 0 };
    let row = |(place, standing): (usize, &Standing)| {
        let wins = standing.win_rate.map_or("-".into(), percent);
        let summary = [place.to_string(), standing.name.into(), standing.rating_in_words(), wins];
        let cell =
            |rate: Option<f64>| rate.map_or("-".into(), |rate| format!("{:.0}", 100.0 * rate));
        summary.into_iter().chain(rates(standing).into_iter().take(columns).map(cell)).collect()
    };
    let places: Vec<_> = (1..=columns).map(|place| place.to_string()).collect();
    let heading: Vec<_> = ["", "Agent", "Rating", "Wins"]
        .into_iter()
        .chain(places.iter().map(String::as_str))
        .collect();
    let is_gap = |&place: &usize| played.is_swept(&order[..place], &order[place..]);
    let gaps: Vec<_> = (1..order.len()).filter(is_gap).collect();
    let note = |place| {
        format!(
            "The agents down to place {place} won every game against the rest, so that gap may be far wider.\n"
        )
    };
    let key = if columns > 0 {
        "Each row gives its agent's wins, in percent, against the agent in that place.\n"
    } else {
        ""
    };
    let (reasons, forfeits) =
        series::forfeits(standings.iter().map(|standing| (standing.name, standing.reasons)));
    let names: Vec<_> = left_out.iter().map(|entry| entry.name.as_str()).collect();
    let missing =
        if names.is_empty() { String::new() } else { format!("Left out: {}.\n", names.join(", ")) };
    let text = format!(
        "{}\n{key}{RATINGS_NOTE}\n{}{forfeits}{missing}",
        output::table("><<", &heading, &(1..).zip(standings).map(row).collect::<Vec<_>>()),
        gaps.iter().map(note).collect::<String>(),
    );
    let absent = |LeftOut { name, file, reason }: &LeftOut| json!({"name": name, "file": file, "reason": reason});
    let json = json!({
        "rules": terms.rules,
        "seed": terms.seed,
        "games": played.games(),
        "standings": standings.iter().map(entry).collect::<Vec<_>>(),
        "swept_below": gaps,
        "forfeit_reasons": reasons,
        "left_out": left_out.iter().map(absent).collect::<Vec<_>>(),
    });
    (json, text)
}
