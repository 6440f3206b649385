//! The palette, which is safe for colour-blind readers. The page's style sheet has each ink's dark twin.

use plotters::style::RGBAColor;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Text,
    Muted,
    /// For marks in the background.
    Faint,
    Grid,
    Paper,
    /// Blue: the subject, or what is good.
    Accent,
    /// Orange: its opposite.
    Contrast,
    Green,
    Purple,
    Gold,
    Sky,
    Rose,
    Olive,
    /// A team's own colour, the same in both themes.
    Own([u8; 3]),
}

/// Each ink's name in the style sheet, and its colour on white.
const THEMED: [(Ink, &str, [u8; 3]); 13] = [
    (Ink::Text, "text", [0x1b, 0x1f, 0x24]),
    (Ink::Muted, "muted", [0x59, 0x62, 0x6d]),
    (Ink::Faint, "faint", [0xaa, 0xb2, 0xbb]),
    (Ink::Grid, "grid", [0xe4, 0xe7, 0xeb]),
    (Ink::Paper, "paper", [0xff, 0xff, 0xfe]),
    (Ink::Accent, "accent", [0x0b, 0x62, 0xa8]),
    (Ink::Contrast, "contrast", [0xbf, 0x4d, 0x00]),
    (Ink::Green, "green", [0x00, 0x82, 0x5f]),
    (Ink::Purple, "purple", [0x7b, 0x4f, 0xb0]),
    (Ink::Gold, "gold", [0xb8, 0x86, 0x00]),
    (Ink::Sky, "sky", [0x3d, 0x9f, 0xd6]),
    (Ink::Rose, "rose", [0xc2, 0x54, 0x8f]),
    (Ink::Olive, "olive", [0x6f, 0x7d, 0x1c]),
];

/// An ink at some opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub ink: Ink,
    pub opacity: f64,
}

impl Ink {
    /// The colour of the `index`th series. There are eight, and then they repeat.
    pub fn series(index: usize) -> Self {
        THEMED[5 + index % 8].0
    }

    /// A team's colour where it has one that shows against both light and dark paper, and otherwise the accent.
    pub fn of_team(colour: Option<[u8; 3]>) -> Self {
        let brightness =
            |[red, green, blue]: [u8; 3]| (2 * u32::from(red) + 5 * u32::from(green) + u32::from(blue)) / 8;
        colour.filter(|&colour| (55..=170).contains(&brightness(colour))).map_or(Self::Accent, Self::Own)
    }

    pub fn at(self, opacity: f64) -> Paint {
        Paint { ink: self, opacity }
    }

    /// The theme's name for a colour that plotters hands back, unless it is a team's own.
    pub(crate) fn name_of(colour: [u8; 3]) -> Option<&'static str> {
        THEMED.iter().find(|entry| entry.2 == colour).map(|entry| entry.1)
    }

    fn colour(self) -> [u8; 3] {
        match self {
            Self::Own(colour) => colour,
            _ => THEMED.iter().find(|entry| entry.0 == self).map_or([0; 3], |entry| entry.2),
        }
    }
}

impl From<Ink> for Paint {
    fn from(ink: Ink) -> Self {
        ink.at(1.0)
    }
}

impl From<Paint> for RGBAColor {
    fn from(paint: Paint) -> Self {
        let [red, green, blue] = paint.ink.colour();
        Self(red, green, blue, paint.opacity)
    }
}
