//! `rollkey::stress` and the known mistakes, on solvers that are closures.

mod dish;
mod mistakes;
mod mutations;
mod vault;
mod verdicts;

use rollkey::Mistake;
use rollkey::stress::Stage;

/// A fault's name, its true stage and cause if it has them, and what it takes to show it.
type Fault = (&'static str, Option<Stage>, Option<Mistake>, Shows);

/// Whether some input with sides below 30 shows a fault.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shows {
    Small,
    Large,
}
