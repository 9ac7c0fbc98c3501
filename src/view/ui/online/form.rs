//! What has been typed and chosen on the Online pages. It lasts as long as the window.

use bevy_egui::egui::{Id, Ui};

use crate::{
    app::online::Connecting,
    games::Rules,
    online::protocol::{Clock, Join, Title},
    storage::label::{Label, Nickname},
};

const fn minutes(start: u64, increment: u64) -> Clock {
    Clock::Timed { start: 60_000 * start, increment: 1_000 * increment }
}

pub const CLOCKS: [Clock; 4] = [Clock::None, minutes(3, 2), minutes(5, 5), minutes(15, 10)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Play,
    Watch,
    Ranks,
    Arena,
    You,
}

#[derive(Clone)]
pub struct Form {
    pub name: Nickname,
    pub address: Label<0, 300>,
    pub password: String,
    pub part: Part,
    pub clock: Clock,
    pub is_rated: bool,
    /// A room's code, name or link.
    pub room: Label<0, 300>,
    /// The player whose profile is open.
    pub viewed: Option<Title>,
}

impl Form {
    pub fn edit(ui: &mut Ui, connecting: &Connecting, show: impl FnOnce(&mut Ui, &mut Self)) {
        let id = Id::new("online form");
        let mut form = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| Self {
            name: Label::trimmed(&connecting.name),
            address: Label::trimmed(&connecting.address),
            password: String::new(),
            part: Part::Play,
            clock: CLOCKS[2],
            is_rated: true,
            room: Label::default(),
            viewed: None,
        });
        show(ui, &mut form);
        ui.data_mut(|data| data.insert_temp(id, form));
    }

    /// A game on the chosen terms.
    pub fn terms(&self, rules: Rules) -> Join {
        Join {
            rules: Some(rules),
            clock: Some(self.clock),
            rated: Some(self.is_rated),
            ..Join::default()
        }
    }
}
