//! The report as one page, which fetches nothing and runs no script.

use super::{
    comparison::{self, Comparison},
    data::{self, Data},
    figures::{self, Figure},
    group::{Group, last},
    html::{self, escape},
    statistics::{mean, quantile},
};
use crate::{
    games::GameName,
    lab::runs::strength::Baseline,
    wording::{count, counted, percent},
};

#[derive(Debug, thiserror::Error)]
#[error("there is no generation to draw")]
pub struct NothingToDraw;

pub struct Report {
    pub groups: Vec<Group>,
    pub opponent: String,
    /// The games that the opponent, an engine, has forfeited.
    pub forfeits: u64,
    /// The surest first.
    pub tests: Vec<Comparison>,
    comparisons: Vec<Figure>,
    /// Each group's own figures.
    details: Vec<Vec<Figure>>,
    pub data: Vec<Data>,
}

impl Report {
    /// Measures one or more groups, whose baselines are all of one kind. Calls `tick` after each.
    pub async fn measure(groups: Vec<(Group, Baseline)>, mut tick: impl FnMut()) -> Self {
        let (mut groups, baselines): (Vec<_>, Vec<_>) = groups.into_iter().unzip();
        for (group, baseline) in groups.iter_mut().zip(&baselines) {
            group.measure(baseline).await;
            tick();
        }
        let opponent = baselines[0].name().to_owned();
        let comparisons = figures::comparisons(&groups, &opponent);
        let details = groups.iter().zip(1..).map(|(group, n)| figures::details(group, n)).collect();
        let tests =
            comparison::compare_all(&groups.iter().map(Group::win_rates).collect::<Vec<_>>());
        let mut data = data::tables(&groups, &opponent);
        data.extend((!tests.is_empty()).then(|| data::tests(&groups, &tests)));
        Self {
            comparisons,
            details,
            data,
            groups,
            opponent,
            forfeits: baselines.iter().map(Baseline::forfeits).sum(),
            tests,
        }
    }

    pub fn warning(&self) -> Option<String> {
        let games = counted(self.forfeits, "game");
        (self.forfeits > 0).then(|| {
            format!(
                "{} forfeited {games}, and these figures count each as a win against it.",
                self.opponent
            )
        })
    }

    /// The first of the rank tests, as rows under [`comparison::HEADING`].
    pub fn test_rows(&self) -> Vec<Vec<String>> {
        let row = |test: &Comparison| test.cells(|group| self.groups[group].label.clone());
        self.tests.iter().take(comparison::MOST_LISTED).map(row).collect()
    }

    fn tests_html(&self) -> String {
        if self.tests.is_empty() {
            return String::new();
        }
        let row = |cells: &Vec<String>| {
            format!(
                "<tr>{}</tr>\n",
                cells.iter().map(|cell| format!("<td>{}</td>", escape(cell))).collect::<String>()
            )
        };
        let rows = self.test_rows();
        let part = if rows.len() < self.tests.len() {
            " These are the surest; comparisons.csv has them all."
        } else {
            ""
        };
        format!(
            "<h2>Which is stronger?</h2>\n<div class=\"wide\"><table>\n<tr><th>{}</th></tr>\n{}</table></div>\n<p class=\"note\">{}{part}</p>\n",
            comparison::HEADING.join("</th><th>"),
            rows.iter().map(row).collect::<String>(),
            comparison::NOTE,
        )
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.comparisons.iter().chain(self.details.iter().flatten())
    }

