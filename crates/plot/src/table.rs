//! Value against heap.

use std::ops::{Range, RangeInclusive};

use grundy_core::{Error, Result};
use grundy_heap::{HeapRule, Pattern, Stream};
use plotters::{coord::types::RangedCoordf64, prelude::*};

use crate::{
    canvas::{BLUE, Canvas, Drawn, FONT, GREY, GRID, Key, ORANGE, picture},
    source::{Listed, Source},
};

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
pub fn table<R: HeapRule>(
    title: &str,
    stream: &mut Stream<R>,
    heaps: &RangeInclusive<u64>,
) -> Result<String> {
    let heaps = stream.cover(heaps)?;
    let pattern = stream.pattern();
    draw(title, stream, heaps, pattern)
}

/// The same picture from values that are at hand, the first of which is that of the heap `first`.
pub fn table_of_values<T: Copy + Into<u64>>(
    title: &str,
    first: u64,
    values: &[T],
    pattern: Option<Pattern>,
) -> Result<String> {
    let end = first.checked_add(values.len() as u64).filter(|&end| end > first);
    let end = end.ok_or_else(|| Error::input("the table has no heaps to draw"))?;
    draw(title, &mut Listed { first, values }, first..end, pattern)
}

fn draw(
    title: &str,
    source: &mut dyn Source,
    heaps: Range<u64>,
    pattern: Option<Pattern>,
) -> Result<String> {
    let marked = pattern.filter(|found| heaps.start < found.preperiod + found.period);
    let key = |colour: RGBColor, name| Key { colour: colour.mix(TINT), name };
    let legend = marked.into_iter().flat_map(|Pattern { preperiod, period, saltus, .. }| {
        let rise = if saltus > 0 { format!(", saltus {saltus}") } else { String::new() };
        [key(GREY, format!("preperiod {preperiod}")), key(ORANGE, format!("period {period}{rise}"))]
    });
    let start = match marked {
        Some(found) if heaps.end / TOO_FINE > found.preperiod + found.period => {
            let heaps = heaps.start..found.preperiod + 3 * found.period;
            Some(Panel::new(source, heaps, pattern, true)?)
        }
        _ => None,
    };
    let whole = Panel::new(source, heaps, pattern, marked.is_some() && start.is_none())?;
    picture(title, &Vec::from_iter(legend), |canvas| match &start {
        Some(start) => {
            let (upper, lower) = canvas.split_vertically(50.percent_height());
            start.draw(&upper)?;
            whole.draw(&lower)
        }
        None => whole.draw(canvas),
    })
}

/// One chart.
struct Panel {
    heaps: Range<u64>,
    /// The pattern, if it is to be marked.
    marked: Option<Pattern>,
    /// The heap and the value that the axes count from.
    origin: (u64, u64),
    /// The values that the chart has room for, counted from the origin.
    values: Range<u64>,
    marks: Marks,
}

enum Marks {
    /// The value of each heap.
    Dots(Vec<u64>),
    Cells(Vec<Column>),
}

/// Some heaps, and how many of them fall in each row.
type Column = (Range<u64>, [u64; ROWS as usize]);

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

/// Counts the values of some heaps into cells. Each row has `height` values, from `least` on.
fn cells(
    source: &mut dyn Source,
    Range { start, end }: Range<u64>,
    least: u64,
    height: u64,
) -> Result<Marks> {
    let edge = |column: u64| {
        start + (u128::from(end - start) * u128::from(column) / u128::from(COLUMNS)) as u64
    };
    let column = |column| {
        let heaps = edge(column)..edge(column + 1);
        let mut counts = [0_u64; ROWS as usize];
        source.spread(heaps.clone(), &mut |value, count| {
            counts[((value - least) / height).min(ROWS - 1) as usize] += count;
        })?;
        Ok((heaps, counts))
    };
    (0..COLUMNS).map(column).collect::<Result<_>>().map(Marks::Cells)
}

impl Panel {
    fn new(
        source: &mut dyn Source,
        heaps: Range<u64>,
        pattern: Option<Pattern>,
        is_marked: bool,
    ) -> Result<Self> {
        let top = source.max(heaps.clone())?.saturating_add(1);
        // Values that rise are least in the first period, and far from 0 if that is far out.
        let least = match pattern.filter(|found| found.saltus > 0 && heaps.start > found.preperiod)
        {
            Some(found) => {
                let end = heaps.end.min(heaps.start.saturating_add(found.period));
                source.values(heaps.start..end)?.into_iter().min().unwrap_or(0)
            }
            None => 0,
        };
        let marks = match heaps.end - heaps.start {
            ..=DOTS => Marks::Dots(source.values(heaps.clone())?),
            _ => cells(source, heaps.clone(), least, (top - least).div_ceil(ROWS))?,
        };
        let origin = (origin(heaps.clone()), origin(least..top));
        let marked = pattern.filter(|_| is_marked);
        Ok(Self { heaps, marked, origin, values: least - origin.1..top - origin.1, marks })
    }

    /// Where the left edge of a heap is drawn.
    fn across(&self, heap: u64) -> f64 {
        (heap - self.origin.0) as f64 - 0.5
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let heaps = &self.heaps;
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
        if let Some(Pattern { preperiod, period, .. }) = self.marked {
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
        match &self.marks {
            Marks::Dots(values) => self.dots(&mut chart, values),
            Marks::Cells(columns) => self.shade(&mut chart, columns),
        }
    }

    fn dots(&self, chart: &mut Chart, values: &[u64]) -> Drawn {
        let radius = if values.len() as u64 <= DOTS / 10 { 3 } else { 2 };
        let dot = |(heap, value): (u64, &u64)| {
            let place = (self.across(heap) + 0.5, (value - self.origin.1) as f64);
            Circle::new(place, radius, BLUE.filled())
        };
        chart.draw_series(self.heaps.clone().zip(values).map(dot)).map(drop)
    }

    /// Shades each cell by how many heaps of its column fall in it.
    fn shade(&self, chart: &mut Chart, columns: &[Column]) -> Drawn {
        let height = (self.values.end - self.values.start).div_ceil(ROWS);
        for &(ref column, counts) in columns {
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
