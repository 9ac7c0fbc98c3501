use std::path::PathBuf;

use anyhow::Result;
use bevy_tasks::block_on;
use serde_json::{Value, json};

use super::{
    board,
    context::Context,
    failure::bad_input,
    output::{self, BOLD},
    records,
};
use crate::{
    agents::library::CHAMPION,
    ai::evaluator::result_name,
    analysis::{
        judge::Judge,
        judgement::{Judgement, Mark, score_in_words},
        review::{Balance, Review},
    },
    games::erased::AnySession,
    rules::{Game, Seat, notation::Notation},
    wording::{percent, points, sentence_case},
};

const GRAPH_WIDTH: usize = 72;
const GRAPH_HEIGHT: usize = 6;

/// Grade each choice in a recorded game, and part its luck from its skill
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ur play --record game.rgn\n  ur review game.rgn")]
pub struct Arguments {
    /// A record in any form that `ur replay` reads
    file: PathBuf,
    #[command(flatten)]
    index: records::Index,
    /// perfect solves Ur if need be, and champion only estimates [default: perfect in Ur, if its table is there or with --json]
    #[arg(long, value_name = "AGENT", value_parser = ["perfect", CHAMPION], hide_possible_values = true)]
    judge: Option<String>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let collection = records::open(&self.file, context)?;
        let game = records::pick(&self.file, &collection, self.index)?.game;
        let solution = match (self.judge.as_deref(), game.rules().ur()) {
            (Some(CHAMPION), _) | (None, None) => None,
            (Some(_), None) => {
                return Err(bad_input(format!(
                    "{} is not solved, so its champion judges; leave out --judge",
                    game.rules().game()
                )));
            }
            // Scripts count on exact figures.
            (None, Some(_)) if !context.json => context.stored_solution(game.rules()),
            (_, Some(rules)) => Some(context.solution(rules)?),
        };
        let bar = output::progress(Some(game.session.plays().len() as u64 + 1), "positions");
        let (judge, tick) = (Judge::best(solution.as_ref()), output::game_ticker(bar));
        let review = block_on(Review::watched(judge, game.session.clone(), tick));
        let tags = game.record().tags;
        let name = |seat| game.rules().seat_name(seat);
        let names: Vec<_> = game
            .seats()
            .map(|seat| tags.get(name(seat)).filter(|name| !name.is_empty()).unwrap_or(name(seat)))
            .collect();
        let told_apart = |(seat, &name): (Seat, &&str)| match names
            .iter()
            .filter(|&&other| other == name)
            .count()
        {
            1 => name.to_owned(),
            _ => board::called(game.rules(), seat, name),
        };
        let titles: Vec<_> = names.iter().enumerate().map(told_apart).collect();
        let mut json = as_json(&game.session, &names, &review);
        json["winner"] =
            json!(game.outcome().map(|outcome| board::winner_by(game.rules(), outcome)));
        json["games"] = json!(collection.count());
        context.report(json, &in_words(&game.session, &titles, &review))
    }
}

fn as_json(session: &AnySession, names: &[&str], review: &Review) -> Value {
    let rules = review.rules;
    let side = |seat| rules.seat_name(seat).to_lowercase();
    let moves =
        session.plays().iter().zip(&review.plays).enumerate().map(|(index, (play, judged))| {
            json!({
                "side": side(play.seat),
                "position": rules.write_position(&play.before),
                "roll": rules.has_dice().then_some(play.roll),
                "from": board::origin(rules, &play.before, play.roll, play.chosen),
                "best": board::origin(rules, &play.before, play.roll, judged.best),
                "move": rules.write_move(&play.before, play.roll, play.chosen),
                "best_move": rules.write_move(&play.before, play.roll, judged.best),
                "luck": review.has_luck().then(|| review.luck(index)),
                "loss": judged.loss,
                "proven": judged.proven.map(result_name),
                "exact": judged.is_exact,
                "grade": judged.is_choice.then(|| judged.mark.to_string()),
                "reason": judged.reason(rules).filter(|_| judged.mark != Mark::Good),
            })
        });
    let (balance, chances) =
        (review.balance(0), review.chances.iter().map(|chances| chances[0]).collect::<Vec<_>>());
    let mut json = json!({
        "rules": rules,
        "judge": if review.is_estimate { CHAMPION } else { "perfect" },
        "rolls": session.plays().len(),
        "start_value": chances.first(),
        "luck": balance.map(|balance| balance.luck),
        "skill": balance.map(|balance| balance.skill),
        "end_value": chances.last(),
    });
    for (seat, name) in names.iter().enumerate() {
        let account = review.account(seat);
        let [good, inaccuracies, mistakes] = account.marks;
        json[side(seat)] = json!({
            "name": name, "accuracy": account.accuracy(), "loss": account.loss, "luck": review.has_luck().then_some(account.luck),
            "good": good, "inaccuracies": inaccuracies, "mistakes": mistakes,
        });
    }
    (json["chances"], json["moves"]) = (json!(chances), moves.collect());
    json
}

