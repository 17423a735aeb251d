//! Reading a code.

use super::{
    digit::{Digit, Sizes},
    digits::{Code, MOST_DIGITS},
};
use crate::mistake::{Read, check_length, refuse};

/// The largest count of heaps that can be written in braces.
const MOST_HEAPS: usize = 64;

const DOTS: [char; 2] = ['.', '·'];
const DIGIT_HINT: &str = "a digit adds 1 to leave nothing, 2 for one heap, 4 for two and 8 for \
    three; digits that repeat for ever go last, as in 0.30[3]";
const BRACES_HINT: &str = "list how many heaps may be left, as in {0,2!,4+}";

impl Code {
    /// Whether a text is meant as a code, though it may be a faulty one.
    pub fn is_like(text: &str) -> bool {
        let is_list = text.contains([',', ';']) && !text.contains('{');
        let is_code =
            |before: &str| !before.contains(|c: char| c.is_alphabetic() && !c.is_ascii_hexdigit());
        !is_list
            && !text.contains("..")
            && text.split_once(DOTS).is_some_and(|(before, _)| is_code(before))
    }

    pub fn read(text: &str) -> Read<Self> {
        check_length(text)?;
        let mut reader = Reader { text, at: 0 };
        let before = reader.digits()?;
        if !DOTS.iter().any(|&dot| reader.eat(dot)) {
            return reader.not_a_digit();
        }
        let after = reader.digits()?;
        let cycle = reader.cycle()?;
        if reader.at < text.len() {
            return reader.not_a_digit();
        }
        if before.is_empty() && after.is_empty() && cycle.is_empty() {
            return refuse(0, "a code needs a digit", "write one such as 0.77");
        }
        let mut before = before.into_iter().rev().zip(0..).map(shrinking);
        let mut head = vec![before.next().transpose()?.unwrap_or_default()];
        let adding = before.collect::<Read<_>>()?;
        head.extend(after.into_iter().map(|(_, digit)| digit));
        let Some(code) = Self::new(adding, head, cycle) else {
            let reason = format!("the code has more than {MOST_DIGITS} digits");
            return refuse(text.len(), reason, "write it as clauses, as in 'take 1..5000; split'");
        };
        check_length(&code.to_string())?;
        Ok(code)
    }
}

/// A digit before the dot, whose moves add some tokens, if it makes enough heaps for all of them to
/// be smaller than the one that is split.
fn shrinking(((at, digit), added): ((usize, Digit), u64)) -> Read<Digit> {
    if (0..added + 2).all(|count| digit.sizes(count).is_none()) {
        Ok(digit)
    } else if added == 0 {
        let reason = "the digit before the dot takes nothing, so it can only split";
        refuse(at, reason, "only 0 or 4 can stand before the dot, or 8 or C for three heaps")
    } else {
        let reason =
            format!("this digit adds {added}, so it must leave {} heaps or more", added + 2);
        refuse(at, reason, "most codes have one digit before the dot, as in 0.77 or 4.07")
    }
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl Reader<'_> {
    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.peek() == Some(mark);
        if found {
            self.at += mark.len_utf8();
        }
        found
    }

    fn skip_spaces(&mut self) {
        while self.eat(' ') {}
    }

    fn not_a_digit<T>(&self) -> Read<T> {
        let found = self.peek().unwrap_or(' ').escape_debug();
        refuse(self.at, format!("`{found}` is not a digit from 0 to 9 or A to F"), DIGIT_HINT)
    }

    /// The digits in square brackets, if any come next.
    fn cycle(&mut self) -> Read<Vec<Digit>> {
        if !self.eat('[') {
            return Ok(Vec::new());
        }
        let digits = self.digits()?;
        if self.peek().is_none() {
            return refuse(self.at, "expected `]`", DIGIT_HINT);
        }
        if digits.is_empty() || !self.eat(']') {
            return self.not_a_digit();
        }
        if self.peek().is_some() {
            return refuse(self.at, "nothing can follow digits that repeat for ever", DIGIT_HINT);
        }
        Ok(digits.into_iter().map(|(_, digit)| digit).collect())
    }

    /// As many digits as come next, each with its place.
    fn digits(&mut self) -> Read<Vec<(usize, Digit)>> {
        let mut digits = Vec::new();
        loop {
            let at = self.at;
            let (counts, beyond) = if let Some(bits) = self.peek().and_then(|c| c.to_digit(16)) {
                self.at += 1;
                ((0..4).map(|count| (bits >> count & 1 == 1).then_some(Sizes::Any)).collect(), None)
            } else if self.eat('*') {
                (Vec::new(), Some(Sizes::Any))
            } else if self.eat('{') {
                self.braces()?
            } else {
                return Ok(digits);
            };
            let shared = self.sizes();
            let marked = |sizes: Option<Sizes>| {
                sizes.map(|own| if own == Sizes::Any { shared } else { own })
            };
            digits.push((at, Digit::new(counts.into_iter().map(marked).collect(), marked(beyond))));
        }
    }

    fn sizes(&mut self) -> Sizes {
        let marks = [('!', Sizes::AllDifferent), ('?', Sizes::NotAllEqual), ('=', Sizes::AllEqual)];
        marks.into_iter().find(|&(mark, _)| self.eat(mark)).map_or(Sizes::Any, |(_, sizes)| sizes)
    }

    /// The rest of a digit in braces, as the two arguments of [`Digit::new`].
    fn braces(&mut self) -> Read<(Vec<Option<Sizes>>, Option<Sizes>)> {
        // The last place stands for all counts that are too large to be written.
        let mut counts = vec![None; MOST_HEAPS + 2];
        loop {
            self.skip_spaces();
            let at = self.at;
            let rest = self.text[at..].trim_start_matches(|c: char| c.is_ascii_digit());
            self.at = self.text.len() - rest.len();
            let Ok(count @ ..=MOST_HEAPS) = self.text[at..self.at].parse::<usize>() else {
                let reason = format!("expected a count of heaps, from 0 to {MOST_HEAPS}");
                return refuse(at, reason, BRACES_HINT);
            };
            let sizes = self.sizes();
            let last = if self.eat('+') { MOST_HEAPS + 1 } else { count };
            if counts[count..=last].iter().any(Option::is_some) {
                return refuse(at, "a count of heaps is given twice", BRACES_HINT);
            }
            counts[count..=last].fill(Some(sizes));
            self.skip_spaces();
            if self.eat('}') {
                let beyond = counts.pop().flatten();
                return Ok((counts, beyond));
            }
            if !self.eat(',') {
                return refuse(self.at, "expected `,` or `}`", BRACES_HINT);
            }
        }
    }
}
