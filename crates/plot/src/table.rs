//! Value against heap.

use std::ops::Range;

use grundy_core::Result;
use grundy_heap::{Pattern, Stretch};
use plotters::{coord::types::RangedCoordf64, prelude::*};

use crate::canvas::{BLUE, Canvas, Drawn, FONT, GREY, GRID, Key, ORANGE, picture};

/// Up to this many heaps get a dot each. More are counted into cells, which bounds the file.
const DOTS: u64 = 3_000;
const COLUMNS: u64 = 200;
const ROWS: u64 = 75;

/// A table that is this many times as long as its pattern is too fine to show the pattern.
const TOO_FINE: u64 = 12;

/// Numbers that differ by less than one part in this many are too alike for a label of seven digits.
const NARROW: u64 = 10_000;

/// How strongly the preperiod and the period are tinted.
const TINT: f64 = 0.25;

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// A table's values, with its preperiod and period marked if they are proven.
pub fn table(title: &str, stretch: &Stretch) -> Result<String> {
    let (pattern, heaps) = (stretch.pattern(), stretch.heaps());
    let marked = pattern.filter(|found| heaps.start < found.preperiod + found.period);
    let key = |colour: RGBColor, name| Key { colour: colour.mix(TINT), name };
    let legend = marked.into_iter().flat_map(|Pattern { preperiod, period, saltus, .. }| {
        let rise = if saltus > 0 { format!(", saltus {saltus}") } else { String::new() };
        [key(GREY, format!("preperiod {preperiod}")), key(ORANGE, format!("period {period}{rise}"))]
    });
    let panel = |heaps, marked| Panel::new(stretch.part(heaps), pattern, marked);
    picture(title, &Vec::from_iter(legend), |canvas| match marked {
        Some(found) if heaps.end / TOO_FINE > found.preperiod + found.period => {
            let (upper, lower) = canvas.split_vertically(50.percent_height());
            panel(heaps.start..found.preperiod + 3 * found.period, true).draw(&upper)?;
            panel(heaps, false).draw(&lower)
        }
        _ => panel(heaps, marked.is_some()).draw(canvas),
    })
}

/// One chart.
struct Panel<'a> {
    stretch: Stretch<'a>,
    pattern: Option<Pattern>,
    is_marked: bool,
    /// The heap and the value that the axes count from.
    origin: (u64, u64),
    /// The values that the chart has room for, counted from the origin.
    values: Range<u64>,
}

/// A tick's label. Heaps and values are whole, so the ticks between them have none.
pub fn label(tick: &f64) -> String {
    match tick.round() {
        whole if (tick - whole).abs() > 1e-6 * whole.max(1.0) => String::new(),
        whole @ 1e6.. => format!("{:e}", whole as f32),
        whole => whole.abs().to_string(),
    }
}

/// Where an axis over these numbers counts from. It is 0, unless the labels could not tell them apart.
fn origin(numbers: Range<u64>) -> u64 {
    if numbers.end - numbers.start < numbers.start / NARROW { numbers.start } else { 0 }
}

fn axis_name(name: &str, origin: u64) -> String {
    if origin == 0 { name.into() } else { format!("{name} − {origin}") }
}

impl<'a> Panel<'a> {
    fn new(stretch: Stretch<'a>, pattern: Option<Pattern>, is_marked: bool) -> Self {
        let heaps = stretch.heaps();
        let top = stretch.summary().max.saturating_add(1);
        // Values that rise are least in the first period, and far from 0 if that is far out.
        let rising = pattern.filter(|found| found.saltus > 0 && heaps.start > found.preperiod);
        let least = rising.and_then(|found| {
            heaps.clone().take(found.period as usize).map(|heap| stretch.get(heap)).min()
        });
        let least = least.unwrap_or(0);
        let origin = (origin(heaps), origin(least..top));
        Self { stretch, pattern, is_marked, origin, values: least - origin.1..top - origin.1 }
    }

