//! `grundy value` and `grundy compare`.

use std::{
    cmp::Ordering,
    io::{self, IsTerminal, Write},
    path::PathBuf,
};

use grundy::{
    Error,
    partizan::{Side, Store, Value, Winner},
};
use serde_json::json;

use crate::{
    args::Format,
    failure::{Failure, Result},
    input::{self, lines},
    output::Output,
    plot,
    run::Run,
};

/// Give the canonical form, mean and temperature of a partizan game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy value '{3||2|1} + ^*'
  grundy value 'domineering(4x4)' --plot thermograph.svg
  grundy value 'toads(TT..FF) + clobber(xo|ox) - amazons(x..|..o)'
  grundy value 'hackenbush(LRR) + snort(0-1,1-2) + col(a-b) + subtraction(1,3|2|10)'
  grundy value 'cool(+-2, 1) + reduced({1*|0}) + atomic_weight(^^*) + tiny(2)'")]
pub struct Args {
    /// Numbers, *3, ^, v, +-1, {1,*|0}, sums and positions [default: one on each line of input]
    #[arg(conflicts_with = "file")]
    expression: Vec<String>,
    /// Read one expression from each line
    #[arg(long, value_name = "F")]
    file: Option<PathBuf>,
    /// Draw the thermograph as SVG
    #[arg(long, value_name = "F", requires = "expression", conflicts_with = "file", value_parser = plot::path)]
    plot: Option<PathBuf>,
}

/// Say how two partizan games compare
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  grundy compare ^ '*'\n  grundy compare 'domineering(3x4)' -1")]
pub struct CompareArgs {
    /// An expression, as for `value`
    a: String,
    /// Another
    b: String,
}

impl Args {
    pub fn run(self, run: &Run) -> Result {
        let (store, format) = (Store::new().limits(&run.limits), run.format()?);
        let mut out = Output::stdout(run);
        if !self.expression.is_empty() {
            let text = self.expression.join(" ");
            let value = store.read(&expression_in(&text))?;
            if let Some(path) = &self.plot {
                plot::save(path, &plot::thermograph(&text, &value.thermograph()?)?, run)?;
            }
            describe(&mut out, format, value, None, true)?;
        } else if let Some(path) = &self.file {
            let read = |line: &str| {
                let text = expression_in(line);
                Ok((text.clone(), store.read(&text)?))
            };
            for (row, (text, value)) in
                lines::items(&input::read(path)?, &["expression", "game", "value"], run, read)?
                    .into_iter()
                    .enumerate()
            {
                run.check()?;
                describe(&mut out, format, value, Some(&text), row == 0)?;
            }
        } else {
            converse(&store, &mut out, format, run)?;
        }
        out.finish()
    }
}

/// A line without the quotes or square brackets around it, or the separators after it.
fn expression_in(line: &str) -> String {
    let bare = line.trim_end_matches([',', ';', ' ', '\t']);
    let bare = bare.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(bare);
    let unquoted = lines::quoted(bare).map_or(bare.into(), |(text, _)| text);
    input::without_guard(&unquoted).into()
}

/// Answers each line as it comes, and goes on after a fault.
fn converse(store: &Store, out: &mut Output, format: Format, run: &Run) -> Result {
    let (prompt, mut answered, mut faults) = (io::stdin().is_terminal(), 0, 0);
    // Lines of words are titles only if an expression follows them.
    let (mut titles, mut lines_before) = (Vec::new(), 0);
    let ask = || _ = prompt.then(|| write!(io::stderr(), "> "));
    let complain =
        |number, error: Error| _ = writeln!(io::stderr(), "error: line {number}: {error}");
    ask();
    'input: while let Some(typed) = input::next_typed()? {
        for (number, line) in lines::entries(&typed) {
            let (number, text) = (lines_before + number, expression_in(line));
            if ["quit", "exit"].contains(&text.to_lowercase().as_str()) {
                break 'input;
            }
            run.check()?;
            match store.read(&text) {
                Ok(value) => {
                    titles.drain(..).for_each(|(_, note, _)| run.note(note));
                    describe(out, format, value, Some(&text), answered == 0)?;
                    out.flush()?;
                    answered += 1;
                }
                Err(error @ Error::Input { .. })
                    if !prompt && answered == 0 && lines::is_title(line) =>
                {
                    titles.push((number, lines::title_note(number, line), error));
                }
                Err(error) if prompt || matches!(error, Error::Input { .. }) => {
                    run.check()?;
                    faults += usize::from(!prompt);
                    complain(number, error);
                }
                Err(error) => return Err(error.into()),
            }
        }
        lines_before += typed.matches('\n').count();
        ask();
    }
    faults += titles.into_iter().map(|(number, _, error)| complain(number, error)).count();
    if faults > 0 {
        Err(Failure::input(format!("{faults} of the lines could not be read")))
    } else {
        Ok(())
    }
}

fn describe(
    out: &mut Output,
    format: Format,
    value: Value,
    expression: Option<&str>,
    first: bool,
) -> Result {
    let (found, winner, birthday) = (value.thermograph()?, value.winner()?, value.birthday()?);
    let (mean, temperature) = (found.mean(), found.temperature());
    let [left, right] = [Side::Left, Side::Right].map(|side| value.stop(side));
    let text = match value.text() {
        Err(Error::Overflow { .. }) => "too long to print".into(),
        text => text?,
    };
    if format != Format::Text {
        let mut record = json!({
            "value": text,
            "mean": mean.to_string(),
            "temperature": temperature.to_string(),
            "outcome": winner.to_string(),
            "left_stop": left.to_string(),
            "right_stop": right.to_string(),
            "birthday": birthday,
        });
        if let Some(expression) = expression {
            record["expression"] = expression.into();
        }
        return out.record(format, &record, first);
    }
    let verdict = match winner {
        Winner::Left => "Left wins, whoever begins",
        Winner::Right => "Right wins, whoever begins",
        Winner::First => "Whoever moves first wins",
        Winner::Second => "Whoever moves second wins",
    };
    writeln!(
        out,
        "{}{text}\n  {verdict}.",
        expression.map(|given| format!("{given} = ")).unwrap_or_default()
    )?;
    Ok(writeln!(
        out,
        "  mean {mean}, temperature {temperature}, stops {left} and {right}, birthday {birthday}"
    )?)
}

impl CompareArgs {
    pub fn run(self, run: &Run) -> Result {
        let (store, format) = (Store::new().limits(&run.limits), run.format()?);
        let [a, b] = [&self.a, &self.b].map(|text| store.read(&expression_in(text)));
        let (order, relation, reason) = match a?.compare(b?)? {
            Some(Ordering::Less) => ("less", "is less than", "Right wins their difference"),
            Some(Ordering::Equal) => {
                ("equal", "is equal to", "whoever moves second wins their difference")
            }
            Some(Ordering::Greater) => ("greater", "is greater than", "Left wins their difference"),
            None => ("confused", "is confused with", "whoever moves first wins their difference"),
        };
        let mut out = Output::stdout(run);
        match format {
            Format::Text => writeln!(
                out,
                "{} {relation} {}: {reason}.",
                self.a.replace('−', "-"),
                self.b.replace('−', "-")
            )?,
            _ => out.record(format, &json!({"order": order}), true)?,
        }
        out.finish()
    }
}
