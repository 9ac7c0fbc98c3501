//! Ur as menus and the screen know it.

use super::{
    dice::Dice,
    picture::{TRAY_HEIGHT, TRAY_ROW, cell_at, spot_of},
    position::Side,
    rule_set::{RuleSet, Ur},
};
use crate::{
    rules::{
        Seat,
        chance::Stream,
        facts::{Described, Facts, Setting},
        picture::{Spot, Stone},
    },
    wording::counted,
};

static FACTS: Facts = Facts {
    name: "ur",
    title: "The Royal Game of Ur",
    tagline: "A race from Sumer, 4,500 years old",
    setting: Setting::Counters,
    sides: &[("Light", Stone::Shell), ("Dark", Stone::Jet)],
    size: [12, 3],
    // The window lays Ur's board from its squares, and the rules depend on the rule set.
    axes: None,
    art: &[],
    rules: &[],
    prompts: &["Move a glowing counter"],
    refusal: "You have no counter there.",
    notation: "the number that a counter shows, or 0 to enter a new one",
    agents: &[
        "evolved",
        "sage",
        "perfect",
        "champion",
        "bespoke",
        "greedy",
        "aggressive",
        "cautious",
        "controller",
        "pack",
        "rush",
        "random",
        "paired-1",
        "paired-1-mean",
        "paired-2",
        "paired-2-mean",
        "paired-3",
        "paired-3-mean",
        "distil",
        "distil-raw",
        "td",
        "neuro",
        "q",
        "shepherd",
        "potter",
        "boatman",
        "merchant",
        "scribe",
        "priestess",
        "queen",
    ],
    ladder: &[
        "shepherd",
        "potter",
        "boatman",
        "merchant",
        "scribe",
        "priestess",
        "queen",
        "perfect",
    ],
};

impl Described for Ur {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn rule_sets() -> Vec<Self> {
        RuleSet::ALL.map(RuleSet::standard).into()
    }

    fn number_mut(&mut self) -> &mut u8 {
        &mut self.counters
    }

    fn rule_set_name(&self) -> &'static str {
        self.set().name()
    }

    fn spot_name(&self, seat: Seat, spot: Spot) -> Option<String> {
        let on_route = |side| Some(self.square_name(side, self.square_at(side, spot)?));
        on_route(Side::BOTH[seat])
            .or_else(|| on_route(Side::BOTH[1 - seat]).filter(|_| cell_at(spot).is_some()))
    }

    fn rosettes(&self) -> Vec<Spot> {
        self.route()
            .cells()
            .filter(|&(_, is_rosette)| is_rosette)
            .map(|(cell, _)| spot_of(cell))
            .collect()
    }

    /// A die shows 1 when a marked tip is up.
    fn faces(&self, roll: u8, dice: Option<Stream>) -> Vec<u8> {
        let throw = dice.map(|mut dice| self.throw(&mut dice)).or(self.dice().showing(roll));
        (0..self.dice().count())
            .map(|die| u8::from(throw.is_some_and(|throw| throw.is_marked(die))))
            .collect()
    }

    fn extent(&self) -> [f32; 2] {
        [f32::from(self.route().columns()) + 1.0, 2.0 * TRAY_ROW + TRAY_HEIGHT + 0.06]
    }

    fn place(&self, spot: Spot) -> [f32; 2] {
        self.place_of(spot)
    }

    fn spot_at(&self, point: [f32; 2]) -> Spot {
        self.spot_under(point)
    }

    fn rules_in_words(&self) -> Vec<(&'static str, String)> {
        let (counters, squares) =
            (counted(self.counters().into(), "counter"), self.route().last_square());
        let shared = match self.set() {
            RuleSet::Finkel => "The middle lane is shared.",
            RuleSet::Blitz | RuleSet::Masters => {
                "All but the first four are shared, and at the far end the two sides meet head on."
            }
            RuleSet::Aseb => "All but the first four are shared.",
        };
        let dice = match self.dice() {
            Dice::Four => "Throw four dice, and count the white tips that point up: 0 to 4.",
            Dice::Three => {
                "Throw three dice, and count the white tips that point up. None counts as 4."
            }
        };
        let safety = if self.has_safe_rosettes() {
            "A counter on a rosette is safe from capture."
        } else {
            "It gives no safety."
        };
        let bonus = if self.capture_rolls_again() {
            " A capture earns another roll, but no second one on a rosette."
        } else {
            ""
        };
        vec![
            (
                "The race",
                format!(
                    "Each side has {counters} to bring from its hand, along its route of {squares} squares, to its home. {shared} The first with every counter home wins."
                ),
            ),
            (
                "A turn",
                format!(
                    "{dice} Move one counter exactly that far, or enter one from your hand. You may jump any counter, but not land on your own. You must move if you can; if you cannot, the turn passes."
                ),
            ),
            ("Rosettes", format!("Landing on a rosette earns another roll. {safety}")),
            ("Captures", format!("Landing on an enemy sends it back to its hand.{bonus}")),
            ("Home", "Home is one step past the last square, and takes an exact roll.".into()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rules_page_follows_the_rule_set() {
        let facts =
            ["7 counters", "14 squares", "three dice", "safe from", "capture earns", "head on"];
        let stated = RuleSet::ALL.map(|set| {
            let page: String =
                set.standard().rules_in_words().into_iter().map(|(_, words)| words).collect();
            facts.map(|fact| u8::from(page.contains(fact)))
        });
        assert_eq!(
            stated,
            [[1, 1, 0, 1, 0, 0], [0, 0, 0, 0, 1, 1], [1, 0, 1, 0, 0, 1], [0, 0, 0, 1, 0, 0]]
        );
    }
}
