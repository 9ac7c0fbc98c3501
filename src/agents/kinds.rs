//! Every game's kinds of genome, by name.

use std::{fmt, ops::Deref, str::FromStr, sync::LazyLock};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, EnumAccess, VariantAccess, Visitor},
};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::{
    ai::{GeneLayout, Genome, Strategies, design::Design, named_genes},
    games::{GameName, ur::agents::UrSpecies, with_game},
    suggest::{UnknownName, by_name},
};

#[derive(Clone, Copy, SerializeDisplay, DeserializeFromStr)]
pub struct GenomeKind {
    pub game: GameName,
    design: &'static Design,
}

#[derive(Debug, thiserror::Error)]
#[error("the `{kind}` genome plays {}, not {game}; those of {game} are {}", kind.game, names_of(*game))]
pub struct WrongGenome {
    kind: GenomeKind,
    game: GameName,
}

fn names_of(game: GameName) -> String {
    GenomeKind::of_game(game).into_iter().map(GenomeKind::name).collect::<Vec<_>>().join(", ")
}

impl From<UrSpecies> for GenomeKind {
    fn from(species: UrSpecies) -> Self {
        Self { game: GameName::Ur, design: species.design() }
    }
}

impl GenomeKind {
    /// Every game's kinds, each game's usual one first.
    pub fn all() -> &'static [Self] {
        fn of<G: Strategies>(_: G, game: GameName) -> Vec<GenomeKind> {
            G::genomes().into_iter().map(|(design, _)| GenomeKind { game, design }).collect()
        }
        static ALL: LazyLock<Vec<GenomeKind>> = LazyLock::new(|| {
            GameName::ALL
                .into_iter()
                .flat_map(|name| with_game!(name.standard(), game => of(game, name)))
                .collect()
        });
        &ALL
    }

    pub fn of_game(game: GameName) -> Vec<Self> {
        Self::all().iter().copied().filter(|kind| kind.game == game).collect()
    }

    pub fn usual(game: GameName) -> Self {
        Self::of_game(game)[0]
    }

    pub fn name(self) -> &'static str {
        self.design.name
    }

    pub fn layout(self) -> &'static GeneLayout {
        self.design.layout
    }

    pub fn check_game(self, game: GameName) -> Result<(), WrongGenome> {
        (self.game == game).then_some(()).ok_or(WrongGenome { kind: self, game })
    }
}

impl Deref for GenomeKind {
    type Target = Design;

    fn deref(&self) -> &Design {
        self.design
    }
}

impl PartialEq for GenomeKind {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.design, other.design)
    }
}

impl fmt::Display for GenomeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl fmt::Debug for GenomeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl FromStr for GenomeKind {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name("genome", text, Self::all(), Self::name)
    }
}

/// Any genome but Ur's first two, which have variants of their own. A file has it as `KIND((gene: value, …))`.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    pub kind: GenomeKind,
    pub genome: Genome,
}

fn weighed_kinds() -> &'static [GenomeKind] {
    &GenomeKind::all()[UrSpecies::Neural as usize..]
}

fn weighed_names() -> &'static [&'static str] {
    static NAMES: LazyLock<Vec<&str>> =
        LazyLock::new(|| weighed_kinds().iter().map(|kind| kind.name()).collect());
    &NAMES
}

impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Genes<'a>(&'a Weights);
        impl Serialize for Genes<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                named_genes::write(self.0.kind.layout(), &self.0.genome, serializer)
            }
        }
        serializer.serialize_newtype_variant("Genome", 0, self.kind.name(), &Genes(self))
    }
}

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Genome", weighed_names(), KindAndGenes)
    }
}

struct KindAndGenes;

impl<'de> Visitor<'de> for KindAndGenes {
    type Value = Weights;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a genome's name, and its genes")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Weights, A::Error> {
        let (index, genes) = access.variant_seed(named_genes::OneOf(weighed_names()))?;
        genes.newtype_variant_seed(weighed_kinds()[index])
    }
}

impl<'de> DeserializeSeed<'de> for GenomeKind {
    type Value = Weights;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Weights, D::Error> {
        Ok(Weights { kind: self, genome: named_genes::read(self.layout(), deserializer)? })
    }
}
