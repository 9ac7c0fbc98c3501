//! The review of a past game: its turning points, its chances, its luck and skill, and its slips.

use bevy_egui::egui::{Align2, Color32, Label, Painter, Pos2, RichText, Sense, Stroke, Ui, Vec2};

use crate::{
    analysis::{
        judgement::{Mark, score_in_words},
        review::{Balance, Review, TurningPoint},
    },
    app::{Intent, Replay},
    rules::{Seat, notation::Notation, picture::Pictured},
    view::ui::{
        asks::Asks,
        chart::Chart,
        emblem,
        shown::Shown,
        solving,
        theme::{self, BRONZE, CORAL, GOLD, INK, SKY},
        widgets,
    },
    wording::{counted, percent, points, sentence_case},
};

const MOST_LISTED: usize = 200;

pub fn show(ui: &mut Ui, shown: &Shown, replay: &Replay, asks: &mut Asks) {
    let Some(review) = &replay.review else {
        return widgets::note(ui, "Going through the game…");
    };
    let (current, game) = (&shown.current, shown.game());
    let first = game.lone_person().or(game.session.winner()).unwrap_or(0);
    let seats: Vec<_> = game.seats().cycle().skip(first).take(game.players.len()).collect();
    let (panel, turns) = (Panel { shown, replay, review }, review.turning_points(first));
    if !turns.is_empty() {
        widgets::section(ui, "Turning points");
    }
    for (number, &turn) in (1..).zip(&turns) {
        panel.card(ui, turn, Some(number), asks);
    }
    panel.graph(ui, &seats, &turns, asks);
    panel.accuracy(ui, &seats);
    review
        .balance(first)
        .into_iter()
        .for_each(|balance| luck_and_skill(ui, current.title(first), balance));
    if review.is_estimate {
        solving::explain_estimates(ui, shown, asks);
        review.proofs_in_words().into_iter().for_each(|proofs| widgets::note(ui, proofs));
    }
    for seat in seats {
        let slips: Vec<_> =
            review.slips().filter(|&(index, _)| review.mover(index) == seat).collect();
        widgets::section(
            ui,
            &format!("{} · {}", current.title(seat), counted(slips.len() as u64, "slip")),
        );
        for (index, _) in slips.into_iter().take(MOST_LISTED) {
            panel.card(ui, TurningPoint::Slip(index), None, asks);
        }
    }
}

/// The word for a move that was not good, and its colour.
pub fn slip_name(mark: Mark) -> Option<(&'static str, Color32)> {
    match mark {
        Mark::Good => None,
        Mark::Inaccuracy => Some(("inaccuracy", GOLD)),
        Mark::Mistake => Some(("mistake", CORAL)),
    }
}

fn numbered(painter: &Painter, centre: Pos2, number: usize) {
    painter.circle(centre, 8.5, GOLD, Stroke::new(1.0, INK));
    painter.text(centre, Align2::CENTER_CENTER, number, theme::bold(12.0), INK);
}

fn luck_and_skill(ui: &mut Ui, name: &str, Balance { start, luck, skill, result }: Balance) {
    widgets::section(ui, "Luck against skill");
    let [start, result] = [start, result].map(|chance| (100.0 * chance).round());
    // The two are made to add up as they are shown.
    let skill = (100.0 * skill).round() + 0.0;
    let by_luck = result - start - skill + 0.0;
    widgets::paragraph(
        ui,
        format!(
            "{name} went from a {start}% chance to {result}%: {by_luck:+} points by luck, and {skill:+} by skill."
        ),
    );
    let verdict = if (100.0 * luck).abs() > skill.abs() {
        "The dice counted for more."
    } else {
        "The moves counted for more."
    };
    widgets::note(
        ui,
        format!(
            "Luck is what the rolls of both sides did to that chance. Skill is what the opponent's moves threw away, less what this side's did. {verdict}"
        ),
    );
}

struct Panel<'a, 'w> {
    shown: &'a Shown<'w>,
    replay: &'a Replay,
    review: &'a Review,
}

