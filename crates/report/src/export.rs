//! Tables as CSV, HTML and Markdown, in which users' text stays text.

use html_escape::encode_text;

use crate::{Cell, Column, Format, Shown, Table};

impl Table {
    /// The columns that CSV and JSON have.
    pub fn data_columns(&self) -> impl Iterator<Item = &Column> {
        self.columns
            .iter()
            .filter(|column| !matches!(column.shown, Shown::Page | Shown::Bars) && !column.is_only_controls())
    }

    fn published_columns(&self) -> Vec<&Column> {
        let is_published = |column: &&Column| {
            !matches!(column.shown, Shown::Data | Shown::Bars) && !column.is_only_controls()
        };
        self.columns.iter().filter(is_published).collect()
    }

    /// The given rows at full precision.
    pub fn to_csv(&self, rows: &[usize]) -> String {
        let columns: Vec<&Column> = self.data_columns().collect();
        let mut writer = csv::Writer::from_writer(Vec::new());
        let mut write = |record: Vec<String>| writer.write_record(record).expect("writing to memory");
        write(columns.iter().map(|column| defuse(column.name.clone())).collect());
        for &row in rows {
            let field = |column: &&Column| match &column.cells[row] {
                Cell::Number(value) | Cell::Worded(value, _) => value.to_string(),
                Cell::Flag(value) => value.to_string(),
                _ => defuse(column.display(row)),
            };
            write(columns.iter().map(field).collect());
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }

    /// The given rows as they read on the page. `source` says what they are of, or is empty.
    pub fn to_html(&self, rows: &[usize], source: &str) -> String {
        let columns = self.published_columns();
        let line = |tag: &str, text: &dyn Fn(&Column) -> String| {
            let cell = |column: &&Column| {
                let align = if column.format == Format::Text { "left" } else { "right" };
                format!("<{tag} style=\"text-align:{align}\">{}</{tag}>", encode_text(&text(column)))
            };
            format!("<tr>{}</tr>\n", columns.iter().map(cell).collect::<String>())
        };
        let head = line("th", &|column| column.title.clone());
        let body: String = rows.iter().map(|&row| line("td", &|column| column.published(row))).collect();
        let title =
            [self.title.as_str(), source].map(encode_text).join(if source.is_empty() { "" } else { "<br>" });
        format!(
            "<table>\n<caption>{title}</caption>\n<thead>\n{head}</thead>\n<tbody>\n{body}</tbody>\n</table>\n"
        )
    }

    pub fn to_markdown(&self, rows: &[usize], source: &str) -> String {
        let columns = self.published_columns();
        let line = |text: &dyn Fn(&Column) -> String| {
            format!("| {} |\n", columns.iter().map(|column| text(column)).collect::<Vec<_>>().join(" | "))
        };
        let head = line(&|column| escape_markdown(&column.title));
        let rule = line(&|column| if column.format == Format::Text { "---" } else { "---:" }.to_owned());
        let body: String =
            rows.iter().map(|&row| line(&|column| escape_markdown(&column.display(row)))).collect();
        let source =
            if source.is_empty() { String::new() } else { format!("\n*{}*\n", escape_markdown(source)) };
        head + &rule + &body + &source
    }
}

impl Column {
    fn is_only_controls(&self) -> bool {
        let mut filled = self.cells.iter().filter(|cell| **cell != Cell::Empty).peekable();
        filled.peek().is_some() && filled.all(|cell| matches!(cell, Cell::Controls(_)))
    }

    /// A copied table may be pasted into a spreadsheet as well as into an article.
    fn published(&self, row: usize) -> String {
        if self.cells[row].number().is_some() { self.display(row) } else { defuse(self.display(row)) }
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. The importer takes it off again.
fn defuse(text: String) -> String {
    if text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}")
    } else {
        text
    }
}

fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if "\\`*_[]<>|&~".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> Table {
        Table::of("t", "A & B", [("=1+1", -1.25), ("<b>|x", 2.0)])
            .column(Column::team(), |row| Cell::team(row.0))
            .column(Column::new("rating", "Rating", Format::Signed(0), ""), |row| row.1)
            .column(Column::data("hidden"), |_| true)
            .build()
    }

    #[test]
    fn csv_keeps_precision_and_runs_no_formula() {
        assert_eq!(table().to_csv(&[0, 1]), "team,rating,hidden\n'=1+1,-1.25,true\n<b>|x,2,true\n");
    }

    #[test]
    fn a_copy_says_what_it_is_of() {
        assert!(
            table().to_html(&[], "<What if>").contains("<caption>A &amp; B<br>&lt;What if&gt;</caption>")
        );
        assert!(table().to_markdown(&[], "<What if>").ends_with("|\n\n*\\<What if\\>*\n"));
    }

    #[test]
    fn html_and_markdown_escape_names() {
        assert!(table().to_html(&[1], "").contains("<td style=\"text-align:left\">&lt;b&gt;|x</td>"));
        assert_eq!(
            table().to_markdown(&[1], ""),
            "| Team | Rating |\n| --- | ---: |\n| \\<b\\>\\|x | +2 |\n"
        );
    }
}
