//! A table for the terminal or for Markdown: names on the left, and all else to the right.

use std::iter;

use clap::builder::styling::{AnsiColor, Style};
use comfy_table::{CellAlignment, presets};

use crate::text::{markdown, printable};

const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default();

pub struct Table {
    /// The header comes first.
    rows: Vec<(Style, Vec<String>)>,
}

impl Table {
    pub fn new(header: &[&str]) -> Self {
        Self { rows: vec![(BOLD, header.iter().copied().map(String::from).collect())] }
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
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING);
        table.add_rows(self.rows.iter().map(|(_, cells)| cells.iter().map(|it| printable(it))));
        for column in table.column_iter_mut() {
            if column.index == 0 {
                column.set_padding((0, 0));
            } else {
                column.set_padding((2, 0)).set_cell_alignment(CellAlignment::Right);
            }
        }
        let styled = |(line, (style, _)): (String, &(Style, _))| {
            format!("{style}{}{style:#}\n", line.trim_end())
        };
        table.lines().zip(&self.rows).map(styled).collect()
    }

    fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let escaped = |cells: &[String]| cells.iter().map(|cell| markdown(cell)).collect();
        let mut lines: Vec<String> = self.rows.iter().map(|row| line(escaped(&row.1))).collect();
        let rule = iter::once("---").chain(iter::repeat("---:")).map(String::from);
        lines.insert(1, line(rule.take(self.rows[0].1.len()).collect()));
        lines.concat()
    }
}
