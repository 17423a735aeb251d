//! A thermograph.

use std::path::Path;

use grundy::partizan::{Side, Thermograph};
use plotters::prelude::*;

use super::{BLUE, FONT, GRID, ORANGE, save};
use crate::{failure::Result, run::Run};

/// Temperature goes up and, by custom, larger values are on the left.
pub fn thermograph(path: &Path, name: &str, found: &Thermograph, run: &Run) -> Result {
    let wall = |side| {
        found
            .wall(side)
            .map(|(temperature, stop)| (-stop.to_f64(), temperature.to_f64()))
            .collect::<Vec<_>>()
    };
    let (left, right) = (wall(Side::Left), wall(Side::Right));
    let (mast, foot) = left[left.len() - 1];
    let margin = ((right[0].0 - left[0].0) / 4.0).max(mast.abs() / 1e9).max(if foot > 0.0 {
        0.0
    } else {
        1.0
    });
    let top = if foot > 0.0 { 1.4 * foot } else { 1.0 };
    save(path, &format!("Thermograph of {name}"), run, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin(20)
            .x_label_area_size(50)
            .y_label_area_size(70)
            .build_cartesian_2d(left[0].0 - margin..right[0].0 + margin, 0.0..top)?;
        let label = |x: &f64| format!("{}", (0.0 - x) as f32);
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0).bold_line_style(GRID).label_style(FONT).x_label_formatter(&label);
        mesh.x_desc("value").y_desc("temperature").draw()?;
        let summit = format!("mast: mean {}, temperature {}", found.mean(), found.temperature());
        let lines = [
            (left, BLUE, "Left's stop"),
            (right, ORANGE, "Right's stop"),
            (vec![(mast, foot), (mast, top)], BLACK, &summit),
        ];
        for (points, colour, name) in lines {
            let line = move |points| PathElement::new(points, colour.stroke_width(3));
            chart
                .draw_series([PathElement::new(points, colour.stroke_width(3))])?
                .label(name)
                .legend(move |(x, y)| line([(x, y), (x + 20, y)]));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .label_font(FONT)
            .background_style(WHITE)
            .draw()
    })
}
