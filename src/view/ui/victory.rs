//! The screen of a finished game.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Label, Order, RichText, Ui},
};

use super::{
    asks::{Action, Asks},
    emblem, frames, ladder, online,
    pages::{FileJob, Journal, ResultInPanel},
    rules,
    shown::{Canvas, Pass, Shown},
    strength,
    theme::{self, GOLD, MUTED},
    widgets,
};
use crate::{
    IS_BROWSER,
    agents::ladder::is_climbed_under,
    app::{Busy, Clock, CurrentGame, Intent, Pause, Phase, online::Cue, reaches_rosette},
    archive::rating::result_of,
    rules::{Game, Seat, picture::Pictured},
    view::{
        layout::{Layout, Shape},
        order::Show,
    },
};

/// The last move's flourish is seen first, and a key that was meant for it is not taken here.
const DELAY_SECONDS: f32 = 0.9;

pub fn plugin(app: &mut App) {
    let is_due = || {
        has_ended.and_then(|current: Res<CurrentGame>| {
            current.is_casual() || current.cue() == Some(Cue::Over)
        })
    };
    app.init_resource::<ResultInPanel>();
    app.add_systems(EguiPrimaryContextPass, victory.run_if(is_due()).in_set(Pass::Screens));
    app.add_systems(Update, await_the_moment.run_if(in_state(Phase::Over)));
    app.add_systems(Update, is_due().pipe(place).before(Show::Layout));
}

/// Whether it is time for the screen of a finished game.
pub fn has_ended(
    phase: Option<Res<State<Phase>>>,
    pause: Option<Res<State<Pause>>>,
    clock: Res<Clock>,
    current: Res<CurrentGame>,
) -> bool {
    phase
        .zip(pause)
        .is_some_and(|(phase, pause)| (**phase, **pause) == (Phase::Over, Pause::Running))
        && (clock.unhurried >= DELAY_SECONDS || current.is_revisited)
}

fn await_the_moment(clock: Res<Clock>, mut busy: MessageWriter<Busy>) {
    if clock.unhurried < DELAY_SECONDS && clock.delta > 0.0 {
        busy.write(Busy);
    }
}

/// The last position of a race has nothing to show, so in Ur the result may cover it.
fn place(
    In(is_due): In<bool>,
    (mut in_panel, mut journal): (ResMut<ResultInPanel>, ResMut<Journal>),
    current: Res<CurrentGame>,
    layout: Res<Layout>,
) {
    let is_in_panel = is_due && current.ur().is_none() && !layout.is_narrow();
    journal.is_open &= in_panel.0 || !is_in_panel;
    in_panel.0 = is_in_panel;
}

fn victory(mut canvas: ResMut<Canvas>, shown: Shown, in_panel: Res<ResultInPanel>, mut asks: Asks) {
    if in_panel.0 && asks.journal.is_open {
        return;
    }
    let (panel, contents) = (shown.layout.panel, |ui: &mut Ui| result(ui, &shown, &mut asks));
    if in_panel.0 {
        canvas.layer("victory", Order::Foreground, panel, |ui| {
            frames::panel(ui, &shown.layout, |ui| frames::scrolling(ui, contents))
        });
    } else {
        frames::dialog(
            &canvas,
            "victory",
            400.0,
            frames::fade_in(&canvas, "victory fade", ()),
            contents,
        );
    }
}

fn result(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    let (current, game) = (&shown.current, &shown.current.game);
    let has_room = match shown.layout.shape {
        Shape::Wide => !shown.layout.is_narrow(),
        Shape::Tall => current.ur().is_some(),
        Shape::Low => false,
    };
    if let Some(winner) = game.session.winner().filter(|_| has_room) {
        let counter = Some(shown.counter(current.rules(), winner));
        ui.vertical_centered(|ui| emblem::show(ui, shown.face(winner), counter, 84.0));
    }
    if current.is_online() {
        shown
            .followed()
            .into_iter()
            .for_each(|followed| online::result::show(ui, shown, followed, asks));
        return figures(ui, current);
    }
    ui.vertical_centered(|ui| {
        heading(ui, current);
        score(ui, shown);
    });
    ui.add_space(6.0);
    match ladder::offer(shown, game.rules(), &game.players) {
        _ if game.goes_on() => asks.main(ui, "Next game", Intent::NextGame),
        Some((label, climb)) if current.is_happy_ending() => {
            asks.main(ui, &label, climb);
            asks.row(ui, [("Rematch", Intent::NextGame.into())]);
        }
        offer => {
            asks.main(ui, "Rematch", Intent::NextGame);
            offer.into_iter().for_each(|(label, climb)| asks.row(ui, [(&label, climb)]));
        }
    }
    let watch =
        Intent::OpenReplay(current.file.as_ref().map(|file| file.path.clone()).unwrap_or_default());
    asks.row(
        ui,
        [
            ("Review", Action::Review(watch.clone())),
            ("Replay", watch.into()),
            ("Main menu", Intent::OpenMenu.into()),
        ],
    );
    if IS_BROWSER {
        asks.row(ui, [("Copy a link to this game", FileJob::Link.into())]);
    }
    ui.add_space(6.0);
    figures(ui, current);
    if let Some(seed) = game.session.seed().filter(|_| game.rules().has_dice()) {
        ui.add_space(4.0);
        ui.vertical_centered(|ui| widgets::note(ui, format!("Dice seed {seed}")));
    }
}

