//! A player's card, and the menu's page that lists them all.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::Res};
use bevy_egui::egui::{CollapsingHeader, Response, RichText, Ui};

use super::engines;
use crate::{
    IS_BROWSER,
    agents::{
        Name, Player,
        characters::{self, ARCHETYPES, BRED},
        library::{self, NamedAgent},
    },
    app::{Accuracies, EngineCheck, Face, Intent, Launch, Lineup, Roster},
    archive::standings::{Standing, next_rung},
    games::Rules,
    rules::{Game, Seat},
    storage::label::Label,
    view::ui::{
        asks::Asks,
        emblem, online,
        pages::FileJob,
        shown::Shown,
        strength,
        theme::{self, GOLD},
        widgets,
    },
};

const A_PERSON: &str = "You, or a friend beside you.";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Group {
    Ladder,
    Styles,
    Yours,
}

#[derive(SystemParam)]
pub struct Candidates<'w> {
    lineup: Res<'w, Lineup>,
    roster: Res<'w, Roster>,
    pub accuracies: Res<'w, Accuracies>,
    pub launch: Res<'w, Launch>,
    engine_check: Res<'w, EngineCheck>,
    pub sources: online::Sources<'w>,
}

/// The computer's seats, or else all but the first. There is always one.
pub fn opposing_seats(players: &[Player]) -> Vec<Seat> {
    let people = players.iter().filter(|player| player.is_person()).count();
    let is_mixed = (1..players.len()).contains(&people);
    (0..players.len())
        .filter(|&seat| if is_mixed { !players[seat].is_person() } else { seat > 0 })
        .collect()
}

pub fn change_mark(ui: &mut Ui) {
    ui.label(theme::note("Change ›"));
}

impl Candidates<'_> {
    /// The players of the next game, by seat.
    pub fn seated(&self, shown: &Shown) -> Vec<Player> {
        self.lineup.players(shown.preferences.rules(), &shown.preferences)
    }

    /// The card of whoever has a seat.
    pub fn seat(
        &self,
        ui: &mut Ui,
        shown: &Shown,
        name: &str,
        seat: Seat,
        player: &Player,
    ) -> Response {
        widgets::card(ui, name, false, |ui| describe(ui, shown, player, Some(seat)))
    }

    /// Everyone who could play a side. Returns the one that was clicked.
    pub fn list(
        &self,
        ui: &mut Ui,
        shown: &Shown,
        current: &Player,
        is_for_trial: bool,
        asks: &mut Asks,
    ) -> Option<Player> {
        let rules = shown.preferences.rules();
        let mut list = List { shown, rules, current, is_for_trial, picked: None };
        let first = || match current.id() {
            id if self.roster.own_for(rules).any(|own| own.name == id) => Group::Yours,
            _ if current.agent().is_some_and(|agent| agent.is_engine()) => Group::Yours,
            library::PERFECT => Group::Ladder,
            id if current.agent().is_some() && !rules.facts().ladder.contains(&id) => Group::Styles,
            _ => Group::Ladder,
        };
        widgets::remembering(ui, "group", first, |ui, group| {
            let groups = [Group::Ladder, Group::Styles, Group::Yours];
            *group =
                widgets::segmented(ui, &groups, *group, super::options::named).unwrap_or(*group);
            match group {
                Group::Ladder => list.ladder(ui),
                Group::Styles => list.styles(ui),
                Group::Yours => self.own(ui, &mut list, asks),
            }
        });
        list.picked
    }

    fn own(&self, ui: &mut Ui, list: &mut List, asks: &mut Asks) {
        for agent in self.roster.own_for(list.rules) {
            list.offer_with(ui, Player::Agent(Arc::clone(agent)), |ui| manage(ui, agent, asks));
        }
        widgets::skipped(ui, self.roster.broken());
        asks.row(ui, [("Breed one in the lab", Intent::OpenSimulation.into())]);
        asks.row(ui, [("Import an agent…", FileJob::Import.into())]);
        if IS_BROWSER {
            return;
        }
        widgets::note(
            ui,
            format!("Or put NAME.agent.ron in {}", self.launch.folder.agents().display()),
        );
        if list.is_for_trial {
            return;
        }
        widgets::section(ui, "Engines");
        for engine in self.roster.engines_for(list.rules.game()) {
            list.offer_with(ui, Player::Agent(Arc::clone(engine)), |ui| {
                engines::remove(ui, engine, asks)
            });
        }
        engines::add(ui, list.rules.game(), &self.engine_check, asks);
    }
}

