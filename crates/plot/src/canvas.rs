//! What every picture has: a title, a legend above the data, and the colours.

use std::io;

use grundy_core::{Error, Result};
use plotters::{coord::Shift, prelude::*};

pub type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type DrawError = DrawingAreaErrorKind<io::Error>;
pub type Drawn = Result<(), DrawError>;

pub const BLUE: RGBColor = RGBColor(31, 104, 184);
pub const ORANGE: RGBColor = RGBColor(214, 96, 20);
pub const GREY: RGBColor = RGBColor(110, 110, 110);
pub const GRID: RGBColor = RGBColor(228, 228, 228);
pub const FONT: (&str, u32) = ("sans-serif", 16);

/// The pixels that a character of [`FONT`] takes at most, since no font is at hand to measure.
pub const CHARACTER_WIDTH: u32 = 9;

pub const WIDTH: u32 = 960;
const HEIGHT: u32 = 560;
const LEGEND_HEIGHT: u32 = 30;
const LONGEST_TITLE: usize = 90;

/// One entry of a legend.
pub struct Key {
    pub colour: RGBAColor,
    pub name: String,
}

/// A whole SVG document, in which `draw` fills what the title and the legend leave.
pub fn picture(title: &str, legend: &[Key], draw: impl FnOnce(&Canvas) -> Drawn) -> Result<String> {
    let mut title: String = title.chars().filter(|c| !c.is_control()).collect();
    if let Some((end, _)) = title.char_indices().nth(LONGEST_TITLE) {
        title.replace_range(end.., "…");
    }
    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, (WIDTH, HEIGHT)).into_drawing_area();
    let paint = move || {
        canvas.fill(&WHITE)?;
        let below_title = canvas.margin(14, 0, 0, 0).titled(&title, ("sans-serif", 20))?;
        let legend_height = if legend.is_empty() { 0 } else { LEGEND_HEIGHT };
        let (strip, rest) = below_title.split_vertically(legend_height);
        draw_legend(&strip, legend)?;
        draw(&rest)?;
        canvas.present()
    };
    paint().map_err(|error| Error::file("draw", "the picture", &io::Error::other(error)))?;
    Ok(svg)
}

/// The keys side by side, in a strip of their own so that they cover no data.
fn draw_legend(strip: &Canvas, legend: &[Key]) -> Drawn {
    const SWATCH: i32 = 20;
    const GAP: i32 = 8;

    let width = |key: &Key| SWATCH + 2 * GAP + key.name.len() as i32 * CHARACTER_WIDTH as i32;
    let mut left = ((WIDTH as i32 - legend.iter().map(width).sum::<i32>()) / 2).max(GAP);
    for key in legend {
        strip.draw(&Rectangle::new([(left, 14), (left + SWATCH, 24)], key.colour.filled()))?;
        strip.draw_text(&key.name, &FONT.into_text_style(strip), (left + SWATCH + GAP, 12))?;
        left += width(key);
    }
    Ok(())
}
