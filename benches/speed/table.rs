//! The tables that end a run.

use std::fmt;
use std::time::Duration;

/// What each time is set against, in a column of its own.
pub enum Comparison {
    /// The row of this name. The rows are ranked by time.
    RatioTo(String),
    /// The sum of all rows.
    Share,
    None,
}

pub struct Table {
    title: String,
    comparison: Comparison,
    times: Vec<(String, Duration)>,
    /// Rows that have no time, and why.
    left_out: Vec<(String, String)>,
}

impl Table {
    pub const fn new(title: String, comparison: Comparison) -> Self {
        Self { title, comparison, times: Vec::new(), left_out: Vec::new() }
    }

    pub fn add(&mut self, name: &str, time: Duration) {
        self.times.push((name.into(), time));
        if let Comparison::RatioTo(_) = self.comparison {
            self.times.sort_by_key(|&(_, time)| time);
        }
    }

    pub fn leave_out(&mut self, name: &str, reason: String) {
        self.left_out.push((name.into(), reason));
    }

    pub const fn has_times(&self) -> bool {
        !self.times.is_empty()
    }

    /// The last column. It is empty where the filter has left out the row to compare with.
    fn compare(&self, time: Duration) -> Option<String> {
        match &self.comparison {
            Comparison::RatioTo(base) => {
                let &(_, base_time) = self.times.iter().find(|(name, _)| name == base)?;
                Some(format!("{:>10.2} × {base}", time.div_duration_f64(base_time)))
            }
            Comparison::Share => {
                let total = self.times.iter().map(|&(_, time)| time).sum();
                Some(format!("{:>10.0}%", 100.0 * time.div_duration_f64(total)))
            }
            Comparison::None => None,
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title)?;
        for &(ref name, time) in &self.times {
            writeln!(f, "  {name:<16}{time:>10.1?}{}", self.compare(time).unwrap_or_default())?;
        }
        for (name, reason) in &self.left_out {
            writeln!(f, "  {name:<16}   {reason}")?;
        }
        Ok(())
    }
}