    pub fn page(&self) -> String {
        let runs = counted(self.groups.iter().map(|group| group.runs.len() as u64).sum(), "run");
        let (opponent, summary) = (
            escape(&self.opponent),
            self.groups.iter().enumerate().map(summary_row).collect::<String>(),
        );
        let has_runs =
            |game: &GameName| self.groups.iter().any(|group| group.config().rules.game() == *game);
        let games: Vec<_> =
            GameName::ALL.into_iter().filter(has_runs).map(|game| game.facts().title).collect();
        let games = games.join(", ");
        let comparisons = figures_html(&self.comparisons);
        let sections = (1..).zip(self.groups.iter().zip(&self.details));
        let details: String =
            sections.map(|(n, (group, plots))| section(n, group, plots)).collect();
        let item = |Data { name, about, csv }: &Data| {
            format!("<li>{}: {}</li>", link(&format!("{name}.csv"), "text/csv", csv), escape(about))
        };
        let data: String = self.data.iter().map(item).collect();
        let tests = self.tests_html();
        let warning = self
            .warning()
            .map(|warning| format!("<p><b>{}</b></p>\n", escape(&warning)))
            .unwrap_or_default();
        let body = format!(
            r#"{warning}<h2>The champions</h2>
<div class="wide"><table>
<tr><th>Method</th><th>Runs</th><th>Generations</th><th>Games a run</th><th>Wins against {opponent}</th><th>95% interval</th><th>Worst run</th><th>Best run</th></tr>
{summary}</table></div>
<p class="note">Each run's last champion plays on dice that had no part in breeding it. With several runs the interval is for their mean, and with one it is for that champion.</p>
{tests}<h2>Learning</h2>
{comparisons}{details}<h2>The data</h2>
<ul>{data}</ul>
"#
        );
        html::page(
            "Evolution report",
            &format!("{games} · {runs}, measured against {}", self.opponent),
            "",
            &body,
        )
    }
}

fn summary_row((index, group): (usize, &Group)) -> String {
    let ((rate, [low, high]), rates) = (group.strength(), group.win_rates());
    let generations = group.each(|last| last.number as f64);
    let cells = [
        count(rates.len() as u64),
        match [0.0, 1.0].map(|end| count(quantile(&generations, end) as u64)) {
            [fewest, most] if fewest == most => most,
            [fewest, most] => format!("{fewest} to {most}"),
        },
        count(mean(&group.each(|last| last.games as f64)) as u64),
        format!("<b>{}</b>", percent(rate)),
        format!("{} to {}", percent(low), percent(high)),
        percent(quantile(&rates, 0.0)),
        percent(quantile(&rates, 1.0)),
    ];
    let (number, label, cells) = (index + 1, escape(&group.label), cells.join("</td><td>"));
    format!("<tr><td><a href=\"#group-{number}\">{label}</a></td><td>{cells}</td></tr>\n")
}

fn section(number: usize, group: &Group, plots: &[Figure]) -> String {
    let span =
        |(key, value): (&str, String)| format!("<span>{key} <b>{}</b></span> ", escape(&value));
    let settings: String = group.config().settings().into_iter().map(span).collect();
    let command = escape(&group.config().command(last(&group.runs[0]).number));
    format!(
        "<h2 id=\"group-{number}\">{}</h2>\n<p class=\"settings\">{settings}</p>\n\
         <p class=\"note\">Its first run again: <code>{command} --out DIR</code></p>\n{}",
        escape(&group.label),
        figures_html(plots),
    )
}

fn figures_html(figures: &[Figure]) -> String {
    let html = |Figure { name, caption, svg }: &Figure| {
        let link = link(&format!("{name}.svg"), "image/svg+xml", svg);
        format!(
            "<figure><div class=\"wide\">{svg}</div><figcaption>{} {link}</figcaption></figure>\n",
            escape(caption)
        )
    };
    figures.iter().map(html).collect()
}

/// A download link that holds the file's content as a data URL.
fn link(file: &str, kind: &str, content: &str) -> String {
    let encode = |byte: u8| match byte {
        b'%' | b'#' | b'&' | b'\'' | b'<' | b'?' | ..b' ' | 127.. => format!("%{byte:02X}"),
        _ => char::from(byte).into(),
    };
    let content: String = content.bytes().map(encode).collect();
    format!("<a download=\"{file}\" href='data:{kind};charset=utf-8,{content}'>{file}</a>")
}
