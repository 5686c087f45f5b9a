//! A heuristic as a person writes it: `dx + dy`, `1.5 * max(dx, dy)`.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::Heuristic;
use super::dispatch::tables::HeuristicFn;
use crate::board::Point;
use crate::util::{one_line, quote};

/// The longest formula. This also limits the depth of recursion in parsing and evaluating it.
const MAX_BYTES: usize = 400;
const VARIABLES: [&str; 6] = ["dx", "dy", "x", "y", "gx", "gy"];
const UNARY: [(&str, Function); 5] = [
    ("abs", f64::abs),
    ("sqrt", f64::sqrt),
    ("floor", f64::floor),
    ("ceil", f64::ceil),
    ("round", f64::round),
];
const BINARY: [(&str, Operation); 4] = [
    ("min", f64::min),
    ("max", f64::max),
    ("hypot", f64::hypot),
    ("pow", f64::powf),
];

type Function = fn(f64) -> f64;
type Operation = fn(f64, f64) -> f64;

#[derive(Clone)]
pub(crate) struct Formula {
    text: String,
    term: Term,
}

#[derive(Clone)]
enum Term {
    Number(f64),
    /// A variable, as its index in [`VARIABLES`].
    Variable(usize),
    Named(Heuristic),
    /// A caller's own code.
    Closure(Arc<HeuristicFn>),
    Unary(Function, Box<Term>),
    Binary(Operation, Box<[Term; 2]>),
}

impl Formula {
    /// A closure, which reports call by `name`.
    pub fn of_closure(name: &str, estimate: Arc<HeuristicFn>) -> Self {
        Self {
            text: one_line(name),
            term: Term::Closure(estimate),
        }
    }

    pub fn value(&self, point: Point, goal: Point) -> f64 {
        self.term.value(point, goal)
    }
}

impl Term {
    fn value(&self, point: Point, goal: Point) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(index) => {
                let dx = point.x.abs_diff(goal.x);
                let dy = point.y.abs_diff(goal.y);
                [dx, dy, point.x, point.y, goal.x, goal.y][*index].into()
            }
            Self::Named(heuristic) => heuristic.exact(point, goal),
            Self::Closure(estimate) => estimate(point, goal),
            Self::Unary(apply, term) => apply(term.value(point, goal)),
            Self::Binary(apply, terms) => {
                apply(terms[0].value(point, goal), terms[1].value(point, goal))
            }
        }
    }

    fn joined(self, operation: Operation, right: Self) -> Self {
        Self::Binary(operation, Box::new([self, right]))
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Formula").field(&self.text).finish()
    }
}

impl FromStr for Formula {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("a formula has at most {MAX_BYTES} characters"));
        }
        let lower = text.to_lowercase();
        let mut parser = Parser { rest: lower.trim() };
        let term = parser.sum()?;
        if !parser.rest.is_empty() {
            return Err(parser.expected("+, -, *, / or ^"));
        }
        Ok(Self {
            text: one_line(text),
            term,
        })
    }
}

