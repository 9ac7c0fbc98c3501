//! The tutorial: short lessons on the real board, with scripted dice.

use crate::{
    agents::Player,
    archive::saved_game::SavedGame,
    games::{GameName, Rules},
    session::Session,
};

pub struct Lesson {
    pub title: &'static str,
    position: &'static str,
    pub beats: &'static [Beat],
    /// What is said once its rolls are played.
    pub moral: &'static str,
    pub shows_route: bool,
}

/// One roll, of either side.
pub struct Beat {
    pub roll: u8,
    /// The square of the one counter that the learner may move.
    pub only: Option<u8>,
    /// What is said before the throw, and after it.
    pub words: [&'static str; 2],
}

const fn beat(roll: u8, only: Option<u8>, before: &'static str, after: &'static str) -> Beat {
    Beat { roll, only, words: [before, after] }
}

#[rustfmt::skip]
pub const LESSONS: &[Lesson] = &[
    Lesson {
        title: "The race",
        position: "7/-/0 7/-/0 l",
        beats: &[],
        moral: "Race your seven counters along this route, from your hand to your home. The first to bring them all home wins.",
        shows_route: true,
    },
    Lesson {
        title: "Entering",
        position: "7/-/0 7/-/0 l",
        beats: &[
            beat(3, None, "Roll the dice. Each white tip that lands upwards counts one.", "Three white tips. Click the glowing counter to bring it three squares onto the board."),
            beat(2, None, "Now your opponent.", "Now your opponent."),
        ],
        moral: "Each roll moves one counter, new or already on its way. Your opponent runs the mirror of your route, and you share the middle lane.",
        shows_route: true,
    },
    Lesson {
        title: "Rosettes",
        position: "6/3/0 6/2/0 l",
        beats: &[
            beat(1, Some(3), "The flowers are rosettes. Roll, and see if you can reach one.", "Just right. Move the glowing counter onto the rosette."),
            beat(2, Some(4), "A rosette earns another roll. Roll again.", "Move on, into the middle lane."),
        ],
        moral: "Land exactly on a rosette, and you roll again. Passing over one earns nothing.",
        shows_route: false,
    },
    Lesson {
        title: "Captures",
        position: "6/6/0 5/2,9/0 l",
        beats: &[beat(3, Some(6), "An enemy stands three squares ahead of you. Roll.", "Land on it.")],
        moral: "A captured counter goes back to the hand and starts again. Yours can be captured too, anywhere in the middle lane but on one square.",
        shows_route: false,
    },
    Lesson {
        title: "The safe square",
        position: "5/1,6/0 6/8/0 l",
        beats: &[beat(2, None, "The enemy has taken the middle rosette. Roll.", "Click your counter in the middle lane, and see why it cannot move. Then move a glowing one.")],
        moral: "A counter on the middle rosette is safe. You can jump over it, and you may never land on your own.",
        shows_route: false,
    },
    Lesson {
        title: "A roll of 0",
        position: "5/2,7/0 5/1,5/0 l",
        beats: &[beat(0, None, "Sometimes no white tip lands upwards. Roll.", "That is a 0. Nothing moves, and your turn passes.")],
        moral: "One roll in sixteen is a 0, and one in sixteen a 4. The likeliest is a 2, so keep out from two squares ahead of an enemy.",
        shows_route: false,
    },
    Lesson {
        title: "Coming home",
        position: "0/13/6 0/12/6 l",
        beats: &[
            beat(3, None, "One counter each is left. Yours is two steps from home. Roll.", "Too far: home takes an exact roll, so your turn passes."),
            beat(1, None, "Your opponent closes in.", "Your opponent closes in."),
            beat(2, None, "You need exactly two. Roll.", "Bring it home."),
        ],
        moral: "You win! That is the whole game: the skill is in choosing which counter to move.",
        shows_route: false,
    },
];

impl Lesson {
    pub fn game(&self) -> Option<SavedGame> {
        let session = Session::read_position(Rules::default(), self.position).ok()?;
        Some(SavedGame::new(
            session,
            vec![Player::person(), Player::named(GameName::Ur, GameName::Ur.facts().ladder[0])],
        ))
    }
}
