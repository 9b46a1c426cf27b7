//! The inputs that the benchmarks share: the user's own, or generated ones.

use std::path::PathBuf;
use std::{env, fs};

use rollkey::{Day, day14, day18};

/// Enough to outgrow what a branch predictor can remember.
const MANY: u64 = 28;

pub struct Inputs {
    pub day: Day,
    pub texts: Vec<String>,
    /// Where they come from, in words.
    pub source: String,
}

impl Inputs {
    /// The day's inputs in the folder `ROLLKEY_INPUTS`. Without that variable, `inputs/day14.txt`
    /// or `inputs/day18.txt`. Where there is none, generated ones.
    pub fn load(day: Day) -> Self {
        let folder = env::var_os("ROLLKEY_INPUTS").map(PathBuf::from);
        assert!(folder.as_ref().is_none_or(|path| path.exists()), "ROLLKEY_INPUTS does not exist");
        let path = folder.unwrap_or_else(|| format!("inputs/day{}.txt", day.number()).into());

        let files = walkdir::WalkDir::new(&path).follow_links(true).sort_by_file_name();
        let texts: Vec<String> = files
            .into_iter()
            .filter_map(|file| fs::read(file.ok()?.path()).ok())
            .map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned())
            .filter(|text| Day::of(text) == day && has_both_parts(day, text))
            .collect();

        let exists = path.exists();
        let path = path.display();
        let source = match texts.len() {
            0 if exists => {
                return Self::generated(day, &format!("{path} has none with both parts"));
            }
            0 => return Self::generated(day, &format!("there is no {path}")),
            1 => format!("one input from {path}, which the branch predictor can learn"),
            count => format!("{count} inputs from {path}"),
        };
        Self { day, texts, source }
    }

    fn generated(day: Day, reason: &str) -> Self {
        let texts = match day {
            Day::Fourteen => boards(MANY, &day14::Recipe::default()),
            Day::Eighteen => maps(MANY, &day18::Recipe::default()),
        };
        Self { day, texts, source: format!("{MANY} generated inputs, as {reason}") }
    }
}

fn has_both_parts(day: Day, text: &str) -> bool {
    match day {
        Day::Fourteen => text.parse::<day14::Board>().is_ok(),
        Day::Eighteen => text.parse::<day18::Map>().is_ok_and(|map| map.split().is_ok()),
    }
}

/// The boards of the first `count` seeds.
pub fn boards(count: u64, recipe: &day14::Recipe) -> Vec<String> {
    (0..count).map(|seed| day14::generate(&recipe.clone().with_seed(seed)).unwrap()).collect()
}

/// The maps of the first `count` seeds.
pub fn maps(count: u64, recipe: &day18::Recipe) -> Vec<String> {
    (0..count).map(|seed| day18::generate(&recipe.clone().with_seed(seed)).unwrap()).collect()
}
