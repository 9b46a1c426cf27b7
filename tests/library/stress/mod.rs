//! `rollkey::stress` and the known mistakes, on solvers that are closures.

mod dish;
mod mistakes;
mod mutations;
mod vault;
mod verdicts;
