//! A newcomer's first hour in the stock ROM world, by typed commands alone.

use runehold::Stage;
use runehold_formats::Source;
use runehold_session::SessionId;
use runehold_world::{Id, Position, Span, Vitals};
use std::path::Path;

struct Pupil {
    stage: Stage,
    session: SessionId,
}

impl Pupil {
    /// Types each of the lines, and returns the last reply.
    fn types(&mut self, lines: &str) -> String {
        lines.split(", ").map(|line| self.stage.send(self.session, line)).collect::<Vec<_>>().pop().unwrap()
    }

    fn id(&self) -> Id {
        self.stage.character(self.session)
    }

    fn vitals(&self) -> &Vitals {
        self.stage.world().vitals(self.id()).unwrap()
    }

    fn room(&self) -> u64 {
        self.stage.world().location(self.id()).unwrap().0
    }

    fn level(&self) -> i32 {
        self.stage.world().character(self.id()).unwrap().level()
    }

    /// Returns all that was heard meanwhile.
    fn fights(&mut self, foe: &str) -> String {
        self.stage.heard(self.session);
        self.types(&format!("kill {foe}"));
        while self.vitals().opponent.is_some() || self.vitals().position < Position::Sleeping {
            self.stage.advance(Span::seconds(3));
        }
        self.stage.heard(self.session)
    }

    fn sleeps(&mut self, ticks: u64) {
        self.types("sleep");
        self.stage.advance(Span::TICK.times(ticks));
        self.types("wake");
    }
}

#[test]
fn a_new_character_learns_shops_fights_levels_dies_and_recovers() {
    let world = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/quickmud");
    if !world.exists() {
        return println!("skipped: the stock world is not beside the checkout");
    }
    let mut stage = Stage::of(Source::Path(world));
    let session = stage.connect();
    let mut pupil = Pupil { stage, session };
    pupil.types("Brannoc, yes, oak-and-ash, oak-and-ash, dwarf, male, warrior, good, autoloot, autogold");
    assert_eq!((pupil.room(), pupil.level()), (3700, 1));

    assert!(pupil.types("north, east, practice sword, practice sword").contains("You practise sword"));
    pupil.types("west, west, train hp, train hp, train con, east, north, west, north, north, west, down");
    assert_eq!(pupil.room(), 3712);

    while pupil.level() < 2 {
        for (into, back) in [("east", "west"), ("north", "south"), ("south", "north"), ("west", "east")] {
            pupil.types(into);
            pupil.fights("monster");
            if pupil.room() != 3712 {
                pupil.types(&format!("wear all, {back}"));
            }
            pupil.sleeps(2);
        }
        assert!(pupil.stage.world().now().0 < 3_600_000, "an hour in the cages should bring a level");
    }
    assert!(pupil.types("score").contains("level 2"));

    let purse = |pupil: &Pupil| pupil.vitals().gold * 100 + pupil.vitals().silver;
    let before = purse(&pupil);
    assert!(pupil.types("down, south, list").contains("Price"));
    let bought = pupil.types("buy skin");
    assert!(bought.contains("You buy") && purse(&pupil) < before, "{bought}");

    pupil.types("recall");
    let grave = pupil.room();
    assert!(pupil.fights("hassan").contains("killed"), "the keeper of the temple is far beyond a pupil");
    assert_eq!((pupil.room(), pupil.vitals().hp), (3054, 1));
    assert!(pupil.types("inventory").contains("Nothing"));

    pupil.sleeps(5);
    assert!(pupil.vitals().hp > 10);
    pupil.types("south");
    assert_eq!(pupil.room(), grave);
    assert!(pupil.types("get all corpse, wear all, equipment").contains("<wielded>"));
    assert_eq!(pupil.stage.world().audit(), [""; 0]);
}
