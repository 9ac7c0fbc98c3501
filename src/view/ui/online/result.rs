//! The screen of a finished online game.

use bevy_egui::egui::{RichText, Ui};

use super::table::{phrases, send};
use crate::{
    app::{Intent, Source},
    archive::form::Form,
    online::{
        followed::Followed,
        protocol::{Command, Phrase, Reason, Verdict},
        wording,
    },
    view::ui::{
        asks::{Action, Asks},
        control_log,
        shown::Shown,
        theme::{self, CORAL, GOLD, MUTED},
        victory, widgets,
    },
    wording::capitalised,
};

pub fn show(ui: &mut Ui, shown: &Shown, followed: &Followed, asks: &mut Asks) {
    ui.vertical_centered(|ui| verdict(ui, shown, followed));
    ui.add_space(6.0);
    if followed.seat.is_some() && followed.breach.is_none() {
        rematch(ui, followed, asks);
        phrases(ui, &[Phrase::GoodGame, Phrase::Thanks], asks);
    }
    // A game that was only watched is kept, as an import, only if it is reviewed.
    let import =
        || Intent::Import(Source::Text(Form::Json.write(&followed.game.saved(None))), None);
    let lobby = ("Lobby", Intent::OpenMenu.into());
    match shown.online.kept.clone() {
        Some(path) => asks.row(ui, [("Review", Action::Review(Intent::OpenReplay(path))), lobby]),
        None if followed.game.session.plays().is_empty() => asks.row(ui, [lobby]),
        None => asks.row(ui, [("Review", Action::Review(import())), lobby]),
    }
    ui.add_space(6.0);
}

fn verdict(ui: &mut Ui, shown: &Shown, followed: &Followed) {
    let (game, current) = (&followed.game, &shown.current);
    let winner = game
        .end
        .as_ref()
        .and_then(|end| end.results.iter().position(|&result| result == Verdict::Win));
    let title = match (winner, &game.end) {
        (Some(_), _) if winner == followed.seat => "You win!".into(),
        (Some(seat), _) => format!("{} wins", current.title(seat)),
        (None, Some(end)) if end.results.contains(&Verdict::Draw) => "A draw".into(),
        (None, Some(end)) if end.reason != Reason::Void => "A stand-in wins".into(),
        (None, _) => "No result".into(),
    };
    victory::headline(ui, title);
    let how = match &game.end {
        Some(end) if end.reason == Reason::Void => {
            "The game was left before it was under way, or by everyone.".into()
        }
        Some(end) if end.reason == Reason::Agreement => {
            format!("By agreement, after {}", current.game.length_in_words())
        }
        end => match end.as_ref().and_then(|end| Some((end.loser?, end.reason))) {
            Some((loser, reason)) => format!(
                "{} {}, after {}",
                current.title(loser),
                wording::giving_up(reason),
                current.game.length_in_words()
            ),
            None => format!("After {}", current.game.length_in_words()),
        },
    };
    widgets::paragraph(ui, RichText::new(how).color(MUTED));
    if let Some(change) = followed.seat.and_then(|seat| wording::rating_change(game, seat)) {
        ui.label(
            RichText::new(format!("Your rating here: {}", change.replace('-', "−"))).color(GOLD),
        );
    }
    match &followed.breach {
        Some(breach) => {
            let words =
                RichText::new(format!("{}. Do not trust it.", capitalised(&breach.to_string())));
            let shown = ui.label(words.font(theme::bold(14.5)).color(CORAL));
            control_log::locate(ui, "breach", shown.rect);
        }
        None if !game.rolls.is_empty() => widgets::note(ui, wording::DICE_CHECKED),
        None => {}
    }
}

fn rematch(ui: &mut Ui, followed: &Followed, asks: &mut Asks) {
    let (game, wanting, size) =
        (&followed.game, &followed.moment.rematch, widgets::share(ui, 1, 44.0));
    let gone = game.seats().find(|&seat| followed.is_away(seat));
    let (label, is_open) = match gone {
        Some(seat) => (format!("{} has left", game.name(seat)), false),
        None if followed.seat.is_some_and(|seat| wanting.contains(&seat)) => {
            ("Waiting for an answer…".into(), false)
        }
        None if wanting.is_empty() => ("Rematch".into(), true),
        None => ("Accept the rematch".into(), true),
    };
    // Enter does not press it, because the game may have ended just as a move was being made.
    let button = if is_open {
        widgets::primary(ui, &label, size)
    } else {
        widgets::button_if(ui, false, &label, size)
    };
    asks.ask_if(button.clicked(), send(Command::Rematch));
}
