//! Pictures, as SVG.

use std::{io::Write, path::Path};

use grundy::partizan::{Side, Thermograph};
use plotters::{coord::Shift, prelude::*};

use crate::{
    failure::{Failure, Result},
    output::Output,
    run::Run,
};

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = std::result::Result<(), DrawingAreaErrorKind<std::io::Error>>;

const BLUE: RGBColor = RGBColor(31, 104, 184);
const ORANGE: RGBColor = RGBColor(214, 96, 20);
const GRID: RGBColor = RGBColor(228, 228, 228);
const FONT: (&str, u32) = ("sans-serif", 16);

fn save(path: &Path, title: &str, run: &Run, draw: impl FnOnce(&Canvas) -> Drawn) -> Result {
    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, (960, 540)).into_drawing_area();
    let mut title: String = title.chars().filter(|c| !c.is_control()).collect();
    if let Some((end, _)) = title.char_indices().nth(90) {
        title.replace_range(end.., "…");
    }
    let drawn = canvas
        .fill(&WHITE)
        .and_then(|()| canvas.margin(14, 0, 0, 0).titled(&title, ("sans-serif", 22)));
    let drawn = drawn.and_then(|area| draw(&area)).and_then(|()| canvas.present());
    drawn.map_err(|error| Failure::System(format!("cannot draw the picture: {error}")))?;
    drop(canvas);
    let mut out = Output::open(run, Some(path))?;
    out.write_all(svg.as_bytes())?;
    out.finish()
}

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
