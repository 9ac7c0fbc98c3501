//! The lab's Train tab: the learning curve, and the agent so far.

mod gene_comparison;
pub mod panel;

use bevy_egui::egui::{ProgressBar, Ui, UiBuilder};

use super::{
    champion, common, plots,
    state::{Lab, LabUi},
    strength_plot,
};
use crate::{
    agents::{AgentFile, Mind},
    ai::network::NetworkEvaluator,
    app::{
        Unrated,
        ga::trainer::{Snapshot, Trainer},
    },
    lab::training::{Measure, Point, TrainingMethod},
    view::ui::theme::GOLD,
    wording::{count, counted, percent},
};

pub fn show(ui: &mut Ui, lab: &Lab, lab_ui: &mut LabUi) {
    let trainer = lab.trainings.trainer.as_ref();
    let shown = trainer.and_then(|trainer| Some((trainer, trainer.shown.as_ref()?)));
    let Some((trainer, shown, latest)) =
        shown.and_then(|(trainer, shown)| Some((trainer, shown, shown.progress.curve.last()?)))
    else {
        return before_the_first(ui, lab);
    };
    headline(ui, trainer, shown);
    card(ui, lab, lab_ui, trainer, shown, latest);
    let whole = ui.available_rect_before_wrap();
    let Some((species, genome)) = shown.agent.mind.genome() else {
        return curve(ui, trainer, shown, latest);
    };
    let (upper, lower) = whole.split_top_bottom_at_fraction(0.36);
    let has_room = upper.height() > 150.0;
    if has_room {
        ui.scope_builder(UiBuilder::new().id_salt("curve").max_rect(upper), |ui| {
            curve(ui, trainer, shown, latest)
        });
    }
    let genes = UiBuilder::new().id_salt("genes").max_rect(if has_room { lower } else { whole });
    ui.scope_builder(genes, |ui| gene_comparison::show(ui, species, genome));
}

fn before_the_first(ui: &mut Ui, lab: &Lab) {
    let next = match lab.trainings.is_running() {
        true => "The first round is under way…",
        false => "Press Start to watch it learn.",
    };
    if lab.trainings.plan.method == TrainingMethod::Imitate {
        let about = "Your double is an agent bred to make the choices that you have made against the computer. One full game \
                     is enough to begin with, and it grows more like you with each.";
        let play_first = "First play a full game against the computer.";
        let next = if lab.trainings.lacks_games { play_first } else { next };
        return common::introduction(ui, "Play your double", about, next);
    }
    let about = "Genes can only weigh what somebody thought to measure. A neural network learns for itself what a \
                 position is worth, and in Ur it plays better than any of them within a minute.";
    common::introduction(ui, "Train an opponent", about, next);
}

fn headline(ui: &mut Ui, trainer: &Trainer, Snapshot { progress, agent, choices, .. }: &Snapshot) {
    let state = match trainer {
        _ if progress.is_finished() => "Finished",
        Trainer { is_stopped: true, .. } => "Stopped",
        Trainer { is_running: true, .. } => "Running",
        _ => "Paused",
    };
    let (plan, games) = (&progress.plan, count(progress.games));
    let parameters = count(agent.mind.parameters().unwrap_or(0) as u64);
    let work = match agent.mind.core() {
        Mind::Network(NetworkEvaluator { network, .. })
        | Mind::BoardNetwork(NetworkEvaluator { network, .. }) => {
            let units = network.hidden().iter().sum::<usize>() as u64;
            format!("{games} games · {}, {parameters} weights", counted(units, "unit"))
        }
        Mind::Patterns(_) | Mind::Staged(_) => format!("{games} games · {parameters} weights"),
        Mind::Values(_) => format!("{games} games · {parameters} positions"),
        _ => format!("From {} of yours", counted(choices[0] as u64, "choice")),
    };
    let facts = format!("{state} · {} · {}\n{work}", plan.rules, plan.method.name());
    common::headline(ui, format!("Round {}", count(progress.rounds)), facts);
    let done = progress.rounds as f32 / plan.rounds as f32;
    ui.add(ProgressBar::new(done).desired_height(6.0).fill(GOLD));
}

fn card(
    ui: &mut Ui,
    lab: &Lab,
    lab_ui: &mut LabUi,
    trainer: &Trainer,
    shown: &Snapshot,
    latest: &Point,
) {
    let (mind, rules) = (&shown.agent.mind, shown.progress.plan.rules);
    let close = if trainer.is_running {
        Err(Unrated::Measuring)
    } else {
        lab.shown.strengths.profile(rules, mind)
    };
    let rough = trainer.curve.up_to(shown.progress.rounds);
    let profile = close.or_else(|why| rough.map(|(_, profile)| profile).ok_or(why));
    let round = rough.filter(|_| close.is_err()).map_or(shown.progress.rounds, |(round, _)| round);
    let [rate, low, high] = [latest.rate.0, latest.rate.1[0], latest.rate.1[1]].map(percent);
    let sentence = match latest.measure {
        Measure::Agreement => &format!(
            "It chooses as you did in {rate} ({low} to {high}) of {} that it has not seen.",
            counted(shown.choices[1] as u64, "choice"),
        ),
        _ => profile.map_or("", |profile| &profile.lessons),
    };
    let can_edit = mind.genome().is_some();
    let card = champion::Card {
        mind,
        rules,
        who: "It",
        rating: profile.map(|profile| profile.rating),
        is_stale: false,
        remark: format!("in round {}", count(round)),
        sentence,
        play: "Play against it",
        default_name: &shown.agent.name,
        can_edit,
    };
    let Some((choice, name)) = card.show(ui, &mut lab_ui.names[2]) else { return };
    let file = AgentFile { name, ..shown.agent.clone() };
    champion::act_on(lab_ui, choice, file, rules);
}

fn curve(ui: &mut Ui, trainer: &Trainer, shown: &Snapshot, latest: &Point) {
    // A table of values knows only its own number of counters, which the ladder does not play.
    let is_rated = !matches!(shown.agent.mind, Mind::Values(_));
    let title = match latest.measure {
        Measure::Agreement => "Your choices that it makes too",
        _ if is_rated => {
            return strength_plot::of_training(
                ui,
                trainer.rules,
                &trainer.curve,
                shown.progress.rounds,
            );
        }
        Measure::AgainstGreedy => "Wins against Greedy",
        Measure::AgainstPerfect => "Wins against Perfect",
    };
    let points = shown.progress.curve.iter().filter(|point| point.measure == latest.measure);
    plots::learning_curve(
        ui,
        title,
        points.map(|point| (point.round, point.rate)),
        shown.progress.rounds,
    );
}
