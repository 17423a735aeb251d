//! A table of two heaps: a heat map of its values, beside a map of its losses.

use std::{fmt::Write, num::NonZeroUsize};

use grundy_core::Result;
use grundy_grid::TwoHeapTable;
use plotters::prelude::*;

use crate::{
    canvas::{BLUE, Canvas, DrawError, FONT, Key, ORANGE, picture},
    table::label,
};

/// The most squares along a side of a map. Beyond that, each stands for a block of positions, which
/// bounds the file.
const SIDE: u64 = 128;

/// The most colours for values, and the shades for the share of a block that is lost.
const COLOURS: u64 = 8;
const SHADES: u64 = 4;

/// The colours of the least and the greatest values.
const PALE: RGBColor = RGBColor(226, 237, 249);
const DARK: RGBColor = RGBColor(8, 38, 84);

/// The colour of a block in which few positions are lost. It must show on white.
const FAINT: RGBColor = RGBColor(240, 165, 105);

/// The positions that one square of a map stands for.
#[derive(Clone, Copy, Default)]
struct Block {
    positions: u64,
    sum: u64,
    lost: u64,
}

/// A table in blocks, row by row.
struct Blocks {
    /// The table's rows and columns.
    size: (u64, u64),
    /// The rows and columns in a block. Those at the far edges may have fewer.
    each: (u64, u64),
    blocks: Vec<Vec<Block>>,
    /// The largest value.
    max: u32,
}

/// The finished rows of a table, with the first heap upwards and the second to the right.
pub fn grid(title: &str, table: &TwoHeapTable) -> Result<String> {
    let size = (table.finished_rows(), table.corner().1.saturating_add(1));
    let blocks = Blocks::new(size, (0..).map_while(|a| table.row(a)));
    draw(title, &blocks, !table.kind().is_outcomes())
}

/// The same picture from values that are at hand, in rows of this `width`.
pub fn grid_of_values(
    title: &str,
    values: &[u32],
    width: NonZeroUsize,
    are_outcomes: bool,
) -> Result<String> {
    let rows = values.chunks_exact(width.get()).map(|row| row.iter().copied());
    let blocks = Blocks::new((rows.len() as u64, width.get() as u64), rows);
    draw(title, &blocks, !are_outcomes)
}

fn draw(title: &str, blocks: &Blocks, has_values: bool) -> Result<String> {
    let scale = Scale::new(blocks.max);
    let is_exact = blocks.each == (1, 1);
    let mut legend = if has_values { scale.keys() } else { Vec::new() };
    legend.push(Key { colour: ORANGE.into(), name: "lost".into() });
    if !is_exact {
        legend.push(Key { colour: FAINT.into(), name: "some".into() });
    }

    let (values, losses) = match blocks.each {
        (1, 1) => ("value".into(), "lost by the player to move".into()),
        (a, b) => (format!("mean value of each {a}×{b}"), format!("losses in each {a}×{b}")),
    };
    let mut maps = String::new();
    let mut svg = picture(title, &legend, |canvas| {
        if has_values {
            let (left, right) = canvas.split_horizontally(50.percent_width());
            maps += &blocks.map(&left, &values, &|block| Some(scale.colour_of(block)))?;
            maps += &blocks.map(&right, &losses, &colour_of_losses)?;
        } else {
            let middle = canvas.margin(0, 0, 22.percent_width(), 22.percent_width());
            maps += &blocks.map(&middle, &losses, &colour_of_losses)?;
        }
        Ok(())
    })?;
    svg.insert_str(svg.rfind("</svg>").unwrap_or(svg.len()), &maps);
    Ok(svg)
}

fn blend(from: RGBColor, to: RGBColor, part: f64) -> RGBColor {
    let mixed = |from: u8, to: u8| (f64::from(from) * (1.0 - part) + f64::from(to) * part) as u8;
    RGBColor(mixed(from.0, to.0), mixed(from.1, to.1), mixed(from.2, to.2))
}

/// One loss is enough to colour a block, so that thin lines of them show.
fn colour_of_losses(block: &Block) -> Option<RGBColor> {
    let shade = block.lost * (SHADES - 1) / block.positions;
    (block.lost > 0).then(|| blend(FAINT, ORANGE, shade as f64 / (SHADES - 1) as f64))
}

/// The colours of values: one for each range of `step` of them.
struct Scale {
    step: u64,
    colours: u64,
}

