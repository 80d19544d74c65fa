//! What the numbers of a fight can get wrong.

use super::Check;
use runehold_world::Span;

impl Check<'_> {
    pub(super) fn combat(&mut self) {
        let rules = self.rules;
        self.table("combat");
        self.require(
            (Span(250)..=Span::TICK).contains(&rules.combat.round),
            "round",
            "must be from 0.25 to 60 seconds",
        );
        self.require(rules.combat.most_damage >= 1, "most_damage", "must be at least 1");
        self.names("elusive", rules.combat.elusive.iter());
        self.keys("mob_thac0", &rules.combat.mob_thac0);
        self.keys("dirt", &rules.combat.dirt);
        for (&skill, knack) in &rules.knack {
            self.entry("knack", skill);
            self.names("", [skill]);
            self.names("flags", knack.flags.iter());
            self.names("tactics", knack.tactics.iter());
        }
        for (name, remains) in &rules.remains {
            self.entry("remains", name);
            self.names("part", [remains.part]);
            self.names("item.type", [remains.item.r#type]);
            self.names("item.flags", remains.item.flags.iter());
            self.names("item.wear", remains.item.wear.iter());
        }
    }
}
