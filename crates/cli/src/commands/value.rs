//! `value` and `compare`.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use grundy_catalogue::value::{Order, ValueAnswer, compare, describe};
use grundy_core::Error;
use grundy_partizan::{Store, Winner};
use grundy_read::items::{self, expression_in};

use crate::{
    args::{Format, picture_path},
    csv::Row,
    failure::{Failure, Result},
    output::{self, Output},
    run::Run,
};

#[derive(clap::Args)]
pub struct Args {
    /// Numbers, *3, ^, v, +-1, {1,*|0}, sums and positions [default: one on each line of input]
    #[arg(conflicts_with = "file")]
    expression: Vec<String>,
    /// Read one expression from each line
    #[arg(long, value_name = "F")]
    file: Option<PathBuf>,
    /// Draw the thermograph as SVG
    #[arg(long, value_name = "F", requires = "expression", conflicts_with = "file", value_parser = picture_path)]
    plot: Option<PathBuf>,
}

impl Args {
    pub fn run(self, run: &Run) -> Result {
        let store = Store::new().limits(&run.limits);
        let mut printer = Printer::new(run)?;
        if !self.expression.is_empty() {
            let text = self.expression.join(" ");
            let answer = describe(store.read(&expression_in(&text))?, None)?;
            return print_one(&answer, &text, self.plot.as_deref(), run);
        }
        match &self.file {
            Some(path) => from_file(&store, path, &mut printer, run)?,
            None => converse(&store, &mut printer, run)?,
        }
        printer.out.finish()
    }
}

/// Prints one value, and draws its thermograph under `name` if there is a file for that.
pub fn print_one(answer: &ValueAnswer, name: &str, plot: Option<&Path>, run: &Run) -> Result {
    if let Some(path) = plot {
        output::save(path, &grundy_plot::thermograph(name, &answer.thermograph)?, run)?;
    }
    let mut printer = Printer::new(run)?;
    printer.print(answer)?;
    printer.out.finish()
}

/// Every line is read before any is answered, so that a file with a fault gives no rows.
fn from_file(store: &Store, path: &Path, printer: &mut Printer, run: &Run) -> Result {
    let mut values = Vec::new();
    let mut keep = |expression: &str| store.read(expression).map(|value| values.push(value));
    let expressions =
        run.reading(|context| items::expressions(&grundy_read::text(path)?, context, &mut keep))?;
    for (expression, value) in expressions.iter().zip(values) {
        printer.print(&describe(value, Some(expression))?)?;
    }
    Ok(())
}

/// Answers each line as it comes, and goes on after a fault.
fn converse(store: &Store, printer: &mut Printer, run: &Run) -> Result {
    let is_typed = io::stdin().is_terminal();
    let prompt = || _ = is_typed.then(|| write!(io::stderr(), "> "));
    let complain =
        |number, error: Error| _ = writeln!(io::stderr(), "error: line {number}: {error}");
    // Lines of words are titles only if an expression follows them.
    let mut titles = Vec::new();
    let mut faults = 0;
    let mut lines_before = 0;
    prompt();
    'input: while let Some(typed) = grundy_read::next_typed()? {
        for (number, line) in grundy_read::entries(&typed) {
            let number = lines_before + number;
            let expression = expression_in(line);
            if ["quit", "exit"].contains(&expression.to_lowercase().as_str()) {
                break 'input;
            }
            run.check()?;
            match store.read(&expression) {
                Ok(value) => {
                    titles.drain(..).for_each(|(_, note, _)| run.note(note));
                    printer.print(&describe(value, Some(&expression))?)?;
                    printer.out.flush()?;
                }
                Err(error @ Error::Input { .. })
                    if !is_typed && printer.is_first && grundy_read::is_title(line) =>
                {
                    titles.push((number, grundy_read::title_note(number, line), error));
                }
                Err(error) if is_typed || matches!(error, Error::Input { .. }) => {
                    run.check()?;
                    faults += usize::from(!is_typed);
                    complain(number, error);
                }
                Err(error) => return Err(error.into()),
            }
        }
        lines_before += typed.matches('\n').count();
        prompt();
    }
    faults += titles.into_iter().map(|(number, _, error)| complain(number, error)).count();
    if faults > 0 {
        return Err(Failure::input(format!("{faults} of the lines could not be read")));
    }
    Ok(())
}

struct Printer<'a> {
    out: Output<'a>,
    format: Format,
    is_first: bool,
}

impl<'a> Printer<'a> {
    fn new(run: &'a Run) -> Result<Self> {
        Ok(Self { out: Output::stdout(run), format: run.format()?, is_first: true })
    }

    fn print(&mut self, answer: &ValueAnswer) -> Result {
        let is_first = std::mem::take(&mut self.is_first);
        match self.format {
            Format::Json => self.out.json(answer),
            Format::Csv => Ok(row(answer).write(&mut self.out, is_first)?),
            _ => text(&mut self.out, answer),
        }
    }
}

fn row(answer: &ValueAnswer) -> Row {
    Row::default()
        .cell("value", &answer.value)
        .cell("mean", answer.mean)
        .cell("temperature", answer.temperature)
        .cell("outcome", answer.outcome)
        .cell("left_stop", answer.left_stop)
        .cell("right_stop", answer.right_stop)
        .cell("birthday", answer.birthday)
        .if_any("expression", answer.expression.as_ref())
}

/// An outcome class in words.
pub fn verdict(winner: Winner) -> &'static str {
    match winner {
        Winner::Left => "Left wins, whoever begins",
        Winner::Right => "Right wins, whoever begins",
        Winner::First => "Whoever moves first wins",
        Winner::Second => "Whoever moves second wins",
    }
}

fn text(out: &mut Output, answer: &ValueAnswer) -> Result {
    let ValueAnswer { value, mean, temperature, left_stop, right_stop, birthday, .. } = answer;
    let verdict = verdict(answer.outcome);
    if let Some(expression) = &answer.expression {
        write!(out, "{expression} = ")?;
    }
    writeln!(out, "{value}\n  {verdict}.")?;
    write!(out, "  mean {mean}, temperature {temperature}, ")?;
    Ok(writeln!(out, "stops {left_stop} and {right_stop}, birthday {birthday}")?)
}

#[derive(clap::Args)]
pub struct CompareArgs {
    /// An expression, as for `value`
    a: String,
    /// Another
    b: String,
}

impl CompareArgs {
    pub fn run(self, run: &Run) -> Result {
        let format = run.format()?;
        let store = Store::new().limits(&run.limits);
        let [a, b] = [&self.a, &self.b].map(|text| store.read(&expression_in(text)));
        let answer = compare(a?, b?)?;
        let (relation, winner) = match answer.order {
            Order::Less => ("is less than", "Right"),
            Order::Equal => ("is equal to", "whoever moves second"),
            Order::Greater => ("is greater than", "Left"),
            Order::Confused => ("is confused with", "whoever moves first"),
        };
        let [a, b] = [&self.a, &self.b].map(|text| text.replace('−', "-"));
        let mut out = Output::stdout(run);
        match format {
            Format::Json => out.json(&answer)?,
            Format::Csv => Row::default().cell("order", answer.order).write(&mut out, true)?,
            _ => writeln!(out, "{a} {relation} {b}: {winner} wins their difference.")?,
        }
        out.finish()
    }
}
