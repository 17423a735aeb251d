//! Reading clauses.
//!
//! ```text
//! rule    = clause {";" clause}
//! clause  = "split" ["if" condition]
//!         | ["take" | "leave"] item {"," item} ["for" letter "in" item] ["if" condition] ["then split"]
//! item    = number [".." [number]] | named set | "divisors(" number ")"
//! ```

use super::{
    expr::{Expr, Var},
    read_expr::ExprReader,
    syntax::{Clause, Clauses, Item, Named, Verb},
    tokens::{Token, Tokens, usual},
};
use crate::mistake::{Read, check_length, refuse};

const FOR_HINT: &str = "write it as in take k^2+1 for k in 1..";

/// Whether a text is meant as clauses, though they may be faulty.
pub fn are_like(text: &str) -> bool {
    let opens = |word: &str| {
        ["take", "leave", "split", "divisors", "powers", "nim"].contains(&word)
            || Named::PLAIN.iter().any(|named| named.to_string() == word)
    };
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).map(usual);
    if text.starts_with(char::is_alphabetic) {
        return words.next().is_some_and(|word| opens(&word));
    }
    let is_open = |end: &str| end.trim_start().chars().next().is_none_or(|c| ",;}".contains(c));
    text.split("..").skip(1).any(is_open)
        || words.any(|word| opens(&word) || ["n", "for", "if"].contains(&word.as_str()))
}

impl Clauses {
    /// Reads the clauses that begin at the byte `start`.
    pub fn read(text: &str, start: usize) -> Read<Self> {
        let clauses = Self::new(as_written(text, start)?);
        // The normal spelling is the rule's name, and may pass a limit that the text was within.
        if as_written(&clauses.to_string(), 0).is_err() {
            let hint = "write it with fewer or simpler items";
            return refuse(start, "the rule is too long or too deep in its normal spelling", hint);
        }
        Ok(clauses)
    }
}

pub(super) fn as_written(text: &str, start: usize) -> Read<Vec<Clause>> {
    check_length(text)?;
    let mut tokens = Tokens::of(text, start)?;
    let mut clauses = Vec::new();
    loop {
        while tokens.eat(";") {}
        if tokens.peek().text.is_empty() && !clauses.is_empty() {
            return Ok(clauses);
        }
        let clause = clause(&mut tokens)?;
        let hint = match tokens.peek().text.as_str() {
            ";" | "" => {
                clauses.push(clause);
                continue;
            }
            "take" | "leave" | "split" => "put `;` between clauses, as in take 1..3; split",
            "for" => "a clause has one `for`, which comes before its `if`",
            "if" => "join conditions with `and`",
            _ if clause.condition.is_some() => "join conditions with `and`, and clauses with `;`",
            _ if clause.verb == Verb::Split => "choose the smaller part as in split if x <= 3",
            _ => "put `,` between items and `;` between clauses, as in take 1, 4..6; split",
        };
        return tokens.unexpected("the end of the clause", hint);
    }
}

fn clause(tokens: &mut Tokens) -> Read<Clause> {
    if tokens.eat("split") {
        let condition = condition(tokens, None)?;
        return Ok(Clause { verb: Verb::Split, items: Vec::new(), counter: None, condition });
    }
    let mut verb = if tokens.eat("leave") { Verb::Leave } else { Verb::Take };
    let is_bare = verb == Verb::Take && !tokens.eat("take");
    let name = counter_name(tokens.rest())?;
    let items = items(tokens, name.as_deref(), is_bare)?;
    let mut counter = None;
    if tokens.eat("for") {
        tokens.advance();
        tokens.expect("in", FOR_HINT)?;
        counter = Some(item(tokens, None)?);
    }
    let condition = condition(tokens, name.as_deref())?;
    if verb == Verb::Take && tokens.eat("then") {
        tokens.expect("split", "write it as in take 1..3 then split")?;
        verb = Verb::TakeThenSplit;
    }
    Ok(Clause { verb, items, counter, condition })
}

fn condition(tokens: &mut Tokens, counter: Option<&str>) -> Read<Option<Expr>> {
    tokens.eat("if").then(|| ExprReader::condition(tokens, counter)).transpose()
}

