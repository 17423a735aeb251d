//! Pictures, as SVG.

mod table;
mod thermograph;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use plotters::{coord::Shift, prelude::*};
pub use table::table;
pub use thermograph::thermograph;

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

/// The name of a picture, unless it promises another format.
pub fn path(name: &str) -> Result<PathBuf, String> {
    let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    if ["png", "jpg", "jpeg", "gif", "pdf"].iter().any(|other| extension == *other) {
        return Err("pictures are SVG, so name the file .svg".into());
    }
    Ok(name.into())
}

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
