//! A thermograph.

use grundy_core::Result;
use grundy_partizan::{Dyadic, Side, Thermograph};
use plotters::prelude::*;

use crate::canvas::{BLUE, CHARACTER_WIDTH, FONT, GRID, Key, ORANGE, WIDTH, picture};

/// Numbers are handled in units of 2^-`PLACES`, in which every [`Dyadic`] is an integer.
const PLACES: u32 = 64;

/// The drawing has 2^`FINE` points from one tick to the next.
const FINE: u32 = 10;

/// The most gaps between ticks that the data may span.
const MOST_TICKS: i128 = 8;

fn units(number: Dyadic) -> i128 {
    number.numerator() << (PLACES - number.exponent())
}

/// An axis with its ticks a power of two apart. It is all in integers, so that labels are exact
/// and small differences between large numbers still show.
struct Axis {
    /// Ticks are 2^`step` units apart.
    step: u32,
    /// The first tick and the last, in steps from 0.
    first: i128,
    last: i128,
}

impl Axis {
    fn covering(low: Dyadic, high: Dyadic) -> Self {
        let (low, high) = (units(low), units(high));
        // The halves are subtracted, since the whole difference may not fit.
        let spans_few = |&step: &u32| (high >> step) / 2 - (low >> step) / 2 <= MOST_TICKS / 2;
        let step = if low == high { PLACES } else { (0..i128::BITS).find(spans_few).unwrap_or(0) };
        Self { step, first: low >> step, last: (high >> step).saturating_add(1) }
    }

    /// Where a number is drawn, counted from the first tick.
    fn place(&self, number: Dyadic) -> i64 {
        let ticks = units(number) >> self.step;
        let rest = (units(number) - (ticks << self.step)) as f64 / 2_f64.powi(self.step as i32);
        (((ticks - self.first) as i64) << FINE) + (rest * f64::from(1 << FINE)) as i64
    }

    fn end(&self) -> i64 {
        ((self.last - self.first) as i64) << FINE
    }

    fn ticks(&self) -> impl Iterator<Item = i64> {
        (0..=self.end()).step_by(1 << FINE)
    }

    /// The simplest ticks, as many as have room for their labels in this many pixels.
    fn roomy_ticks(&self, pixels: u32) -> impl Iterator<Item = i64> {
        let room = (pixels / self.label_width().max(1)).max(1) as usize;
        let spacing = self.ticks().count().div_ceil(room).next_power_of_two() as i128;
        self.ticks().filter(move |tick| (self.first + i128::from(tick >> FINE)) % spacing == 0)
    }

    /// The number at a tick, or nothing if it is beyond the range of numbers.
    fn label(&self, place: i64) -> String {
        let ticks = self.first + i128::from(place >> FINE);
        let number = ticks.checked_mul(1 << self.step).map(|units| Dyadic::new(units, PLACES));
        number.and_then(Result::ok).map(|number| number.to_string()).unwrap_or_default()
    }

    fn label_width(&self) -> u32 {
        self.ticks().map(|tick| self.label(tick).len() as u32).max().unwrap_or(0) * CHARACTER_WIDTH
    }
}

/// The walls and the mast. Temperature goes up and, by custom, larger values are on the left.
pub fn thermograph(name: &str, found: &Thermograph) -> Result<String> {
    let [left, right] = [Side::Left, Side::Right].map(|side| Vec::from_iter(found.wall(side)));
    let (foot, mean) = left[left.len() - 1];
    let mut values = Axis::covering(right[0].1, left[0].1);
    values.first = values.first.saturating_sub(1);
    let mut temperatures = Axis::covering(Dyadic::ZERO, foot);
    temperatures.last += 1;

    let point = |&(heat, stop): &(Dyadic, Dyadic)| (-values.place(stop), temperatures.place(heat));
    let mast = vec![point(&(foot, mean)), (-values.place(mean), temperatures.end())];
    let lines = [
        (left.iter().map(point).collect(), BLUE, "Left's stop".into()),
        (right.iter().map(point).collect(), ORANGE, "Right's stop".into()),
        (mast, BLACK, format!("mast: mean {mean}, temperature {}", found.temperature())),
    ];
    let legend = lines.clone().map(|(_, colour, name)| Key { colour: colour.into(), name });

    picture(&format!("Thermograph of {name}"), &legend, |canvas| {
        let across = values.roomy_ticks(WIDTH * 3 / 4).map(|tick| -tick).collect();
        let across = (-values.end()..0).with_key_points(across);
        let up = (0..temperatures.end()).with_key_points(temperatures.ticks().collect());
        let mut chart = ChartBuilder::on(canvas)
            .margin(20)
            .margin_right(20 + values.label_width() / 2)
            .x_label_area_size(50)
            .y_label_area_size((40 + temperatures.label_width()).max(values.label_width() / 2))
            .build_cartesian_2d(across, up)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(FONT)
            .x_label_formatter(&|&place| values.label(-place))
            .y_label_formatter(&|&place| temperatures.label(place))
            .x_desc("value")
            .y_desc("temperature")
            .draw()?;
        let paths =
            lines.map(|(points, colour, _)| PathElement::new(points, colour.stroke_width(3)));
        chart.draw_series(paths).map(drop)
    })
}
