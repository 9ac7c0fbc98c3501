//! The analysis board's panel: the position, and what each move from it is worth.

use bevy_egui::egui::{Key, RichText, TextEdit, Ui, vec2};

use crate::{
    ai::evaluator::result_name,
    app::Intent,
    games::{
        Position, Rules,
        erased::AnySession,
        ur::{self, PositionError, Side, Ur},
    },
    rules::{Game, facts::Setting, notation::Notation},
    session::{Command, Session, transcript::TranscriptError},
    view::ui::{
        asks::Asks,
        rules,
        shown::Shown,
        solving,
        theme::{self, CORAL, GOLD},
        touch, widgets,
    },
    wording::{percent, points},
};

/// A typed or pasted position under these rules, or in Ur under the same with its number of counters.
pub fn read_position(rules: Rules, text: &str) -> Result<Intent, TranscriptError> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'`".contains(c));
    match rules.ur().map(|rules| rules.parse_position(text)) {
        Some(Err(PositionError::OtherRules(counted))) => read_position(counted.into(), text),
        _ => Ok(Intent::Analyse(Session::read_position(rules, text)?.into())),
    }
}

pub fn show(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    let (rules, session) = (shown.current.rules(), shown.current.session());
    verdict(ui, shown, asks);
    widgets::section(ui, "The position");
    notation(ui, session, asks);
    if let Some(edited) =
        shown.current.ur().and_then(|(rules, position)| edit(ui, rules, &position))
    {
        asks.ask(Intent::Analyse(
            Session::from_position(Position::Ur(edited), rules).branch(0, session.roll()).into(),
        ));
    }
    if let Some(earlier) = session.plays().len().checked_sub(1) {
        asks.row(ui, [("Take a move back", Intent::Analyse(session.after(earlier).into()).into())]);
    }
    ui.horizontal(|ui| {
        let size = widgets::share(ui, 2, 34.0);
        asks.ask_if(
            widgets::button(ui, "Clear", size).clicked(),
            Intent::Analyse(Session::new(rules).into()),
        );
        if widgets::button_if(ui, !session.is_over(), "Play from here", size).clicked() {
            asks.ask(Intent::PlayFrom(
                session.branch(session.plays().len(), session.roll()).into(),
            ));
        }
    });
    if rules.facts().setting != Setting::Opening {
        widgets::section(ui, "Rules");
        if let Some(other) = rules::picker(ui, rules) {
            let same = Session::read_position(other, &session.write_position())
                .unwrap_or(Session::new(other));
            asks.ask(Intent::Analyse(same.branch(same.plays().len(), session.roll()).into()));
        }
    }
}

/// Ur's position can be set up freely. Returns it if it was changed.
fn edit(ui: &mut Ui, rules: Ur, position: &ur::Position) -> Option<ur::Position> {
    let turn = widgets::segmented(ui, &Side::BOTH, position.turn(), |side| {
        format!("{} to move", side.name())
    });
    let mut edited = turn.and_then(|turn| rules.with_turn(position, turn));
    for side in Side::BOTH {
        let home = position.army(side).home();
        widgets::field(ui, format!("{} has {home} home", side.name()), |ui| {
            for (label, home) in [("+", home + 1), ("−", home.wrapping_sub(1))] {
                let changed = rules.with_home(position, side, home);
                let button = widgets::button_if(ui, changed.is_some(), label, vec2(34.0, 28.0));
                edited = edited.or(changed.filter(|_| button.clicked()));
            }
        });
    }
    edited
}

fn verdict(ui: &mut Ui, shown: &Shown, asks: &mut Asks) {
    let (rules, session) = (shown.current.rules(), shown.current.session());
    if session.is_over() {
        return widgets::paragraph(ui, shown.current.game.result_in_words() + ".");
    } else if shown.is_estimate() {
        solving::explain_estimates(ui, shown, asks);
    }
    let (appraisal, side) =
        (shown.appraiser.of(&shown.current), rules.seat_name(session.to_move()));
    widgets::paragraph(
        ui,
        match appraisal.map(|appraisal| appraisal.chances[session.to_move()]) {
            Some(chance) if rules.has_dice() => {
                format!("Before its roll, {side} wins {:.2}%.", 100.0 * chance)
            }
            Some(_) if let Some(result) = appraisal.and_then(|appraisal| appraisal.proven) => {
                format!(
                    "{side} is to move, and with best play it is a proven {}.",
                    result_name(result)
                )
            }
            Some(chance) => format!("{side} is to move, and wins {}.", percent(chance)),
            None => "Thinking…".into(),
        },
    );
    if rules.has_dice() {
        let (mut picked, rolls) =
            (session.roll(), rules.odds().iter().map(|&(roll, _)| Some(roll)).collect::<Vec<_>>());
        widgets::choice(ui, "The moves for a roll of", &mut picked, &rolls, |roll| {
            roll.unwrap_or(0).to_string()
        });
        if picked != session.roll() {
            asks.ask(Intent::Analyse(session.branch(session.plays().len(), picked).into()));
        }
    }
    let moves = appraisal.map_or(&[][..], |appraisal| &appraisal.moves);
    for (index, &(candidate, value)) in moves.iter().enumerate() {
        let lost = moves[0].1 - value;
        let is_proven =
            appraisal.is_some_and(|appraisal| appraisal.proven_moves.contains(&candidate));
        let worth = format!(
            "{}  {}",
            if is_proven {
                format!("proven {}", result_name(value as f32))
            } else {
                percent(value)
            },
            if lost > 0.0 { format!("(−{})", points(lost)) } else { "(best)".into() }
        );
        let card = widgets::card(ui, &format!("line {index}"), lost == 0.0, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            widgets::field(ui, rules.in_words(session.position(), candidate), |ui| {
                ui.label(RichText::new(worth).color(GOLD))
            });
        });
        let mut next = card.clicked().then(|| session.clone());
        if next.as_mut().is_some_and(|next| next.act(Command::Move(candidate)).is_ok()) {
            next.into_iter().for_each(|next| asks.ask(Intent::Analyse(next.into())));
        }
    }
}

/// What is typed stays, with its fault, until the position changes. It is read when Enter is pressed.
fn notation(ui: &mut Ui, session: &AnySession, asks: &mut Asks) {
    let id = ui.id().with("notation");
    let draft = ui
        .data(|data| data.get_temp::<(Position, String, String)>(id))
        .filter(|draft| draft.0 == *session.position());
    let (position, mut typed, mut fault) =
        draft.unwrap_or_else(|| (*session.position(), session.write_position(), String::new()));
    let field =
        TextEdit::singleline(&mut typed).char_limit(8_000).hint_text("The moves that lead here");
    let field = ui.add(field.margin(touch::field_margin(ui)).desired_width(f32::INFINITY));
    if widgets::register(ui, "position", field).lost_focus()
        && ui.input(|input| input.key_pressed(Key::Enter))
    {
        fault = read_position(*session.game(), &typed)
            .map(|intent| asks.ask(intent))
            .err()
            .map(|fault| fault.to_string())
            .unwrap_or_default();
    }
    if !fault.is_empty() {
        widgets::paragraph(ui, theme::message(&fault).color(CORAL));
    }
    ui.data_mut(|data| data.insert_temp(id, (position, typed, fault)));
}
