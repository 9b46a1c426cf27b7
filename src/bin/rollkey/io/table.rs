//! A table for the terminal or for Markdown: names on the left, and all else to the right.

use std::mem;

use clap::builder::styling::{AnsiColor, Style};
use comfy_table::CellAlignment::{Left, Right};
use comfy_table::{ColumnConstraint, Width, presets};

use super::console::BOLD;
use super::text::{markdown, printable};

const RED: Style = AnsiColor::Red.on_default();

pub struct Table {
    /// The header comes first, until it is taken.
    rows: Vec<(Style, Vec<String>)>,
    has_header: bool,
    /// The least width of each column's text.
    widths: Vec<u16>,
}

impl Table {
    pub fn new(header: &[impl AsRef<str>]) -> Self {
        let rows = vec![(BOLD, header.iter().map(|it| it.as_ref().into()).collect())];
        Self { rows, has_header: true, widths: vec![0; header.len()] }
    }

    /// Widens the columns for `rows` that come after some have been [taken](Self::take).
    pub fn make_room<'a>(&mut self, rows: impl Iterator<Item = &'a Vec<String>>) {
        for (width, needed) in self.widths.iter_mut().zip(bare(rows).column_max_content_widths()) {
            *width = needed.max(*width);
        }
    }

    /// Renders the rows that were added since the last time.
    pub fn take(&mut self, as_markdown: bool) -> String {
        let text = self.render(as_markdown);
        let rows = mem::take(&mut self.rows);
        self.make_room(rows.iter().map(|(_, cells)| cells));
        self.has_header = false;
        text
    }

    pub fn add(&mut self, cells: impl Into<Vec<String>>) {
        self.rows.push((Style::new(), cells.into()));
    }

    pub fn add_failure(&mut self, cells: impl Into<Vec<String>>) {
        self.rows.push((RED, cells.into()));
    }

    pub fn add_summary(&mut self, cells: impl Into<Vec<String>>) {
        self.rows.push((BOLD, cells.into()));
    }

    pub fn render(&self, as_markdown: bool) -> String {
        if as_markdown { self.markdown() } else { self.aligned() }
    }

    fn aligned(&self) -> String {
        let mut table = bare(self.rows.iter().map(|(_, cells)| cells));
        for (column, width) in table.column_iter_mut().zip(&self.widths) {
            let is_name = column.index == 0;
            let padding = if is_name { 0 } else { 2 };
            let least = Width::Fixed(width.saturating_add(padding));
            column.set_padding((padding, 0)).set_constraint(ColumnConstraint::LowerBoundary(least));
            column.set_cell_alignment(if is_name { Left } else { Right });
        }
        let styled = |(line, (style, _)): (String, &(Style, _))| {
            format!("{style}{}{style:#}\n", line.trim_end())
        };
        table.lines().zip(&self.rows).map(styled).collect()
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

fn bare<'a>(rows: impl Iterator<Item = &'a Vec<String>>) -> comfy_table::Table {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING);
    table.add_rows(rows.map(|cells| cells.iter().map(|cell| printable(cell))));
    table
}
