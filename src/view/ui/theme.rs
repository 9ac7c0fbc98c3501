//! Lapis, shell and gold.

use std::sync::Arc;

use bevy_egui::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin,
    RichText, Shadow, Stroke, Style, TextStyle, Theme, Visuals,
    style::{HandleShape, ScrollAnimation, ScrollStyle},
    vec2,
};

pub const NIGHT: Color32 = Color32::from_rgb(0x0C, 0x11, 0x22);
pub const PANEL: Color32 = Color32::from_rgb(0x12, 0x1A, 0x36);
pub const CARD: Color32 = Color32::from_rgb(0x1B, 0x27, 0x4F);
/// Under the pointer. Gold and lapis are kept for what is chosen.
pub const HOVER: Color32 = Color32::from_rgb(0x2C, 0x37, 0x5C);
pub const LAPIS: Color32 = Color32::from_rgb(0x28, 0x42, 0x8C);
pub const SKY: Color32 = Color32::from_rgb(0x82, 0xAA, 0xFF);
pub const SHELL: Color32 = Color32::from_rgb(0xF3, 0xE8, 0xCE);
pub const MUTED: Color32 = Color32::from_rgb(0xBD, 0xB7, 0xAB);
pub const GOLD: Color32 = Color32::from_rgb(0xE6, 0xBB, 0x5A);
pub const BRONZE: Color32 = Color32::from_rgb(0x7A, 0x62, 0x36);
pub const RED: Color32 = Color32::from_rgb(0xA8, 0x38, 0x22);
pub const CORAL: Color32 = Color32::from_rgb(0xF2, 0x8F, 0x72);
pub const INK: Color32 = Color32::from_rgb(0x1C, 0x12, 0x08);

pub const ROUND: CornerRadius = CornerRadius::same(8);

const DISPLAY: &str = "display";
const BOLD: &str = "bold";
const TEXT: &str = "text";

pub fn display(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(DISPLAY.into()))
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn title(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(display(size)).color(SHELL)
}

pub fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(MUTED)
}

/// A message that was worded for a terminal, with its backticks as quotation marks.
pub fn message(text: &str) -> RichText {
    let mut quotes = ['“', '”'].into_iter().cycle();
    let typeset = text.chars().filter_map(|c| if c == '`' { quotes.next() } else { Some(c) });
    RichText::new(typeset.collect::<String>()).small()
}

