//! The interchangeable parts of a method.

use serde::{Deserialize, Serialize};

/// A setting whose value is one of a few named choices.
pub trait Part {
    /// Each choice's name and description.
    fn choices(&self) -> &'static [(&'static str, &'static str)];
    fn index(&self) -> usize;
    fn pick(&mut self, index: usize);
}

macro_rules! parts {
    ($($(#[$about_part:meta])* $part:ident { $($choice:ident: $about:literal,)* })*) => {$(
        $(#[$about_part])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $part {
            $(#[doc = $about] $choice),*
        }

        impl Part for $part {
            fn choices(&self) -> &'static [(&'static str, &'static str)] {
                &[$((stringify!($choice), $about)),*]
            }

            fn index(&self) -> usize {
                *self as usize
            }

            fn pick(&mut self, index: usize) {
                *self = [$(Self::$choice),*][index];
            }
        }
    )*};
}

parts! {
    /// Who plays whom.
    Opponents {
        Partner: "One other member, drawn at random.",
        Everyone: "All the other members, or a sample of the whole population.",
        Benchmark: "A fixed set of agents.",
        OtherSeat: "There is a population for each seat, and each plays all of the other.",
        HallOfFame: "The population's mean, and its means in earlier generations.",
        Twin: "The next member, which in an evolution strategy has the opposite mutation.",
    }
    /// Where a member sits against a benchmark, whose agent has every other seat.
    Seats {
        Each: "In each seat by turns.",
        First: "It always moves first.",
    }
    Dice {
        Own: "Each member has dice of its own.",
        Shared: "Every member has the same dice, so luck counts for less.",
    }
    /// What a game is worth.
    Fitness {
        Wins: "The share of games won.",
        Margin: "The winning margin, divided by the game's rolls.",
    }
    /// How the parents of a child are found.
    Selection {
        Proportional: "In proportion to how far their fitness is above the worst.",
        Tournament: "The fittest of a few drawn at random.",
        Uniform: "At random.",
        InTurn: "Each ordered pair in turn, the fittest first.",
    }
    CrossoverMode {
        Inherited: "The child takes one parent's crossover gene, and is made by it.",
        Average: "The average of the two.",
        SinglePoint: "One parent's genes up to a cut, and the other's after it.",
        CoinFlip: "A coin flip for each gene.",
        Blend: "A random point between the two for each gene.",
        CutOrBlend: "Half the time a single cut, and otherwise a blend.",
        Alternate: "The even genes of one, and the odd genes of the other.",
    }
    /// Whether the chance of a mutation applies to each gene or to each child.
    Mutates {
        EachGene: "Each gene has that chance.",
        OneGene: "Each child has that chance of a change in one gene.",
    }
    /// How one generation leads to the next.
    Replacement {
        All: "Children replace everyone.",
        Worst: "The survivors stay, and their children replace the rest.",
        SteadyState: "Step by step, a child replaces the less fit of two, and then someone mutates.",
        Cma: "The next generation is drawn from a normal curve that is fitted to the survivors.",
        Grid: "There is no breeding: the members are every combination of a few values a gene.",
        Styles: "Several searches fill a map of two habits, which keeps the strongest agent of each cell.",
        Es: "Twins have opposite mutations of one parent, which moves towards the fitter of each two.",
    }
}
