//! Values as text.

use grundy_core::{Error, Result};
use hashbrown::HashMap;

use super::{Calculator, Id};
use crate::Side;

/// How deep braces and brackets may nest, in what is read and so in what is written.
pub(crate) const MOST_NESTING: usize = 2_000;

const MOST_CHARACTERS: usize = 1_000_000;

impl Calculator<'_> {
    pub fn text(&mut self, id: Id) -> Result<String> {
        // A small form can stand for a tree of astronomical size, so it is measured first.
        let direct =
            |this: &mut Self, id| Ok(this.form(id).nus.map(|nus| (nus.to_string().len(), 0)));
        let (len, depth) = self.fold(id, &mut HashMap::new(), &direct, &|_, _, options| {
            let add = |(len, depth): (usize, usize), option: (usize, usize)| {
                (len.saturating_add(option.0).saturating_add(1), depth.max(option.1 + 1))
            };
            Ok(options.concat().into_iter().fold((1, 0), add))
        })?;
        if len > MOST_CHARACTERS || depth > MOST_NESTING {
            return Err(Error::overflow(format!(
                "a text of over {MOST_CHARACTERS} characters or {MOST_NESTING} levels"
            )));
        }
        self.write(id)
    }

    fn write(&mut self, id: Id) -> Result<String> {
        if let Some(nus) = self.form(id).nus {
            return Ok(nus.to_string());
        }
        self.deeper(|this| {
            // The order must not depend on which value happened to be stored first.
            let mut list = |side| -> Result<String> {
                let mut options = Vec::new();
                for &option in this.options(id, side)? {
                    let form = this.form(option);
                    options.push((
                        form.nus.is_none(),
                        form.as_number().is_none(),
                        this.write(option)?,
                    ));
                }
                options.sort();
                Ok(options.into_iter().map(|(.., text)| text).collect::<Vec<_>>().join(","))
            };
            Ok(format!("{{{}|{}}}", list(Side::Left)?, list(Side::Right)?))
        })
    }
}
