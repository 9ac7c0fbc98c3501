//! The agent file, `NAME.agent.ron`.

use serde::{Deserialize, Serialize};

use super::mind::Mind;
use crate::{
    games::{GameName, Rules, with_game},
    rules::Game,
    storage::{
        document::{Document, Format, InvalidField},
        label::Label,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Agent")]
pub struct AgentFile {
    pub format: Format<1>,
    pub name: Name,
    #[serde(default)]
    pub about: About,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    pub mind: Mind,
}

impl Document for AgentFile {
    type Format = Format<1>;

    fn check(&self) -> Result<(), InvalidField> {
        let mixed = self
            .mind
            .games()
            .zip(self.mind.games().skip(1))
            .find(|(first, second)| first != second);
        mixed.map_or(Ok(()), |(first, second)| {
            Err(InvalidField::new("mind", Unfit::Mixed(first, second)))
        })
    }
}

impl AgentFile {
    /// The game that it plays, or `None` if it can play any.
    pub fn game(&self) -> Option<GameName> {
        self.mind.games().next().or(self.origin.as_ref().map(|origin| origin.game))
    }

    pub fn check_rules(&self, rules: Rules) -> Result<(), Unfit> {
        match self.game() {
            Some(own) if own != rules.game() => Err(Unfit::Game(own.to_string(), rules.game())),
            _ if rules.seats() > 2 && !self.mind.among(rules.seats()).is_policy() => {
                Err(Unfit::Seats(rules))
            }
            _ if (0..2).any(|seat| {
                matches!(self.mind.among(rules.seats()).playing(seat), Mind::Solver(_))
            }) =>
            {
                with_game!(rules, game => can_solve(game, &game.start()))
            }
            _ => Ok(()),
        }
    }

    pub fn plays(&self, rules: Rules) -> bool {
        self.check_rules(rules).is_ok()
    }
}

/// Checks that the game has a solver, and that the position is within its reach.
pub fn can_solve<G: Game>(game: G, position: &G::Position) -> Result<(), Unfit> {
    let obstacle = game.solver().ok_or(Unfit::NoSolver)?.obstacle(position);
    obstacle.map_or(Ok(()), |obstacle| Err(Unfit::OutOfReach(obstacle)))
}

/// Why an agent cannot play. Most of these messages go on from the agent's name.
#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    #[error("plays {0}, not {1}")]
    Game(String, GameName),
    #[error("values positions, which takes two seats, and {} has {}", .0, .0.seats())]
    Seats(Rules),
    #[error(
        "cannot search: it scores moves, and a search needs an agent that values positions, such as `champion`"
    )]
    Search,
    #[error("needs a search to the end of the game, and this game has none")]
    NoSolver,
    #[error("cannot search to the end of the game from a position {0}")]
    OutOfReach(String),
    #[error("`mind`: one seat plays {0}, and the other {1}")]
    Mixed(GameName, GameName),
}

/// How a trained agent was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub game: GameName,
    pub rules: Rules,
    /// Run with `--out`, it makes this agent again.
    pub command: String,
    pub seed: u64,
}