struct List<'a, 'w> {
    shown: &'a Shown<'w>,
    rules: Rules,
    current: &'a Player,
    is_for_trial: bool,
    picked: Option<Player>,
}

impl List<'_, '_> {
    fn offer_with(&mut self, ui: &mut Ui, player: Player, controls: impl FnOnce(&mut Ui)) {
        // A stand-in would spoil a trial.
        if self.is_for_trial && player.needs_table() {
            return;
        }
        let card = widgets::card(ui, player.id(), player.id() == self.current.id(), |ui| {
            describe(ui, self.shown, &player, None);
            controls(ui);
        });
        self.picked = card.clicked().then_some(player).or(self.picked.take());
    }

    fn offer_built_in<'n>(&mut self, ui: &mut Ui, names: impl IntoIterator<Item = &'n &'n str>) {
        let rules = self.rules;
        let agents = names.into_iter().filter_map(|name| library::built_in(rules.game(), name));
        for agent in agents.filter(|agent| agent.file.plays(rules)) {
            self.offer_with(ui, Player::Agent(agent), |_| {});
        }
    }

    fn ladder(&mut self, ui: &mut Ui) {
        if !self.is_for_trial {
            let size = widgets::share(ui, 1, 30.0);
            if widgets::toggle(ui, "A person at this screen", self.current.is_person(), size)
                .clicked()
            {
                self.picked = Some(Player::person());
            }
        }
        widgets::note(ui, strength::of_player(self.shown, self.rules));
        self.offer_built_in(ui, self.rules.facts().ladder);
        if !self.rules.facts().ladder.contains(&library::PERFECT) {
            self.offer_built_in(ui, &[library::PERFECT]);
        }
    }

    fn styles(&mut self, ui: &mut Ui) {
        let facts = self.rules.facts();
        let archetypes = if self.rules.ur().is_some() { &ARCHETYPES[..] } else { &[] };
        if archetypes.is_empty() {
            widgets::note(
                ui,
                "For opponents with habits of their own, breed a map of styles in the lab.",
            );
        } else {
            self.characters(ui);
            widgets::section(ui, "Archetypes");
            widgets::note(ui, "Set by hand to one idea each. Most are easy to beat.");
            self.offer_built_in(ui, archetypes);
        }
        let rest: Vec<_> = facts
            .agents
            .iter()
            .filter(|name| !facts.ladder.contains(name) && !archetypes.contains(name))
            .collect();
        let fold = CollapsingHeader::new(format!("Research agents ({})", rest.len()));
        let fold = fold.default_open(rest.contains(&&self.current.id()));
        let fold = fold.show_unindented(ui, |ui| self.offer_built_in(ui, rest));
        widgets::register(ui, "Research agents", fold.header_response);
    }

    /// They begin at the strength of whoever plays now.
    fn characters(&mut self, ui: &mut Ui) {
        let (rules, id) = (self.rules, self.current.id());
        let strengths: Vec<_> = [BRED].iter().chain(rules.facts().ladder).copied().collect();
        let title = |strength| match library::built_in(rules.game(), strength) {
            Some(rung) => rung.file.name.to_string(),
            None => "As bred".into(),
        };
        let titles: Vec<_> = strengths.iter().copied().map(title).collect();
        let now = characters::parts(id).map_or(id, |(_, strength)| strength);
        let first = || strengths.iter().position(|&strength| strength == now).unwrap_or(0);
        let index = widgets::remembering(ui, "strength", first, |ui, index| {
            let choices = titles.iter().map(|title| (title.as_str(), ""));
            let pick =
                |ui: &mut Ui| widgets::drop_down(ui, "strength", &titles[*index], 130.0, choices);
            *index = widgets::field(ui, "At the strength of", pick).unwrap_or(*index);
            *index
        });
        for agent in characters::NAMES
            .iter()
            .filter_map(|name| characters::at(rules, name, strengths[index]))
        {
            self.offer_with(ui, Player::Agent(agent), |_| {});
        }
    }
}

