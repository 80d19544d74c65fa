//! A table as lines of text: a grid where there is room, and labelled records where there is not.

use crate::{Align, Table};
use runehold_text::Text;

const GUTTER: usize = 2;
/// With less room than this for the last column to wrap in, rows become records.
const NARROWEST_COLUMN: usize = 16;

impl Table {
    /// Lines that fit in `width` columns, if that is known. Nothing is cropped.
    pub fn layout(&self, width: Option<usize>) -> Text {
        let labels: Vec<Text> = self.columns.iter().map(|column| Text::plain(&column.label)).collect();
        let rows: Vec<&[Text]> =
            self.headed.then_some(&labels).into_iter().chain(&self.rows).map(Vec::as_slice).collect();
        let widths = column_widths(&rows);
        let before_last: usize = widths.iter().rev().skip(1).map(|width| width + GUTTER).sum();
        let Some(width) = width.filter(|&width| before_last + widths.last().unwrap_or(&0) > width) else {
            return self.grid(&rows, &widths);
        };
        if self.is_word_list() {
            let words: Vec<Text> = self.words().cloned().collect();
            let across = (width + GUTTER) / (widths.iter().max().unwrap_or(&0) + GUTTER);
            let rows: Vec<&[Text]> = words.chunks(across.max(1)).collect();
            return self.grid(&rows, &column_widths(&rows));
        }
        let mut text = Text::new();
        let room = width.saturating_sub(before_last);
        if room >= NARROWEST_COLUMN {
            let (last, widths) = (widths.len() - 1, [&widths[..widths.len() - 1], &[room]].concat());
            for row in rows {
                let mut row = row.to_vec();
                if let Some(cell) = row.get_mut(last) {
                    *cell = hang(cell, room, before_last);
                }
                text.append(&self.grid(&[&row], &widths));
            }
        } else {
            for record in self.rows.iter().map(|row| self.record(row)) {
                text.append(&hang(&record, width.saturating_sub(GUTTER), GUTTER)).end_line();
            }
        }
        text
    }

    /// For listening: one line to a row, with each cell after its label. A list of words is one line.
    pub fn records(&self) -> Text {
        let mut text = Text::new();
        if self.is_word_list() {
            text.append(&list(self.words().map(|word| ("", word)))).end_line();
        } else {
            self.rows.iter().for_each(|row| _ = text.append(&self.record(row)).end_line());
        }
        text
    }

    fn is_word_list(&self) -> bool {
        self.columns.iter().all(|column| column.label.is_empty())
    }

    fn words(&self) -> impl Iterator<Item = &Text> {
        self.rows.iter().flatten().filter(|word| !word.is_empty())
    }

    fn record(&self, row: &[Text]) -> Text {
        let labels = self.columns.iter().map(|column| column.label.as_str()).chain(std::iter::repeat(""));
        list(labels.zip(row).filter(|(_, cell)| !cell.is_empty()))
    }

    /// No line ends in spaces.
    fn grid(&self, rows: &[&[Text]], widths: &[usize]) -> Text {
        let mut text = Text::new();
        for row in rows {
            // Spaces are owed until a cell follows them.
            let mut owed = 0;
            for (index, (cell, width)) in row.iter().zip(widths).enumerate() {
                let spare = width.saturating_sub(cell.width());
                let to_the_right = self.columns.get(index).is_some_and(|column| column.align == Align::Right);
                let (before, after) = if to_the_right { (spare, 0) } else { (0, spare) };
                owed += before;
                if !cell.is_empty() {
                    text.push_spaces(std::mem::take(&mut owed)).append(cell);
                }
                owed += after + GUTTER;
            }
            text.push("\n");
        }
        text
    }
}

fn column_widths(rows: &[&[Text]]) -> Vec<usize> {
    let mut widths = vec![0; rows.iter().map(|row| row.len()).max().unwrap_or(0)];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(*row) {
            *width = cell.width().max(*width);
        }
    }
    widths
}

fn list<'a>(cells: impl Iterator<Item = (&'a str, &'a Text)>) -> Text {
    let mut text = Text::new();
    for (index, (label, cell)) in cells.enumerate() {
        text.push(if index > 0 { ", " } else { "" }).push(label).push(if label.is_empty() { "" } else { ": " });
        text.append(cell);
    }
    text
}

/// Wraps to `width`, and indents each line after the first.
fn hang(text: &Text, width: usize, indent: usize) -> Text {
    let (mut hung, new_line) = (Text::new(), format!("\n{:indent$}", ""));
    for (ink, run) in text.wrap(width).spans() {
        hung.set_ink(ink).push(&run.replace('\n', &new_line));
    }
    hung
}
