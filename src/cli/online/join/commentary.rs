//! Tells the terminal what happens in an online game.

use std::io::{Result, Write};

use super::person::WORDS;
use crate::{
    cli::{board, output::BOLD, play::typing},
    online::{
        client::{Client, News},
        followed::Followed,
        game::OnlineGame,
        protocol::{Event, Room},
        wording,
    },
    rules::Seat,
    wording::{capitalised, counted},
};

pub struct Commentary {
    screen: Box<dyn Write>,
    /// Whether every move is told, and not only how games begin and end.
    is_full: bool,
    /// What has been told of this game: its plays, the last turn that was asked about, and who is away.
    plays: usize,
    prompted: Option<u32>,
    away: Vec<Seat>,
    room: Option<Room>,
}

impl Commentary {
    pub fn new(screen: Box<dyn Write>, is_full: bool) -> Self {
        Self { screen, is_full, plays: 0, prompted: None, away: Vec::new(), room: None }
    }

    pub fn say(&mut self, words: &str) -> Result<()> {
        writeln!(self.screen, "{words}")
    }

    pub fn tell(&mut self, news: &News, client: &Client) -> Result<()> {
        match (news, &client.followed, &client.room) {
            (News::Waiting, _, Some(room)) if self.room.as_ref() != Some(room) => {
                self.wait(room, client)
            }
            (News::Refused(refusal), ..) => self.say(&format!("Refused: {refusal}.")),
            (News::Began, Some(followed), _) => self.begin(followed),
            (News::Events(events), Some(followed), _) if self.is_full => {
                self.follow(events, followed)
            }
            (News::Events(_), Some(followed), _) => self.note_absences(followed),
            (&News::Said(seat, phrase), Some(followed), _) if self.is_full => {
                self.say(&format!("{}: {phrase}", followed.game.name(seat)))
            }
            _ => Ok(()),
        }
    }

    fn wait(&mut self, room: &Room, client: &Client) -> Result<()> {
        self.room = Some(room.clone());
        let wanted = counted(room.seats.saturating_sub(room.players.len()) as u64, "more player");
        self.say(&format!(
            "{} in room {} ({}), waiting for {wanted}.",
            wording::names(&room.players),
            room.name,
            wording::room_terms(room)
        ))?;
        if room.private {
            self.say(&format!("Send them this link: {}", client.server.link_to(&room.name)))
        } else {
            Ok(())
        }
    }

    fn begin(&mut self, followed: &Followed) -> Result<()> {
        let (game, start) = (&followed.game, &followed.game.start);
        // A game that is taken up is shown from where it stands.
        (self.plays, self.prompted, self.away) =
            (game.session.plays().len().saturating_sub(4), None, Vec::new());
        let terms = wording::terms(start.rules, Some(start.clock), Some(start.rated));
        self.say(&format!(
            "{BOLD}{}{BOLD:#} ({terms}), game {}",
            wording::players(&start.players),
            game.id
        ))?;
        if !self.is_full {
            return Ok(());
        }
        start
            .hash
            .iter()
            .try_for_each(|hash| self.say(&format!("The server's dice hash: {hash}")))?;
        followed.playing().into_iter().try_for_each(|seat| {
            self.say(&format!(
                "You are {}. To move, type {}.\n{WORDS}",
                start.rules.seat_name(seat),
                start.rules.facts().notation
            ))
        })
    }

    fn follow(&mut self, events: &[Event], followed: &Followed) -> Result<()> {
        let game = &followed.game;
        for event in events {
            match *event {
                Event::Offered { seat, offer } => {
                    let how =
                        if followed.offer_to_us().is_some() { " Type yes or no." } else { "" };
                    self.say(&format!("{}.{how}", wording::offer(game, seat, offer)))?;
                }
                Event::TakenBack { plays } => self.plays = self.plays.min(plays),
                _ => {}
            }
            wording::remark(game, followed.seat, event)
                .iter()
                .try_for_each(|words| self.say(words))?;
        }
        for play in game.session.plays().iter().skip(self.plays) {
            self.say(&board::narrate(game.rules(), play))?;
        }
        self.plays = game.session.plays().len();
        self.note_absences(followed)?;
        match followed.own_turn() {
            Some(turn) if self.prompted.replace(turn) != Some(turn) => self.prompt(followed),
            _ => Ok(()),
        }
    }

    fn note_absences(&mut self, followed: &Followed) -> Result<()> {
        for seat in followed.game.seats().filter(|_| !followed.is_over()) {
            if followed.is_away(seat) != self.away.contains(&seat) {
                let change = if followed.is_away(seat) { "is away" } else { "is back" };
                self.say(&format!("{} {change}.", followed.game.name(seat)))?;
            }
        }
        self.away.clone_from(&followed.moment.away);
        Ok(())
    }

    fn draw(&mut self, game: &OnlineGame) -> Result<()> {
        let names: Vec<_> = game.seats().map(|seat| game.name(seat)).collect();
        self.say(&format!("\n{}", board::draw(game.rules(), game.session.position(), &names)))
    }

    fn prompt(&mut self, followed: &Followed) -> Result<()> {
        let game = &followed.game;
        self.draw(game)?;
        let clock = |seat| {
            Some(format!("{} {}", game.name(seat), wording::time_left(followed.time_left(seat)?)))
        };
        let clocks: Vec<_> = game.seats().filter_map(clock).collect();
        if !clocks.is_empty() {
            self.say(&format!("Clocks: {}", clocks.join(", ")))?;
        }
        self.say(&format!(
            "{}{}",
            typing::choices(&game.session),
            typing::prompt(&game.session).trim_end()
        ))
    }

    pub fn conclude(&mut self, followed: &Followed) -> Result<()> {
        let game = &followed.game;
        if self.is_full {
            self.draw(game)?;
        }
        let mut words = match &game.end {
            Some(end) => format!("{BOLD}{}.{BOLD:#}", wording::ending(game, end)),
            None if followed.breach.is_some() => "The game is given up.".into(),
            None => "You have lost, and the others play on.".into(),
        };
        words.extend(
            followed
                .seat
                .and_then(|seat| wording::rating_change(game, seat))
                .map(|change| format!(" Your rating: {change}.")),
        );
        match &followed.breach {
            Some(breach) => words += &format!(" {}.", capitalised(&breach.to_string())),
            None if game.end.is_some() && !game.rolls.is_empty() => {
                words += &format!(" {}", wording::DICE_CHECKED)
            }
            None => {}
        }
        self.say(&words)
    }
}
