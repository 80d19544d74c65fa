//! Markup, styled text and wrapping, through the public interface.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runehold_text::{Ink, Text, escape, strip};

const RED: Ink = Ink::Indexed(1);
const GREEN: Ink = Ink::Indexed(2);

fn spans(text: &Text) -> Vec<(Ink, &str)> {
    text.spans().collect()
}

fn letters(text: &Text) -> Vec<(Ink, char)> {
    text.spans().flat_map(|(ink, run)| run.chars().map(move |letter| (ink, letter))).collect()
}

fn wrapped(markup: &str, columns: usize) -> String {
    Text::markup(markup).wrap(columns).as_str().to_owned()
}

#[test]
fn codes_set_colours() {
    let text = Text::markup("a{rb{Wc{[208]d{[#ff8800]e{[bright red]f{sg{xh");
    let inks: Vec<_> = text.spans().map(|(ink, _)| ink).collect();
    let (white, orange, bright_red) = (Ink::Indexed(15), Ink::Rgb(255, 136, 0), Ink::Indexed(9));
    assert_eq!(inks, [Ink::Plain, RED, white, Ink::Indexed(208), orange, bright_red, Ink::Role(b's'), Ink::Plain]);
    assert_eq!(text.as_str(), "abcdefgh");
}

#[test]
fn what_is_not_a_code_stays() {
    assert_eq!(strip("{{ {- a{/b{*"), "{ ~ a\nb");
    assert_eq!(strip("{ {é {[mauve] {[#12345] {[256] {"), "{ {é {[mauve] {[#12345] {[256] {");
}

#[test]
fn a_colour_ends_with_its_string() {
    let mut text = Text::new();
    text.set_ink(GREEN).push_markup("a{rb{xc{rd").push("e");
    assert_eq!(spans(&text), [(GREEN, "a"), (RED, "b"), (GREEN, "c"), (RED, "d"), (GREEN, "e")]);
}

#[test]
fn players_get_colours_and_nothing_else() {
    let mut text = Text::new();
    text.push_typed("{/{s\n\x1b{rred").push("!");
    assert_eq!(spans(&text), [(Ink::Plain, "{/{s "), (RED, "red"), (Ink::Plain, "!")]);
}

#[test]
fn a_template_never_expands_what_fills_it() {
    let mut text = Text::new();
    text.push_template("{g$n says $$5 $q$", '$', |letter, text| letter == 'n' && !text.push("$n{r").is_empty());
    assert_eq!(spans(&text), [(GREEN, "$n{r says $5 $q$")]);
}

#[test]
fn capitals_keep_colours_in_place() {
    let mut text = Text::markup("{rélan {gßa");
    text.capitalise_at(0).capitalise_at(1).capitalise_at(99);
    assert_eq!(spans(&text), [(RED, "Élan "), (GREEN, "ßa")]);
}

#[test]
fn lines_break_at_spaces() {
    assert_eq!(wrapped("one two three  four\n\n  five six", 9), "one two\nthree\nfour\n\n  five\nsix");
    assert_eq!(wrapped("exactly 9 and more", 9), "exactly 9\nand more");
    assert_eq!(wrapped("spaces   \nnext", 6), "spaces\nnext");
    assert_eq!(wrapped("an unbreakable", 5), "an\nunbre\nakabl\ne");
}

#[test]
fn width_is_in_screen_columns() {
    assert_eq!(Text::plain("火山\ncafe\u{301}s").width(), 5);
    assert_eq!(wrapped("火山が見える", 5), "火山\nが見\nえる");
    assert_eq!(wrapped("火山が。見「え」", 6), "火山\nが。見\n「え」");
    assert_eq!(wrapped("e\u{301}e\u{301}e\u{301}", 2), "e\u{301}e\u{301}\ne\u{301}");
    assert_eq!(wrapped("👩‍🔬👩‍🔬", 3), "👩‍🔬\n👩‍🔬");
}

const MARKUP: &str = "([a-z]{1,9}| {1,3}|\n|火|。|「|é|e\u{301}|👩‍🔬|\\{[rgWsx]){0,40}";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn escaped_text_reads_as_itself(plain in "[ -~火{]{0,40}") {
        prop_assert_eq!(Text::markup(&escape(&plain)), Text::plain(&plain));
    }

    #[test]
    fn any_markup_gives_clean_text(markup in "(?s)(.|[{\\[\\]#/x\x00-\x1f\u{9b}]){0,60}") {
        let text = Text::markup(&markup);
        prop_assert!(text.as_str().chars().all(|letter| letter == '\n' || !letter.is_control()));
        prop_assert_eq!(text.spans().map(|(_, run)| run).collect::<String>(), text.as_str());
        prop_assert_eq!(text.ink(), Ink::Plain);
        prop_assert!(!Text::new().push_typed(&markup).as_str().contains('\n'));
    }

    #[test]
    fn splitting_keeps_every_colour(markup in MARKUP, at in 0..200usize) {
        let whole = Text::markup(&markup);
        let mut head = whole.clone();
        let tail = head.split_off(whole.as_str().floor_char_boundary(at));
        prop_assert_eq!([letters(&head), letters(&tail)].concat(), letters(&whole));
    }

    #[test]
    fn wrapping_fits_and_changes_only_spaces(markup in MARKUP, columns in 2..30usize) {
        let text = Text::markup(&markup);
        let wrapped = text.wrap(columns);
        let visible = |text| letters(text).into_iter().filter(|(_, letter)| !letter.is_whitespace()).collect::<Vec<_>>();
        prop_assert!(wrapped.width() <= columns, "{wrapped:?}");
        prop_assert_eq!(visible(&wrapped), visible(&text));
        prop_assert_eq!(&wrapped.wrap(columns), &wrapped);
    }

    #[test]
    fn colour_never_moves_a_break(markup in MARKUP, columns in 0..30usize) {
        prop_assert_eq!(wrapped(&markup, columns), wrapped(&escape(&strip(&markup)), columns));
    }
}