impl Scale {
    fn new(max: u32) -> Self {
        // Long numbers leave room for fewer keys.
        let most = if max < 100_000 { COLOURS } else { COLOURS / 2 };
        let least = (u64::from(max) + 1).div_ceil(most);
        let unit = 10_u64.pow(least.ilog10());
        let step = least.next_multiple_of(unit);
        Self { step, colours: u64::from(max) / step + 1 }
    }

    fn colour(&self, index: u64) -> RGBColor {
        match 2.0 * index as f64 / (self.colours - 1).max(1) as f64 {
            part @ ..1.0 => blend(PALE, BLUE, part),
            part => blend(BLUE, DARK, part - 1.0),
        }
    }

    /// By the mean, to the nearest whole value.
    fn colour_of(&self, block: &Block) -> RGBColor {
        self.colour((block.sum + block.positions / 2) / block.positions / self.step)
    }

    fn keys(&self) -> Vec<Key> {
        let onwards = if self.step > 1 { "+" } else { "" };
        let key = |index| Key {
            colour: self.colour(index).into(),
            name: format!("{}{onwards}", index * self.step),
        };
        (0..self.colours).map(key).collect()
    }
}

impl Blocks {
    fn new(
        (height, width): (u64, u64),
        rows: impl Iterator<Item = impl Iterator<Item = u32>>,
    ) -> Self {
        let size = (height.max(1), width);
        let each = (size.0.div_ceil(SIDE), size.1.div_ceil(SIDE));
        let line = vec![Block::default(); size.1.div_ceil(each.1) as usize];
        let mut blocks = vec![line; height.div_ceil(each.0) as usize];
        let mut max = 0;
        for (a, mut row) in (0..).zip(rows) {
            for block in &mut blocks[(a / each.0) as usize] {
                for value in row.by_ref().take(each.1 as usize) {
                    block.positions += 1;
                    block.sum += u64::from(value);
                    block.lost += u64::from(value == 0);
                    max = max.max(value);
                }
            }
        }
        Self { size, each, blocks, max }
    }

    /// Draws the axes of a map, and returns the SVG of its squares.
    fn map(
        &self,
        canvas: &Canvas,
        caption: &str,
        colour_of: Colouring,
    ) -> Result<String, DrawError> {
        let span = |count: u64| -0.5..count as f64 - 0.5;
        let mut chart = ChartBuilder::on(canvas)
            .caption(caption, FONT)
            .margin(12)
            .margin_right(24)
            .x_label_area_size(44)
            .y_label_area_size(70)
            .build_cartesian_2d(span(self.size.1), span(self.size.0))?;
        chart
            .configure_mesh()
            .disable_mesh()
            .label_style(FONT)
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .x_labels(6)
            .y_labels(6)
            .x_desc("second heap")
            .y_desc("first heap")
            .draw()?;

        // An inner picture, whose unit is a block, is stretched over the chart and cut at its edge.
        let (across, down) = chart.plotting_area().get_pixel_range();
        let width = self.size.1 as f64 / self.each.1 as f64;
        let height = self.size.0 as f64 / self.each.0 as f64;
        Ok(format!(
            "<svg x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" \
             preserveAspectRatio=\"none\">\n\
             <g transform=\"translate(0 {}) scale(1 -1)\" shape-rendering=\"crispEdges\">\n\
             {}</g></svg>\n",
            across.start,
            down.start,
            across.len(),
            down.len(),
            height - 0.5,
            self.paths(colour_of),
        ))
    }

    /// A path for each colour, with a stroke for each run of it along a row. As rectangles they
    /// would take ten times the bytes.
    fn paths(&self, colour_of: Colouring) -> String {
        let mut paths = Vec::<(RGBColor, String)>::new();
        for (row, blocks) in self.blocks.iter().enumerate() {
            let mut column = 0;
            for run in blocks.chunk_by(|left, right| colour_of(left) == colour_of(right)) {
                if let Some(colour) = colour_of(&run[0]) {
                    let known = paths.iter().position(|path| path.0 == colour);
                    let index = known.unwrap_or_else(|| {
                        paths.push((colour, String::new()));
                        paths.len() - 1
                    });
                    let _ = write!(paths[index].1, "M{column} {row}h{}", run.len());
                }
                column += run.len();
            }
        }
        let element = |(RGBColor(red, green, blue), strokes)| {
            format!("<path stroke=\"#{red:02X}{green:02X}{blue:02X}\" d=\"{strokes}\"/>\n")
        };
        paths.into_iter().map(element).collect()
    }
}

/// The colour of a block's square, if it has one.
type Colouring<'a> = &'a dyn Fn(&Block) -> Option<RGBColor>;