    /// Where the left edge of a heap is drawn.
    fn across(&self, heap: u64) -> f64 {
        (heap - self.origin.0) as f64 - 0.5
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let heaps = self.stretch.heaps();
        let floor = self.values.start as f64 - 0.5;
        let ceiling = self.values.end as f64 + (self.values.end - self.values.start) as f64 / 50.0;
        let mut chart = ChartBuilder::on(canvas)
            .margin(12)
            .margin_right(40)
            .x_label_area_size(44)
            .y_label_area_size(80)
            .build_cartesian_2d(
                self.across(heaps.start)..self.across(heaps.end) + 0.5,
                floor..ceiling,
            )?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(FONT)
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .x_desc(axis_name("heap", self.origin.0))
            .y_desc(axis_name("value", self.origin.1))
            .y_labels(8)
            .draw()?;
        if let Some(Pattern { preperiod, period, .. }) = self.pattern.filter(|_| self.is_marked) {
            let edge = |heap: u64| self.across(heap.clamp(heaps.start, heaps.end));
            let band = |from, to, colour: RGBColor| {
                Rectangle::new(
                    [(edge(from), floor), (edge(to), ceiling)],
                    colour.mix(TINT).filled(),
                )
            };
            chart.draw_series([
                band(0, preperiod, GREY),
                band(preperiod, preperiod + period, ORANGE),
            ])?;
        }
        if heaps.end - heaps.start <= DOTS { self.dots(&mut chart) } else { self.cells(&mut chart) }
    }

    fn dots(&self, chart: &mut Chart) -> Drawn {
        let heaps = self.stretch.heaps();
        let radius = if heaps.end - heaps.start <= DOTS / 10 { 3 } else { 2 };
        let dot = |heap| {
            let place = (self.across(heap) + 0.5, (self.stretch.get(heap) - self.origin.1) as f64);
            Circle::new(place, radius, BLUE.filled())
        };
        chart.draw_series(heaps.map(dot)).map(drop)
    }

    /// The heaps that show what values a column has: all of them, or with a pattern, those up to the
    /// end of its first period and those of its last.
    fn telling(&self, column: Range<u64>) -> impl Iterator<Item = u64> {
        let Some(Pattern { preperiod, period, .. }) = self.pattern else {
            return column.chain(0..0);
        };
        let first_end = column.start.max(preperiod).saturating_add(period).min(column.end);
        (column.start..first_end)
            .chain(column.end.saturating_sub(period).max(first_end)..column.end)
    }

    /// Shades each cell by how many heaps of its column fall in it.
    fn cells(&self, chart: &mut Chart) -> Drawn {
        let Range { start, end } = self.stretch.heaps();
        let least = self.origin.1 + self.values.start;
        let height = (self.values.end - self.values.start).div_ceil(ROWS);
        let edge = |column: u64| {
            start + (u128::from(end - start) * u128::from(column) / u128::from(COLUMNS)) as u64
        };
        for column in (0..COLUMNS).map(|column| edge(column)..edge(column + 1)) {
            let mut counts = [0_u64; ROWS as usize];
            for heap in self.telling(column.clone()) {
                counts[((self.stretch.get(heap) - least) / height).min(ROWS - 1) as usize] += 1;
            }
            let most = counts.into_iter().fold(1, u64::max) as f64;
            let cell = |(row, count): (u64, u64)| {
                let low = (self.values.start + row * height) as f64 - 0.5;
                let corners = [
                    (self.across(column.start), low),
                    (self.across(column.end), low + height as f64),
                ];
                let shade = (2.0 + 8.0 * (count as f64 / most).sqrt()).round() / 10.0;
                Rectangle::new(corners, BLUE.mix(shade).filled())
            };
            chart.draw_series((0..).zip(counts).filter(|&(_, count)| count > 0).map(cell))?;
        }
        Ok(())
    }
}
