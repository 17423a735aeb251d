//! Value against heap.

use grundy_core::Result;
use grundy_heap::{HeapRule, Period, Table};
use plotters::{coord::types::RangedCoordf64, prelude::*};

use crate::canvas::{BLUE, Canvas, Drawn, FONT, GREY, GRID, Key, ORANGE, picture};

/// Up to this many heaps get a dot each. More are counted into cells, which bounds the file.
const DOTS: u64 = 3_000;
const COLUMNS: u64 = 200;
const ROWS: u64 = 75;

/// A table that is this many times as long as its pattern is too fine to show the pattern.
const TOO_FINE: u64 = 12;

/// How strongly the preperiod and the period are tinted.
const TINT: f64 = 0.25;

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// A table's values, with its preperiod and period marked if they are proven.
pub fn table(title: &str, table: &Table<impl HeapRule>) -> Result<String> {
    let (period, len) = (table.period(), table.len());
    let values = Values { table, period, top: u64::from(table.summary().max) + 1 };
    let key = |colour: RGBColor, name| Key { colour: colour.mix(TINT), name };
    let legend = period.into_iter().flat_map(|Period { preperiod, period, .. }| {
        [key(GREY, format!("preperiod {preperiod}")), key(ORANGE, format!("period {period}"))]
    });
    picture(title, &Vec::from_iter(legend), |canvas| match period {
        Some(found) if len / TOO_FINE > found.preperiod + found.period => {
            let (upper, lower) = canvas.split_vertically(50.percent_height());
            values.panel(&upper, found.preperiod + 3 * found.period, period)?;
            values.panel(&lower, len, None)
        }
        _ => values.panel(canvas, len, period),
    })
}

struct Values<'a, R> {
    table: &'a Table<R>,
    period: Option<Period>,
    /// One more than the largest value.
    top: u64,
}

/// A tick's label. Heaps and values are whole, so the ticks between them have none.
pub fn label(tick: &f64) -> String {
    match tick.round() {
        whole if (tick - whole).abs() > 1e-6 * whole.max(1.0) => String::new(),
        whole @ 1e6.. => format!("{:e}", whole as f32),
        whole => whole.abs().to_string(),
    }
}

impl<R: HeapRule> Values<'_, R> {
    /// A chart of the first `len` heaps.
    fn panel(&self, canvas: &Canvas, len: u64, marked: Option<Period>) -> Drawn {
        let (right, ceiling) = (len as f64, self.top as f64 * 1.02);
        let mut chart = ChartBuilder::on(canvas)
            .margin(12)
            .margin_right(40)
            .x_label_area_size(44)
            .y_label_area_size(80)
            .build_cartesian_2d(-0.5..right, -0.5..ceiling)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(FONT)
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .x_desc("heap")
            .y_desc("value")
            .y_labels(8)
            .draw()?;
        if let Some(Period { preperiod, period, .. }) = marked {
            let band = |from: u64, to: u64, colour: RGBColor| {
                let corners = [(from as f64 - 0.5, -0.5), (to as f64 - 0.5, ceiling)];
                Rectangle::new(corners, colour.mix(TINT).filled())
            };
            chart.draw_series([
                band(0, preperiod, GREY),
                band(preperiod, preperiod + period, ORANGE),
            ])?;
        }
        if len <= DOTS { self.dots(&mut chart, len) } else { self.cells(&mut chart, len) }
    }

    fn dots(&self, chart: &mut Chart, len: u64) -> Drawn {
        let radius = if len <= DOTS / 10 { 3 } else { 2 };
        let dot =
            |(heap, value)| Circle::new((heap as f64, f64::from(value)), radius, BLUE.filled());
        chart.draw_series((0..len).zip(self.table.iter()).map(dot)).map(drop)
    }

    /// Shades each cell by how many heaps of its column fall in it.
    fn cells(&self, chart: &mut Chart, len: u64) -> Drawn {
        let height = self.top.div_ceil(ROWS);
        let edge = |column| (u128::from(len) * u128::from(column) / u128::from(COLUMNS)) as u64;
        for (first, end) in (0..COLUMNS).map(|column| (edge(column), edge(column + 1))) {
            // One period past the preperiod has every value that the rest of a column has.
            let one_period =
                |found: Period| first.max(found.preperiod).saturating_add(found.period);
            let enough = self.period.map_or(end, one_period).min(end);
            let mut counts = [0_u64; ROWS as usize];
            for value in (first..enough).filter_map(|heap| self.table.get(heap)) {
                counts[(u64::from(value) / height) as usize] += 1;
            }
            let most = counts.into_iter().fold(1, u64::max) as f64;
            let cell = |(row, count): (u64, u64)| {
                let low = (row * height) as f64 - 0.5;
                let corners = [(first as f64, low), (end as f64, low + height as f64)];
                let shade = (2.0 + 8.0 * (count as f64 / most).sqrt()).round() / 10.0;
                Rectangle::new(corners, BLUE.mix(shade).filled())
            };
            chart.draw_series((0..).zip(counts).filter(|&(_, count)| count > 0).map(cell))?;
        }
        Ok(())
    }
}
