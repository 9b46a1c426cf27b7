//! Stress testing: finds a small input on which your own solver is wrong, and says where the fault
//! lies.
//!
//! ```
//! use rollkey::stress::{Stage, Test};
//! use rollkey::{Day, Mistake, Part};
//!
//! // This solver weighs the rocks where they lie.
//! fn load(input: &str) -> usize {
//!     input.lines().rev().zip(1..).map(|(row, weight)| weight * row.matches('O').count()).sum()
//! }
//!
//! let report = Test::new(Day::Fourteen).with_part(Part::One).run(load);
//! println!("{report}"); // In a test, call `report.assert_passed()`.
//! let failure = report.failure.unwrap();
//! assert_eq!(failure.case.text().lines().count(), 2);
//! assert_eq!(failure.stage, Some(Stage::Tilt));
//! assert_eq!(failure.causes[0].mistake, Mistake::NoTilt);
//! ```
//!
//! | file | job |
//! | --- | --- |
//! | `case` | an input with its right answers, and how a file of it is saved |
//! | `sketch`, `maker` | grids that can be edited, and seeded families of them |
//! | `trial`, `test` | one run of the solver, and the settings with all runs so far |
//! | `causes` | the known mistakes that fit a number, or predict a solver |
//! | `plan` | which cases to run until one fails, and then to tell the stages apart |
//! | `stage` | the simplest family on which the solver is wrong |
//! | `shrink` | delta debugging |
//! | `inquiry`, `report` | all of these steps in turn, and what came of them |

mod case;
mod causes;
mod inquiry;
mod maker;
mod plan;
mod report;
mod shrink;
mod sketch;
mod stage;
mod test;
mod trial;

pub use case::{Case, Size, oddities};
pub use causes::Cause;
pub use maker::Shape;
pub use report::{Failure, Report};
pub use stage::Stage;
pub use test::Test;
pub use trial::{Answer, Ending, Kind, Reply};