impl Panel<'_, '_> {
    /// Each seat's share of the chances, in its own colour, with the first of `seats` at the bottom.
    fn graph(&self, ui: &mut Ui, seats: &[Seat], turns: &[TurningPoint], asks: &mut Asks) {
        let Self { shown, replay, review } = self;
        widgets::section(ui, "Chances of winning");
        let share = |count: usize, plays: usize| {
            seats[..count].iter().map(|&seat| review.chances[plays][seat]).sum()
        };
        let (plays, unit) = (0..=review.plays.len(), sentence_case(review.rules.unit()));
        let marks = [0.0, 0.5, 1.0].map(|mark| (mark, format!("{}%", 100.0 * mark)));
        let chart = Chart::new(ui, 124.0, plays.clone(), &unit, [0.0, 1.0], &marks);
        for (below, &seat) in seats.iter().enumerate().rev() {
            chart.area(
                plays.clone().map(|plays| share(below + 1, plays)),
                shown.stone(seat).face_and_dots()[0],
            );
        }
        chart.line(plays.clone().map(|plays| share(1, plays)), BRONZE);
        chart.painter.line_segment(
            [0, *plays.end()].map(|end| chart.at(end, 0.5)),
            Stroke::new(1.0, BRONZE),
        );
        chart.painter.line_segment(
            [0.0, 1.0].map(|end| chart.at(replay.cursor, end)),
            Stroke::new(2.0, SKY),
        );
        let mut last = Pos2::ZERO;
        for (number, turn) in (1..).zip(turns) {
            let mut centre = chart.at(turn.index() + 1, share(1, turn.index() + 1));
            // One that would cover the last steps aside, towards the middle.
            if centre.distance(last) < 17.0 {
                centre.y = last.y + 17.0 * (chart.at(0, 0.5).y - last.y).signum();
            }
            numbered(&chart.painter, centre, number);
            last = centre;
        }
        if let Some(plays) = chart.picked().filter(|&plays| plays != replay.cursor) {
            asks.ask(Intent::Seek(plays));
        }
        ui.add_space(-6.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &seat in seats {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
                emblem::paint_counter(
                    ui.painter(),
                    rect.center(),
                    7.0,
                    shown.counter(review.rules, seat),
                );
                let chance = percent(review.chances[replay.cursor][seat]);
                ui.label(theme::note(format!("{} {chance}  ", shown.current.title(seat))));
            }
        });
    }

    fn accuracy(&self, ui: &mut Ui, seats: &[Seat]) {
        let accounts: Vec<_> = seats.iter().map(|&seat| self.review.account(seat)).collect();
        let mut rows = vec![(
            "Accuracy",
            accounts.iter().map(|account| score_in_words(account.accuracy())).collect(),
        )];
        for (mark, name) in ["Good", "Inaccuracies", "Mistakes"].into_iter().enumerate() {
            rows.push((
                name,
                accounts.iter().map(|account| account.marks[mark].to_string()).collect(),
            ));
        }
        let titles: Vec<_> = seats.iter().map(|&seat| self.shown.current.title(seat)).collect();
        widgets::comparison(ui, &titles, rows);
        widgets::note(
            ui,
            "Accuracy is 100 for the best move every time, and 20 for moving at random.",
        );
    }

    /// `number` is its place among the turning points.
    fn card(&self, ui: &mut Ui, turn: TurningPoint, number: Option<usize>, asks: &mut Asks) {
        let (session, index) = (&self.replay.entry.game.session, turn.index());
        let (rules, judged, roll) =
            (self.review.rules, &self.review.plays[index], session.plays()[index].roll);
        let (who, named) =
            (self.shown.game().author(index), |chosen| rules.in_words(&judged.position, chosen));
        let (heading, colour, details) = match (turn, slip_name(judged.mark)) {
            (TurningPoint::Slip(_), Some((mark, colour))) => {
                let fault = rules.explain(&judged.position, judged.chosen, judged.best);
                let fault = fault
                    .map_or(format!("better was {}", named(judged.best)), |(name, _)| name.into());
                let proof = if judged.is_estimate && judged.is_exact { ", exactly" } else { "" };
                let heading = format!("{who}: {mark}, −{} points{proof}", points(judged.loss));
                (heading, colour, format!("{}: {fault}", named(judged.chosen)))
            }
            _ => {
                let luck = self.review.luck(index);
                let (kind, sign) = if luck > 0.0 { ("lucky", '+') } else { ("unlucky", '−') };
                (
                    format!("{who}: {kind} {roll}, {sign}{} points", points(luck.abs())),
                    SKY,
                    "the roll that counted most".into(),
                )
            }
        };
        let is_studied = self.replay.studied().is_some() && self.replay.cursor == index;
        let name =
            number.map_or(format!("slip {index}"), |number| format!("turning point {number}"));
        let card = widgets::card(ui, &name, is_studied, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 18.0);
            ui.horizontal(|ui| {
                if let Some(number) = number {
                    let (rect, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
                    numbered(ui.painter(), rect.center(), number);
                }
                ui.add(
                    Label::new(RichText::new(heading).font(theme::bold(14.0)).color(colour))
                        .truncate(),
                );
            });
            let words = format!("{} {}, {details}", sentence_case(rules.unit()), index + 1);
            ui.add(Label::new(theme::note(words)).truncate());
            if is_studied && judged.is_choice {
                ui.add_space(4.0);
                let there = Box::new(session.branch(index, Some(roll)));
                asks.row(
                    ui,
                    [
                        ("Try again", Intent::PlayFrom(there.clone()).into()),
                        ("Analyse", Intent::Analyse(there).into()),
                    ],
                );
            }
        });
        asks.ask_if(card.clicked(), Intent::Study(index));
    }
}
