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