pub fn apply(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.all_styles_mut(style);
    // The zoom follows the window's size.
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

pub fn set_motion(context: &Context, has_motion: bool) {
    let usual = Style::default();
    context.all_styles_mut(|style| {
        style.animation_time = if has_motion { usual.animation_time } else { 0.0 };
        style.scroll_animation =
            if has_motion { usual.scroll_animation } else { ScrollAnimation::none() };
    });
}

pub fn has_motion(context: &Context) -> bool {
    context.global_style().animation_time > 0.0
}

/// As WCAG reckons it.
#[cfg(test)]
pub fn contrast(lighter: Color32, darker: Color32) -> f32 {
    let luminance = |color| {
        let linear = bevy_egui::egui::Rgba::from(color);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    luminance(lighter) / luminance(darker)
}

pub fn families() -> [FontFamily; 3] {
    [FontFamily::Proportional, bold(1.0).family, display(1.0).family]
}

fn fonts() -> FontDefinitions {
    let libertinus = &include_bytes!(concat!(env!("OUT_DIR"), "/display.otf"))[..];
    let mut fonts = FontDefinitions::default();
    for (name, bytes) in
        [(TEXT, notosans::REGULAR_TTF), (BOLD, notosans::BOLD_TTF), (DISPLAY, libertinus)]
    {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
    }
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    for (family, faces) in [
        (FontFamily::Proportional, [TEXT, DISPLAY]),
        (FontFamily::Name(BOLD.into()), [BOLD, DISPLAY]),
        (FontFamily::Name(DISPLAY.into()), [DISPLAY, TEXT]),
    ] {
        fonts
            .families
            .insert(family, faces.map(String::from).into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}

fn style(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(13.0)),
        (TextStyle::Body, FontId::proportional(14.5)),
        (TextStyle::Button, FontId::proportional(14.5)),
        (TextStyle::Heading, display(24.0)),
        (TextStyle::Monospace, FontId::proportional(14.0)),
    ]
    .into();
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(5.0, 4.0);
    style.spacing.interact_size = vec2(40.0, 28.0);
    (style.spacing.icon_width, style.spacing.icon_width_inner) = (20.0, 12.0);
    style.spacing.icon_spacing = 8.0;
    style.spacing.menu_margin = Margin::same(10);
    style.spacing.tooltip_width = 300.0;
    style.spacing.scroll =
        ScrollStyle { bar_width: 6.0, foreground_color: true, ..ScrollStyle::solid() };
    style.interaction.selectable_labels = false;
    // Anything that waits or blinks would keep the window from sleeping.
    style.interaction.tooltip_delay = 0.0;
    style.visuals = visuals();
    style.visuals.text_cursor.blink = false;
}

fn visuals() -> Visuals {
    let mut visuals = Visuals {
        panel_fill: PANEL,
        window_fill: PANEL,
        window_stroke: Stroke::new(1.0, BRONZE),
        menu_corner_radius: ROUND,
        popup_shadow: Shadow {
            offset: [0, 4],
            blur: 16,
            spread: 0,
            color: Color32::from_black_alpha(140),
        },
        extreme_bg_color: NIGHT,
        weak_text_color: Some(MUTED),
        slider_trailing_fill: true,
        handle_shape: HandleShape::Circle,
        interact_cursor: Some(bevy_egui::egui::CursorIcon::PointingHand),
        ..Visuals::dark()
    };
    visuals.selection.bg_fill = LAPIS;
    visuals.selection.stroke = Stroke::new(1.5, GOLD);
    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, PANEL, Stroke::new(1.0, CARD)),
        (&mut widgets.inactive, CARD, Stroke::new(1.0, LAPIS)),
        (&mut widgets.hovered, HOVER, Stroke::new(1.0, MUTED.gamma_multiply(0.5))),
        (&mut widgets.active, HOVER, Stroke::new(1.0, SHELL)),
        (&mut widgets.open, LAPIS, Stroke::new(1.0, GOLD)),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, outline);
        (widget.fg_stroke, widget.corner_radius, widget.expansion) =
            (Stroke::new(1.5, SHELL), CornerRadius::same(6), 0.0);
    }
    visuals
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use bevy_egui::egui::epaint::text::{Fonts, TextOptions};

    use super::*;

    fn text_under(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| text_under(&entry.unwrap().path())).collect(),
            Err(_) => fs::read_to_string(path).unwrap(),
        }
    }

    #[test]
    fn accents_greek_cyrillic_and_every_symbol_in_our_own_words_have_glyphs() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let ours = ["src/view", "src/app", "src/games", "src/archive", "agents"]
            .map(|folder| text_under(&root.join(folder)));
        let mut symbols: Vec<char> =
            (ours.concat() + "Zoë Łódź Nguyễn Ζεύς Жанна").chars().collect();
        symbols.retain(|symbol| !symbol.is_ascii());
        let mut fonts = Fonts::new(TextOptions::default(), fonts());
        for font in [FontId::proportional(14.0), bold(14.0), display(14.0)] {
            assert!(!fonts.has_glyph(&font, '\u{12000}'));
            symbols.iter().for_each(|&symbol| {
                assert!(fonts.has_glyph(&font, symbol), "{symbol} in {font:?}")
            });
        }
    }

    #[test]
    fn the_display_face_is_the_one_meant() {
        let name = b"LibertinusSerif-Semibold";
        assert!(fonts().font_data[DISPLAY].font.windows(name.len()).any(|bytes| bytes == name));
    }

    #[test]
    fn text_has_a_contrast_of_four_and_a_half() {
        let on_dark = [SHELL, MUTED, GOLD]
            .into_iter()
            .flat_map(|text| [NIGHT, PANEL, CARD, HOVER, LAPIS].map(|ground| (text, ground)));
        for (lighter, darker) in
            on_dark.chain([(GOLD, INK), (SHELL, RED), (CORAL, PANEL), (SKY, PANEL), (CORAL, CARD)])
        {
            assert!(contrast(lighter, darker) >= 4.5, "{lighter:?} on {darker:?}");
        }
    }
}
