//! Prints races as the rows of a Markdown table.

use crate::race::{Race, Value};

pub struct Table<'a> {
    name: &'a str,
    /// Only the rows with this in their labels are run.
    filter: &'a str,
    /// The length of the buffer, for the races that take any.
    pub len: usize,
    has_heading: bool,
}

impl<'a> Table<'a> {
    pub fn new(name: &'a str, filter: &'a str, len: usize) -> Self {
        Self { name, filter, len, has_heading: false }
    }

    /// A cell gives nanoseconds for each element, and how many times the first column's that is.
    pub fn race<T: Value>(&mut self, race: Race<T>) {
        if !race.label.contains(self.filter) {
            return;
        }
        let (label, results) = (race.label.clone(), race.run());
        let cells = results.iter().enumerate().map(|(i, result)| {
            let [time, ratio] = [result.time, result.time / results[0].time].map(three_digits);
            let cell = match i {
                _ if result.time.is_infinite() => String::new(),
                0 => time,
                _ => format!("{time} ({ratio}×) {}", result.variant),
            };
            (result.name.as_str(), cell)
        });
        self.row(&label, &Vec::from_iter(cells));
    }

    /// Each cell comes with the name of its column.
    pub fn row(&mut self, label: &str, cells: &[(&str, String)]) {
        if !std::mem::replace(&mut self.has_heading, true) {
            let names = Vec::from_iter(cells.iter().map(|(name, _)| *name));
            println!("\n| {} | {} |", self.name, names.join(" | "));
            println!("|{}", "---|".repeat(cells.len() + 1));
        }
        let cells = Vec::from_iter(cells.iter().map(|(_, cell)| cell.trim()));
        println!("| {} | {} |", label.trim(), cells.join(" | "));
    }
}

fn three_digits(x: f64) -> String {
    format!("{x:.*}", (2.0 - x.log10().floor()).clamp(0.0, 6.0) as usize)
}
