use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde_json::json;

use super::{
    context::{Context, GAMES_WITH_ENGINES, affordable_games},
    failure::{bad_input, run_failure},
    output,
    series::until_stopped,
};
use crate::{
    games::{GameName, Rules},
    lab::{
        report::{
            self, Group, NothingToDraw, Report,
            comparison::{self, Comparison},
        },
        runs::{RunError, RunRecord, find_runs, strength::Baseline},
    },
    storage::{
        atomic::{self, Draft},
        kind::Kind,
    },
    wording::{counted, rate},
};

/// Draw runs of evolution as one HTML page. Runs that differ only in their seeds are replicates
#[derive(clap::Args)]
#[command(after_help = "Example: ur report runs from-the-cluster --out report.html --svg plots")]
pub struct Arguments {
    /// A run's folder, or a folder with runs under it
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
    /// The agent that the champions are measured against [default: perfect where the tables are there, or else greedy]
    #[arg(long, value_name = "AGENT")]
    against: Option<String>,
    /// The games for each run's last champion [default: up to 20000; 100 for an engine]
    #[arg(long, value_name = "N", requires = "against", allow_negative_numbers = true, value_parser = clap::value_parser!(u64).range(2..=1_000_000_000))]
    games: Option<u64>,
    /// Also write each plot into this folder
    #[arg(long, value_name = "DIR")]
    svg: Option<PathBuf>,
    /// Also write the data into this folder
    #[arg(long, value_name = "DIR")]
    csv: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        // A slip of the shell's completion must not replace one of a run's own files.
        let (page, extension) = (self.out.display().to_string(), self.out.extension());
        if !["html", "htm"]
            .iter()
            .any(|html| extension.unwrap_or_default().eq_ignore_ascii_case(html))
        {
            return Err(bad_input(format!("--out must name an .html file, not {page}")));
        }
        let groups = self.groups()?;
        let mut games = groups.iter().map(|group| group.config().rules.game());
        if let Some(chosen) = context.chosen_game.filter(|&game| game != GameName::Ur)
            && let Some(other) = games.find(|&game| game != chosen)
        {
            let (other, chosen) = (other.name(), chosen.name());
            return Err(bad_input(format!("one of the runs is of {other}, not {chosen}")));
        }
        // Fails now, and not after the work, if the page cannot be written.
        Draft::of_kind(&self.out, Kind::Page)?;
        let baselines = self.baselines(context, &groups)?;
        let against =
            if baselines[0].is_perfect() { "perfect" } else { baselines[0].name() }.to_owned();
        let bar = output::progress(Some(groups.len() as u64), "groups");
        let report =
            until_stopped(Report::measure(groups.into_iter().zip(baselines).collect(), || {
                bar.inc(1)
            }));
        let report = report.ok_or_else(|| anyhow!("interrupted; nothing was written"))?;
        drop(bar);

        atomic::replace(&self.out, &report.page())?;
        if let Some(folder) = &self.svg {
            for figure in report.figures() {
                atomic::replace(&folder.join(format!("{}.svg", figure.name)), &figure.svg)?;
            }
        }
        if let Some(folder) = &self.csv {
            for data in &report.data {
                atomic::replace(&folder.join(format!("{}.csv", data.name)), &data.csv)?;
            }
        }

        let entry = |group: &Group| {
            let (win_rate, interval) = group.strength();
            let (name, runs) = (&group.label, group.runs.len());
            let row = vec![name.clone(), runs.to_string(), rate(win_rate, interval)];
            (
                json!({"name": name, "runs": runs, "win_rate": win_rate, "interval": interval, "win_rates": group.win_rates()}),
                row,
            )
        };
        let (entries, rows): (Vec<_>, Vec<_>) = report.groups.iter().map(entry).unzip();
        let runs: u64 = report.groups.iter().map(|group| group.runs.len() as u64).sum();
        let wins = format!("Wins against {}", report.opponent);
        let table = output::table("<><", &["Method", "Runs", &wins], &rows);
        let tests = match &report.test_rows()[..] {
            [] => String::new(),
            rows => format!(
                "{}{}\n\n",
                output::table("<<<>><", &comparison::HEADING, rows),
                comparison::NOTE
            ),
        };
        let warning = report.warning().map(|warning| warning + "\n").unwrap_or_default();
        let text = format!("{table}\n{tests}{warning}Drew {} in {page}", counted(runs, "run"));
        let test = |&Comparison { groups, u, effect, p, corrected }: &Comparison| {
            let groups = groups.map(|group| &report.groups[group].label);
            json!({"groups": groups, "u": u, "a12": effect, "p": p, "p_holm": corrected})
        };
        let tests: Vec<_> = report.tests.iter().map(test).collect();
        let json = json!({"page": page, "runs": runs, "against": against, "groups": entries, "comparisons": tests, "forfeits": report.forfeits});
        context.report(json, &text)
    }

    fn groups(&self) -> Result<Vec<Group>> {
        let mut records = Vec::new();
        for folder in &self.folders {
            let runs = find_runs(folder);
            if runs.is_empty() {
                return Err(bad_input(RunError::Missing(folder.clone())));
            }
            for run in runs {
                let record = RunRecord::read(&run).map_err(run_failure)?;
                if record.history.all().is_empty() {
                    let run = run.display();
                    output::remark(&format!(
                        "Left out {run}, which has yet to finish a generation."
                    ));
                }
                records.push(record);
            }
        }
        let (groups, repeats) = report::sort(records);
        for repeat in repeats {
            let run = repeat.path.display();
            output::remark(&format!(
                "Left out {run}, which repeats another run's settings and seed."
            ));
        }
        if groups.is_empty() { Err(bad_input(NothingToDraw)) } else { Ok(groups) }
    }

    fn rival(&self, context: &Context, wanted: &str, rules: Rules) -> Result<Baseline> {
        let agent = context.agent_for(rules, wanted, &[])?;
        let table = rules.ur().filter(|_| agent.file.mind.needs_table());
        let usual = match agent.file.mind.engine() {
            Some(_) => GAMES_WITH_ENGINES,
            None => affordable_games(
                rules,
                Baseline::Greedy.precise_games(rules),
                std::slice::from_ref(&agent),
            ),
        };
        let solution = table.map(|rules| context.solution(rules)).transpose()?;
        Ok(Baseline::Agent(agent.into(), solution, self.games.unwrap_or(usual)))
    }

    fn baselines(&self, context: &Context, groups: &[Group]) -> Result<Vec<Baseline>> {
        let is_usual = |wanted: &str| wanted == "perfect" || wanted == "greedy";
        if let Some(wanted) =
            self.against.as_deref().filter(|wanted| !is_usual(wanted) || self.games.is_some())
        {
            return groups
                .iter()
                .map(|group| self.rival(context, wanted, group.config().rules))
                .collect();
        }
        let table = |group: &Group| {
            let rules = group.config().rules;
            match (self.against.as_deref(), rules.ur()) {
                (Some("perfect"), Some(rules)) => context.solution(rules).map(Some),
                (Some("perfect"), None) => {
                    Err(bad_input(format!("{rules} is not solved; use --against greedy")))
                }
                (Some(_), _) => Ok(None),
                (None, _) => Ok(context.stored_solution(rules)),
            }
        };
        let baselines = Baseline::for_all(groups.iter().map(table).collect::<Result<_>>()?);
        if !baselines[0].is_perfect()
            && self.against.is_none()
            && groups.iter().all(|group| group.config().rules.ur().is_some())
        {
            output::remark(
                "With no table, strength is measured against greedy; --against perfect solves the game first.",
            );
        }
        Ok(baselines)
    }
}