fn in_words(session: &AnySession, names: &[String], review: &Review) -> String {
    let rules = review.rules;
    let slip = |(index, judged): (usize, &Judgement)| {
        let [played, best] =
            [judged.chosen, judged.best].map(|chosen| rules.in_words(&judged.position, chosen));
        let better =
            judged.reason(rules).map_or(best.clone(), |reason| format!("{best}. {reason}"));
        vec![
            (index + 1).to_string(),
            names[review.mover(index)].clone(),
            played,
            judged.mark.to_string(),
            points(judged.loss)
                + if review.is_estimate && judged.is_exact { " exactly" } else { "" },
            better,
        ]
    };
    let slips: Vec<_> = review.slips().map(slip).collect();
    let total = |(seat, name): (Seat, &String)| {
        let account = review.account(seat);
        let facts = [name.into(), score_in_words(account.accuracy())];
        let sums = [points(account.loss), format!("{:+.1}", 100.0 * account.luck)];
        facts
            .into_iter()
            .chain(account.marks.map(|count| count.to_string()))
            .chain(sums)
            .take(6 + usize::from(review.has_luck()))
            .collect()
    };
    let heading = ["Player", "Accuracy", "Good", "Inaccuracies", "Mistakes", "Lost", "Luck"];
    let chances: Vec<_> = review.chances.iter().map(|chances| chances[0]).collect();
    let mut parts = vec![
        format!("{BOLD}{}'s chance of winning{BOLD:#}\n{}", names[0], graph(&chances)),
        match slips[..] {
            [] => "Every choice was good.\n".into(),
            _ => output::table(
                "><<<><",
                &[&sentence_case(rules.unit()), "Player", "Played", "Grade", "Lost", "Better"],
                &slips,
            ),
        },
        output::table(
            "<",
            &heading[..6 + usize::from(review.has_luck())],
            &names.iter().enumerate().map(total).collect::<Vec<_>>(),
        ),
    ];
    let seat = session.winner().unwrap_or(0);
    parts.extend(review.balance(seat).map(|Balance { start, luck, skill, result }| {
        let (name, start, result, luck, skill) = (&names[seat], percent(start), percent(result), 100.0 * luck, 100.0 * skill);
        format!("{BOLD}{name} went from {start} to {result}: {luck:+.1} points by luck, and {skill:+.1} by skill.{BOLD:#}")
    }));
    let advice = if rules.ur().is_some() {
        "For exact figures, add --judge perfect."
    } else {
        "They can be wrong."
    };
    parts.extend(review.is_estimate.then(|| match review.proofs_in_words() {
        Some(proofs) => format!("{proofs} All else is the champion's estimate."),
        None => format!("These are the champion's estimates. {advice}"),
    }));
    parts.join("\n")
}

fn graph(chances: &[f64]) -> String {
    const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let (columns, last) = (chances.len().min(GRAPH_WIDTH), chances.len() - 1);
    let line = |row: usize| {
        let bar = |column: usize| {
            let chance = chances[column * last / (columns - 1).max(1)];
            BARS[(8.0 * (chance * GRAPH_HEIGHT as f64 - row as f64)).round().clamp(0.0, 8.0)
                as usize]
        };
        let label = match row {
            0 => "0%",
            _ if row + 1 == GRAPH_HEIGHT => "100%",
            _ => "",
        };
        format!("{label:>4} │{}\n", (0..columns).map(bar).collect::<String>().trim_end())
    };
    (0..GRAPH_HEIGHT).rev().map(line).collect()
}
