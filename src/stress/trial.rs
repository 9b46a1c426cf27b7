//! One run of the solver under test: what it replied, and whether that is a failure.

use std::time::Duration;

use super::case::Case;
use super::output::Output;
use crate::puzzle::Part;

/// What a solver answered for one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// This number.
    Number(u64),
    /// That it found no route. From Rust that is `None` or a negative number.
    NoRoute,
    /// Nothing that can be taken for an answer.
    Missing,
    /// Several numbers, of which none can be told to be the answer.
    Unclear,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// In the normal way.
    Finished,
    /// With this complaint. Two crashes are alike if these differ only in their numbers.
    Crashed(String),
    /// It was ended at the time-out.
    TimedOut,
}

/// What one run of a solver gave. It converts from a pair of answers, or from the one that is asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// For each part. That of a part which is not asked is ignored.
    pub answers: [Answer; 2],
    /// How it ended.
    pub ending: Ending,
    /// How long it took.
    pub time: Duration,
}

macro_rules! answers_from {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Answer {
            fn from(number: $integer) -> Self {
                u64::try_from(number).map_or(Self::NoRoute, Self::Number)
            }
        }
    )*};
}
answers_from!(u16 u32 u64 usize i16 i32 i64 isize);

impl<T: Into<Self>> From<Option<T>> for Answer {
    fn from(answer: Option<T>) -> Self {
        answer.map_or(Self::NoRoute, T::into)
    }
}

impl<A: Into<Answer>, B: Into<Answer>> From<(A, B)> for Reply {
    fn from((one, two): (A, B)) -> Self {
        Self { answers: [one.into(), two.into()], ending: Ending::Finished, time: Duration::ZERO }
    }
}

impl<T: Into<Answer>> From<T> for Reply {
    fn from(answer: T) -> Self {
        let answer = answer.into();
        Self::from((answer, answer))
    }
}

/// How a solver fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It ends with another answer, or with none.
    Wrong,
    /// It crashes before it has given the right answers.
    Crash,
    /// It is too slow to be tested, or never ends.
    Timeout,
    /// Its output leaves in doubt which number is the answer.
    Unclear,
}

/// One run on one case.
#[derive(Clone, Debug)]
pub struct Trial {
    /// What the solver was given.
    pub case: Case,
    /// What it gave back.
    pub reply: Reply,
    /// What it printed, if it is a program.
    pub output: Output,
    /// The right answers of the parts that are asked.
    pub(super) expected: [Option<u64>; 2],
}

impl Trial {
    pub(super) const fn answer(&self, part: Part) -> Answer {
        self.reply.answers[part as usize]
    }

    /// Whether `part` is asked, and got the right answer.
    #[must_use]
    pub fn is_right(&self, part: Part) -> bool {
        self.expected[part as usize].map(Answer::Number) == Some(self.answer(part))
    }

    /// Whether `part` is asked, and the right answer did not come.
    #[must_use]
    pub fn misses(&self, part: Part) -> bool {
        self.expected[part as usize].is_some() && !self.is_right(part)
    }

    /// Only a run that has finished can be wrong: the others' output may be cut short.
    pub(super) fn is_wrong(&self, part: Part) -> bool {
        self.misses(part)
            && self.reply.ending == Ending::Finished
            && self.answer(part) != Answer::Unclear
    }

    /// The number that it gave for `part`, if that is right or wrong.
    pub(super) fn number(&self, part: Part) -> Option<u64> {
        let Answer::Number(number) = self.answer(part) else { return None };
        (self.is_right(part) || self.is_wrong(part)).then_some(number)
    }

    pub(super) fn is_timeout(&self) -> bool {
        self.reply.ending == Ending::TimedOut
    }

    /// What it said, if it crashed.
    pub(super) const fn complaint(&self) -> Option<&String> {
        if let Ending::Crashed(complaint) = &self.reply.ending { Some(complaint) } else { None }
    }

    pub(super) fn passes(&self) -> bool {
        self.failure().is_none()
    }

    /// How it failed, and in which part if the output shows that.
    pub(super) fn failure(&self) -> Option<(Kind, Option<Part>)> {
        let missed: Vec<Part> = Part::ALL.into_iter().filter(|&part| self.misses(part)).collect();
        let only = if let [only] = missed[..] { Some(only) } else { None };
        match self.reply.ending {
            Ending::TimedOut => Some((Kind::Timeout, only)),
            _ if missed.is_empty() => None,
            Ending::Crashed(_) => Some((Kind::Crash, only)),
            Ending::Finished if self.is_wrong(missed[0]) => Some((Kind::Wrong, Some(missed[0]))),
            Ending::Finished => Some((Kind::Unclear, Some(missed[0]))),
        }
    }

    /// Whether it fails as `other` does, as far as can be seen from outside.
    pub(super) fn fails_like(&self, other: &Self) -> bool {
        let complaint = |trial: &Self| Some(trial.complaint()?.replace(char::is_numeric, ""));
        self.failure() == other.failure() && complaint(self) == complaint(other)
    }
}
