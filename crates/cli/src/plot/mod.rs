//! Pictures, as SVG.

mod canvas;
mod table;
mod thermograph;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

pub use table::table;
pub use thermograph::thermograph;

use crate::{failure::Result, output::Output, run::Run};

/// The name of a picture, unless it promises another format.
pub fn path(name: &str) -> Result<PathBuf, String> {
    let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    if ["png", "jpg", "jpeg", "gif", "pdf"].iter().any(|other| extension == *other) {
        return Err("pictures are SVG, so name the file .svg".into());
    }
    Ok(name.into())
}

pub fn save(path: &Path, svg: &str, run: &Run) -> Result {
    let mut out = Output::open(run, Some(path))?;
    out.write_all(svg.as_bytes())?;
    out.finish()
}
