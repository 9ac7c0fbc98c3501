//! A whole game, judged move by move and parted into luck and skill.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    judge::{Judge, Query},
    judgement::{Judgement, Mark, accuracy},
};
use crate::{
    ai::pool::{self, Grain},
    games::{Rules, erased::AnySession},
    rules::{Game, MOST_SEATS, Seat},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub rules: Rules,
    /// Each seat's chance of winning at the start, and after each play.
    pub chances: Vec<[f64; MOST_SEATS]>,
    pub plays: Vec<Judgement>,
    pub is_estimate: bool,
}

/// One seat's totals, in its own chance of winning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Account {
    pub luck: f64,
    pub loss: f64,
    pub random_loss: f64,
    /// How many of its choices were good, inaccuracies and mistakes.
    pub marks: [u32; 3],
}

impl Account {
    pub fn accuracy(&self) -> Option<f64> {
        accuracy(self.loss, self.random_loss)
    }
}

/// The first three add up to the last: a side's chance where the record ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Balance {
    pub start: f64,
    pub luck: f64,
    pub skill: f64,
    pub result: f64,
}

/// Each has the number of plays before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TurningPoint {
    Roll(usize),
    Slip(usize),
}

impl TurningPoint {
    pub fn index(self) -> usize {
        let (Self::Roll(index) | Self::Slip(index)) = self;
        index
    }
}

impl Review {
    /// Judges the positions side by side in the pool, and stops if the future is dropped.
    pub async fn of(judge: Judge, session: AnySession) -> Self {
        Self::watched(judge, session, || {}).await
    }

    /// The same, calling `tick` as each position is judged. There is one more of those than there are plays.
    pub async fn watched(judge: Judge, session: AnySession, mut tick: impl FnMut()) -> Self {
        let (rules, is_estimate) = (*session.game(), judge.is_estimate());
        let indices = 0..session.plays().len() as u64 + 1;
        let judged = move |index: u64| {
            let position = *session.position_after(index as usize);
            let play = session.plays().get(index as usize);
            let (roll, candidate) = play.map(|play| (play.roll, play.chosen)).unzip();
            let appraisal =
                judge.appraise(Query { rules, position, roll, candidate, runners_up: 0 });
            (
                appraisal.chances,
                candidate.and_then(|chosen| Judgement::of(&appraisal, position, chosen)),
            )
        };
        let mut review = Self { rules, chances: Vec::new(), plays: Vec::new(), is_estimate };
        let work = move |indices: Range<u64>| indices.map(&judged).collect();
        pool::for_each(indices, Grain::ONE, work, |(chances, play)| {
            review.chances.push(chances);
            review.plays.extend(play);
            tick();
        })
        .await;
        review
    }

    /// Whether luck can be told from skill, which takes dice and exactly two seats.
    pub fn has_luck(&self) -> bool {
        self.rules.has_dice() && self.rules.seats() == 2
    }

    pub fn mover(&self, index: usize) -> Seat {
        self.rules.to_move(&self.plays[index].position)
    }

    /// What a roll gave its seat, if it is played best.
    pub fn luck(&self, index: usize) -> f64 {
        if self.has_luck() {
            self.plays[index].best_value - self.chances[index][self.mover(index)]
        } else {
            0.0
        }
    }

    pub fn account(&self, seat: Seat) -> Account {
        let mut account = Account::default();
        for (index, judged) in
            self.plays.iter().enumerate().filter(|&(index, _)| self.mover(index) == seat)
        {
            account.luck += self.luck(index);
            account.loss += judged.loss;
            account.random_loss += judged.random_loss;
            account.marks[judged.mark as usize] += u32::from(judged.is_choice);
        }
        account
    }

    /// `None` unless the game [has luck](Self::has_luck).
    pub fn balance(&self, seat: Seat) -> Option<Balance> {
        let [ours, theirs] =
            self.has_luck().then(|| [seat, 1 - seat].map(|seat| self.account(seat)))?;
        let [start, result] = [0, self.plays.len()].map(|index| self.chances[index][seat]);
        Some(Balance {
            start,
            luck: ours.luck - theirs.luck,
            skill: theirs.loss - ours.loss,
            result,
        })
    }

    /// Up to three plays that did most to decide the game, in order: the roll that counted most, and
    /// each side's costliest slips by turns, beginning with `first`'s.
    pub fn turning_points(&self, first: Seat) -> Vec<TurningPoint> {
        let (plays, seats) = (0..self.plays.len(), self.rules.seats());
        let roll = plays.max_by(|&a, &b| self.luck(a).abs().total_cmp(&self.luck(b).abs()));
        let roll = roll.filter(|&index| self.luck(index) != 0.0).map(TurningPoint::Roll);
        let mut slips: Vec<_> = self.slips().collect();
        slips.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
        let mut seen = [0; MOST_SEATS];
        let place = |(index, _): (usize, _)| {
            let seat = self.mover(index);
            seen[seat] += 1;
            (seen[seat], (seat + seats - first) % seats, index)
        };
        let mut slips: Vec<_> = slips.into_iter().map(place).collect();
        slips.sort();
        let slips = slips.into_iter().map(|(.., index)| TurningPoint::Slip(index));
        let mut points: Vec<_> = roll.into_iter().chain(slips).take(3).collect();
        points.sort_by_key(|point| point.index());
        points
    }

    /// Says how many of the losses are exact, where the champion has judged and proved some.
    pub fn proofs_in_words(&self) -> Option<String> {
        let choices = self.plays.iter().filter(|judged| judged.is_choice);
        let (exact, all) =
            (choices.clone().filter(|judged| judged.is_exact).count(), choices.count());
        (self.is_estimate && exact > 0).then(|| match exact == all {
            true => "Every choice was searched to the end, and its loss is exact.".into(),
            false => format!("The loss is exact for {exact} of the {all} choices, which were searched to the end."),
        })
    }

    /// The inaccuracies and the mistakes, each with the number of plays before it.
    pub fn slips(&self) -> impl Iterator<Item = (usize, &Judgement)> {
        self.plays.iter().enumerate().filter(|(_, judged)| judged.mark != Mark::Good)
    }
}
