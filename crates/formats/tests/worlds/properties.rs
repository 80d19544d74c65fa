//! Whatever is done to a file, loading ends, and what it reports and keeps is sound.

use crate::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use runehold_formats::rom::tables::ITEM_TYPES;
use runehold_formats::rom::{ItemValue, item_values, set_item_values};
use runehold_formats::write_area;
use runehold_world::ItemTemplate;

const SPLINTERS: &[&str] = &[
    "",
    "~",
    "#",
    "\n",
    "\r",
    " ",
    "'",
    "\"",
    "-",
    "|",
    "0",
    "-1",
    "S",
    "é",
    "\0",
    "\x1b",
    "*",
    "$",
    "[[",
    "=",
    "\"\"\"",
    "\n#0\n",
    "\n#100\n",
    "\n#ROOMS\n",
    "\n#AREA\n",
    "2147483647",
    "-2147483648",
    "99999999999999999999",
    "zzzz",
    "\u{a0}",
];

fn edits() -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    prop::collection::vec((any::<Index>(), prop_oneof![4 => 0..4_usize, 1 => 0..80_usize], select(SPLINTERS)), 1..8)
}

fn assert_sound(name: &str, text: &str, edits: Vec<(Index, usize, &str)>) -> LoadedWorld {
    let mut bytes = text.as_bytes().to_vec();
    for (place, length, splinter) in edits {
        let start = place.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + length), splinter.bytes());
    }
    let world = world(&[(name, bytes)]);
    for found in &world.diagnostics {
        assert!(!found.to_string().contains(|letter: char| letter.is_control() && letter != '\n'), "{found:?}");
        assert!(found.line > 0 || found.file != name, "{found}");
    }
    world
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_rom_area_loads_and_converts(edits in edits()) {
        native::assert_round_trip(&assert_sound("areas/mill.are", MILL, edits));
    }

    #[test]
    fn a_damaged_merc_or_envy_area_loads_and_converts(edits in edits(), text in select(&[dialects::MERC, dialects::ENVY][..])) {
        native::assert_round_trip(&assert_sound("areas/mill.are", text, edits));
    }

    #[test]
    fn a_damaged_native_area_loads(edits in edits()) {
        static TEXT: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| write_area(&area(MILL).content.areas()[0]).unwrap());
        assert_sound("areas/mill.toml", &TEXT, edits);
    }

    #[test]
    fn no_item_value_is_lost(item_type in 1..35_i64, numbers in prop::array::uniform5(prop_oneof![0..40_i64, 1000..i64::MAX])) {
        let mut item = ItemTemplate { r#type: ITEM_TYPES.name(item_type), ..ItemTemplate::default() };
        set_item_values(&mut item, numbers.map(ItemValue::Number));
        let values = item_values(&item);
        for (value, number) in values.into_iter().zip(numbers) {
            prop_assert!(matches!(value, ItemValue::Name(_)) || value == ItemValue::Number(number));
        }
        let mut again = ItemTemplate { r#type: item.r#type, ..ItemTemplate::default() };
        set_item_values(&mut again, values);
        prop_assert_eq!(again, item);
    }
}