pub type Name = Label<1, 60>;
pub type About = Label<0, 400>;

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        storage::Disk,
        testing::{reference, seeded, test_file},
    };

    fn flaw(old: &str, new: &str) -> String {
        let sample = reference("sample.agent.ron");
        assert!(sample.contains(old));
        AgentFile::parse(&sample.replacen(old, new, 1)).unwrap_err().to_string()
    }

    #[test]
    fn a_flaw_is_named_with_its_line_and_field() {
        for (old, new, expected) in [
            (
                "capture:",
                "captur:",
                "line 7, in `captur`: unknown field `captur`; did you mean `capture`?",
            ),
            ("capture: 0.509,", "", "line 19, in `mind`: `capture` is missing"),
            ("capture:", "rosette:", "line 7, in `mind`: `rosette` is given twice"),
            ("0.509", "1.5", "line 7, in `capture`: a gene is a number from 0 to 1, not 1.5"),
            ("0.509", "-0.1", "line 7, in `capture`: a gene is a number from 0 to 1, not -0.1"),
            ("0.509", "NaN", "line 7, in `capture`: a gene is a number from 0 to 1, not NaN"),
            ("0.78", "inf", "line 15, in `spaces_post`: a gene is a number from 0 to 1, not inf"),
            ("0.509", "\"high\"", "line 7, in `capture`: expected a number such as 0.5"),
            (
                " 0.509",
                "\u{a0}0.509",
                "line 7: a no-break space, as from a web page, cannot be read; type a plain one",
            ),
            ("0.78, ", "", "line 15, in `spaces_post`: expected 4 genes, found 3"),
            (
                "Average",
                "Averge",
                "line 18, in `crossover`: unknown name `Averge`; did you mean `Average`?",
            ),
            (
                "0.509",
                "0,509",
                "line 7, in `capture`: a decimal comma cannot be read: `0,509` is written `0.509`",
            ),
            (
                "0.78",
                "0,78",
                "line 15, in `spaces_post`: a decimal comma cannot be read: `0,78` is written `0.78`",
            ),
            (
                "0.78",
                "1,0",
                "line 15, in `spaces_post`: a decimal comma cannot be read: `1,0` is written `1.0`",
            ),
            (
                "0.249, 0.78",
                "2,3",
                "line 15, in `spaces_post`: a gene is a number from 0 to 1, not 2",
            ),
            ("\"Sample\"", "\" \"", "line 3, in `name`: it cannot be empty"),
        ] {
            assert_eq!(flaw(old, new), expected);
        }
    }

    #[test]
    fn a_newer_format_is_named_before_anything_that_it_added() {
        for new in ["format: 2,", "voice: Low,\n format: 2,"] {
            assert!(flaw("format: 1,", new).contains("format 2 is newer"));
        }
    }

    #[test]
    fn a_flood_of_escapes_is_refused_unread() {
        assert_eq!(flaw("Sample", &"\\n".repeat(99_000)), "line 3: this text is far too long");
    }

    #[test]
    fn rich_two_seat_and_partial_genomes_of_format_1_open_whole() {
        let (agent, text) =
            AgentFile::load_with_text(&Disk, &test_file("formats/run-2/champion.agent.ron"))
                .unwrap();
        assert!(
            text.contains("TwoSeat(") && text.contains("Rich((") && text.contains("without: [")
        );
        assert_eq!(agent.to_text(), text);
        let flaw =
            |old, new| AgentFile::parse(&text.replacen(old, new, 1)).unwrap_err().to_string();
        assert!(flaw("without: [\"risk", "without: [\"rsk").contains("did you mean `risk`?"));
        assert!(flaw("square: [", "square: [-1.5, ").contains("from -1 to 1, not -1.5"));
    }

    #[test]
    fn a_flaw_in_a_learned_or_searching_mind_is_named() {
        let network = |hidden, weights: &str| {
            format!("Network((sees: Board, hidden: {hidden}, weights: \"{weights}\"))")
        };
        for (mind, expected) in [
            (network("[1]", &"A".repeat(168)), ""),
            (network("[1]", &"A".repeat(164)), "has 63 `weights`, not 61"),
            (network("[1]", &"A".repeat(167)), "not whole Base64"),
            (network("[1]", &"/".repeat(168)), "NaN or infinite"),
            (network("[]", ""), "1 to 4 hidden layers"),
            (network("[99999999999]", ""), "each of 1 to 256 units"),
            ("Values((positions: \"AAAA\"))".into(), "cut short"),
            ("Search((milliseconds: 20, around: Perfect))".into(), ""),
            ("Search((around: Distilled))".into(), "needs a limit"),
            ("Search((depth: 65, around: Distilled))".into(), "from 1 to 64, not 65"),
            ("Search((depth: 2, around: Greedy))".into(), "a mind that values positions"),
            ("Fallible((sway: NaN, worst: 0.1, around: Distilled))".into(), "from 0 to 1, not NaN"),
        ] {
            match AgentFile::parse(&format!("(format: 1, name: \"A\", mind: {mind})")) {
                Ok(agent) => assert!(
                    expected.is_empty() && AgentFile::parse(&agent.to_text()).unwrap() == agent
                ),
                Err(flaw) => {
                    assert!(!expected.is_empty() && flaw.to_string().contains(expected), "{flaw}")
                }
            }
        }
    }

    #[test]
    fn a_whole_number_is_a_gene() {
        let sample = reference("sample.agent.ron");
        let plain = sample.replace("1.0,", "1,").replace("0.0,", "0,");
        assert_ne!(plain, sample);
        assert_eq!(AgentFile::parse(&plain).unwrap(), AgentFile::parse(&sample).unwrap());
    }

    #[test]
    fn format_1_opens_whole() {
        let path = test_file("formats/run-1/champion.agent.ron");
        let (agent, text) = AgentFile::load_with_text(&Disk, &path).unwrap();
        assert_eq!(agent.origin.as_ref().unwrap().seed, 7);
        assert_eq!(agent.to_text(), text);
    }

    proptest! {
        #![proptest_config(seeded(2_000))]

        #[test]
        fn a_damaged_file_is_refused_by_line_or_is_a_sound_agent(
            at: prop::sample::Index, cut in 0..12usize, stray in "[\\[\\](),:\"0-9.eN\\n -]{0,3}|.",
        ) {
            let mut text = reference("sample.agent.ron");
            let at = at.index(text.len());
            text.replace_range(at..text.len().min(at + cut), &stray);
            match AgentFile::parse(&text) {
                Ok(agent) => prop_assert_eq!(AgentFile::parse(&agent.to_text()).unwrap(), agent),
                Err(flaw) => prop_assert!(flaw.to_string().starts_with("line ")),
            }
        }
    }
}
