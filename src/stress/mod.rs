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
//! A [`Test`] follows its plan until a case fails, and then inquires into the failure.
//!
//! | file | job |
//! | --- | --- |
//! | `test` | the settings, and the ways to hand over a solver |
//! | `plan/` | the cases: a fixed core, random ones, and both padded to the official size |
//! | `case`, `form`, `sketch` | an input with its answers, how its file is saved, and its grid |
//! | `output/`, `trial` | the answers in a program's output, and one run of the solver |
//! | `tester` | the runs up to the verdict |
//! | `inquiry` | the runs that explain a failure, with `shrink`, `stage` and `causes` |
//! | `report` | what came of it, and how that reads |

mod case;
mod causes;
mod form;
mod inquiry;
mod output;
mod plan;
mod report;
mod shrink;
mod sketch;
mod stage;
mod test;
mod tester;
mod trial;

pub use case::{Case, Size};
pub use causes::Cause;
pub use form::oddities;
pub use output::{Output, excerpt, means_no_route};
pub use plan::Shape;
pub use report::{Failure, Paragraph, Report};
pub use stage::Stage;
pub use test::Test;
pub use trial::{Answer, Ending, Kind, Reply, Trial};
