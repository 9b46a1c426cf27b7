//! Numbers for people to read.

/// `1234567` as `1,234,567`.
pub fn commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", commas(number / 1000), number % 1000),
    }
}

/// `1 step`, or `2 steps`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", commas(number), if number == 1 { "" } else { "s" })
}

/// Round numbers from `low` to `high`, at least a `parts`th of that span apart.
pub fn ticks(low: u64, high: u64, parts: u64) -> Vec<u64> {
    let least = (high - low).div_ceil(parts.max(1)).max(1);
    let unit = 10_u64.pow(least.ilog10());
    let step = [1, 2, 5].into_iter().find(|it| it * unit >= least).unwrap_or(10) * unit;
    let round: Vec<u64> = (low.div_ceil(step)..=high / step).map(|it| it * step).collect();
    // One tick alone would give no scale.
    if round.len() < 2 && low < high { vec![low, high] } else { round }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_come_in_threes() {
        assert_eq!([0, 999, 1000, 1_002_030].map(commas), ["0", "999", "1,000", "1,002,030"]);
    }

    #[test]
    fn ticks_are_round_and_give_a_scale() {
        assert_eq!(ticks(90_551, 90_620, 4), [90_560, 90_580, 90_600, 90_620]);
        assert_eq!((ticks(7, 7, 4), ticks(11, 29, 1)), (vec![7], vec![11, 29]));
    }
}
