//! A world's own spells, and scripts that take part in magic.

use crate::*;

/// The examples of one language in the manual.
fn examples(language: &str) -> String {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/magic.md")).unwrap();
    manual.split("```").filter_map(|block| block.strip_prefix(language)).collect()
}

#[test]
fn the_manuals_spells_work() {
    let mut lab = Lab::with(&[("rules/spells.toml", &examples("toml")), ("scripts/spells.luau", &examples("luau"))]);
    let (ana, dummy) = (lab.ana, lab.mob(DUMMY, 1));
    lab.cast("barkskin");
    assert_eq!((lab.adjustment(ana, "ac"), lab.ticks(ana, "barkskin")), (-30, Some(20)));
    lab.until(|lab| lab.cast("cancellation").contains("The barkskin spell wears off."));
    assert_says(&lab.cast("hex dummy"), "Your hex, of level 40, takes hold.");
    assert_eq!((lab.adjustment(dummy, "dex"), lab.ticks(dummy, "hexed")), (-2, Some(5)));
    lab.release("remove curse", 29, dummy);
    assert!(lab.effect(dummy, "hexed").is_some());
    lab.release("remove curse", 30, dummy);
    assert!(lab.effect(dummy, "hexed").is_none());
    assert_eq!(lab.vitals(ana).opponent, Some(dummy));
}

#[test]
fn a_script_can_refuse_a_casting_or_a_use_and_change_a_spells_power() {
    let script = r#"
        behaviour { name = "font", role = "room", attach = { rooms = { 1 } }, poll = {
            cast = function(_, action, result)
                if action.details.spell == "armor" then result:refuse("The font forbids it.") end
                result.potency *= 2
            end,
            use = function(_, _, result) result:refuse("Not here.") end,
        } }"#;
    let mut lab = Lab::with(&[("scripts/font.luau", script)]);
    let (ana, potion) = (lab.ana, lab.item(6, lab.ana));
    assert_eq!((lab.cast("armor").trim(), lab.vitals(ana).mana), ("The font forbids it.", 200));
    lab.cast("fly");
    assert_eq!(lab.ticks(ana, "fly"), Some(83));
    assert_eq!((lab.send("quaff potion").trim(), lab.world().exists(potion)), ("Not here.", true));
}

#[test]
fn a_faulty_spell_is_refused_with_its_cause() {
    let faults = [
        ("{ damge = {} }", "`damage`"),
        ("{ heal = 'dice(levle, 8)' }", "`level`"),
        ("{ heal = 'target.has.flyng' }", "`flying`"),
        ("{ damage = { harm = 'fier' } }", "`fire`"),
        ("{ element = { harm = 'holy' } }", "not acid"),
        ("{ effect = { stats = { dx = 1 } } }", "`dex`"),
        ("{ effect = { name = 'nowhere' } }", "the effect `nowhere`"),
        ("{ handler = 'nowhere' }", "the handler `nowhere`"),
        ("{ spell = { name = 'dodge' } }", "of a spell"),
        ("{ each = { steps = [{ spell = { name = 'zot' } }] } }", "lead back"),
        ("{ create = {} }", "neither"),
        ("", "at least one step"),
    ];
    let mut lab = Lab::new();
    for (step, cause) in faults {
        lab.stage.write("rules/zot.toml", &format!("[skill.zot]\nspell.steps = [{step}]"));
        assert_says(&lab.stage.control(runehold_session::Control::Reload).unwrap_err(), cause);
    }
}
