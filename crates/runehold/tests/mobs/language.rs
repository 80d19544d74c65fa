//! Control flow, variables, faults and limits.

use crate::yard::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runehold::Sources;
use runehold_formats::Source;
use runehold_game::mobprog::compile;
use runehold_world::template::Sort;

/// `T` and `F` stand for checks, `;` for a new line, and a digit for a line that echoes it.
fn flow(code: &str) -> String {
    let line = |line: &str| match line.trim() {
        digit if digit.parse::<u8>().is_ok() => format!("mob echo {digit}\n"),
        line => format!("{}\n", line.replace(" T", " ispc $n").replace(" F", " isnpc $n")),
    };
    let code: String = code.split(';').map(line).collect();
    assert_eq!(compile(&code).faults, [], "{code}");
    Yard::with_code(&code).go().replace('\n', "")
}

#[test]
fn conditions_nest_and_fold_from_the_left() {
    let cases = [
        ("if T; 1; else; 2; endif; 3", "13"),
        ("if F; if T; 1; else; 2; endif; else; 3; endif", "3"),
        ("if T; or T; and F; 1; else; 2; endif", "2"),
        ("if F; and F; or T; 1; endif", "1"),
        ("if F; end; endif; 1; * remark; ; if T; break; endif; 2", "1"),
    ];
    cases.into_iter().for_each(|(code, expected)| assert_eq!(flow(code), expected, "{code}"));
}

#[test]
fn the_slips_of_real_areas_are_tolerated() {
    let cases = [
        ("if T; 1; if F; 2", "1"),
        ("1; endif; 2", "12"),
        ("IF T; 1; End If; 2", "12"),
        ("if F; 1; else if T; 2; else; 3; endif; 4", "24"),
        ("if T; 1; else if T; 2; else; 3; endif; 4", "14"),
        ("if F; if T; 1; else if T; 2; endif; endif; 3; endif; 4", "4"),
    ];
    cases.into_iter().for_each(|(code, expected)| assert_eq!(flow(code), expected, "{code}"));
}

#[test]
fn every_variable_stands_for_its_own() {
    let code = "mob remember rat\nmob echo - $i $I $j $k $l\nmob echo $n $N $e $m $s\nmob echo $t $T $E $M $S\nmob echo $r $R $J $K $L\n\
        mob echo $q $Q $X $Y $Z\nmob echo - $o $O $p $P $$ $5 $";
    let mut yard = Yard::with_progs(&[("act", "gives", code)]);
    let (who, rat) = (yard.who, yard.mob(RAT, 1));
    yard.vitals(who).silver = 1;
    yard.does("give 1 silver rat");
    let apple = yard.item(APPLE, who);
    assert_eq!(yard.does("give apple rat").lines().count(), 1, "a gift sets off no act trigger");
    assert_eq!(yard.world().location(apple), Some(rat));
    yard.vitals(who).silver = 1;
    let expected = "- porter the porter he him his\nAna Ana she her her\nRat a grey rat she her her\nAna Ana she her her\n\
        Rat a grey rat she her her\n- something something something something $ $5 $\n";
    assert_eq!(yard.does("give 1 silver rat").split_once('\n').unwrap().1, expected);
}

#[test]
fn a_variable_picks_the_very_one_and_not_a_namesake() {
    let mut yard = Yard::with_code("mob transfer $n 3");
    let (_, namesake) = yard.guest("Anabel", 1, 1);
    yard.go();
    assert!(yard.is_in(yard.who, 3) && yard.is_in(namesake, 1));
}

#[test]
fn names_are_never_expanded_or_run() {
    let mut yard = Yard::with_progs(&[("give", "all", "mob echo Got $O\nsay $O\n$o\nmob force $n $o")]);
    let who = yard.who;
    let apple = yard.item(APPLE, who);
    let sheet = yard.world_mut().sheet_mut(apple).unwrap();
    (sheet.name, sheet.keywords) = ("$n $I".into(), "north apple".into());
    assert!(yard.does("give apple porter").ends_with("Got $n $I\nThe porter says '$n $I'\n"));
    assert!(yard.is_in(yard.porter, 1) && yard.is_in(who, 1));
}

#[test]
fn nobody_but_a_mobprog_uses_mob_and_nothing_forced_has_rank() {
    let mut yard = Yard::with_code("mob force $n mob mload 2\nmob force $n goto 3\ngoto 3\nmob force $n quit");
    yard.promote();
    assert_eq!(yard.does("mob mload 2"), "Only a mobprog can use 'mob'.\n");
    let porter = yard.porter;
    yard.game_mut().compel(porter, "mob mload 2");
    yard.go();
    assert!(yard.all(Sort::Mob, RAT).is_empty() && yard.is_in(yard.who, 1) && yard.is_in(porter, 1));
}

#[test]
fn a_fault_is_reported_once_and_stops_only_its_own_mobprog() {
    let faulty =
        "mob echo One\nmob mload 99\nmob ehco x\nmob echo Two\nif ispcc $n\nelse\nmob echo No\nendif\nmob echo No";
    let mut yard = Yard::with_progs(&[("speech", "go", faulty), ("speech", "ping", "mob echo Pong")]);
    (0..9).for_each(|_| assert_eq!(yard.go(), "One\nTwo\n"));
    assert!(yard.does("say ping").ends_with("Pong\n"));
    let faults = yard.faults();
    assert!(
        faults.len() == 3
            && faults[0].starts_with("mobprog 1, areas/a.toml:")
            && faults[0].ends_with("there is no mob 99"),
        "{faults:?}"
    );
}

