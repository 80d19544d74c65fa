//! Whatever happens, in whatever order: nothing drifts, every effect finishes once, and the same inputs give the same game.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use runehold::Stage;
use runehold_rules::{skills, stats};
use runehold_session::{Control, SessionId};
use runehold_world::{Account, Id, Password, Span};

const FILES: &[(&str, &str)] = &[
    ("areas/yard.toml", include_str!("yard.toml")),
    ("scripts/effects.luau", include_str!("effects.luau")),
    ("rules/places.toml", "[places]\nstart = 1\nrecall = 1\nrevival = 1\n"),
];
const ITEMS: &[&str] = &["ring", "2.ring", "helm", "sword", "buckler", "bag", "all", "all.ring"];
const VERBS: &[&str] = &["wear", "wield", "remove", "drop", "get"];
const EFFECTS: &[&str] = &["vigour", "venom", "levity", "relapse", "brand"];

#[derive(Clone, Debug)]
enum Move {
    Type(String),
    Eval(String),
    Wait(u64),
    QuitAndReturn,
    Restart,
    Reload,
}

fn any_move() -> impl Strategy<Value = Move> {
    let of = |choices: &'static [&'static str]| proptest::sample::select(choices);
    prop_oneof![
        8 => (of(VERBS), of(ITEMS)).prop_map(|(verb, item)| Move::Type(format!("{verb} {item}"))),
        2 => of(&["get all corpse", "put ring bag", "get all bag", "save"]).prop_map(|line| Move::Type(line.into())),
        5 => (of(EFFECTS), 1..90).prop_map(|(name, arg)| Move::Eval(format!("ana:add_effect('{name}', {arg})"))),
        1 => (1..6).prop_map(|vnum| Move::Eval(format!("world.spawn('item', {vnum}, ana):add_effect('brand', 30)"))),
        2 => (of(&["poison", "magic"]), 0..100).prop_map(|(class, bonus)| Move::Eval(format!("ana:cure('{class}', {bonus})"))),
        1 => (-9..9).prop_map(|by| Move::Eval(format!("ana:skill('aim'):add_modifier {{ name = 'luck', amount = {by}, duration = 45 }}"))),
        2 => of(&[
            "ana:kill()",
            "ana:freeze_effects()",
            "ana:unfreeze_effects()",
            "local item = ana.contents[1] if item then item:destroy() end",
            "local item = ana.contents[1] if item then item:move(ana.location) end",
            "local fx = ana:effects()[1] if fx then fx:remove() end",
        ])
        .prop_map(|code| Move::Eval(code.into())),
        3 => (1..120_u64).prop_map(Move::Wait),
        1 => Just(Move::QuitAndReturn),
        1 => Just(Move::Restart),
        1 => Just(Move::Reload),
    ]
}

struct Play {
    stage: Stage,
    session: SessionId,
    ana: Id,
    transcript: String,
}

impl Play {
    fn begin() -> Self {
        let mut stage = Stage::with_files(FILES);
        let session = stage.player("Ana", 1, 30, None, None);
        let ana = stage.character(session);
        let account = stage.world().account(ana).unwrap().clone();
        let password = Password::Des(pwhash::unix::crypt("secret", "An").unwrap());
        stage.world_mut().set_account(Account { password, ..account });
        Self { stage, session, ana, transcript: String::new() }
    }

    fn eval(&mut self, code: &str) -> String {
        self.stage.control(Control::Eval { code: format!("local ana = world.player('Ana') {code}") }).unwrap()
    }

    fn make(&mut self, next: &Move) {
        match next {
            Move::Type(line) => drop(self.stage.send(self.session, line)),
            Move::Eval(code) => drop(self.eval(code)),
            Move::Wait(seconds) => self.stage.advance(Span::seconds(*seconds)),
            Move::QuitAndReturn => {
                self.stage.send(self.session, "quit");
                self.stage.advance(Span::seconds(20));
                self.session = self.stage.connect();
                self.stage.send(self.session, "Ana");
                self.stage.send(self.session, "secret");
            }
            Move::Restart => self.stage.restart(),
            Move::Reload => drop(self.stage.control(Control::Reload).unwrap()),
        }
        self.transcript += &self.stage.heard(self.session);
        assert_eq!(self.stage.world().audit(), [""; 0]);
    }

    /// Every stat, flag and skill, as it stands.
    fn sheet(&self) -> Vec<(String, i32)> {
        let (world, ana) = (self.stage.world(), self.ana);
        let rules = world.ruleset();
        let stats = rules.stat.keys().map(|&stat| (stat.to_string(), stats::stat(world, ana, stat)));
        let flags = rules.names.affects.iter().map(|flag| (flag.to_string(), stats::has(world, ana, flag).into()));
        let skills = rules.skill.keys().map(|&skill| (skill.to_string(), skills::modifier(world, ana, skill)));
        stats.chain(flags).chain(skills).collect()
    }
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn taking_everything_away_leaves_the_base_and_each_effect_finished_once(moves in prop::collection::vec(any_move(), 1..60)) {
        let mut play = Play::begin();
        let base = play.sheet();
        moves.iter().for_each(|next| play.make(next));
        play.eval("
            for _, holder in { ana, ana.location } do
                for _, thing in holder.contents do
                    if thing ~= ana then thing:destroy() end
                end
            end
            while ana:effects()[1] do ana:effects()[1]:remove() end
        ");
        prop_assert_eq!(play.sheet(), base);
        let unfinished = play.eval("for id, count in world.state.finished or {} do if count ~= 1 then return id end end return 'none'");
        prop_assert_eq!(unfinished.trim().trim_matches('"'), "none");
        prop_assert_eq!(play.stage.take_log().into_iter().find(|(gravity, _)| *gravity == runehold_game::Gravity::Fault), None);
    }

    #[test]
    fn the_same_seed_and_inputs_give_the_same_output(moves in prop::collection::vec(any_move(), 1..40)) {
        let [first, second] = [(); 2].map(|()| {
            let mut play = Play::begin();
            moves.iter().for_each(|next| play.make(next));
            (play.transcript, play.stage.world_mut().take_changes())
        });
        prop_assert_eq!(first, second);
    }
}