/// Shares, renames or deletes one of the user's own.
fn manage(ui: &mut Ui, agent: &NamedAgent, asks: &mut Asks) {
    ui.horizontal(|ui| {
        let (size, file) =
            (widgets::share(ui, 1 + usize::from(IS_BROWSER), 26.0), || agent.file.clone().into());
        if widgets::button(ui, "Export…", size).clicked() {
            asks.ask(FileJob::ExportAgent(file()));
        }
        if IS_BROWSER && widgets::button(ui, "Copy a link", size).clicked() {
            asks.ask(FileJob::LinkAgent(file()));
        }
    });
    widgets::remembering(
        ui,
        "title",
        || None::<Label<0, 60>>,
        |ui, typed| {
            let labels =
                if typed.is_some() { ["Rename it", "Cancel"] } else { ["Rename…", "Delete…"] };
            let field = typed
                .as_mut()
                .map(|typed| widgets::text_field(ui, "new name", "Its new name", typed));
            let is_entered = field.as_ref().is_some_and(widgets::is_entered);
            let row = |ui: &mut Ui| {
                let size = widgets::share(ui, 2, 26.0);
                labels.map(|label| widgets::button(ui, label, size).clicked())
            };
            let [renames, other] = ui.horizontal(row).inner;
            let question = format!(
                "Delete {} for good? Its file is {}{}.",
                agent.file.name,
                agent.name,
                library::EXTENSION
            );
            if widgets::confirmed(ui, other && typed.is_none(), &question, "Delete it") {
                asks.ask(Intent::DeleteAgent(agent.name.clone()));
            }
            match typed.as_ref().map(|typed| typed.parse::<Name>()) {
                None if renames => {
                    *typed = Some(Label::default());
                    ui.memory_mut(|memory| memory.request_focus(ui.id().with("new name")));
                }
                Some(Ok(name)) if renames || is_entered => {
                    asks.ask(Intent::RenameAgent(agent.name.clone(), name));
                    *typed = None;
                }
                _ => *typed = typed.take().filter(|_| !other),
            }
        },
    );
}

fn describe(ui: &mut Ui, shown: &Shown, player: &Player, seat: Option<Seat>) {
    let rules = shown.preferences.rules();
    let standings = shown.archive.standings(rules.game());
    let name = Some(player.name()).filter(|name| !name.is_empty()).unwrap_or("A person");
    let badge = |ui: &mut Ui| {
        if seat.is_some() {
            change_mark(ui);
        } else if next_rung(rules.game(), standings) == Some(player.id()) {
            ui.label(RichText::new("Your next rung").font(theme::bold(12.5)).color(GOLD));
        }
    };
    let face = player.agent().map_or(Face::Person, |agent| Face::Agent(agent));
    emblem::profile(ui, (face, seat.map(|seat| shown.counter(rules, seat))), name, badge, |ui| {
        player.agent().into_iter().for_each(|agent| strength::of_agent(ui, shown, rules, agent));
        // Four seats leave no room for it.
        if seat.is_none() || rules.seats() == 2 {
            widgets::note(ui, player.agent().map_or(A_PERSON, |agent| &agent.file.about));
        }
        if let Some(record) = record_against(standings, player) {
            ui.label(RichText::new(record).small());
        }
    });
}

/// The results against an agent of everyone who has played it here.
fn record_against(standings: &[Standing], player: &Player) -> Option<String> {
    let rows = standings.iter().filter(|row| row.agent.as_deref() == Some(player.id())).cloned();
    let total = rows.reduce(|a, b| Standing {
        wins: a.wins + b.wins,
        draws: a.draws + b.draws,
        losses: a.losses + b.losses,
        ..a
    })?;
    Some(format!("Your record: {}.", total.in_words()))
}