pub fn heading(ui: &mut Ui, current: &CurrentGame) {
    let score = current.game.score();
    let prize = if score.target > 1 && score.is_decided() { " the match" } else { "" };
    let title = match current.session().winner().map(|winner| current.title(winner)) {
        Some("You") => format!("You win{prize}!"),
        Some(name) => format!("{name} wins{prize}"),
        None => "A draw".into(),
    };
    headline(ui, title);
    let how = current.session().resigned().map_or("After".into(), |loser| {
        format!("{} {}, after", current.title(loser), current.game.giving_up())
    });
    ui.label(RichText::new(format!("{how} {}", current.game.length_in_words())).color(MUTED));
}

pub fn headline(ui: &mut Ui, title: String) {
    let size = (2.0 * ui.available_width() / title.chars().count() as f32).clamp(22.0, 38.0);
    ui.add(Label::new(theme::title(title, size.round()).color(GOLD)).truncate());
}

/// The match, and the record against this opponent.
fn score(ui: &mut Ui, shown: &Shown) {
    let (current, game, score) = (&shown.current, &shown.current.game, shown.current.game.score());
    if score.target > 1 {
        let wins: Vec<_> = game
            .seats()
            .map(|seat| format!("{} {}", current.title(seat), score.wins[seat]))
            .collect();
        ui.add(Label::new(theme::title(wins.join(" – "), 23.0)).truncate());
        ui.label(theme::note(format!("in a match to {}", score.target)));
    }
    if let Some(aids) = game.aids_in_words() {
        widgets::note(ui, format!("Assisted by {aids}, so it does not count."));
    } else if let Some(person) = game.lone_person() {
        let (player, agent) = (current.title(person), game.players[usize::from(person == 0)].id());
        let mut rows = shown.archive.standings(game.rules().game()).iter();
        if let Some(row) =
            rows.find(|row| row.player == player && row.agent.as_deref() == Some(agent))
        {
            widgets::note(ui, format!("Against {}: {}", row.opponent, row.in_words()));
        }
        rating(ui, shown);
    }
}

/// What the game has done to the player's rating.
fn rating(ui: &mut Ui, shown: &Shown) {
    let rules = shown.current.rules();
    let ratings = shown.archive.ratings(rules);
    if let Some((&now, earlier)) =
        ratings.split_last().filter(|_| result_of(&shown.current.game).is_some())
    {
        let change = earlier
            .last()
            .map(|before| format!("{:+.0} to ", now.points - before.points).replace('-', "−"));
        let words = format!(
            "Your rating: {}{}",
            change.unwrap_or_default(),
            strength::in_words(rules, now)
        );
        ui.add(Label::new(RichText::new(words).small().color(GOLD)).wrap())
            .on_hover_text(strength::explained(rules, now));
    } else if !is_climbed_under(rules) {
        widgets::note(ui, rules::too_few_counters(rules));
    }
}

fn figures(ui: &mut Ui, current: &CurrentGame) {
    let rules = current.rules();
    let plays = |seat| current.plays().iter().filter(move |play| play.seat == seat);
    let captures =
        |seat| plays(seat).map(|play| rules.captures(&play.before, play.chosen)).sum::<u32>();
    let rosettes = |seat| plays(seat).filter(|play| reaches_rosette(rules, play)).count();
    let mean_roll = |seat| {
        plays(seat).map(|play| u32::from(play.roll)).sum::<u32>() as f32
            / plays(seat).count().max(1) as f32
    };
    let rows: [(_, _, &dyn Fn(Seat) -> String); 4] = [
        (true, "At the end", &|seat| rules.standing(current.position(), seat)),
        (current.game.seats().any(|seat| captures(seat) > 0), "Captures", &|seat| {
            captures(seat).to_string()
        }),
        (!rules.rosettes().is_empty(), "Rosettes", &|seat| rosettes(seat).to_string()),
        (rules.has_dice(), "Mean roll", &|seat| format!("{:.2}", mean_roll(seat))),
    ];
    let titles: Vec<_> = current.game.seats().map(|seat| current.title(seat)).collect();
    widgets::comparison(
        ui,
        &titles,
        rows.into_iter()
            .filter(|row| row.0)
            .map(|(_, name, cell)| (name, current.game.seats().map(cell).collect()))
            .collect(),
    );
}