/// Recursive descent, with a method for each level of precedence.
struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// Consumes one of these spellings if it comes next, and returns whether one did.
    fn accept(&mut self, spellings: &[&str]) -> bool {
        let rest = spellings
            .iter()
            .find_map(|spelling| self.rest.strip_prefix(spelling));
        self.rest = rest.unwrap_or(self.rest).trim_start();
        rest.is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let (word, rest) = self
            .rest
            .split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        word
    }

    fn expected(&self, what: &str) -> String {
        match self.rest {
            "" => format!("the formula ends where {what} should come"),
            rest => format!("{what} should come before {}", quote(rest)),
        }
    }

    fn expect_after(&mut self, term: Term, closer: &str) -> Result<Term, String> {
        if self.accept(&[closer]) {
            Ok(term)
        } else {
            Err(self.expected(&quote(closer)))
        }
    }

    fn sum(&mut self) -> Result<Term, String> {
        let mut term = self.product()?;
        loop {
            let operation: Operation = if self.accept(&["+"]) {
                |a, b| a + b
            } else if self.accept(&["-", "−"]) {
                |a, b| a - b
            } else {
                return Ok(term);
            };
            term = term.joined(operation, self.product()?);
        }
    }

    fn product(&mut self) -> Result<Term, String> {
        let mut term = self.power()?;
        loop {
            let operation: Operation = if self.accept(&["*", "×", "·"]) {
                |a, b| a * b
            } else if self.accept(&["/"]) {
                |a, b| a / b
            } else if self.accept(&["%"]) {
                f64::rem_euclid
            } else {
                return Ok(term);
            };
            term = term.joined(operation, self.power()?);
        }
    }

    fn power(&mut self) -> Result<Term, String> {
        if self.accept(&["-", "−"]) {
            return Ok(Term::Unary(|value| -value, Box::new(self.power()?)));
        }
        let base = self.atom()?;
        Ok(if self.accept(&["^", "**"]) {
            base.joined(f64::powf, self.power()?)
        } else if self.accept(&["²"]) {
            base.joined(f64::powf, Term::Number(2.0))
        } else {
            base
        })
    }

    fn atom(&mut self) -> Result<Term, String> {
        if self.accept(&["("]) {
            return self.sum().and_then(|term| self.expect_after(term, ")"));
        } else if self.accept(&["|"]) {
            return self
                .sum()
                .and_then(|term| self.expect_after(Term::Unary(f64::abs, Box::new(term)), "|"));
        } else if self.accept(&["√"]) {
            return Ok(Term::Unary(f64::sqrt, Box::new(self.atom()?)));
        }
        let digits = self.take_while(|c| c.is_ascii_digit() || c == '.');
        if !digits.is_empty() {
            return digits
                .parse()
                .map(Term::Number)
                .map_err(|_| format!("{} is not a number", quote(digits)));
        }
        // Formulas that are pasted from Python or Java have this prefix.
        self.accept(&["math."]);
        match self.take_while(|c| c.is_ascii_alphabetic() || c == '_') {
            "" => Err(self.expected("a number or a name")),
            name if self.accept(&["("]) => self.call(name),
            name if let Some(index) = VARIABLES.iter().position(|&known| known == name) => {
                Ok(Term::Variable(index))
            }
            name => name.replace('_', "-").parse().map(Term::Named).map_err(|_| {
                let named = Heuristic::NAMES.join(", ");
                let variables = VARIABLES.join(", ");
                format!(
                    "{} means nothing here; choose from {named}, or write a formula in {variables}",
                    quote(name)
                )
            }),
        }
    }

    fn call(&mut self, name: &str) -> Result<Term, String> {
        let mut term = self.sum()?;
        if let Some(&(_, apply)) = UNARY.iter().find(|function| function.0 == name) {
            return self.expect_after(Term::Unary(apply, Box::new(term)), ")");
        }
        let Some(&(_, apply)) = BINARY.iter().find(|function| function.0 == name) else {
            let names = [
                &UNARY.map(|function| function.0)[..],
                &BINARY.map(|function| function.0),
            ]
            .concat();
            return Err(format!(
                "there is no function {}; choose from {}",
                quote(name),
                names.join(", ")
            ));
        };
        term = self.expect_after(term, ",")?.joined(apply, self.sum()?);
        while self.accept(&[","]) {
            term = term.joined(apply, self.sum()?);
        }
        self.expect_after(term, ")")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_worked_out_as_on_paper() {
        for (text, expected) in [
            ("dx*dx + dy*dy", 25.0),
            ("√(dx² + dy²)", 5.0),
            ("Math.sqrt(dx**2 + pow(dy, 2))", 5.0),
            ("10 - dx - dy / 2 / 2", 6.0),
            ("-dx^2 + 2^3^2", 503.0),
            ("2^-1 × max(dx, 1, dy)", 2.0),
            ("|x - gx| + |y − gy| - manhattan", 0.0),
            ("(x + y) % 4 + .5", 3.5),
        ] {
            let formula: Formula = text.parse().unwrap();
            assert_eq!(
                formula.value(Point::new(1, 6), Point::new(4, 2)),
                expected,
                "{text}"
            );
        }
    }

    #[test]
    fn a_slip_is_named_with_its_place() {
        let why = |text: &str| text.parse::<Formula>().unwrap_err();
        assert_eq!(
            why("dx +"),
            "the formula ends where a number or a name should come"
        );
        assert_eq!(why("2dx"), "+, -, *, / or ^ should come before \"dx\"");
        assert_eq!(why("max(dx)"), "\",\" should come before \")\"");
        assert!(why("manhatan").contains("choose from manhattan, octile"));
        assert!(why("log(dx)").contains("choose from abs"));
        assert!(why(&"(".repeat(9999)).contains("at most"));
        assert!(why(&"(".repeat(400)).contains("ends"));
    }
}
