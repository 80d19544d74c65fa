//! Prose that was broken into lines by hand, on other widths.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runehold_text::Text;

const ROOM: &str = "{sThe Mill{x
  {SA great wheel turns slowly in the race, and throws its spray across the old
boards of the floor.  Sacks of flour stand against the wall that faces the
Green, and a ladder leads up.{x

[Exits: north up]
A miller stands here, white from head to foot, and counts his many sacks again.
A cat sleeps here.";

#[test]
fn a_paragraph_is_filled_again_and_a_list_is_not() {
    let expected = "The Mill
  A great wheel turns slowly in the race, and throws its
spray across the old boards of the floor.  Sacks of flour
stand against the wall that faces the Green, and a ladder
leads up.

[Exits: north up]
A miller stands here, white from head to foot, and counts
his many sacks again.
A cat sleeps here.";
    assert_eq!(Text::markup(ROOM).reflow(60).as_str(), expected);
}

#[test]
fn text_that_fits_keeps_its_authors_lines() {
    let room = Text::markup(ROOM);
    assert_eq!(*room.reflow(80), room);
    assert_eq!(room.unfold().as_str().lines().count(), 6);
}

#[test]
fn drawings_and_columns_keep_their_lines() {
    let sign = Text::plain(
        "mill ------- village green ------- old smithy\n  |               |                    |\n\
         ford ------- water meadows ------- hollow oak",
    );
    assert_eq!(*sign.reflow(30), sign);
    let columns = Text::plain("north      south      east       west       up\ndown       look       quit");
    assert_eq!(*columns.unfold(), columns);
}

#[test]
fn a_finished_line_is_not_joined_to_a_record_in_small_letters() {
    let score =
        Text::plain("Hit points 20/20, mana 100/100, moves 100/100. You are standing.\nstrength 16, wisdom 13.");
    assert_eq!(*score.unfold(), score);
}

#[test]
fn wide_characters_are_joined_with_no_space() {
    let line = "山".repeat(36);
    assert_eq!(Text::plain(&format!("{line}\n川。")).unfold().as_str(), format!("{line}川。"));
}

#[test]
fn a_listener_is_spared_drawings() {
    let banner = Text::markup("+-----+\n{r=====Runehold====={x\n /\\ \n\nWait... a well-kept door.\n───");
    assert_eq!(banner.without_drawings().as_str(), " Runehold \n\nWait... a well-kept door.\n");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_letter_is_lost_or_changes_colour(markup in r"(word |Word,|山|\{r|\{x|--|─| |\n|a long run of words ){0,80}", columns in 1..90usize) {
        let letters = |text: &Text| -> Vec<_> {
            text.spans().flat_map(|(ink, run)| run.matches(char::is_alphabetic).map(move |one| (ink, one.to_owned()))).collect()
        };
        let text = Text::markup(&markup);
        for changed in [text.reflow(columns), text.unfold(), text.without_drawings()] {
            prop_assert_eq!(letters(&changed), letters(&text));
        }
    }
}
