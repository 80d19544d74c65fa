use super::*;
use crate::telnet::Telnet;
use crate::tests::{legible, prompt, prose, secret};
use runehold_session::Colours;
use runehold_text::Ink;

const PAGER: &str = "[Hit Return to continue] (q to stop) <GA>";

fn screen(display: Display) -> Screen {
    let mut screen =
        Screen { display, ..Screen::new(Box::new(Telnet::new(100, encoding_rs::UTF_8)), Abilities::default()) };
    seen(&mut screen, &[]);
    screen
}

fn seen(screen: &mut Screen, batch: &[Message]) -> String {
    batch.iter().for_each(|message| screen.show(message));
    screen.settle();
    legible(&std::mem::take(screen.wire.output()))
}

/// What goes to the world, and what is shown.
fn enter(screen: &mut Screen, line: &str) -> (Option<String>, String) {
    screen.entered();
    (screen.command(line.into()), seen(screen, &[]))
}

fn paging() -> Screen {
    let mut screen = screen(Display { page_lines: 2, ..Display::default() });
    let batch = [prose(Kind::Reply, "1"), prose(Kind::Reply, "2\n3\n\n5\n"), prompt("old> ")];
    assert_eq!(seen(&mut screen, &batch), format!("1\r\n2\r\n{PAGER}"));
    screen
}

#[test]
fn output_never_joins_a_prompt() {
    let mut screen = screen(Display::default());
    assert_eq!(
        seen(&mut screen, &[prompt("> "), prose(Kind::Event, "Rain."), prompt("> ")]),
        "> <GA>\r\nRain.\r\n> <GA>"
    );
    enter(&mut screen, "look");
    assert_eq!(
        seen(&mut screen, &[prose(Kind::Room, "Hall\n"), prompt(""), prose(Kind::Event, "Sun.")]),
        "Hall\r\n<GA>Sun.\r\n"
    );
}

#[test]
fn a_blank_line_comes_before_a_prompt_unless_compact() {
    let mut screen = screen(Display { compact: false, ..Display::default() });
    assert_eq!(seen(&mut screen, &[prose(Kind::Reply, "Ok."), prompt("> ")]), "Ok.\r\n\r\n> <GA>");
}

#[test]
fn a_secret_is_hidden_until_it_is_entered() {
    let mut screen = screen(Display::default());
    assert_eq!(seen(&mut screen, &[secret("Password: ")]), "<WILL 1>Password: <GA>");
    assert_eq!(enter(&mut screen, "swordfish").1, "\r\n<WONT 1>");
    let typed_ahead = [secret("Again: "), prose(Kind::Reply, "Welcome."), prompt("> ")];
    assert_eq!(seen(&mut screen, &typed_ahead), "<WILL 1>Again: <GA>\r\nWelcome.\r\n<WONT 1>> <GA>");
}

#[test]
fn colour_follows_the_palette_and_ends_with_each_line() {
    let message = [prose(Kind::Room, "{sa\nb{tc{Rd")];
    let display = Display { palette: vec![(b's', Ink::Indexed(6))], ..Display::default() };
    let expected = "\x1b[0;36ma\x1b[0m\r\n\x1b[0;36mb\x1b[0mc\x1b[1;31md\x1b[0m\r\n";
    assert_eq!(seen(&mut screen(display.clone()), &message), expected);
    assert_eq!(
        seen(&mut screen(Display { colour: false, ..display }), &message),
        message[0].plain().replace('\n', "\r\n")
    );
}

#[test]
fn colours_are_reduced_to_the_depth() {
    for (depth, markup, code) in [
        (Colours::Sixteen, "{[#ff5050]a", "1;31"),
        (Colours::Sixteen, "{[22]a", "0;32"),
        (Colours::Sixteen, "{[#101010]a", "1;30"),
        (Colours::Indexed, "{[#ff8700]a", "0;38;5;208"),
        (Colours::Rgb, "{[#ff8700]a", "0;38;2;255;135;0"),
    ] {
        let mut screen = screen(Display::default());
        screen.abilities.colours = depth;
        assert_eq!(seen(&mut screen, &[prose(Kind::Reply, markup)]), format!("\x1b[{code}ma\x1b[0m\r\n"));
    }
}

#[test]
fn only_prose_is_wrapped_and_only_to_a_known_width() {
    let words = "a line of more than twenty columns";
    let data = Body::Data { package: "Core.Ping".into(), json: String::new() };
    let batch = [Body::Prose(Text::plain(words)), data, Body::Block(Text::plain(words))];
    let batch = batch.map(|body| Message { kind: Kind::Reply, body });
    let mut screen = screen(Display::default());
    assert_eq!(seen(&mut screen, &batch), format!("{words}\r\n{words}\r\n"));
    screen.receive(&mut &b"\xff\xfa\x1f\0\x14\0\x18\xff\xf0"[..]);
    assert_eq!(seen(&mut screen, &batch), format!("a line of more than\r\ntwenty columns\r\n{words}\r\n"));
}

#[test]
fn a_reply_that_fits_is_not_paged() {
    let mut screen = screen(Display { page_lines: 2, ..Display::default() });
    let batch = [prose(Kind::Room, "a\nb\nc"), prose(Kind::Reply, "1\n2"), prompt("")];
    for _ in 0..2 {
        assert_eq!(seen(&mut screen, &batch), "a\r\nb\r\nc\r\n1\r\n2\r\n<GA>");
    }
}

#[test]
fn enter_turns_pages_until_the_latest_prompt() {
    let mut screen = paging();
    let news = [prose(Kind::Channel, "News."), prose(Kind::Reply, "Saved."), prompt("new> ")];
    assert_eq!(seen(&mut screen, &news), format!("\r\nNews.\r\nSaved.\r\n{PAGER}"));
    assert_eq!(enter(&mut screen, ""), (None, format!("3\r\n\r\n{PAGER}")));
    assert_eq!(enter(&mut screen, ""), (None, "5\r\nnew> <GA>".into()));
    assert_eq!(enter(&mut screen, ""), (Some(String::new()), String::new()));
}

#[test]
fn any_other_line_drops_the_rest() {
    assert_eq!(enter(&mut paging(), "Q"), (None, "old> <GA>".into()));
    let mut screen = paging();
    assert_eq!(enter(&mut screen, "quaff"), (Some("quaff".into()), String::new()));
    assert_eq!(seen(&mut screen, &[prose(Kind::Reply, "a\nb\nc"), prompt("> ")]), format!("a\r\nb\r\n{PAGER}"));
}

#[test]
fn a_secret_prompt_or_a_close_shows_the_rest() {
    assert_eq!(seen(&mut paging(), &[secret("? ")]), "\r\n3\r\n\r\n5\r\n<WILL 1>? <GA>");
    let mut screen = paging();
    screen.close();
    assert_eq!(seen(&mut screen, &[]), "\r\n3\r\n\r\n5\r\n");
}