#[test]
fn a_looping_mobprog_is_stopped_and_reported_once() {
    let wide = "mob call 1\n".repeat(100);
    for (code, reports) in [("mob call 1", 1), ("mob force $n say go", 1), (wide.as_str(), 2)] {
        let mut yard = Yard::with_progs(&[("speech", "go", code), ("speech", "ping", "mob echo Pong")]);
        (0..3).for_each(|_| drop(yard.go()));
        assert_eq!(yard.faults().len(), reports, "{code}");
        assert!(yard.does("say ping").ends_with("Pong\n"));
    }
}

#[test]
fn loading_stops_at_a_limit() {
    let mut yard = Yard::with_code(&"mob at 3 mob mload 2\nmob oload 2\n".repeat(1001));
    yard.go();
    assert_eq!((yard.all(Sort::Mob, RAT).len(), yard.all(Sort::Item, APPLE).len()), (1000, 1000));
    assert_eq!(yard.faults().len(), 2);
}

#[test]
fn loading_reports_each_fault_at_its_line_of_the_file() {
    const AREA: &str = "#ROOMS\n#1\nCell~\n~\n0 0 0\nS\n#0\n#MOBPROGS\n#7\n\nif ispcc $n\n\n  mob ehco hi\nendif\nmob at 9 mob cast zzz\nif level $n\n~\n#0\n#$\n";
    let sources = Sources::open(Source::Embedded(const { &[("areas/cell.are", AREA.as_bytes())] }), &[]).unwrap();
    let diagnostics = sources.load().unwrap().diagnostics;
    let found = diagnostics
        .iter()
        .filter(|one| one.message.starts_with("mobprog"))
        .map(|one| format!("{}:{} {}", one.file, one.line, one.message));
    let expected = [
        "areas/cell.are:11 mobprog 7: there is no check `ispcc`; did you mean `ispc`?",
        "areas/cell.are:13 mobprog 7: there is no mob command `ehco`; did you mean `echo`?",
        "areas/cell.are:15 mobprog 7: there is no room 9",
        "areas/cell.are:15 mobprog 7: there is no spell `zzz`",
        "areas/cell.are:16 mobprog 7: this check is never true: write it like `if level $n > 2`",
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() }
}

const COMMAND: &str = "(mob (asound|zecho|kill|assist|junk|echoat|echoaround|mload|oload|purge|goto|at|g?transfer|otransfer|[gv]?force|cast|\
    damage|remember|forget|delay|call|flee|remove)|say|north|kill|give|drop|follow)";
const CHECK: &str =
    "(if|or|and|else if) (rand|mobhere|objexists|order|ispc|hastarget|carries|pos|class|hpcnt|money|objval4|grpsize)";
const WORD: &str = "( (\\$[inqrot]|all|self|rat|go|apple|fireball|teleport|kill|[0-5]|100|-1|2147483647|==|>|é))";

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn any_text_compiles(code in "((if|else|end|endif|or|mob|mp|at|force|rand|level|[ $(')=!<\n\r*]|[0-9]{1,30}|\\PC) ?){0,40}") {
        let lines = code.trim_start().lines().count();
        prop_assert!(compile(&code).faults.iter().all(|fault| (1..=lines).contains(&fault.line)));
    }
}

proptest! {
    #![proptest_config(config(80))]

    #[test]
    fn any_mobprog_runs_to_an_end_and_leaves_the_world_sound(
        code in proptest::string::string_regex(&format!("(({COMMAND}{WORD}{{1,3}} ){{1,2}}\n|{COMMAND}{WORD}{{0,3}}\n|{CHECK}{WORD}{{1,3}}\n|else\n|endif\n){{1,14}}")).unwrap(),
    ) {
        let triggers = [("speech", "go"), ("act", "a"), ("random", "50"), ("fight", "100"), ("death", "100"), ("grall", "100"), ("exall", "0")];
        let mut yard = Yard::with_progs(&triggers.map(|(trigger, phrase)| (trigger, phrase, code.as_str())));
        yard.mob(RAT, 1);
        ["say go", "kill porter", "north"].into_iter().for_each(|line| drop(yard.does(line)));
        yard.advance(BEAT);
        let porter = yard.porter;
        runehold_game::combat::slay(yard.game_mut(), None, porter).ok();
        prop_assert_eq!(yard.world().audit(), Vec::<String>::new());
    }
}

#[test]
fn commands_cannot_be_wrapped_without_end() {
    let faults = compile(&("mob at 1 ".repeat(100_000) + "say hello")).faults;
    assert_eq!(faults[0].message, "commands are wrapped more than 8 deep");
    assert_eq!(Yard::with_code(&("if ispc $n\n".repeat(5000) + "mob echo Deep")).go(), "Deep\n");
}

#[test]
fn the_manuals_examples_work() {
    let example = |page: &'static str| page.split("```").nth(1).unwrap().trim_start_matches("toml");
    let page = |name| {
        &*std::fs::read_to_string(format!("{}/../../docs/{name}.md", env!("CARGO_MANIFEST_DIR"))).unwrap().leak()
    };
    let area = format!("version = 1\n{}", example(page("mobprogs")));
    let mut yard = Yard::with_files(
        "special = 'spec_hedge_witch'",
        &[("areas/b.toml", &area), ("rules/b.toml", example(page("mobs")))],
    );
    yard.mob(100, 2);
    assert!(yard.does("north").ends_with("The porter touches its cap.\n"));
    yard.until(24 * 15, |_, news| news.contains("Midnight"));
}
