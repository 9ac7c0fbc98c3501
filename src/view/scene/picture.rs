//! The vector art, and which pictures make up each game's board and pieces.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use include_dir::{Dir, include_dir};
use resvg::{tiny_skia, usvg};

use crate::{
    archive::settings::Settings,
    games::{
        GameName, Rules,
        ur::{
            Side,
            picture::{TRAY_HEIGHT, spot_of},
        },
    },
    rules::{
        MOST_SEATS,
        facts::FRAMED,
        picture::{Kind, Piece, Stone},
    },
    view::order::depth,
};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");
/// The longest side of a texture that any adapter takes.
const MOST_PIXELS: f32 = 4096.0;
/// Each side has a mark of its own, so that sides never differ by hue alone.
const MARKS: [&str; MOST_SEATS] =
    ["pieces/mark-ring", "pieces/mark-lozenge", "pieces/mark-cross", "pieces/mark-triangle"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    /// A layer of a game's own art: its board, or the front of an upright one.
    Board(GameName, usize),
    /// A piece, with the file of the mark on it.
    Disc(Stone, &'static str),
    Obstacle,
    /// Ur's frame, which is longer in Aseb.
    Frame {
        is_long: bool,
    },
    Tray {
        is_home: bool,
    },
    /// One of Ur's squares, by its motif.
    Square(&'static str),
    Counter(Stone),
    Shadow,
    Glow,
    Trace,
    /// A trace with nothing inside it.
    Outline,
    Ring,
    Bloom,
    Spark,
    /// An agent's portrait, by the path of its file.
    Portrait(&'static str),
}

fn svg(name: &str) -> &'static str {
    FILES.get_file(format!("{name}.svg")).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

impl Picture {
    pub fn portrait(agent: &str) -> Option<Self> {
        let path = FILES.get_file(format!("portraits/{agent}.svg"))?.path().to_str()?;
        path.strip_suffix(".svg").map(Self::Portrait)
    }

    pub fn of_piece(rules: Rules, settings: &Settings, Piece { seat, kind, .. }: Piece) -> Self {
        let stone = settings.stone(rules, seat);
        match kind {
            Kind::Obstacle => Self::Obstacle,
            Kind::Crowned => Self::Disc(stone, "pieces/mark-crown"),
            Kind::Plain if rules.ur().is_some() => Self::Counter(stone),
            Kind::Plain => Self::Disc(stone, MARKS[rules.side(seat)]),
        }
    }

    /// All of a board that never moves, each picture with its place and its depth.
    pub fn of_board(rules: Rules) -> Vec<(Self, Vec3)> {
        let Some(ur) = rules.ur() else {
            let layers =
                [depth::FRAME, depth::FRONT].into_iter().enumerate().take(rules.facts().art.len());
            return layers
                .map(|(layer, depth)| (Self::Board(rules.game(), layer), depth * Vec3::Z))
                .collect();
        };
        let mut pictures =
            vec![(Self::Frame { is_long: ur.route().columns() > 8 }, depth::FRAME * Vec3::Z)];
        for (side, is_home) in Side::BOTH.into_iter().flat_map(|side| [(side, false), (side, true)])
        {
            pictures.push((
                Self::Tray { is_home },
                Vec2::from(ur.tray(side, is_home).0).extend(depth::FRAME),
            ));
        }
        for (cell, is_rosette) in ur.route().cells() {
            // As on the board from the royal tombs, and repeating along the longer one.
            let motif = match (cell.row, cell.column) {
                _ if is_rosette => "rosette",
                (1, 1 | 9) => "lattice",
                (1, 3 | 6 | 11) | (0 | 2, 8) => "zigzag",
                (1, 7) | (0 | 2, 2 | 4) => "eyes",
                _ => "dots",
            };
            pictures.push((
                Self::Square(motif),
                Vec2::from(rules.place(spot_of(cell))).extend(depth::SQUARE),
            ));
        }
        pictures
    }

    /// Its size in squares, and its layers of SVG from the bottom up.
    fn source(self) -> (Vec2, Vec<&'static str>) {
        let square = |side, name| (Vec2::splat(side), vec![svg(name)]);
        match self {
            Self::Board(game, layer) => {
                let layers =
                    (layer == 0).then(|| svg("frame")).into_iter().chain([game.facts().art[layer]]);
                (FRAMED * Vec2::from(game.facts().size.map(f32::from)), layers.collect())
            }
            Self::Disc(_, mark) => (Vec2::splat(0.8), vec![svg("pieces/disc"), svg(mark)]),
            Self::Obstacle => square(0.94, "pieces/obstacle"),
            Self::Frame { is_long: false } => (Vec2::new(9.2, 4.2), vec![svg("board-standard")]),
            Self::Frame { is_long: true } => (Vec2::new(13.2, 4.2), vec![svg("board-long")]),
            Self::Tray { is_home: false } => (Vec2::new(4.44, TRAY_HEIGHT), vec![svg("tray-hand")]),
            Self::Tray { is_home: true } => (Vec2::new(2.44, TRAY_HEIGHT), vec![svg("tray-home")]),
            Self::Square(motif) => {
                (Vec2::ONE, vec![svg("squares/shell"), svg(&format!("squares/{motif}"))])
            }
            Self::Counter(_) => square(0.7, "counter"),
            Self::Shadow => square(0.94, "shadow"),
            Self::Glow => square(1.22, "glow"),
            Self::Trace => square(1.0, "trace"),
            Self::Outline => square(1.0, "outline"),
            Self::Ring => square(2.0, "ring"),
            Self::Bloom => square(2.0, "bloom"),
            Self::Spark => square(0.3, "spark"),
            Self::Portrait(path) => square(1.0, path),
        }
    }

    /// In squares.
    pub fn size(self) -> Vec2 {
        self.source().0
    }

    /// `resolution` is in pixels a square.
    pub fn draw(self, resolution: f32) -> Option<Image> {
        let (size, layers) = self.source();
        let style_sheet = if let Self::Disc(stone, _) | Self::Counter(stone) = self {
            Some(stone.style_sheet())
        } else {
            None
        };
        let mut options = usvg::Options { style_sheet, ..default() };
        // A board that is laid with our squares names them by their paths.
        options.image_href_resolver.resolve_string = Box::new(|path, options| {
            let name = path.split_once("assets/art/")?.1.strip_suffix(".svg")?;
            usvg::Tree::from_str(svg(name), options).ok().map(usvg::ImageKind::SVG)
        });
        let [width, height] = (size * resolution.min(MOST_PIXELS / size.max_element()))
            .to_array()
            .map(|side| side.round().max(1.0));
        let mut canvas = tiny_skia::Pixmap::new(width as u32, height as u32)?;
        for layer in layers {
            let tree = usvg::Tree::from_str(layer, &options).ok()?;
            let fit = tiny_skia::Transform::from_scale(
                width / tree.size().width(),
                height / tree.size().height(),
            );
            resvg::render(&tree, fit, &mut canvas.as_mut());
        }
        let extent =
            Extent3d { width: canvas.width(), height: canvas.height(), depth_or_array_layers: 1 };
        Some(Image::new(
            extent,
            TextureDimension::D2,
            canvas.take_demultiplied(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        ))
    }
}

/// A little finer than the screen, which stays sharp wherever between its pixels a sprite lies.
/// Steps of a quarter spare most of a resize from redrawing.
pub fn resolution_for(pixels_a_square: f32) -> f32 {
    1.25f32.powf((1.2 * pixels_a_square).log(1.25).ceil())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{agents::characters, rules::Game};

    fn pixels(picture: Picture) -> Vec<u8> {
        picture.draw(24.0).unwrap().data.unwrap()
    }

    #[test]
    fn every_board_shows_its_squares_and_every_seat_has_pieces_of_its_own() {
        for rules in GameName::ALL
            .into_iter()
            .flat_map(GameName::rule_sets)
            .map(|rules| rules.with_number("4").unwrap())
        {
            // A square that failed to load would leave only the dark bed.
            let board = pixels(Picture::of_board(rules).pop().unwrap().0);
            let lit = board
                .chunks(4)
                .filter(|pixel| pixel[3] > 0 && pixel[..3].iter().any(|&level| level > 90));
            assert!(lit.count() > board.len() / 4 / 5, "{rules}");
            let piece = |seat| {
                pixels(Picture::of_piece(
                    rules,
                    &Settings::default(),
                    Piece { spot: [0, 0], seat, kind: Kind::Plain },
                ))
            };
            assert_eq!(
                (0..rules.seats()).map(piece).collect::<HashSet<_>>().len(),
                rules.seats(),
                "{rules}"
            );
        }
    }

    #[test]
    fn every_character_and_archetype_has_a_portrait_of_its_own() {
        let names = [&characters::NAMES[..], &characters::ARCHETYPES].concat();
        let portraits = names.iter().map(|name| pixels(Picture::portrait(name).unwrap()));
        assert_eq!(portraits.collect::<HashSet<_>>().len(), names.len());
    }

    #[test]
    fn every_other_picture_draws_something() {
        use Picture::*;
        let trays =
            [false, true].into_iter().flat_map(|is| [Frame { is_long: is }, Tray { is_home: is }]);
        for picture in trays.chain([
            Obstacle,
            Disc(Stone::Jet, "pieces/mark-crown"),
            Shadow,
            Glow,
            Trace,
            Outline,
            Ring,
            Bloom,
            Spark,
        ]) {
            let pixels = pixels(picture);
            assert!(
                pixels.chunks(4).filter(|pixel| pixel[3] > 0).count() > pixels.len() / 40,
                "{picture:?}"
            );
        }
    }
}
