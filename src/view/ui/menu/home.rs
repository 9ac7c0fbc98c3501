//! The menu's first page, on the title screen and in a pause, and the page of what is left.

use bevy_egui::egui::{Label, Ui};

use super::{
    game, games,
    picker::{self, Candidates},
};
use crate::{
    IS_BROWSER,
    app::{Intent, Mode},
    archive::saved_game::SavedGame,
    rules::Seat,
    session::Session,
    suggest::excerpt,
    view::ui::{
        asks::{Action, Asks},
        board::bars,
        ladder,
        pages::{OnlinePage, Page},
        shown::Shown,
        strength,
        theme::{self, CORAL, GOLD},
        widgets,
    },
};

pub fn title(ui: &mut Ui, shown: &Shown, candidates: &Candidates, asks: &mut Asks) {
    let rules = shown.preferences.rules();
    if shown.layout.is_narrow() {
        ui.vertical_centered(|ui| ui.label(theme::title(rules.facts().title, 32.0).color(GOLD)));
    }
    if let Some((path, game)) = shown.archive.to_continue(rules.game()) {
        asks.main(ui, "Continue", Intent::Continue(path.into()));
        ui.vertical_centered(|ui| ui.add(Label::new(theme::note(progress(game))).truncate()));
        asks.row(ui, [("New game", Intent::NewGame.into())]);
    } else {
        asks.main(ui, "Play", Intent::NewGame);
    }
    if rules.ur().is_some() && shown.archive.history.of_game(rules.game()).next().is_none() {
        asks.row(ui, [("New to Ur? Learn it in two minutes", Intent::Lesson(0).into())]);
    }
    if let Some((label, climb)) = ladder::offer(shown, rules, &candidates.seated(shown)) {
        asks.row(ui, [(&label, climb)]);
    }
    choices(ui, shown, candidates, asks);
    ui.add_space(8.0);
    let online = widgets::entry(ui, "Play online", "Meet a friend, a stranger or their bots.");
    asks.ask_if(online.clicked(), Page::Online(OnlinePage::Lobby));
    let lab = widgets::entry(ui, "The lab", "Watch opponents evolve, and play the best.");
    asks.ask_if(lab.clicked(), Intent::OpenSimulation);
    asks.row(ui, [("More: your rating, settings, help…", Page::More.into())]);
}

pub fn more(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    let rules = shown.preferences.rules();
    let analysis = Intent::Analyse(Session::new(rules).into());
    let mut entries: Vec<(_, &str, Action)> = Vec::new();
    let rating = strength::of_player(shown, rules);
    entries.extend([
        ("Your progress", &*rating, Page::Progress.into()),
        ("Past games", "Replay and review them, or import one.", Page::Games.into()),
        ("How to play", "The rules, and the keys.", Page::Learn.into()),
        ("Settings", "Pace, the coach, sound and text size.", Page::Settings.into()),
        ("Your data", "Move it to another device, as one file.", Page::Data.into()),
        ("Analysis", "Set up a position, and see each move's worth.", analysis.into()),
        ("Play your double", "An agent bred to choose as you do.", Intent::BreedDouble.into()),
    ]);
    entries.extend(rules.ur().map(|_| {
        ("Blind trial", "Play three opponents, not knowing who they are.", Page::Trial.into())
    }));
    for (title, about, action) in entries {
        asks.ask_if(widgets::entry(ui, title, about).clicked(), action);
    }
    if !IS_BROWSER {
        asks.row(ui, [("Quit", Action::Quit)]);
    }
}

fn progress(game: &SavedGame) -> String {
    let score = game.score();
    let wins: Vec<_> =
        game.seats().map(|seat| format!("{} {}", game.title(seat), score.wins[seat])).collect();
    match score.target {
        ..=1 => format!("{}, after {}", games::players_in_words(game), game.length_in_words()),
        target => format!("{}, in a match to {target}", wins.join(" – ")),
    }
}

fn choices(ui: &mut Ui, shown: &Shown, candidates: &Candidates, asks: &mut Asks) {
    let players = candidates.seated(shown);
    let seat = picker::opposing_seats(&players)[0];
    let heading = match players.iter().any(|player| player.is_person()) {
        true => "Your opponent".into(),
        false => format!("You watch {} play", players[0].name()),
    };
    widgets::section(ui, &heading);
    let card = candidates.seat(ui, shown, "Opponent", seat, &players[seat]);
    asks.ask_if(card.clicked(), Page::Opponent);
    widgets::section(ui, "The game");
    asks.ask_if(game::card(ui, shown).clicked(), Page::Game);
}

/// A saved game cannot go on until someone takes the seat of an agent that is missing.
pub fn who_plays(ui: &mut Ui, shown: &Shown, candidates: &Candidates, seat: Seat, asks: &mut Asks) {
    let (rules, missing) = (shown.current.rules(), &shown.current.game.players[seat]);
    ui.label(theme::title(Page::Seat(seat).title(rules), 26.0).color(GOLD));
    let words = match missing.name() {
        "" => "This game does not say who had that seat.".into(),
        name => format!(
            "This game was saved with `{}` in that seat, and there is no such agent here.",
            excerpt(name)
        ),
    };
    widgets::paragraph(ui, theme::message(&words).color(CORAL));
    asks.row(ui, [("Leave it as it is", Intent::OpenMenu.into())]);
    candidates
        .list(ui, shown, missing, false, asks)
        .into_iter()
        .for_each(|player| asks.ask(Intent::Seat(seat, player)));
}

pub fn pause(ui: &mut Ui, shown: &Shown, candidates: &Candidates, asks: &mut Asks) {
    let current = &shown.current;
    asks.main(ui, "Resume", Intent::Resume);
    let tools = bars::lower_tools(shown);
    if shown.layout.is_narrow() && !tools.is_empty() {
        ui.horizontal(|ui| bars::show_tools(ui, tools, asks));
    }
    let to_move = Some(current.session().to_move()).filter(|_| current.is_persons_turn());
    let is_contest = !matches!(current.mode, Mode::Lesson(_)) && !current.session().is_over();
    let resigner = current.game.lone_person().or(to_move).filter(|_| is_contest);
    let row = |ui: &mut Ui| {
        let size = widgets::share(ui, 2 + usize::from(current.is_casual()), 34.0);
        ui.spacing_mut().button_padding.x = 2.0;
        asks.ask_if(widgets::button(ui, "Main menu", size).clicked(), Intent::OpenMenu);
        asks.ask_if(
            current.is_casual() && widgets::button(ui, "New game", size).clicked(),
            Intent::NewGame,
        );
        widgets::button_if(ui, resigner.is_some(), "Resign…", size).clicked()
    };
    let is_asked = ui.horizontal(row).inner;
    if let Some(seat) = resigner {
        let question = match current.title(seat) {
            "You" => "Resign, and lose this game?".into(),
            name => format!("{name} resigns, and loses this game?"),
        };
        let resigns = widgets::confirmed(ui, is_asked, &question, "Yes, resign");
        asks.ask_if(resigns, Intent::Resign(seat));
    }
    if current.is_casual() {
        choices(ui, shown, candidates, asks);
    } else if is_contest {
        widgets::note(
            ui,
            "The trial is saved after every action. You can leave it, and resume from Blind trial.",
        );
    }
    widgets::section(ui, "More");
    asks.row(ui, [("The rules", Page::Rules.into()), ("Settings", Page::Settings.into())]);
    if current.is_casual() {
        asks.row(ui, [("The keys", Page::Keys.into()), ("The lab", Intent::OpenSimulation.into())]);
    }
}
