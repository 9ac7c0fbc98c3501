use anyhow::{Context as _, Result};
use serde_json::{Value, json};

use super::{
    context::{Context, game_count},
    failure::bad_input,
    output,
    series::until_stopped,
};
use crate::{
    agents::{
        Mind,
        characters::Tuning,
        ladder::{self, Rating},
        library::{self, NamedAgent},
    },
    lab::{
        profile::{Effort, Habits, Subject},
        runs::habits_of,
        tuning::tune,
    },
    rules::chance::Seed,
    wording::{counted, sentence_case},
};

/// Place agents on the ladder's scale of strength, and measure their habits
#[derive(clap::Args)]
#[command(after_help = "Example: ur rate my-run/champion.agent.ron sage")]
pub struct Arguments {
    #[arg(value_name = "AGENT", required = true)]
    agents: Vec<String>,

    /// How many games each plays against each rung [default: 1000; in the other games, fewer]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = game_count())]
    games: Option<u64>,

    /// Also find the settings with which each, a rich genome, plays at every rung's strength
    #[arg(long)]
    rungs: bool,
}

struct Entry {
    name: String,
    rating: Rating,
    habits: Habits,
    rungs: Option<Vec<Tuning>>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let (rules, agents) = (context.rules, context.rivals(&self.agents)?);
        if rules != rules.usual() {
            let usual = rules.usual();
            return Err(bad_input(format!("the ladder is rated under {usual}, not {rules}")));
        }
        let is_plain =
            |agent: &&NamedAgent| self.rungs && !matches!(agent.file.mind, Mind::Rich(_));
        if let Some(NamedAgent { name, .. }) = agents.iter().find(is_plain) {
            return Err(bad_input(format!("--rungs is for rich genomes, and `{name}` is not one")));
        }
        let rungs =
            rules.facts().ladder.iter().filter_map(|rung| library::built_in(rules.game(), rung));
        let players: Vec<_> =
            rungs.map(|rung| NamedAgent::clone(&rung)).chain(agents.clone()).collect();
        let games = self.games.unwrap_or_else(|| context.usual_games(1_000, &players));
        let (solution, seed) = (context.solution_for(&agents)?, Seed(context.seed));

        let (bar, mut entries) =
            (output::progress(Some(agents.len() as u64), "agents"), Vec::new());
        for NamedAgent { name, file } in agents.iter().cloned() {
            let subject = Subject { solution: solution.clone(), ..Subject::new(rules, file.mind) };
            let Some(entry) = until_stopped(self.measure(name.clone(), &subject, seed, games))
            else {
                break;
            };
            entries.push(entry.with_context(|| format!("`{name}` could not be rated"))?);
            bar.inc(1);
        }
        drop(bar);
        let ending = if entries.len() < agents.len() { "interrupted" } else { "games" };
        let ratings: Vec<_> = entries.iter().map(|entry| entry.to_json(context)).collect();
        let json = json!({"rules": rules, "seed": context.seed, "games": games, "ratings": ratings, "ending": ending});
        context.report(json, &to_text(context, &entries, games))
    }

    async fn measure(
        &self,
        name: String,
        subject: &Subject,
        seed: Seed,
        games: u64,
    ) -> Option<Entry> {
        let rungs = match &subject.mind {
            Mind::Rich(genes) if self.rungs => tune(subject.rules, genes, seed, games).await,
            _ => None,
        };
        let rating = subject.rating(seed, Effort::Rungs(games)).await?;
        Some(Entry {
            name,
            rating,
            habits: subject.habits(seed, Effort::Rungs(games)).await?,
            rungs,
        })
    }
}

impl Entry {
    fn to_json(&self, context: &Context) -> Value {
        let Rating { points, margin } = self.rating;
        let habits: serde_json::Map<_, _> =
            self.habits.0.iter().map(|(habit, value)| (habit.name.into(), json!(value))).collect();
        let mut json = json!({
            "name": self.name,
            "rating": points,
            "interval": [points - margin, points + margin],
            "likeness": ladder::likeness(context.rules, points),
            "measures": habits,
        });
        if let Some(rungs) = &self.rungs {
            json["rungs"] = json!(rungs);
        }
        json
    }
}

fn to_text(context: &Context, entries: &[Entry], games: u64) -> String {
    let (rules, habits) = (context.rules, habits_of(context.rules));
    let names: Vec<_> = habits.iter().map(|habit| sentence_case(habit.name)).collect();
    let heading: Vec<_> = ["Agent", "Rating", "That is"]
        .into_iter()
        .chain(names.iter().map(String::as_str))
        .collect();
    let row = |Entry { name, rating: Rating { points, margin }, habits, .. }: &Entry| {
        let first =
            [name.clone(), format!("{points:.0} ±{margin:.0}"), ladder::likeness(rules, *points)];
        first
            .into_iter()
            .chain(habits.0.iter().map(|(habit, value)| habit.figure(*value)))
            .collect()
    };
    let mut text = output::table("<><", &heading, &entries.iter().map(row).collect::<Vec<_>>());
    for Entry { name, rungs, .. } in entries {
        for Tuning { rung, sway, worst, rating, .. } in rungs.iter().flatten() {
            let [sway, worst] = [*sway, *worst].map(f32::from);
            text +=
                &format!("{name} as {rung}: sway {sway:.3}, worst {worst:.3}, rated {rating:.0}\n");
        }
    }
    let key = names
        .iter()
        .zip(habits)
        .map(|(name, habit)| format!("{name}: {}.", habit.title.to_lowercase()));
    format!(
        "{text}\n{}\nRatings are from {} against each rung, with a 95% interval. Habits are against {}. The seed is {}.",
        key.collect::<Vec<_>>().join(" "),
        counted(games, "game"),
        library::strongest_genome(rules.game()).name,
        context.seed,
    )
}
