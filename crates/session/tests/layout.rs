//! Messages as plain text.

use runehold_session::{Align, Body, Column, Kind, Message, Table};
use runehold_text::Text;

fn plain(body: Body) -> String {
    Message { kind: Kind::Reply, body }.plain()
}

#[test]
fn all_but_a_prompt_end_their_line() {
    assert_eq!(plain(Body::Prose(Text::markup("{rHello"))), "Hello\n");
    assert_eq!(plain(Body::Prose(Text::new())), "\n");
    assert_eq!(plain(Body::Block(Text::plain("a\n"))), "a\n");
    assert_eq!(plain(Body::Prompt { text: Text::plain("> "), secret: false }), "> ");
    assert_eq!(plain(Body::Data { package: "Core.Ping".into(), json: String::new() }), "");
    assert_eq!(plain(Body::Table(Table::default())), "");
}

#[test]
fn columns_line_up_by_screen_width() {
    let columns = [("Name", Align::Left), ("Lv", Align::Right), ("Note", Align::Left)];
    let rows: [&[&str]; 3] = [&["{r火山火", "5", "hot"], &["Bo", "100", ""], &["Short"]];
    let table = Table {
        columns: columns.map(|(label, align)| Column { label: label.into(), align }).into(),
        headed: true,
        rows: rows.map(|row| row.iter().map(|cell| Text::markup(cell)).collect()).into(),
    };
    assert_eq!(plain(Body::Table(table)), "Name     Lv  Note\n火山火    5  hot\nBo      100\nShort\n");
}

fn table(labels: &[&str], rows: &[&[&str]]) -> Table {
    Table {
        columns: labels.iter().map(|&label| Column { label: label.into(), align: Align::Left }).collect(),
        headed: false,
        rows: rows.iter().map(|row| row.iter().map(|cell| Text::markup(cell)).collect()).collect(),
    }
}

#[test]
fn a_table_too_wide_wraps_its_last_column_or_becomes_records() {
    let wares =
        table(&["Price", "Stock", "Item"], &[&["12 gold", "", "a lantern of beaten brass"], &["1", "4", "a pie"]]);
    assert_eq!(wares.layout(Some(37)), wares.layout(None));
    assert_eq!(
        wares.layout(Some(32)).as_str(),
        "12 gold     a lantern of beaten\n            brass\n1        4  a pie\n"
    );
    assert_eq!(
        wares.layout(Some(26)).as_str(),
        "Price: 12 gold, Item: a\n  lantern of beaten brass\nPrice: 1, Stock: 4,\n  Item: a pie\n"
    );
    assert_eq!(
        wares.records().as_str(),
        "Price: 12 gold, Item: a lantern of beaten brass\nPrice: 1, Stock: 4, Item: a pie\n"
    );
}

#[test]
fn a_list_of_words_takes_fewer_columns_or_one_line() {
    let words = table(&[""; 4], &[&["north", "south", "east", "west"], &["up", "", "", ""]]);
    assert_eq!(words.layout(Some(20)).as_str(), "north  south  east\nwest   up\n");
    assert_eq!(words.records().as_str(), "north, south, east, west, up\n");
}
