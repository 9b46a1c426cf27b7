//! The examples in each day's page, against the solvers.

mod day14;
mod day18;

/// The cells of the table with this first heading, row by row, the headings first.
fn table(page: &'static str, heading: &str) -> Vec<Vec<&'static str>> {
    let rows = page[page.find(&format!("| {heading} |")).unwrap()..].lines();
    let rows = rows.take_while(|row| !row.is_empty()).filter(|row| !row.contains("---"));
    let cells = |row: &'static str| row.trim_matches('|').split('|');
    rows.map(|row| cells(row).map(|cell| cell.trim_matches([' ', '`'])).collect()).collect()
}

fn number(text: &str) -> u64 {
    text.trim().replace(',', "").parse().unwrap()
}