/// The variable of the `for` of the clause that begins here. Its items use it before it is declared.
fn counter_name(tokens: &[Token]) -> Read<Option<String>> {
    let mut clause = tokens.windows(2).take_while(|pair| pair[0].text != ";");
    let Some([_, name]) = clause.find(|pair| pair[0].text == "for") else { return Ok(None) };
    if name.text == "n" {
        refuse(name.at, "n is the heap, so a `for` needs another letter", FOR_HINT)
    } else if name.is_word() && name.text.chars().count() == 1 {
        Ok(Some(name.text.clone()))
    } else {
        refuse(name.at, "expected one letter after `for`", FOR_HINT)
    }
}

/// A list of items, perhaps in brackets. A bare list is one that no verb stands before.
fn items(tokens: &mut Tokens, counter: Option<&str>, is_bare: bool) -> Read<Vec<Item>> {
    let brackets = [("{", "}"), ("[", "]")].into_iter().find(|pair| tokens.eat(pair.0));
    let mut items = Vec::new();
    loop {
        let at = tokens.peek().at;
        let item = item(tokens, counter)?;
        if counter.is_some() && !matches!(item, Item::One(_)) {
            let hint = "give a range or a set a clause of its own";
            return refuse(at, "an item with a `for` must be a single number", hint);
        }
        if is_bare
            && matches!(item, Item::One(Expr::Number(..=0)) | Item::Range(Expr::Number(..=0), _))
        {
            return refuse(at, "an amount below 1 cannot be a move", "amounts start at 1");
        }
        items.push(item);
        if !tokens.eat(",") {
            break;
        }
        if ["take", "leave", "split"].contains(&tokens.peek().text.as_str()) {
            return tokens.unexpected("an item", "put `;` between clauses, as in take 1..3; split");
        }
    }
    if let Some((_, closing)) = brackets {
        tokens.expect(closing, "brackets hold the items alone, as in take {1, 4, 5}")?;
    }
    Ok(items)
}

fn item(tokens: &mut Tokens, counter: Option<&str>) -> Read<Item> {
    if let Some(set) = set(tokens, counter)? {
        return Ok(set);
    }
    let at = tokens.peek().at;
    if let [low, dash, high, next, ..] = tokens.rest()
        && let (Some(low), "-", Some(high)) = (low.number, dash.text.as_str(), high.number)
        && low < high
        && ends_item(next)
    {
        return refuse(dash.at, "this is a difference", format!("write a range as {low}..{high}"));
    }
    let low = ExprReader::number(tokens, counter)?;
    if !tokens.eat("..") {
        return Ok(Item::One(low));
    }
    if ends_item(tokens.peek()) {
        return Ok(Item::Range(low, None));
    }
    match (low, ExprReader::number(tokens, counter)?) {
        (Expr::Number(low), Expr::Number(high)) if low > high => {
            refuse(at, "the range runs backwards", format!("write {high}..{low}"))
        }
        (low, high) => Ok(Item::Range(low, Some(high))),
    }
}

fn ends_item(token: &Token) -> bool {
    ["", ",", ";", "}", "]", "for", "if", "then"].contains(&token.text.as_str())
}

/// The item that comes next, if it is a set with a name.
fn set(tokens: &mut Tokens, counter: Option<&str>) -> Read<Option<Item>> {
    if tokens.eat("nim") {
        return Ok(Some(Item::Range(Expr::Number(1), None)));
    }
    if tokens.eat("divisors") {
        let mut of = Expr::Var(Var::N);
        if tokens.eat("(") {
            of = ExprReader::number(tokens, counter)?;
            tokens.expect(")", "write divisors(n)")?;
        }
        return Ok(Some(Item::Divisors(of)));
    }
    if tokens.eat("powers") {
        let is_marked = tokens.eat(":") || tokens.eat("of");
        let Some(base @ 2..) = tokens.peek().number.filter(|_| is_marked) else {
            return refuse(
                tokens.peek().at,
                "`powers` needs a base of at least 2",
                "write powers:2",
            );
        };
        tokens.advance();
        return Ok(Some(Item::Named(Named::Powers(base as u64))));
    }
    Ok(Named::PLAIN.into_iter().find(|named| tokens.eat(&named.to_string())).map(Item::Named))
}
