//! A table for the terminal or for Markdown: names on the left, and all else to the right.

use clap::builder::styling::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::console::BOLD;
use super::text::{markdown, printable};

/// The style of a row, which is red if it tells of a failure.
pub const fn row_style(is_good: bool) -> Style {
    if is_good { Style::new() } else { AnsiColor::Red.on_default() }
}

pub struct Table {
    /// The header comes first, until it is taken.
    rows: Vec<(Style, Vec<String>)>,
    pub has_header: bool,
    /// The width of each column's text.
    widths: Vec<usize>,
}

impl Table {
    pub fn new(header: &[impl AsRef<str>]) -> Self {
        let mut table = Self { rows: Vec::new(), has_header: true, widths: vec![0; header.len()] };
        table.add(BOLD, header.iter().map(|heading| heading.as_ref().into()).collect());
        table
    }

    /// Widens the columns for a row, which may come after some have been [taken](Self::take).
    pub fn make_room(&mut self, cells: &[impl AsRef<str>]) {
        for (width, cell) in self.widths.iter_mut().zip(cells) {
            *width = printable(cell.as_ref()).width().max(*width);
        }
    }

    pub fn add(&mut self, style: Style, cells: Vec<String>) {
        self.make_room(&cells);
        self.rows.push((style, cells));
    }

    /// Renders the rows that were added since the last time.
    pub fn take(&mut self, as_markdown: bool) -> String {
        let text = if as_markdown { self.markdown() } else { self.aligned() };
        self.rows.clear();
        self.has_header = false;
        text
    }

    fn aligned(&self) -> String {
        let line = |(style, cells): &(Style, Vec<String>)| {
            let padded =
                cells.iter().zip(&self.widths).enumerate().map(|(column, (cell, width))| {
                    let cell = printable(cell);
                    let padding = " ".repeat(width - cell.width());
                    if column == 0 { cell + &padding } else { format!("  {padding}{cell}") }
                });
            format!("{style}{}{style:#}\n", padded.collect::<String>().trim_end())
        };
        self.rows.iter().map(line).collect()
    }

    fn markdown(&self) -> String {
        let line = |(_, cells): &(Style, Vec<String>)| {
            let cells: Vec<String> = cells.iter().map(|cell| markdown(cell)).collect();
            format!("| {} |\n", cells.join(" | "))
        };
        let mut lines: Vec<String> = self.rows.iter().map(line).collect();
        if self.has_header {
            lines.insert(1, format!("| --- |{}\n", " ---: |".repeat(self.widths.len() - 1)));
        }
        lines.concat()
    }
}
