//! Value against heap.

use std::path::Path;

use grundy::heap::{HeapRule, Period, Table};
use plotters::prelude::*;

use super::{BLUE, Canvas, Drawn, FONT, GRID, ORANGE, save};
use crate::{failure::Result, run::Run};

/// Up to this many heaps get a dot each. More are counted into cells, which bounds the file.
const DOTS: u64 = 3_000;
const COLUMNS: u64 = 200;
const ROWS: u64 = 75;

pub fn table(path: &Path, title: &str, table: &Table<impl HeapRule>, run: &Run) -> Result {
    let (period, len) = (table.period(), table.len());
    save(path, title, run, |canvas| match period {
        // In the whole table the pattern would be too fine to see, so its start is shown as well.
        Some(found) if len / 12 > found.preperiod + found.period => {
            let (upper, lower) = canvas.split_vertically(270);
            panel(&upper, table, found.preperiod + 3 * found.period, period, true)?;
            panel(&lower, table, len, period, false)
        }
        _ => panel(canvas, table, len, period, true),
    })
}

fn panel(
    canvas: &Canvas,
    table: &Table<impl HeapRule>,
    len: u64,
    period: Option<Period>,
    marked: bool,
) -> Drawn {
    let top = f64::from(table.summary().max) + 1.0;
    let mut chart = ChartBuilder::on(canvas)
        .margin(12)
        .margin_right(40)
        .x_label_area_size(44)
        .y_label_area_size(70)
        .build_cartesian_2d(-0.5..len as f64, -0.5..top * 1.18)?;
    let label = |x: &f64| match x {
        _ if x.fract() != 0.0 => String::new(),
        1e6.. => format!("{:e}", *x as f32),
        _ => x.abs().to_string(),
    };
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0)
        .bold_line_style(GRID)
        .label_style(FONT)
        .x_label_formatter(&label)
        .y_label_formatter(&label);
    mesh.x_desc("heap").y_desc("value").y_labels(8).draw()?;

    if let Some(Period { preperiod, period, .. }) = period.filter(|_| marked) {
        let (start, end) = (preperiod as f64 - 0.5, (preperiod + period) as f64 - 0.5);
        let bands = [
            (-0.5, start, RGBColor(110, 110, 110), format!("preperiod {preperiod}")),
            (start, end, ORANGE, format!("period {period}")),
        ];
        for (from, to, colour, name) in bands {
            let band = move |corners| Rectangle::new(corners, colour.mix(0.25).filled());
            let shown = Rectangle::new([(from, -0.5), (to, top * 1.18)], colour.mix(0.25).filled());
            chart
                .draw_series([shown])?
                .label(name)
                .legend(move |(x, y)| band([(x, y - 6), (x + 18, y + 6)]));
        }
    }
    if len <= DOTS {
        let radius = if len <= 300 { 3 } else { 2 };
        chart.draw_series((0..len).zip(table.iter()).map(|(heap, value)| {
            Circle::new((heap as f64, value.into()), radius, BLUE.filled())
        }))?;
    } else {
        let height = (top as u64).div_ceil(ROWS);
        let edge =
            |column: u64| (u128::from(len) * u128::from(column) / u128::from(COLUMNS)) as u64;
        for (first, end) in (0..COLUMNS).map(|column| (edge(column), edge(column + 1))) {
            // One period past the preperiod has every value that the rest of a column has.
            let enough =
                period.map_or(end, |found| first.max(found.preperiod).saturating_add(found.period));
            let mut counts = [0_u64; ROWS as usize];
            let values = table.iter().skip(first as usize).take((end.min(enough) - first) as usize);
            values.for_each(|value| counts[(value / height as u32) as usize] += 1);
            let most = counts.into_iter().fold(1, u64::max) as f64;
            chart.draw_series((0..).zip(counts).filter(|&(_, count)| count > 0).map(
                |(row, count)| {
                    let (low, high) =
                        ((row * height) as f64 - 0.5, ((row + 1) * height) as f64 - 0.5);
                    let shade = (2.0 + 8.0 * (count as f64 / most).sqrt()).round() / 10.0;
                    Rectangle::new(
                        [(first as f64, low), (end as f64, high)],
                        BLUE.mix(shade).filled(),
                    )
                },
            ))?;
        }
    }
    if marked && period.is_some() {
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .label_font(FONT)
            .background_style(WHITE)
            .margin(4)
            .draw()?;
    }
    Ok(())
}
