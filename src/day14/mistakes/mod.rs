//! What programs with a known mistake answer.
//!
//! ```
//! use rollkey::day14::mistakes::symptoms;
//! use rollkey::{Part, Resources};
//!
//! let found = symptoms(&".O#\n..O\nO..".parse()?, Part::One, &Resources::default());
//! assert!(found.iter().any(|it| (it.id, it.answer) == ("no-tilt", 6)));
//! # Ok::<(), rollkey::Error>(())
//! ```

mod catalogue;
mod study;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use ahash::AHashSet;

use super::board::Board;
use crate::limits::Resources;
use crate::puzzle::Part;
use catalogue::CATALOGUE;
use study::Study;

/// The answer of a program with a known mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symptom {
    /// The mistake's name, such as `spin-early`.
    pub id: &'static str,
    /// It is the right answer where the mistake does no harm.
    pub answer: u64,
    /// What the program does and what to change, for a person to read.
    pub message: Cow<'static, str>,
}

/// What each known mistake gives for one part, the likeliest first. A mistake can give several
/// answers, and gives none if working it out would pass a limit of the `resources`.
#[must_use]
pub fn symptoms(board: &Board, part: Part, resources: &Resources) -> Vec<Symptom> {
    let Some(study) = Study::new(board, part, resources) else { return Vec::new() };
    let known = CATALOGUE.iter().filter(|mistake| part.is_among(mistake.part)).flat_map(|it| {
        let symptom = |answer| Symptom { id: it.id, answer, message: it.message.into() };
        (it.answers)(&study).into_iter().map(symptom)
    });
    known.chain(other_spins(&study)).collect()
}

/// Each load on the way. One that the cycle has is named by its spin there.
fn other_spins(study: &Study<'_>) -> impl Iterator<Item = Symptom> {
    let (mut seen, cycle) = (AHashSet::new(), study.cycle);
    let spins = study.loads.iter().enumerate().skip(1).rev();
    spins.filter(move |&(_, &load)| seen.insert(load)).map(move |(spin, &answer)| {
        let spin = spin as u64;
        let place = match cycle {
            Some(lap) if spin >= lap.offset => format!(
                "after spin {}, and again every {} spins; the billionth is like spin {}",
                lap.first_like(spin),
                lap.period,
                lap.billionth()
            ),
            Some(lap) => format!("after spin {spin}, before the cycle starts at {}", lap.offset),
            None => format!("after spin {spin}"),
        };
        let message = format!(
            "That is the load {place}. Stop at the spin offset + (1000000000 - offset) % period. \
             If you do, check that your repeat is real, by comparing whole boards."
        );
        Symptom { id: "other-spin", answer, message: message.into() }
    })
}
